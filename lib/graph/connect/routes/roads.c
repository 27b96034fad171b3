/* Roads, each the cheapest way over land at a toll that rises with slope, height and cold. */
#include "graph/connect/routes/routes.h"

#include "base/parallel.h"
#include "graph/connect/routes/plan.h"
#include "space/noise.h"
#include "world/journey.h"

/* Tolls. Level ground costs PLAIN_TOLL, and the rest are added to that. */
#define PLAIN_TOLL 14.0f
#define USUAL_TOLL 20.0f
#define RIVER_TOLL (-5.0f)
#define SLOPE_TOLL 2.2f    /* for each metre that the ground rises in a kilometre */
#define HEIGHT_TOLL 0.007f /* for each metre */
#define COLD_TOLL 30.0f
#define SHORE_TOLL 14.0f /* keeps a road clear of the coastline as it is drawn */
#define ROUGH_TOLL 9.0f  /* woods and bogs that no layer shows; they make a road wander */
#define ROUGH_KM 450.0   /* between those */
#define ROAD_REACH_KM 130.0

enum { CELLS_PER_TASK = 1 << 16, LAKE_TOLL = 255, DEAREST_LAND = 220 };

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
    const wg_node_footing *footing = &plan->footing[node];
    size_t inside = 0;
    for (; inside < line->count; inside++) {
        wg_vec3 point = line->items[from_end ? line->count - 1 - inside : inside];
        if (wg_cube_cell_at(&plan->ground.cube, point) != footing->cell)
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
    const wg_geography *ground = &plan->ground;
    const wg_network *network = &plan->network;
    double cells = reach / (ground->radius * wg_cube_spacing(&ground->cube));
    if (!wg_cube_smooth_path(context, &ground->cube, plan->toll, &plan->path,
                             (size_t)WG_CLAMP(cells, 4, ground->cube.size), &plan->line))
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
        if (step > 0 && step + 1 < count) {
            double longitude, latitude;
            wg_vec3_to_lon_lat(plan->line.items[first + step - 1], &longitude, &latitude);
            x[row] = wg_fix_from_double(longitude);
            y[row] = wg_fix_from_double(latitude);
        }
        turns += step ? wg_date_line_turns(x[row - 1], x[row]) : 0;
    }
    join(plan, a, b, turns);
    return true;
}

static uint8_t land_toll(const wg_geography *ground, uint32_t cell, float roughness)
{
    if (ground->lake && ground->lake[cell] > 0)
        return LAKE_TOLL;
    uint32_t sides[4];
    wg_cube_sides(&ground->cube, cell, sides);
    float height = ground->height[cell], rise = 0;
    bool shore = false;
    for (int side = 0; side < 4; side++) {
        shore |= ground->element[sides[side]] != WG_LAND;
        rise += fabsf(WG_MAX(ground->height[sides[side]], 0) - height);
    }
    float slope = rise / 4 / (float)(ground->radius * wg_cube_spacing(&ground->cube));
    float toll = PLAIN_TOLL + RIVER_TOLL * wg_geography_river(ground, cell) + SLOPE_TOLL * slope +
                 HEIGHT_TOLL * height + SHORE_TOLL * shore + ROUGH_TOLL * roughness +
                 COLD_TOLL * wg_smoothstep(-2, -20, wg_geography_warmth(ground, cell));
    return (uint8_t)(1 + DEAREST_LAND * wg_saturate(toll / DEAREST_LAND));
}

static bool set_land_tolls(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const wg_route_plan *plan = argument;
    const wg_geography *ground = &plan->ground;
    size_t count = end - begin;
    float *x = WG_NEW(worker, float, 4 * count);
    if (!x)
        return false;
    float *y = x + count, *z = y + count, *noise = z + count;
    const wg_fractal rough = {(uint32_t)wg_world_seed(ground->world, "roads"), 2,
                              (float)(ground->radius / ROUGH_KM), 0.6f};
    wg_cube_directions(worker, &ground->cube, begin, count, x, y, z);
    wg_fractal_many(worker, &rough, x, y, z, count, noise);
    for (uint32_t cell = (uint32_t)begin; cell < end; cell++)
        if (ground->element[cell] == WG_LAND)
            plan->toll[cell] = land_toll(ground, cell, wg_saturate(0.5f + noise[cell - begin]));
    return true;
}

static bool lay_roads(wg_context *context, wg_route_plan *plan)
{
    const wg_network *network = &plan->network;
    if (!wg_parallel(context, plan->ground.cube.cells, CELLS_PER_TASK, set_land_tolls, plan))
        return false;
    for (size_t link = 0; link < network->link_count; link++) {
        uint32_t a = network->a[link], b = network->b[link];
        uint32_t from = plan->footing[a].land, to = plan->footing[b].land;
        plan->path.count = 0;
        if (from != WG_NONE && to != WG_NONE &&
            !wg_cube_find_path(context, &plan->search, to, from, USUAL_TOLL, &plan->path))
            return false;
        if (plan->path.count == 0)
            return wg_fail(context,
                           "link %u-%u is not of kind sea, but no land joins its ends; delete it, "
                           "or run wgen-nodes - again",
                           network->id[a], network->id[b]);
        if (!wg_route_plan_write_route(context, plan, a, b, ROAD_REACH_KM))
            return false;
        wg_progress(context, "laying roads", link + 1, network->link_count);
    }
    return true;
}

static bool open_router(wg_context *context, wg_world *world, wg_route_plan *plan)
{
    if (!wg_table_find(world, "link") && !wg_table_new(context, world, "link", WG_LINK_SCHEMA, 0))
        return false;
    if (!wg_geography_open(context, world, &plan->ground) ||
        !wg_network_open(context, world, &plan->network))
        return false;
    size_t count = plan->network.node_count;
    plan->port = wg_cells(plan->network.nodes, "port", WG_U8);
    if (!plan->port)
        return wg_fail(context, "the nodes have no column port:u8; run wgen-nodes - first");
    plan->footing = wg_geography_footings(context, &plan->ground, &plan->network);
    plan->parent = wg_sets_new(context, count);
    plan->turns = WG_NEW(context, int, count);
    plan->toll = WG_NEW(context, uint8_t, plan->ground.cube.cells);
    plan->routes = wg_table_new(context, world, "route", WG_ROUTE_SCHEMA, 0);
    return !wg_failed(context) &&
           wg_cube_search_open(context, &plan->ground.cube, plan->toll, &plan->search);
}

bool wg_lay_routes(wg_context *context, wg_world *world, int gates)
{
    wg_scope scope = wg_scope_open(context);
    wg_route_plan plan = {0};
    if (!open_router(context, world, &plan) || !lay_roads(context, &plan) ||
        !wg_lay_sea_routes(context, &plan, gates) ||
        !wg_set(context, world, "promise.routes", "yes"))
        return false;
    wg_scope_close(context, scope);
    if (plan.goes_round)
        return wg_set(context, world, "promise.round-trip", "yes");
    wg_warn(context, "seed %s: too few ports for a way round the world; ask for more places",
            world->seed);
    return true;
}
