/* The tables that a kit carries into its levels. */
#include "base/format.h"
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

/* A stored kit may have a table whose name a later release has come to use. */
static bool is_a_stages(const char *name)
{
    return wg_list_has("legend,piece,outline,joint,group,quota,box,mark,stock,exit,gate,node,link,"
                       "room,door,building,street,roof,gateway,boundary,island,waterway,pin,"
                       "attached",
                       name);
}

static bool add_line(wg_context *context, const wg_table_line *line, size_t first, wg_world *world)
{
    char other[WG_NAME_SIZE];
    wg_print(other, sizeof other, "kit-%s", line->table);
    const char *name = is_a_stages(line->table) ? other : line->table;
    if (!line->is_row) {
        if (wg_table_find(world, name))
            return wg_fail(context, "the name %s is taken; rename this table", name);
        if (name == other)
            wg_warn(context, "levels have a table %s already, so the kit's is called %s",
                    line->table, name);
        return wg_table_new(context, world, name, line->rest, 0) != NULL;
    }
    for (size_t i = first; i < world->table_count; i++)
        if (!strcmp(world->tables[i]->name, name))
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
