/* The lines that an overworld keeps for the levels behind its nodes. Those about rooms and doors
 * change the level's plan, from which it is then made again; the rest change the level itself. */
#include "edit/edit.h"
#include "world/network.h"
#include "world/plan.h"

#include <string.h>

enum { TABLE_WORD = 3 }; /* as in: level 5 add room */

bool wg_is_of_plan(const wg_edit_line *line)
{
    const char *const *word = line->words.items + TABLE_WORD;
    bool of_column = wg_same_word(word[0], "column") && line->words.count > TABLE_WORD + 1;
    return !wg_same_word(word[-1], "stamp") && !wg_same_word(word[-1], "reroll") &&
           (wg_same_word(word[of_column], "room") || wg_same_word(word[of_column], "door"));
}

static bool is_given_by(const wg_script *lines, const char *name)
{
    for (size_t i = 0; i < lines->count; i++)
        if (wg_same_word(lines->items[i].words.items[lines->items[i].words.count - 1], name))
            return true;
    return false;
}

/* The plan's lines all come first, and a later one may rename the room that this one rolls again.
 */
static bool name_room_by_id(wg_context *context, const wg_world *level, const wg_script *earlier,
                            wg_edit_line *line)
{
    const wg_table *rooms = wg_table_find(level, "room");
    const wg_str *name = wg_cells(rooms, "name", WG_STR);
    const uint32_t *id = wg_cells(rooms, "id", WG_U32);
    const char **word = line->words.items + TABLE_WORD;
    if (line->words.count <= TABLE_WORD + 1 || !wg_same_word(word[0], "room") ||
        is_given_by(earlier, word[1]))
        return true;
    for (size_t row = 0; name && id && row < rooms->rows; row++)
        if (wg_same_word(wg_text(level, name[row]), word[1]))
            return (word[1] = wg_format_text(context, "%u", id[row])) != NULL;
    return true;
}

static bool add_line(wg_context *context, const wg_world *level, wg_pin pin, wg_level_edits *edits)
{
    wg_edit_line line = {.text = wg_format_text(context, "level %s %s", pin.key, pin.value)};
    if (!line.text || !wg_split_words(context, line.text, &line.words))
        return wg_blame_pin(context, pin);
    if (!wg_edit_admit(context, &(wg_script){&line, 1}))
        return false;
    if (wg_is_of_plan(&line))
        return WG_PUSH(context, edits->of_plan.script, line);
    return name_room_by_id(context, level, &edits->of_plan.script, &line) &&
           WG_PUSH(context, edits->of_tiles.script, line);
}

bool wg_level_edits_open(wg_context *context, const wg_world *overworld, const wg_world *level,
                         wg_level_edits *edits)
{
    const char *node = wg_get(level, "node");
    *edits = (wg_level_edits){{.overworld = overworld}, {.overworld = overworld}};
    for (size_t row = 0, count = node ? wg_pin_count(overworld) : 0; row < count; row++) {
        wg_pin pin = wg_pin_at(overworld, row);
        bool of_node = !strcmp(pin.table, "node");
        if (strcmp(pin.key, node) != 0)
            continue;
        if (of_node && !strcmp(pin.column, "kit"))
            edits->of_tiles.kit = pin.value;
        if (of_node && !strcmp(pin.column, "plan") && *pin.value &&
            !wg_same_word(pin.value, "none") && !wg_has_plan(level)) {
            wg_set_error(context, WG_UNMET,
                         "a number of rooms needs an indoor kit, such as crypt, at a "
                         "node that is no port; give it one, or a plan's file");
            return wg_blame_pin(context, pin);
        }
        if (!strcmp(pin.verb, "level") && !add_line(context, level, pin, edits))
            return false;
    }
    return true;
}

bool wg_edit_level_plan(wg_context *context, const wg_level_edits *edits, const wg_world *level,
                        wg_world *blank)
{
    if (!wg_has_plan(level)) {
        wg_set_error(context, WG_UNMET,
                     "the level has no plan; give it one with set node NODE plan");
        return wg_blame_line(context, edits->of_plan.script.items);
    }
    wg_world *plan = wg_world_new(context, level->seed);
    if (plan)
        plan->space.kind = WG_PLAN;
    bool done = plan && wg_plan_copy(context, level, plan) &&
                wg_set(context, plan, "promise.winnable", "yes") &&
                wg_set(context, plan, "promise.planar", "yes") &&
                wg_edit_run(context, plan, &edits->of_plan) && wg_plan_copy(context, plan, blank);
    wg_world_free(plan);
    return done;
}
