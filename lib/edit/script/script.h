/* Lines of edits, as words. */
#ifndef WG_EDIT_SCRIPT_SCRIPT_H
#define WG_EDIT_SCRIPT_SCRIPT_H

#include "base/option.h"
#include "base/sink.h"
#include "world/pin.h"

typedef WG_ARRAY(const char *) wg_word_array;

typedef struct wg_edit_line {
    const char *file; /* NULL for a line of an option, or from a pin */
    size_t number;    /* 0 for one from a pin */
    const char *text;
    wg_word_array words;
} wg_edit_line;

typedef WG_ARRAY(wg_edit_line) wg_script;

/* Cuts text into words, in scratch memory. Quotes make one of several. */
bool wg_split_words(wg_context *context, const char *text, wg_word_array *words);
/* Adds a word that wg_split_words() will read back. */
void wg_put_edit_word(wg_sink *sink, const char *word);

/* Adds the lines that are not blank or comments. Those of a source with no name are numbered on
 * from *lines_before. */
bool wg_script_read(wg_context *context, const wg_source *source, size_t *lines_before,
                    wg_script *script);
/* Puts the line's place and text before the context's message, and gives false. */
bool wg_blame_line(wg_context *context, const wg_edit_line *line);

/* As wg_shared(), for a name in any case. */
wg_source wg_built_in(wg_context *context, const char *folder, const char *name);
/* Where a file that the line names is: found from the folder of its own. NULL on failure. */
const char *wg_path_from_line(wg_context *context, const wg_edit_line *line, const char *name);
/* Lists as NAME@HASH the kits and plans that the lines name, and fails for one that is listed with
 * another hash. One that cannot be read is left for its line to refuse. */
bool wg_note_named_files(wg_context *context, const wg_script *script, wg_texts *uses);

#endif
