/* The list of verbs, and the lines that are meant for the level behind a node. */
#include "edit/verbs/verbs.h"

#include <string.h>

static bool aim_at_level(wg_editor *editor);

static const struct verb {
    const char *name;
    size_t least_words;
    const char *form;
    bool (*obey)(wg_editor *editor);
} verbs[] = {
    {"set", 5, "set TABLE ROW COLUMN VALUE, as in set node 5 name Home", wg_edit_set},
    {"add", 3, "add TABLE ROW [COLUMN VALUE]..., as in add link 5 12", wg_edit_add},
    {"remove", 3, "remove TABLE ROW, as in remove link 5 9", wg_edit_remove},
    {"move", 5, "move node NODE X Y, or move mark X Y X Y", wg_edit_move},
    {"reseed", 3, "reseed node NODE [WORD]", wg_edit_reseed},
    {"unpin", 2, "unpin TABLE ROW [COLUMN], unpin level NODE or unpin tiles", wg_edit_unpin},
    {"paint", 4, "paint X Y [WIDTH HEIGHT] TILE", wg_edit_paint},
    {"stamp", 4, "stamp PIECE X Y [turn DEGREES] [mirror] [kit KIT]", wg_edit_stamp},
    {"reroll", 3,
     "reroll X Y WIDTH HEIGHT [SEED] [kit KIT], or with room ID or building ID for the four "
     "numbers",
     wg_edit_reroll},
    {"raise", 6, "raise ground X Y KM METRES, or with node NODE for X Y", wg_edit_raise},
    {"lower", 6, "lower ground X Y KM METRES, or with node NODE for X Y", wg_edit_lower},
    {"flood", 5, "flood ground X Y KM [METRES], or with node NODE for X Y", wg_edit_flood},
    {"level", 4, "level NODE and then a line, as in level 5 paint 10 12 wall", aim_at_level}};

enum { LEVEL_WORDS = 2 }; /* before the line that is aimed at it */

static const struct verb *find_verb(wg_context *context, const wg_edit_line *line, size_t first)
{
    const char *word = line->words.items[first];
    wg_sink known = wg_sink_to_memory(context);
    for (const struct verb *verb = verbs; verb < verbs + WG_COUNT(verbs); verb++) {
        if (!wg_same_word(verb->name, word))
            continue;
        if (line->words.count - first >= verb->least_words)
            return verb;
        wg_set_error(context, WG_BAD_INPUT, "it stops short; write %s", verb->form);
        return NULL;
    }
    for (size_t i = 0; i < WG_COUNT(verbs); i++)
        wg_put_format(&known, "%s%s", i ? ", " : "", verbs[i].name);
    if (wg_sink_text(&known))
        wg_set_error(context, WG_BAD_INPUT, "'%.40s' is no verb; start with one of %s%s", word,
                     known.bytes, first ? "; a node's name of several words needs quotes" : "");
    return NULL;
}

static bool admit_line(wg_context *context, const wg_edit_line *line)
{
    const struct verb *verb = find_verb(context, line, 0);
    if (!verb || verb->obey != aim_at_level)
        return verb != NULL;
    verb = find_verb(context, line, LEVEL_WORDS);
    return verb && (verb->obey != aim_at_level || wg_fail(context, "a level has no levels"));
}

bool wg_edit_admit(wg_context *context, const wg_script *script)
{
    for (size_t i = 0; i < script->count; i++)
        if (!admit_line(context, &script->items[i]))
            return wg_blame_line(context, &script->items[i]);
    return true;
}

bool wg_edit_obey(wg_editor *editor)
{
    const struct verb *verb = find_verb(editor->context, editor->line, editor->next++);
    if (!verb)
        return false;
    editor->form = verb->form;
    return verb->obey(editor) && wg_take_end(editor);
}

static bool is_that_level(const wg_editor *editor, const char *word)
{
    const char *id = wg_get(editor->world, "node"), *name = wg_get(editor->world, "place");
    return (id && !strcmp(id, word)) || (name && wg_same_word(name, word));
}

bool wg_warn_of_shifting_level(wg_editor *editor, const char *node)
{
    bool placed = false;
    for (size_t row = 0; row < wg_pin_count(editor->world); row++) {
        wg_pin pin = wg_pin_at(editor->world, row);
        wg_word_array words;
        if (!wg_same_text(pin.verb, "level") || !wg_same_text(pin.key, node))
            continue;
        if (!wg_split_words(editor->context, pin.value, &words))
            return false;
        placed |=
            words.count > 1 && (wg_find_word(WG_WORDS("paint", "stamp"), words.items[0]) >= 0 ||
                                wg_same_word(words.items[1], "mark"));
    }
    if (placed)
        wg_warn(editor->context,
                "'%.80s' lays the level out anew, under paint or marks that stay where they were "
                "put; check them, and move this line above theirs",
                editor->line->text);
    return true;
}

/* An overworld keeps the line for wgen-tiles. */
static bool aim_at_level(wg_editor *editor)
{
    wg_target node;
    if (editor->params->overworld || is_that_level(editor, wg_peek_word(editor, 0)))
        return wg_take_word(editor) && wg_edit_obey(editor);
    if (!wg_table_find(editor->world, "node"))
        return wg_fail(editor->context, "this is neither an overworld nor the level of that node");
    if (!wg_take_target(editor, wg_edit_table(editor, "node"), &node) ||
        ((wg_same_word(wg_peek_word(editor, 0), "stamp") ||
          wg_same_word(wg_peek_word(editor, 0), "reroll")) &&
         !wg_attach_named_kit(editor)))
        return false;
    if (wg_is_of_plan(editor->line) &&
        wg_find_word(WG_WORDS("add", "remove"), wg_peek_word(editor, 0)) >= 0 &&
        !wg_same_word(wg_peek_word(editor, 1), "column") &&
        !wg_warn_of_shifting_level(editor, node.key))
        return false;
    const char *line = wg_take_rest(editor, true);
    return line && wg_pin_put(editor, (wg_pin){"level", "", node.key, "", line}, false);
}
