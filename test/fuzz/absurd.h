/* Edits that make a world absurd but leave it well formed, each chosen by a few fuzzed bytes. */
#ifndef WG_FUZZ_ABSURD_H
#define WG_FUZZ_ABSURD_H

#include "choices.h"
#include "world/world.h"

#include <stdio.h>
#include <string.h>

static void fill_cells(choices *from, const wg_world *world, wg_column *column, size_t count)
{
    size_t size = wg_type_size(column->type), first = choose(from, count);
    size_t end = first + 1 + (choose(from, 4) ? 0 : choose(from, count - first));
    double number = absurd_number(from);
    float real = (float)number;
    int64_t whole = (int64_t)WG_CLAMP(number, -1e18, 1e18);
    if (count == 0)
        return;
    if (column->type == WG_GLYPH || choose(from, 2))
        memcpy(&whole, (char *)column->cells + choose(from, count) * size, size);
    else if (column->type == WG_F32)
        memcpy(&whole, &real, size);
    else if (column->type == WG_FIX)
        whole = wg_fix_from_double(number);
    else if (column->type == WG_STR)
        whole = (int64_t)choose(from, world->text_count);
    for (size_t cell = choose(from, 8) ? first : 0; cell < end; cell++)
        memcpy((char *)column->cells + cell * size, &whole, size);
}

static void drop_part(wg_world *world, const char *kind, const char *table, const char *name)
{
    char entry[3 * WG_NAME_SIZE];
    snprintf(entry, sizeof entry, "%s:%s%s%s", kind, table, *table ? "." : "", name);
    wg_drop(world, entry);
}

/* Cuts a run of rows out, or repeats one. */
static void edit_rows(wg_context *context, choices *from, wg_table *table)
{
    size_t resume = choose(from, table->rows + 1), stop = choose(from, table->rows + 1), count = 0;
    uint32_t *rows = WG_NEW(context, uint32_t, 2 * table->rows);
    if (!rows || table->rows > 10000)
        return;
    for (uint32_t row = 0; row < stop; row++)
        rows[count++] = row;
    for (size_t row = resume; row < table->rows; row++)
        rows[count++] = (uint32_t)row;
    wg_table_select(context, table, rows, count);
}

static void edit_table(wg_context *context, choices *from, wg_world *world)
{
    wg_table *table = world->tables[choose(from, world->table_count)];
    wg_column *column = &table->columns[choose(from, table->column_count)];
    size_t edit = choose(from, 8);
    if (edit == 0)
        drop_part(world, "table", "", table->name);
    else if (edit == 1 && table->column_count > 1)
        drop_part(world, "column", table->name, column->name);
    else if (edit == 2)
        wg_column_new(context, table, column->name, (wg_type)choose(from, WG_GLYPH));
    else if (edit == 3)
        edit_rows(context, from, table);
    else
        fill_cells(from, world, column, table->rows);
}

static void edit_layer(wg_context *context, choices *from, wg_world *world)
{
    wg_column *layer = &world->layers[choose(from, world->layer_count)];
    size_t edit = choose(from, 8);
    if (edit == 0)
        drop_part(world, "layer", "", layer->name);
    else if (edit == 1)
        wg_layer_new(context, world, layer->name, (wg_type)choose(from, WG_GLYPH));
    else
        fill_cells(from, world, layer, wg_cell_count(world));
}

static void edit_setting(wg_context *context, choices *from, wg_world *world)
{
    const char *name = world->settings[choose(from, world->setting_count)].name;
    size_t edit = choose(from, 4);
    if (edit == 0)
        drop_part(world, "set", "", name);
    else if (edit == 1)
        wg_set(context, world, name, wg_text(world, (wg_str)choose(from, world->text_count)));
    else
        wg_set_number(context, world, name, absurd_number(from));
}

/* A space only shrinks or changes its kind, so that the layers still fill it. */
static void edit_space(choices *from, wg_world *world)
{
    wg_space *space = &world->space;
    wg_fix *bounds[] = {&space->x, &space->y, &space->width, &space->height};
    size_t bound = choose(from, WG_COUNT(bounds));
    wg_fix value = wg_fix_from_double(absurd_number(from));
    int columns = 1 + (int)choose(from, (size_t)space->columns);
    if (space->kind == WG_PLANE && choose(from, 4))
        *bounds[bound] = bound >= 2 && value < 0 ? -value : value;
    else if (world->layer_count == 0)
        *space = (wg_space){.kind = WG_SPHERE};
    else if (space->kind == WG_CUBE && choose(from, 4))
        *space = wg_cube_space(columns);
    else
        *space = wg_grid_space(columns, 1 + (int)choose(from, (size_t)space->rows));
}

static void make_absurd(wg_context *context, choices *from, wg_world *world)
{
    while (from->left > 0) {
        size_t part = choose(from, 10);
        if (part < 5 && world->table_count > 0)
            edit_table(context, from, world);
        else if (part < 8 && world->layer_count > 0)
            edit_layer(context, from, world);
        else if (part < 9 && world->setting_count > 0)
            edit_setting(context, from, world);
        else
            edit_space(from, world);
    }
}

#endif
