/* What the verbs share: the line in hand, the rows that it names, and the pins that it leaves. */
#ifndef WG_EDIT_SCRIPT_EDITOR_H
#define WG_EDIT_SCRIPT_EDITOR_H

#include "edit/edit.h"
#include "space/exact.h"

#include <string.h>

typedef struct wg_editor {
    wg_context *context;
    wg_world *world;
    const wg_edit_params *params;
    const wg_edit_line *line;
    size_t next;      /* of its words */
    const char *form; /* of the line, for messages: "move node NODE X Y" */

    /* What the lines have touched, beside the shape of the network. */
    bool ground, tiles, roles, sites, people, link_kinds;
} wg_editor;

static inline bool wg_same_text(const char *text, const char *wanted)
{
    return strcmp(text, wanted) == 0;
}

static inline bool wg_table_is(const wg_table *table, const char *name)
{
    return wg_same_text(table->name, name);
}

/* Whether a polygon's side lies level with a point, to one hand. An odd number do if it is inside.
 */
static inline bool wg_side_is_beside(wg_vec3 a, wg_vec3 b, wg_vec3 at)
{
    return (a.y > at.y) != (b.y > at.y) && (wg_side(a, b, at) > 0) == (a.y > b.y);
}

/* Words. A taker that finds none, or the wrong kind, fails and gives the line's form. */

static inline size_t wg_words_left(const wg_editor *editor)
{
    return editor->line->words.count - editor->next;
}

/* Empty past the end. */
const char *wg_peek_word(const wg_editor *editor, size_t ahead);
const char *wg_take_word(wg_editor *editor);
/* Takes the next word only if it is this one, in any case. */
bool wg_take_keyword(wg_editor *editor, const char *keyword);
/* The name of a table or column, in lower case. */
const char *wg_take_name(wg_editor *editor);
bool wg_take_number(wg_editor *editor, double low, double high, double *value);
bool wg_take_int(wg_editor *editor, int low, int high, int *value);
/* All that is left: as one text, or if `quoted` as words that can be read back. */
const char *wg_take_rest(wg_editor *editor, bool quoted);
bool wg_take_end(wg_editor *editor);
/* Two numbers as the words of a pin. NULL on failure. */
const char *wg_pair_words(wg_context *context, wg_fix first, wg_fix second);

/* Rows. */

typedef struct wg_target {
    wg_table *table;
    uint32_t row;    /* WG_NONE if there is none with that key */
    const char *key; /* as a pin has it */
} wg_target;

/* The one or two columns that pick a row of the table; the second may be NULL. */
void wg_key_columns(const wg_table *table, const wg_column *columns[2]);
bool wg_own_table(wg_context *context, const wg_table *table);
/* The world's table, made safe to write. */
wg_table *wg_edit_table(wg_editor *editor, const char *name);
/* Takes the words that name a row. That there is none is an error only if they give no key. */
bool wg_take_key(wg_editor *editor, wg_table *table, wg_target *target);
/* The same, for a row that must be there. */
bool wg_take_target(wg_editor *editor, wg_table *table, wg_target *target);
/* Takes a row of that table, and gives its id. */
bool wg_take_id(wg_editor *editor, const char *table, uint32_t *id);
bool wg_target_of_row(wg_context *context, wg_table *table, uint32_t row, wg_target *target);
/* The pin's row, in a table that exists. */
bool wg_target_of_pin(wg_context *context, wg_table *table, wg_pin pin, wg_target *target);
bool wg_refuse_absent(wg_context *context, const wg_target *target);

/* In scratch memory, unless it is a string. NULL on failure. */
const char *wg_read_cell(wg_context *context, const wg_table *table, const wg_column *column,
                         size_t row);
bool wg_write_cell(wg_context *context, wg_table *table, const wg_column *column, size_t row,
                   const char *text);
/* Removes the rows that are marked. */
bool wg_delete_rows(wg_context *context, wg_table *table, const bool *marked);

/* Pins. */

/* With `once`, it takes the place of any that has the same verb, table, key and column. */
bool wg_pin_put(wg_editor *editor, wg_pin pin, bool once);
/* Removes those that match in every text that is not NULL, and counts them if `count` is not. */
bool wg_pins_remove(wg_editor *editor, wg_pin pattern, size_t *count);
/* Whether any matches so. */
bool wg_has_pin(const wg_world *world, wg_pin pattern);
/* Gives a row's pins another key. */
bool wg_pins_rekey(wg_editor *editor, const char *table, const char *from, const char *to);

/* A file that a line names: one that is attached already if the line is an overworld's, else from
 * the folder of the line's own file. */
bool wg_edit_file(wg_editor *editor, const char *name, wg_source *file);
bool wg_attach_file(wg_editor *editor, const char *name, const wg_source *file);

#endif
