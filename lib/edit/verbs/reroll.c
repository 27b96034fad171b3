/* The verb that rolls part of a level again, as wgen-tiles --reroll does. */
#include "edit/verbs/verbs.h"
#include "level/tiles.h"

/* As --reroll takes it. */
static const char *take_part(wg_editor *editor)
{
    enum { NUMBERS = 4 };
    const char *thing = wg_has_plan(editor->world)                 ? "room"
                        : wg_table_find(editor->world, "building") ? "building"
                                                                   : "piece";
    if (wg_take_keyword(editor, thing))
        return wg_take_word(editor);
    if (wg_list_has("room,building,piece", wg_peek_word(editor, 0))) {
        wg_set_error(editor->context, WG_BAD_INPUT, "in this level, write reroll %s ID", thing);
        return NULL;
    }
    int number[NUMBERS];
    for (int i = 0; i < NUMBERS; i++)
        if (!wg_take_int(editor, i < 2 ? 0 : 1, WG_MAX_GRID, &number[i]))
            return NULL;
    return wg_format_text(editor->context, "%d,%d,%d,%d", number[0], number[1], number[2],
                          number[3]);
}

bool wg_edit_reroll(wg_editor *editor)
{
    wg_world *world = editor->world;
    wg_tiles_params params = {0};
    if (!wg_need_tiles(editor) || !(params.reroll = take_part(editor)))
        return false;
    const char *seed = wg_words_left(editor) % 2 ? wg_take_word(editor) : NULL;
    const char *name = wg_take_keyword(editor, "kit") ? wg_take_word(editor) : wg_level_kit(editor);
    const wg_kit *kit = name ? wg_edit_kit(editor, name, false) : NULL;
    if (!kit)
        return false;
    const char *stage_seed = world->stage_seed;
    params.kit = kit->source;
    world->stage_seed = seed ? wg_plain_seed(seed) : stage_seed;
    bool done = wg_tiles_reroll(editor->context, world, &params);
    world->stage_seed = stage_seed;
    return done;
}
