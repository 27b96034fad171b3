/* The tables that a kit carries into its levels. */
#include "base/sink.h"
#include "kit/kit.h"
#include "world/cell.h"

#include <string.h>

static bool add_row(wg_context *context, wg_table *table, const char *words)
{
    char *copy = wg_copy_text(context, words), *rest = copy;
    if (!copy || !wg_table_resize(context, table, table->rows + 1))
        return false;
    for (size_t i = 0; i < table->column_count; i++) {
        const wg_column *column = &table->columns[i];
        char *word = wg_next_word(&rest);
        if (!word || (column->type == WG_STR && !wg_decode_word(word)) ||
            !wg_cell_from_text(context, table->world, column, table->rows - 1, word))
            return wg_fail(context, "column %s needs a value of type %s", column->name,
                           wg_type_names[column->type]);
    }
    if (wg_next_word(&rest))
        return wg_fail(context, "the row has more values than table %s has columns", table->name);
    wg_release(context, copy);
    return true;
}

static bool add_line(wg_context *context, const wg_table_line *line, size_t first, wg_world *world)
{
    static const char taken[] =
        "legend,piece,outline,joint,group,quota,box,mark,exit,node,link,room,door,"
        "building,street,roof,gateway,boundary";
    if (!line->is_row) {
        if (wg_table_find(world, line->table) || wg_list_has(taken, line->table))
            return wg_fail(context, "the name %s is taken; rename this table", line->table);
        return wg_table_new(context, world, line->table, line->rest, 0) != NULL;
    }
    for (size_t i = first; i < world->table_count; i++)
        if (!strcmp(world->tables[i]->name, line->table))
            return add_row(context, world->tables[i], line->rest);
    return wg_fail(context, "there is no table %s; declare it above, with 'table'", line->table);
}

bool wg_kit_add_tables(wg_context *context, const wg_kit *kit, wg_world *world)
{
    size_t first = world->table_count;
    for (size_t i = 0; i < kit->table_lines.count; i++)
        if (!add_line(context, &kit->table_lines.items[i], first, world)) {
            wg_prefix_error(context, "%s:%zu", kit->source.name, kit->table_lines.items[i].line);
            return false;
        }
    return true;
}
