#include "graph/connect/routes/routes.h"

#include "graph/connect/routes/plan.h"
#include "world/journey.h"

uint32_t wg_route_plan_part(wg_route_plan *plan, uint32_t node, int *turns)
{
    *turns = 0;
    while (plan->parent[node] != node) {
        uint32_t parent = plan->parent[node];
        plan->turns[node] += plan->turns[parent];
        plan->parent[node] = plan->parent[parent];
        *turns += plan->turns[node];
        node = plan->parent[node];
    }
    return node;
}

static void join(wg_route_plan *plan, uint32_t a, uint32_t b, int turns)
{
    int to_a, to_b;
    uint32_t root_a = wg_route_plan_part(plan, a, &to_a),
             root_b = wg_route_plan_part(plan, b, &to_b);
    int between = to_a + turns - to_b;
    if (root_a == root_b) {
        plan->goes_round |= between != 0;
        return;
    }
    plan->parent[WG_MAX(root_a, root_b)] = WG_MIN(root_a, root_b);
    plan->turns[WG_MAX(root_a, root_b)] = root_a < root_b ? between : -between;
}

/* How many points at one end of the line the node's own position can stand in for: those that
 * share its cell with the point after, or are that very position. */
static size_t points_to_skip(const wg_route_plan *plan, uint32_t node, bool from_end)
{
    const wg_line *line = &plan->line;
    const wg_footing *footing = &plan->footing[node];
    size_t inside = 0;
    for (; inside < line->count; inside++) {
        wg_vec3 point = line->items[from_end ? line->count - 1 - inside : inside];
        if (wg_terrain_cell_near(&plan->ground->terrain, point) != footing->cell)
            break;
    }
    if (inside == line->count)
        return inside;
    wg_vec3 gap = wg_vec3_sub(line->items[from_end ? line->count - 1 : 0], footing->place);
    return inside == 1 && wg_vec3_length(gap) < 1e-7 ? 1 : inside - (inside > 0);
}

bool wg_route_plan_write_route(wg_context *context, wg_route_plan *plan, uint32_t a, uint32_t b,
                               double reach)
{
    const wg_terrain *terrain = &plan->ground->terrain;
    const wg_network *network = &plan->network;
    double cells = reach * plan->ground->radian / wg_terrain_step(terrain);
    if (!wg_smooth_path(context, terrain, plan->toll, &plan->path,
                        (size_t)WG_CLAMP(cells, 4, terrain->columns), &plan->line))
        return false;
    size_t first = points_to_skip(plan, a, false);
    size_t end = plan->line.count - points_to_skip(plan, b, true);
    size_t count = (end > first ? end - first : 0) + 2, row = plan->routes->rows;
    if (!wg_table_resize(context, plan->routes, row + count))
        return false;
    const wg_column *columns = plan->routes->columns;
    uint32_t *from = columns[0].cells, *to = columns[1].cells, *steps = columns[2].cells;
    wg_fix *x = columns[3].cells, *y = columns[4].cells;
    int turns = 0;
    for (uint32_t step = 0; step < count; step++, row++) {
        from[row] = network->id[a];
        to[row] = network->id[b];
        steps[row] = step;
        x[row] = network->x[step ? b : a];
        y[row] = network->y[step ? b : a];
        if (step > 0 && step + 1 < count)
            wg_terrain_position(terrain, plan->line.items[first + step - 1], &x[row], &y[row]);
        turns += step && terrain->cube ? wg_date_line_turns(x[row - 1], x[row]) : 0;
    }
    join(plan, a, b, turns);
    return true;
}

bool wg_route_plan_keep_route(wg_context *context, wg_route_plan *plan, uint32_t a, uint32_t b)
{
    const wg_network *network = &plan->network;
    uint32_t first =
        wg_map_get(&plan->earlier_first, (uint64_t)network->id[a] << 32 | network->id[b]);
    if (first == WG_NONE)
        return false;
    const uint32_t *step = wg_cells(plan->earlier, "step", WG_U32);
    const wg_fix *x = wg_cells(plan->earlier, "x", WG_FIX),
                 *y = wg_cells(plan->earlier, "y", WG_FIX);
    uint32_t last = first;
    while (last + 1 < plan->earlier->rows && step[last + 1])
        last++;
    if (x[first] != network->x[a] || y[first] != network->y[a] || x[last] != network->x[b] ||
        y[last] != network->y[b])
        return false;
    int turns = 0;
    for (uint32_t row = first; row <= last; row++) {
        if (!wg_table_append(context, plan->routes, 5, network->id[a], network->id[b], row - first,
                             x[row], y[row]))
            return false;
        turns +=
            row > first && plan->ground->terrain.cube ? wg_date_line_turns(x[row - 1], x[row]) : 0;
    }
    join(plan, a, b, turns);
    return true;
}

static bool index_earlier(wg_context *context, wg_route_plan *plan)
{
    const wg_table *table = plan->earlier;
    const uint32_t *a = wg_cells(table, "a", WG_U32), *b = wg_cells(table, "b", WG_U32);
    const uint32_t *step = wg_cells(table, "step", WG_U32);
    if (!a || !b || !step || !wg_cells(table, "x", WG_FIX) || !wg_cells(table, "y", WG_FIX))
        return true;
    for (uint32_t row = 0; row < table->rows; row++)
        if (!step[row] &&
            !wg_map_put(context, &plan->earlier_first, (uint64_t)a[row] << 32 | b[row], row))
            return false;
    return true;
}

static bool open_plan(wg_context *context, wg_route_plan *plan)
{
    wg_geography *ground = plan->ground;
    if (!wg_network_open(context, ground->world, &plan->network))
        return false;
    size_t count = plan->network.node_count;
    plan->port = wg_cells(plan->network.nodes, "port", WG_U8);
    plan->footing = wg_find_footings(context, ground, &plan->network);
    plan->parent = wg_sets_new(context, count);
    plan->turns = WG_NEW(context, int, count);
    plan->toll = WG_NEW(context, uint8_t, ground->terrain.cells);
    plan->routes = wg_table_new(context, ground->world, "route", WG_ROUTE_SCHEMA, 0);
    return !wg_failed(context) && index_earlier(context, plan) &&
           wg_network_pins_open(context, ground->world, &plan->pins) &&
           wg_path_search_open(context, &ground->terrain, plan->toll, &plan->search);
}

bool wg_lay_routes(wg_context *context, wg_geography *ground, int gates, const wg_table *earlier)
{
    wg_world *world = ground->world;
    wg_route_plan plan = {ground, .earlier = earlier};
    if (!open_plan(context, &plan) || !wg_lay_roads(context, &plan) ||
        !wg_lay_sea_routes(context, &plan, gates) ||
        !wg_set(context, world, "promise.routes", "yes") ||
        !wg_set(context, world, "promise.roads", "yes"))
        return false;
    if (plan.goes_round)
        return wg_set(context, world, "promise.round-trip", "yes");
    if (ground->terrain.cube)
        wg_warn(context, "seed %s: too few ports for a way round the world; ask for more places",
                world->seed);
    return true;
}
