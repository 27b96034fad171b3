/* Finds the row that a line names: by its id or name, its two ends, its tile, its first column, or
 * as @N by its place. */
#include "base/words.h"
#include "edit/script/editor.h"
#include "world/cell.h"
#include "world/stream.h"

#include <string.h>

void wg_key_columns(const wg_table *table, const wg_column *columns[2])
{
    static const char *const keys[][2] = {{"id", NULL}, {"a", "b"}, {"x", "y"}};
    for (size_t i = wg_table_is(table, "link"); i < WG_COUNT(keys); i++) {
        columns[0] = wg_column_find(table, keys[i][0]);
        columns[1] = keys[i][1] ? wg_column_find(table, keys[i][1]) : NULL;
        if (columns[0] && (columns[1] || !keys[i][1]))
            return;
    }
    columns[0] = table->columns;
    columns[1] = NULL;
}

bool wg_own_table(wg_context *context, const wg_table *table)
{
    const char *part = wg_format_text(context, "table:%s", table->name);
    return part && wg_own_parts(context, table->world, part);
}

wg_table *wg_edit_table(wg_editor *editor, const char *name)
{
    wg_table *table = name ? wg_table_find(editor->world, name) : NULL;
    if (table && table->column_count && !wg_table_is(table, "pin"))
        return wg_own_table(editor->context, table) ? table : NULL;
    if (table)
        wg_set_error(editor->context, WG_BAD_INPUT, "the table %s cannot be edited", name);
    else if (name)
        wg_set_error(editor->context, WG_BAD_INPUT, "the world has no table '%.60s'%s", name,
                     wg_table_find(editor->world, "node")
                         ? "; for the level behind a node, start the line with level NODE"
                         : "");
    return NULL;
}

const char *wg_read_cell(wg_context *context, const wg_table *table, const wg_column *column,
                         size_t row)
{
    if (column->type == WG_STR)
        return wg_text(table->world, ((const wg_str *)column->cells)[row]);
    wg_sink text = wg_sink_to_memory(context);
    wg_put_number_cell(&text, column, row);
    const char *whole = wg_sink_text(&text), *copy = whole ? wg_copy_text(context, whole) : NULL;
    wg_release(context, text.bytes);
    return copy;
}

bool wg_write_cell(wg_context *context, wg_table *table, const wg_column *column, size_t row,
                   const char *text)
{
    return wg_cell_from_text(context, table->world, column, row, text) ||
           wg_fail(context, "'%.40s' does not fit the column %s, whose type is %s", text,
                   column->name, wg_type_names[column->type]);
}

bool wg_delete_rows(wg_context *context, wg_table *table, const bool *marked)
{
    uint32_t *kept = WG_NEW(context, uint32_t, table->rows), count = 0;
    for (uint32_t row = 0; kept && row < table->rows; row++)
        if (!marked[row])
            kept[count++] = row;
    bool done = kept && (count == table->rows || wg_table_select(context, table, kept, count));
    wg_release(context, kept);
    return done;
}

/* The word as wg_cell_number() would give it. False if no cell of the column can hold it. */
static bool value_of(const wg_table *table, const wg_column *column, const char *word,
                     double *value)
{
    if (column->type != WG_STR)
        return wg_parse_number(word, value);
    wg_str text = wg_find_text(table->world, word);
    *value = text;
    return text != WG_NONE;
}

typedef struct wanted_row {
    const wg_column *column[2]; /* the second may be NULL */
    double value[2];
    bool either_way;
} wanted_row;

static bool matches(const wanted_row *wanted, size_t row)
{
    double first = wg_cell_number(wanted->column[0], row);
    if (!wanted->column[1])
        return first == wanted->value[0];
    double second = wg_cell_number(wanted->column[1], row);
    return (first == wanted->value[0] && second == wanted->value[1]) ||
           (wanted->either_way && first == wanted->value[1] && second == wanted->value[0]);
}

/* Leaves *found alone if no row matches. */
static bool find_only(wg_context *context, const wg_table *table, const wanted_row *wanted,
                      uint32_t *found)
{
    for (uint32_t row = 0; row < table->rows; row++) {
        if (!matches(wanted, row))
            continue;
        if (*found != WG_NONE)
            return wg_fail(context, "more than one %s is that; give %s, as in @%u or @%u",
                           table->name,
                           wg_column_find(table, "id") ? "its id, or its place" : "its place",
                           *found + 1, row + 1);
        *found = row;
    }
    return true;
}

/* The only row whose name is the word but for its case. */
static void find_in_any_case(const wg_table *table, const char *word, uint32_t *found)
{
    const wg_str *name = wg_cells(table, "name", WG_STR);
    uint32_t count = 0, last = WG_NONE;
    for (uint32_t row = 0; name && row < table->rows; row++)
        if (wg_same_word(wg_text(table->world, name[row]), word))
            count++, last = row;
    *found = count == 1 ? last : *found;
}

/* A name may have been copied from a stream, with its %20s. */
static bool find_by_name(wg_context *context, const wg_table *table, const char *word,
                         uint32_t *found)
{
    wanted_row wanted = {{wg_column_find(table, "name")}};
    if (!wanted.column[0] || !*word)
        return true;
    if (value_of(table, wanted.column[0], word, wanted.value) &&
        !find_only(context, table, &wanted, found))
        return false;
    char *decoded = *found == WG_NONE && strchr(word, '%') ? wg_copy_text(context, word) : NULL;
    if (decoded && wg_decode_word(decoded) &&
        value_of(table, wanted.column[0], decoded, wanted.value))
        return find_only(context, table, &wanted, found);
    if (*found == WG_NONE)
        find_in_any_case(table, word, found);
    return !wg_failed(context);
}

static const char *key_of_ids(wg_context *context, uint32_t a, uint32_t b)
{
    return wg_format_text(context, "%u %u", WG_MIN(a, b), WG_MAX(a, b));
}

bool wg_target_of_row(wg_context *context, wg_table *table, uint32_t row, wg_target *target)
{
    const wg_column *columns[2];
    wg_sink key = wg_sink_to_memory(context);
    wg_key_columns(table, columns);
    if (wg_table_is(table, "link")) {
        *target = (wg_target){table, row,
                              key_of_ids(context, (uint32_t)wg_cell_number(columns[0], row),
                                         (uint32_t)wg_cell_number(columns[1], row))};
        return target->key != NULL;
    }
    for (int i = 0; i < 2 && columns[i]; i++) {
        const char *word = wg_read_cell(context, table, columns[i], row);
        wg_put_edit_word(&key, word ? word : "");
    }
    const char *text = wg_sink_text(&key);
    *target = (wg_target){table, row, text ? wg_copy_text(context, text) : NULL};
    wg_release(context, key.bytes);
    return target->key != NULL;
}

/* An end that is given by its id need not exist, so that a pin can outlive it. */
static bool take_end(wg_editor *editor, const char *table, uint32_t *id)
{
    int64_t number;
    if (!editor->params && wg_parse_integer(wg_peek_word(editor, 0), 0, UINT32_MAX, &number)) {
        *id = (uint32_t)number;
        return wg_take_word(editor) != NULL;
    }
    return wg_take_id(editor, table, id);
}

/* A link by its two nodes, or a door by its two rooms. */
static bool take_ends(wg_editor *editor, const char *of_ends, wg_target *target)
{
    const wg_table *table = target->table;
    uint32_t a, b;
    if (!take_end(editor, of_ends, &a) || !take_end(editor, of_ends, &b))
        return false;
    wanted_row wanted = {{wg_column_find(table, "a"), wg_column_find(table, "b")}, {a, b}, true};
    target->key = key_of_ids(editor->context, a, b);
    return target->key && find_only(editor->context, table, &wanted, &target->row);
}

static bool take_cells(wg_editor *editor, wg_target *target)
{
    wg_context *context = editor->context;
    const wg_table *table = target->table;
    const char *first = wg_peek_word(editor, 0);
    wg_sink key = wg_sink_to_memory(context);
    wanted_row wanted = {0};
    bool possible = true;
    wg_key_columns(table, wanted.column);
    for (int i = 0; i < 2 && wanted.column[i]; i++) {
        const char *word = wg_take_word(editor);
        if (!word)
            return false;
        wg_put_edit_word(&key, word);
        possible &= value_of(table, wanted.column[i], word, &wanted.value[i]);
    }
    const char *text = wg_sink_text(&key);
    target->key = text ? wg_copy_text(context, text) : NULL;
    wg_release(context, key.bytes);
    return target->key && (!possible || find_only(context, table, &wanted, &target->row)) &&
           (target->row != WG_NONE || wanted.column[1] ||
            find_by_name(context, table, first, &target->row));
}

static bool names_two_rooms(const wg_editor *editor, const wg_table *table)
{
    return wg_table_is(table, "door") && wg_words_left(editor) > 1 && wg_column_find(table, "a") &&
           wg_column_find(table, "b") && !wg_column_find(table, wg_peek_word(editor, 1));
}

bool wg_take_key(wg_editor *editor, wg_table *table, wg_target *target)
{
    const char *first = wg_peek_word(editor, 0);
    int64_t place;
    *target = (wg_target){table, WG_NONE};
    if (first[0] == '@' && wg_parse_integer(first + 1, 1, WG_MAX_ROWS, &place)) {
        target->key = wg_take_word(editor);
        target->row = (size_t)place <= table->rows ? (uint32_t)place - 1 : WG_NONE;
        if (!wg_table_is(table, "link") && !wg_table_is(table, "mark") &&
            !wg_column_find(table, "id"))
            return true;
    } else if (!(wg_table_is(table, "link")       ? take_ends(editor, "node", target)
                 : names_two_rooms(editor, table) ? take_ends(editor, "room", target)
                                                  : take_cells(editor, target))) {
        return false;
    }
    return target->row == WG_NONE || wg_target_of_row(editor->context, table, target->row, target);
}

/* A name of several words, of which the key is the first; or NULL. */
static const char *longer_name(const wg_target *target)
{
    const wg_str *names = wg_cells(target->table, "name", WG_STR);
    size_t length = strlen(target->key);
    for (size_t row = 0; names && row < target->table->rows; row++) {
        const char *name = wg_text(target->table->world, names[row]);
        if (strncmp(name, target->key, length) == 0 && name[length] == ' ')
            return name;
    }
    return NULL;
}

bool wg_refuse_absent(wg_context *context, const wg_target *target)
{
    const char *longer = target->row == WG_NONE ? longer_name(target) : NULL;
    if (longer)
        return wg_fail(context,
                       "there is no %s %.80s; a name with blanks needs quotes, as in \"%.80s\"",
                       target->table->name, target->key, longer);
    return target->row != WG_NONE ||
           wg_fail(context, "there is no %s %.80s; 'wgen-export csv --table %s' lists them",
                   target->table->name, target->key, target->table->name);
}

bool wg_take_target(wg_editor *editor, wg_table *table, wg_target *target)
{
    return table && wg_take_key(editor, table, target) && wg_refuse_absent(editor->context, target);
}

bool wg_take_id(wg_editor *editor, const char *table, uint32_t *id)
{
    wg_target target;
    wg_table *found = wg_edit_table(editor, table);
    const uint32_t *ids = found ? wg_cells_need(editor->context, found, "id", WG_U32) : NULL;
    if (!ids || !wg_take_target(editor, found, &target))
        return false;
    *id = ids[target.row];
    return true;
}

bool wg_target_of_pin(wg_context *context, wg_table *table, wg_pin pin, wg_target *target)
{
    wg_edit_line line = {0};
    wg_editor reader = {context, table->world, NULL, &line, .form = "its key in full"};
    return wg_split_words(context, pin.key, &line.words) && wg_take_key(&reader, table, target);
}
