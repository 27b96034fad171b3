/* The places inside the grid come along, with the links between them and those links' routes. */
#include "planet/crop/cropping.h"
#include "world/network.h"

#define FURTHEST_POINT 1e6 /* cells; a route may stray off the grid */

bool wg_grid_owns(const wg_crop_grid *grid, wg_pair point)
{
    double beyond = grid->shares_edges ? 0 : 0.5;
    return point.x > -beyond && point.x < grid->frame.columns - 1 + beyond && point.y > -beyond &&
           point.y < grid->frame.rows - 1 + beyond;
}

/* To the nearest hundredth of a cell, counted from the grid's corner. */
static wg_fix grid_fix(double samples)
{
    const double parts = 100;
    return wg_fix_from_double(
        round(parts * WG_CLAMP(samples + 0.5, -FURTHEST_POINT, FURTHEST_POINT)) / parts);
}

static void project(const wg_frame *frame, wg_table *table)
{
    wg_fix *x = wg_cells(table, "x", WG_FIX), *y = wg_cells(table, "y", WG_FIX);
    for (size_t row = 0; x && y && row < table->rows; row++) {
        wg_pair at = wg_frame_point(frame, wg_vec3_from_fix(x[row], y[row]));
        x[row] = grid_fix(at.x);
        y[row] = grid_fix(at.y);
    }
}

/* Copies the rows whose ends, a and b, are both among `ids`. */
static bool carry_between(wg_context *context, const wg_crop_grid *grid, const char *name,
                          const wg_map *ids)
{
    const wg_table *table = wg_table_find(grid->cropping->landscape.planet, name);
    if (!table)
        return true;
    const uint32_t *a = wg_cells(table, "a", WG_U32), *b = wg_cells(table, "b", WG_U32);
    uint32_t *rows = WG_NEW(context, uint32_t, table->rows), count = 0;
    for (uint32_t row = 0; rows && a && b && row < table->rows; row++)
        if (wg_map_get(ids, a[row]) != WG_NONE && wg_map_get(ids, b[row]) != WG_NONE)
            rows[count++] = row;
    wg_table *copy = rows ? wg_table_copy(context, grid->world, table) : NULL;
    return copy && wg_table_select(context, copy, rows, count);
}

bool wg_carry_places(wg_context *context, const wg_crop_grid *grid)
{
    const wg_table *nodes = wg_table_find(grid->cropping->landscape.planet, "node");
    const uint32_t *id = wg_cells(nodes, "id", WG_U32);
    const wg_fix *x = wg_cells(nodes, "x", WG_FIX), *y = wg_cells(nodes, "y", WG_FIX);
    WG_ARRAY(uint32_t) inside = {0};
    wg_map ids = {0};
    for (uint32_t row = 0; id && x && y && row < nodes->rows; row++)
        if (!wg_keep_going(context, row) ||
            (wg_grid_owns(grid, wg_frame_point(&grid->frame, wg_vec3_from_fix(x[row], y[row]))) &&
             !(wg_map_put(context, &ids, id[row], row) && WG_PUSH(context, inside, row))))
            return false;
    if (inside.count == 0)
        return true;
    wg_table *copy = wg_table_copy(context, grid->world, nodes);
    if (!copy || !wg_table_select(context, copy, inside.items, inside.count) ||
        !carry_between(context, grid, "link", &ids) || !carry_between(context, grid, "route", &ids))
        return false;
    project(&grid->frame, copy);
    project(&grid->frame, wg_table_find(grid->world, "route"));
    return true;
}
