/* Roads, each the cheapest way over land at a toll that rises with slope, height and cold. */
#include "graph/ways.h"

#include "base/parallel.h"
#include "graph/voyage.h"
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

uint32_t wg_voyage_part(wg_voyage *voyage, uint32_t node, int *turns)
{
    *turns = 0;
    while (voyage->parent[node] != node) {
        uint32_t parent = voyage->parent[node];
        voyage->turns[node] += voyage->turns[parent];
        voyage->parent[node] = voyage->parent[parent];
        *turns += voyage->turns[node];
        node = voyage->parent[node];
    }
    return node;
}

static void join(wg_voyage *voyage, uint32_t a, uint32_t b, int turns)
{
    int to_a, to_b;
    uint32_t root_a = wg_voyage_part(voyage, a, &to_a), root_b = wg_voyage_part(voyage, b, &to_b);
    int between = to_a + turns - to_b;
    if (root_a == root_b) {
        voyage->goes_round |= between != 0;
        return;
    }
    voyage->parent[WG_MAX(root_a, root_b)] = WG_MIN(root_a, root_b);
    voyage->turns[WG_MAX(root_a, root_b)] = root_a < root_b ? between : -between;
}

/* How many points at one end of the line the node's own position can stand in for: those that
 * share its cell with the point after, or are that very position. */
static size_t points_to_skip(const wg_voyage *voyage, uint32_t node, bool from_end)
{
    const wg_line *line = &voyage->line;
    const wg_node_footing *footing = &voyage->footing[node];
    size_t inside = 0;
    for (; inside < line->count; inside++) {
        wg_vec3 point = line->items[from_end ? line->count - 1 - inside : inside];
        if (wg_cube_cell_at(&voyage->ground.cube, point) != footing->cell)
            break;
    }
    if (inside == line->count)
        return inside;
    wg_vec3 gap = wg_vec3_sub(line->items[from_end ? line->count - 1 : 0], footing->place);
    return inside == 1 && wg_vec3_length(gap) < 1e-7 ? 1 : inside - (inside > 0);
}

bool wg_voyage_write_route(wg_context *context, wg_voyage *voyage, uint32_t a, uint32_t b,
                           double reach)
{
    const wg_geography *ground = &voyage->ground;
    const wg_network *network = &voyage->network;
    double cells = reach / (ground->radius * wg_cube_spacing(&ground->cube));
    if (!wg_cube_smooth_path(context, &ground->cube, voyage->toll, &voyage->path,
                             (size_t)WG_CLAMP(cells, 4, ground->cube.size), &voyage->line))
        return false;
    size_t first = points_to_skip(voyage, a, false);
    size_t end = voyage->line.count - points_to_skip(voyage, b, true);
    size_t count = (end > first ? end - first : 0) + 2, row = voyage->routes->rows;
    if (!wg_table_resize(context, voyage->routes, row + count))
        return false;
    const wg_column *columns = voyage->routes->columns;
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
            wg_vec3_to_lon_lat(voyage->line.items[first + step - 1], &longitude, &latitude);
            x[row] = wg_fix_from_double(longitude);
            y[row] = wg_fix_from_double(latitude);
        }
        turns += step ? wg_date_line_turns(x[row - 1], x[row]) : 0;
    }
    join(voyage, a, b, turns);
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
    const wg_voyage *voyage = argument;
    const wg_geography *ground = &voyage->ground;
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
            voyage->toll[cell] = land_toll(ground, cell, wg_saturate(0.5f + noise[cell - begin]));
    return true;
}

static bool lay_roads(wg_context *context, wg_voyage *voyage)
{
    const wg_network *network = &voyage->network;
    if (!wg_parallel(context, voyage->ground.cube.cells, CELLS_PER_TASK, set_land_tolls, voyage))
        return false;
    for (size_t link = 0; link < network->link_count; link++) {
        uint32_t a = network->a[link], b = network->b[link];
        uint32_t from = voyage->footing[a].land, to = voyage->footing[b].land;
        voyage->path.count = 0;
        if (from != WG_NONE && to != WG_NONE &&
            !wg_cube_find_path(context, &voyage->search, to, from, USUAL_TOLL, &voyage->path))
            return false;
        if (voyage->path.count == 0)
            return wg_fail(context,
                           "link %u-%u is not of kind sea, but no land joins its ends; delete it, "
                           "or run wgen-nodes - again",
                           network->id[a], network->id[b]);
        if (!wg_voyage_write_route(context, voyage, a, b, ROAD_REACH_KM))
            return false;
        wg_progress(context, "laying roads", link + 1, network->link_count);
    }
    return true;
}

static bool open_voyage(wg_context *context, wg_world *world, wg_voyage *voyage)
{
    if (!wg_table_find(world, "link") && !wg_table_new(context, world, "link", WG_LINK_SCHEMA, 0))
        return false;
    if (!wg_geography_open(context, world, &voyage->ground) ||
        !wg_network_open(context, world, &voyage->network))
        return false;
    size_t count = voyage->network.node_count;
    voyage->port = wg_cells(voyage->network.nodes, "port", WG_U8);
    if (!voyage->port)
        return wg_fail(context, "the nodes have no column port:u8; run wgen-nodes - first");
    voyage->footing = wg_geography_footings(context, &voyage->ground, &voyage->network);
    voyage->parent = wg_sets_new(context, count);
    voyage->turns = WG_NEW(context, int, count);
    voyage->toll = WG_NEW(context, uint8_t, voyage->ground.cube.cells);
    voyage->routes = wg_table_new(context, world, "route", WG_ROUTE_SCHEMA, 0);
    return !wg_failed(context) &&
           wg_cube_search_open(context, &voyage->ground.cube, voyage->toll, &voyage->search);
}

bool wg_ways_run(wg_context *context, wg_world *world, int gates)
{
    wg_scope scope = wg_scope_open(context);
    wg_voyage voyage = {0};
    if (!open_voyage(context, world, &voyage) || !lay_roads(context, &voyage) ||
        !wg_voyage_lay_lanes(context, &voyage, gates) ||
        !wg_set(context, world, "promise.routes", "yes"))
        return false;
    wg_scope_close(context, scope);
    if (voyage.goes_round)
        return wg_set(context, world, "promise.round-trip", "yes");
    wg_warn(context, "seed %s: too few ports for a way round the world; ask for more places",
            world->seed);
    return true;
}
