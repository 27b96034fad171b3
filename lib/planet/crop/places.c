/* The places inside the window come along, with the links between them and those links' routes. */
#include "planet/crop/window.h"

#include "world/network.h"

#define FURTHEST_POINT 1e6 /* cells; a route may stray off the grid */

/* In columns and rows of the grid without its margins. */
static wg_vec3 grid_point(const wg_window *window, wg_fix longitude, wg_fix latitude)
{
    wg_vec3 at = wg_window_point(
        window, wg_vec3_from_lon_lat(wg_fix_to_double(longitude), wg_fix_to_double(latitude)));
    return (wg_vec3){WG_CLAMP(at.x - window->margin, -FURTHEST_POINT, FURTHEST_POINT),
                     WG_CLAMP(at.y - window->margin, -FURTHEST_POINT, FURTHEST_POINT), 0};
}

static void project_table(const wg_window *window, wg_table *table)
{
    wg_fix *x = wg_cells(table, "x", WG_FIX), *y = wg_cells(table, "y", WG_FIX);
    for (size_t row = 0; x && y && row < table->rows; row++) {
        wg_vec3 at = grid_point(window, x[row], y[row]);
        x[row] = wg_fix_from_double(at.x);
        y[row] = wg_fix_from_double(at.y);
    }
}

/* Keeps the rows whose ends, a and b, are both among `ids`. */
static bool keep_between(wg_context *context, wg_table *table, const wg_map *ids)
{
    if (!table)
        return true;
    const uint32_t *a = wg_cells(table, "a", WG_U32), *b = wg_cells(table, "b", WG_U32);
    uint32_t *rows = WG_NEW(context, uint32_t, table->rows), count = 0;
    for (uint32_t row = 0; rows && a && b && row < table->rows; row++)
        if (wg_map_get(ids, a[row]) != WG_NONE && wg_map_get(ids, b[row]) != WG_NONE)
            rows[count++] = row;
    return rows && wg_table_select(context, table, rows, count);
}

bool wg_window_places(wg_context *context, const wg_window *window, wg_world *world)
{
    wg_table *nodes = wg_table_find(world, "node");
    const uint32_t *id = wg_cells(nodes, "id", WG_U32);
    const wg_fix *x = wg_cells(nodes, "x", WG_FIX), *y = wg_cells(nodes, "y", WG_FIX);
    wg_fix width = (window->columns - 2 * window->margin) * WG_FIX_ONE;
    wg_fix height = (window->rows - 2 * window->margin) * WG_FIX_ONE;
    WG_ARRAY(uint32_t) inside = {0};
    wg_map ids = {0};
    project_table(window, nodes);
    for (uint32_t row = 0; id && x && y && row < nodes->rows; row++)
        if (x[row] >= 0 && x[row] < width && y[row] >= 0 && y[row] < height &&
            !(WG_PUSH(context, inside, row) && wg_map_put(context, &ids, id[row], row)))
            return false;
    if (inside.count == 0) {
        wg_drop(world, "table:node table:link table:route");
        return true;
    }
    if (!wg_table_select(context, nodes, inside.items, inside.count) ||
        !keep_between(context, wg_table_find(world, "link"), &ids) ||
        !keep_between(context, wg_table_find(world, "route"), &ids))
        return false;
    project_table(window, wg_table_find(world, "route"));
    return true;
}
