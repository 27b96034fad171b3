/* The places inside the window come along, with the links between them and those links' routes. */
#include "planet/crop/window.h"

#include "world/network.h"

#define FURTHEST_POINT 1e6 /* cells; a route may stray off the grid */
#define NEAR_WINDOW 2.0    /* of the planet's cells; a place further out cannot move in */

/* In columns and rows of the grid without its margins. */
static void project(const wg_window *window, wg_vec3 direction, wg_fix *x, wg_fix *y)
{
    wg_vec3 at = wg_window_point(window, direction);
    *x = wg_fix_from_double(WG_CLAMP(at.x - window->margin, -FURTHEST_POINT, FURTHEST_POINT));
    *y = wg_fix_from_double(WG_CLAMP(at.y - window->margin, -FURTHEST_POINT, FURTHEST_POINT));
}

static bool is_port(const wg_table *nodes, uint32_t row)
{
    const uint8_t *port = wg_cells(nodes, "port", WG_U8);
    return port && port[row];
}

bool wg_window_find_place(wg_context *context, wg_window *window, const char *name)
{
    wg_network network;
    uint32_t row;
    if (!wg_has_nodes(window->planet))
        return wg_fail(context, "--node needs a planet with places; run wgen-nodes first");
    if (!wg_network_open(context, window->planet, &network) ||
        !wg_network_find(context, window->planet, &network, name, &row))
        return false;
    window->view.middle = wg_vec3_from_fix(network.x[row], network.y[row]);
    return wg_window_settle(context, window, is_port(network.nodes, row), &window->view.middle);
}

static bool project_nodes(wg_context *context, const wg_window *window, wg_table *nodes)
{
    wg_fix *x = wg_cells(nodes, "x", WG_FIX), *y = wg_cells(nodes, "y", WG_FIX);
    double near = NEAR_WINDOW * wg_window_zoom(window);
    for (uint32_t row = 0; x && y && row < nodes->rows; row++) {
        wg_vec3 place = wg_vec3_from_fix(x[row], y[row]), at = wg_window_point(window, place);
        if (at.x > -near && at.x < window->columns + near && at.y > -near &&
            at.y < window->rows + near &&
            !wg_window_settle(context, window, is_port(nodes, row), &place))
            return false;
        project(window, place, &x[row], &y[row]);
    }
    return true;
}

/* A route's ends follow their places. `rows` gives each id's row among the nodes. */
static void project_routes(const wg_window *window, wg_table *routes, const wg_table *nodes,
                           const wg_map *rows)
{
    wg_fix *x = wg_cells(routes, "x", WG_FIX), *y = wg_cells(routes, "y", WG_FIX);
    const wg_fix *node_x = wg_cells(nodes, "x", WG_FIX), *node_y = wg_cells(nodes, "y", WG_FIX);
    const uint32_t *a = wg_cells(routes, "a", WG_U32), *b = wg_cells(routes, "b", WG_U32);
    for (size_t row = 0; a && b && x && y && row < routes->rows; row++) {
        bool first = row == 0 || a[row - 1] != a[row] || b[row - 1] != b[row];
        bool last = row + 1 == routes->rows || a[row + 1] != a[row] || b[row + 1] != b[row];
        if (first || last) {
            uint32_t node = wg_map_get(rows, first ? a[row] : b[row]);
            x[row] = node_x[node];
            y[row] = node_y[node];
        } else {
            project(window, wg_vec3_from_fix(x[row], y[row]), &x[row], &y[row]);
        }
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
    if (!project_nodes(context, window, nodes))
        return false;
    for (uint32_t row = 0; id && x && y && row < nodes->rows; row++)
        if (x[row] >= 0 && x[row] < width && y[row] >= 0 && y[row] < height &&
            !(wg_map_put(context, &ids, id[row], (uint32_t)inside.count) &&
              WG_PUSH(context, inside, row)))
            return false;
    if (inside.count == 0) {
        wg_drop(world, "table:node table:link table:route");
        return true;
    }
    if (!wg_table_select(context, nodes, inside.items, inside.count) ||
        !keep_between(context, wg_table_find(world, "link"), &ids) ||
        !keep_between(context, wg_table_find(world, "route"), &ids))
        return false;
    project_routes(window, wg_table_find(world, "route"), nodes, &ids);
    return true;
}
