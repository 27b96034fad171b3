/* The tables that a kit carries into its levels. */
#include "base/sink.h"
#include "kit/kit.h"

#include <string.h>

static bool parse_cell(wg_context *context, wg_table *table, const wg_column *column, char *word)
{
    static const int64_t highest[] = {
        [WG_U8] = UINT8_MAX, [WG_U16] = UINT16_MAX, [WG_U32] = UINT32_MAX, [WG_I32] = INT32_MAX};
    size_t row = table->rows - 1;
    int64_t value;
    if (column->type == WG_F32)
        return wg_parse_float(word, (float *)column->cells + row);
    if (column->type == WG_FIX)
        return wg_parse_fix(word, (wg_fix *)column->cells + row);
    if (column->type == WG_STR) {
        if (!wg_decode_word(word))
            return false;
        ((wg_str *)column->cells)[row] = wg_intern(context, table->world, word);
        return !wg_failed(context);
    }
    if (column->type > WG_I32 || !wg_parse_integer(word, column->type == WG_I32 ? INT32_MIN : 0,
                                                   highest[column->type], &value))
        return false;
    if (column->type == WG_U8)
        ((uint8_t *)column->cells)[row] = (uint8_t)value;
    else if (column->type == WG_U16)
        ((uint16_t *)column->cells)[row] = (uint16_t)value;
    else
        ((uint32_t *)column->cells)[row] = (uint32_t)value;
    return true;
}

static bool add_row(wg_context *context, wg_table *table, const char *words)
{
    char *copy = wg_copy_text(context, words), *rest = copy;
    if (!copy || !wg_table_resize(context, table, table->rows + 1))
        return false;
    for (size_t i = 0; i < table->column_count; i++) {
        const wg_column *column = &table->columns[i];
        char *word = wg_next_word(&rest);
        if (!word || !parse_cell(context, table, column, word))
            return wg_fail(context, "column %s needs a value of type %s", column->name,
                           wg_type_names[column->type]);
    }
    if (wg_next_word(&rest))
        return wg_fail(context, "the row has more values than table %s has columns", table->name);
    wg_release(context, copy);
    return true;
}

static bool unload_line(wg_context *context, const wg_cargo *cargo, size_t first, wg_world *world)
{
    static const char taken[] = "legend,piece,outline,joint,group,quota,box,mark,exit,node,link";
    if (!cargo->is_row) {
        if (wg_table_find(world, cargo->table) || wg_list_has(taken, cargo->table))
            return wg_fail(context, "the name %s is taken; rename this table", cargo->table);
        return wg_table_new(context, world, cargo->table, cargo->rest, 0) != NULL;
    }
    for (size_t i = first; i < world->table_count; i++)
        if (!strcmp(world->tables[i]->name, cargo->table))
            return add_row(context, world->tables[i], cargo->rest);
    return wg_fail(context, "there is no table %s; declare it above, with 'table'", cargo->table);
}

bool wg_kit_unload(wg_context *context, const wg_kit *kit, wg_world *world)
{
    size_t first = world->table_count;
    for (size_t i = 0; i < kit->cargo.count; i++)
        if (!unload_line(context, &kit->cargo.items[i], first, world)) {
            wg_prefix_error(context, "%s:%zu", kit->source.name, kit->cargo.items[i].line);
            return false;
        }
    return true;
}
