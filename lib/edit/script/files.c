/* The files that lines name. History has their hashes, so that a replay cannot differ in silence.
 */
#include "edit/script/script.h"

#include "base/words.h"

#include <string.h>

const char *wg_path_from_line(wg_context *context, const wg_edit_line *line, const char *name)
{
    const char *own = line->file, *slash = own && name[0] != '/' ? strrchr(own, '/') : NULL;
    return slash ? wg_format_text(context, "%.*s/%s", (int)(slash - own), own, name) : name;
}

static bool note_file(wg_context *context, const wg_edit_line *line, const char *name,
                      wg_texts *uses)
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
                   wg_fail(context,
                           "%.100s has changed since the world was made; leave out --uses to use "
                           "it as it is",
                           path);
    return use && WG_PUSH(context, *uses, use);
}

bool wg_note_named_files(wg_context *context, const wg_script *script, wg_texts *uses)
{
    for (const wg_edit_line *line = script->items; line && line < script->items + script->count;
         line++)
        for (size_t at = 1; at < line->words.count; at++) {
            const char *before = line->words.items[at - 1], *name = line->words.items[at];
            bool is_file = wg_same_word(before, "kit")
                               ? !wg_shared("kits", name).bytes
                               : wg_same_word(before, "plan") && !wg_same_word(name, "none") &&
                                     name[strspn(name, "0123456789.")];
            if (is_file && !note_file(context, line, name, uses))
                return wg_blame_line(context, line);
        }
    return true;
}
