/* Writes the tables `pin` and `attached`. */
#include "edit/script/editor.h"

#include <string.h>

enum { PIN_COLUMNS = 5 };
static const char *const pin_columns[PIN_COLUMNS] = {"verb", "table", "key", "column", "value"};

typedef struct pin_filter {
    const wg_str *cells[PIN_COLUMNS]; /* NULL for a column that may hold anything */
    wg_str wanted[PIN_COLUMNS];
} pin_filter;

static pin_filter filter_of(const wg_world *world, wg_pin pattern)
{
    const char *const texts[] = {pattern.verb, pattern.table, pattern.key, pattern.column,
                                 pattern.value};
    pin_filter filter = {0};
    for (int i = 0; i < PIN_COLUMNS; i++)
        if (texts[i]) {
            filter.cells[i] = wg_cells(wg_table_find(world, "pin"), pin_columns[i], WG_STR);
            filter.wanted[i] = wg_find_text(world, texts[i]);
        }
    return filter;
}

static bool passes(const pin_filter *filter, size_t row)
{
    for (int i = 0; i < PIN_COLUMNS; i++)
        if (filter->cells[i] && filter->cells[i][row] != filter->wanted[i])
            return false;
    return true;
}

static size_t first_pin(const wg_world *world, wg_pin pattern)
{
    pin_filter filter = filter_of(world, pattern);
    size_t row = 0, count = wg_pin_count(world);
    while (row < count && !passes(&filter, row))
        row++;
    return row;
}

bool wg_has_pin(const wg_world *world, wg_pin pattern)
{
    return first_pin(world, pattern) < wg_pin_count(world);
}

/* The table, safe to write, which must have just these columns of text. */
static wg_table *open_table(wg_editor *editor, const char *name, const char *schema,
                            const char *const *columns, size_t count)
{
    wg_table *table = wg_table_find(editor->world, name);
    if (!table)
        return wg_table_new(editor->context, editor->world, name, schema, 0);
    for (size_t i = 0; i < count; i++)
        if (table->column_count != count ||
            wg_cells(table, columns[i], WG_STR) != table->columns[i].cells) {
            wg_set_error(editor->context, WG_BAD_INPUT,
                         "the table %s is wgen-edit's, and must be '%s'; rename yours", name,
                         schema);
            return NULL;
        }
    return wg_own_parts(editor->context, editor->world, "table:pin table:attached") ? table : NULL;
}

static wg_table *open_pins(wg_editor *editor)
{
    return open_table(editor, "pin", WG_PIN_SCHEMA, pin_columns, PIN_COLUMNS);
}

bool wg_pin_put(wg_editor *editor, wg_pin pin, bool once)
{
    wg_table *table = open_pins(editor);
    if (!table)
        return false;
    size_t row = once ? first_pin(editor->world, (wg_pin){pin.verb, pin.table, pin.key, pin.column})
                      : table->rows;
    return row < table->rows ? wg_write_cell(editor->context, table, wg_column_find(table, "value"),
                                             row, pin.value)
                             : wg_table_append(editor->context, table, PIN_COLUMNS, pin.verb,
                                               pin.table, pin.key, pin.column, pin.value);
}

bool wg_pins_remove(wg_editor *editor, wg_pin pattern, size_t *count)
{
    if (!wg_has_pin(editor->world, pattern))
        return true;
    wg_table *table = open_pins(editor);
    bool *marked = table ? WG_NEW(editor->context, bool, table->rows) : NULL;
    if (!marked)
        return false;
    pin_filter filter = filter_of(editor->world, pattern);
    for (size_t row = 0; row < table->rows; row++) {
        marked[row] = passes(&filter, row);
        if (count)
            *count += marked[row];
    }
    if (!wg_delete_rows(editor->context, table, marked))
        return false;
    if (!table->rows)
        wg_drop(editor->world, "table:pin");
    return true;
}

bool wg_pins_rekey(wg_editor *editor, const char *table, const char *from, const char *to)
{
    wg_table *pins = open_pins(editor);
    pin_filter filter = filter_of(editor->world, (wg_pin){.table = table, .key = from});
    for (size_t row = 0; pins && row < pins->rows; row++)
        if (passes(&filter, row))
            wg_write_cell(editor->context, pins, wg_column_find(pins, "key"), row, to);
    return !wg_failed(editor->context);
}

bool wg_edit_file(wg_editor *editor, const char *name, wg_source *file)
{
    wg_context *context = editor->context;
    if (editor->params->overworld)
        return wg_attached_file(context, editor->params->overworld, name, file) &&
               (file->bytes || wg_fail(context, "the overworld has no file '%.80s'", name));
    const char *path = wg_path_from_line(context, editor->line, name);
    return path && wg_load_file(context, path, file);
}

bool wg_attach_file(wg_editor *editor, const char *name, const wg_source *file)
{
    static const char *const columns[] = {"file", "line"};
    wg_context *context = editor->context;
    wg_table *table =
        open_table(editor, "attached", WG_ATTACHED_SCHEMA, columns, WG_COUNT(columns));
    bool *earlier = table ? WG_NEW(context, bool, table->rows) : NULL;
    wg_lines lines;
    if (!earlier || !wg_lines_read(context, file, &lines))
        return false;
    const wg_str *of_row = wg_cells(table, "file", WG_STR),
                 wanted = wg_find_text(editor->world, name);
    const wg_str *line = wg_cells(table, "line", WG_STR);
    size_t had = 0;
    bool differs = false;
    for (size_t row = 0; row < table->rows; row++) {
        earlier[row] = of_row[row] == wanted;
        differs |=
            earlier[row] && (had >= lines.count ||
                             !wg_same_text(wg_text(editor->world, line[row]), lines.line[had]));
        had += earlier[row];
    }
    if (had && (differs || had != lines.count))
        wg_warn(
            context,
            "the world had another file called %.80s; every edit that names it now has this one",
            name);
    wg_delete_rows(context, table, earlier);
    for (size_t i = 0; i < lines.count && !wg_failed(context); i++)
        wg_table_append(context, table, 2, name, lines.line[i]);
    return !wg_failed(context);
}
