/* The files that lines name. History has their hashes, so that a replay cannot differ in silence.
 */
#include "edit/script/script.h"

#include "base/words.h"

#include <string.h>

wg_source wg_built_in(wg_context *context, const char *folder, const char *name)
{
    const char *lower = wg_lower_text(wg_copy_text(context, name));
    return wg_shared(folder, lower ? lower : name);
}

const char *wg_path_from_line(wg_context *context, const wg_edit_line *line, const char *name)
{
    const char *own = line->file, *slash = own && name[0] != '/' ? strrchr(own, '/') : NULL;
    return slash ? wg_format_text(context, "%.*s/%s", (int)(slash - own), own, name) : name;
}

/* The first `given` of the uses are the user's. */
static bool note_file(wg_context *context, const wg_edit_line *line, const char *name,
                      wg_texts *uses, size_t given)
{
    const char *path = wg_path_from_line(context, line, name);
    wg_source file;
    if (!path || !wg_load_file(context, path, &file)) {
        wg_clear_error(context);
        return !wg_failed(context);
    }
    const char *label = wg_source_label(context, &file);
    const char *use = label ? wg_format_text(context, "%s%s", name, strrchr(label, '@')) : NULL;
    for (size_t i = 0; use && i < uses->count; i++)
        if (strncmp(uses->items[i], use, strlen(name) + 1) == 0)
            return strcmp(uses->items[i], use) == 0 ||
                   wg_fail(
                       context, "%.100s %s", path,
                       i < given
                           ? "has changed since the world was made; leave out --uses to use it as "
                             "it is"
                           : "differs from another file of that name in these edits; rename one");
    return use && WG_PUSH(context, *uses, use);
}

/* Whether the word before that one names a column of a node, or an option of a verb. */
static bool is_a_value(const wg_word_array *words, size_t at)
{
    enum { SET_VALUE = 4, FIRST_ADDED_VALUE = 5, LEVEL_VERB = 2 };
    const char *const *word = words->items;
    if (wg_same_word(word[1], "node"))
        return wg_same_word(word[0], "set") ? at == SET_VALUE : at >= FIRST_ADDED_VALUE && at % 2;
    return wg_find_word(WG_WORDS("stamp", "reroll"),
                        word[wg_same_word(word[0], "level") ? LEVEL_VERB : 0]) >= 0;
}

bool wg_note_named_files(wg_context *context, const wg_script *script, wg_texts *uses)
{
    size_t given = uses->count;
    for (const wg_edit_line *line = script->items; line && line < script->items + script->count;
         line++)
        for (size_t at = 1; at < line->words.count; at++) {
            const char *before = line->words.items[at - 1], *name = line->words.items[at];
            bool is_file = wg_same_word(before, "kit")
                               ? !wg_built_in(context, "kits", name).bytes
                               : wg_same_word(before, "plan") && !wg_same_word(name, "none") &&
                                     name[strspn(name, "0123456789.")];
            if (is_file && is_a_value(&line->words, at) &&
                !note_file(context, line, name, uses, given))
                return wg_blame_line(context, line);
        }
    return !wg_failed(context);
}
