/* Roads, each the cheapest way over land at a toll that rises with slope, height and cold. Lakes
 * and ice are closed at first. Then the ice opens, for the links that have no other way, and last
 * the lakes, for those that must be ferries. */
#include "graph/connect/routes/plan.h"

#include "base/parallel.h"
#include "graph/undo.h"
#include "space/noise.h"
#include "world/overworld.h"

/* Tolls. Level ground costs PLAIN_TOLL, and the rest are added to that. */
#define PLAIN_TOLL 14.0f
#define USUAL_TOLL 20.0f
#define RIVER_TOLL (-5.0f)
#define SLOPE_TOLL 2.2f       /* for each metre that the ground rises in a kilometre, */
#define MOST_SLOPE_TOLL 12.0f /* but no more than this for the land's usual slope */
#define HEIGHT_TOLL 0.007f    /* for each metre */
#define COLD_TOLL 30.0f
#define SHORE_TOLL 14.0f   /* keeps a road clear of the waterline as it is drawn */
#define ROUGH_TOLL 9.0f    /* woods and bogs that no layer shows; they make a road wander */
#define ROUGH_RADIANS 0.07 /* between those */
#define REACH_RADIANS 0.02

enum { CELLS_PER_TASK = 1 << 16, DEAREST_LAND = 220, ICE_TOLL = 255, FERRY_TOLL = 60 };

static uint8_t land_toll(const wg_geography *ground, uint32_t cell, float rise_toll,
                         float roughness)
{
    uint32_t around[WG_WAYS];
    bool shore = false;
    wg_terrain_neighbours(&ground->terrain, cell, around);
    for (int side = 0; side < WG_SIDE_WAYS; side++)
        shore |= ground->going[around[side]] != WG_GOING_OPEN;
    float toll = PLAIN_TOLL + RIVER_TOLL * wg_geography_river(ground, cell) +
                 rise_toll * wg_geography_rise(ground, cell) + HEIGHT_TOLL * ground->height[cell] +
                 SHORE_TOLL * shore + ROUGH_TOLL * roughness +
                 COLD_TOLL * wg_smoothstep(-2, -20, wg_geography_warmth(ground, cell));
    return (uint8_t)(1 + DEAREST_LAND * wg_saturate(toll / DEAREST_LAND));
}

/* The cells' centres, in radians. */
static void list_centres(wg_context *worker, const wg_geography *ground, size_t first, size_t count,
                         float *x, float *y, float *z)
{
    if (ground->terrain.cube) {
        wg_cube_directions(worker, ground->terrain.cube, first, count, x, y, z);
        return;
    }
    for (size_t index = 0; index < count; index++) {
        wg_vec3 centre = wg_terrain_centre(&ground->terrain, (uint32_t)(first + index));
        x[index] = (float)(centre.x / ground->radian);
        y[index] = (float)(centre.y / ground->radian);
        z[index] = 1;
    }
}

static bool set_land_tolls(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const wg_route_plan *plan = argument;
    const wg_geography *ground = plan->ground;
    size_t count = end - begin;
    float *x = WG_NEW(worker, float, 4 * count);
    if (!x)
        return false;
    float *y = x + count, *z = y + count, *noise = z + count;
    const wg_fractal rough = {(uint32_t)wg_world_seed(ground->world, "roads"), 2,
                              (float)(1 / ROUGH_RADIANS), 0.6f};
    float rise_toll = WG_MIN(SLOPE_TOLL / ground->terrain.spacing,
                             MOST_SLOPE_TOLL / WG_MAX(ground->usual_rise, 1));
    list_centres(worker, ground, begin, count, x, y, z);
    wg_fractal_many(worker, &rough, x, y, z, count, noise);
    for (uint32_t cell = (uint32_t)begin; cell < end; cell++)
        if (ground->going[cell] == WG_GOING_OPEN)
            plan->toll[cell] =
                land_toll(ground, cell, rise_toll, wg_saturate(0.5f + noise[cell - begin]));
    return true;
}

static bool are_joined(const wg_cube_regions *regions, uint32_t from, uint32_t to)
{
    uint32_t region = wg_region_at(regions, from);
    return region == wg_region_at(regions, to) && regions->region[region].class == WG_GOING_OPEN;
}

static bool make_ferry(wg_context *context, const wg_route_plan *plan, size_t link)
{
    wg_world *world = plan->ground->world;
    wg_str *kind = wg_cells(plan->network.links, "kind", WG_STR);
    wg_str ferry = wg_intern(context, world, WG_KIND_FERRY);
    bool given = kind[link] != ferry && kind[link] != wg_find_text(world, WG_KIND_REPAIR);
    if (given && !wg_note_given_link(context, world, link))
        return false;
    kind[link] = ferry;
    return !wg_failed(context);
}

/* Lays the waiting links whose ends are in one of `regions`, or without those all, as ferries. */
static bool lay_where_joined(wg_context *context, wg_route_plan *plan,
                             const wg_cube_regions *regions, uint32_t *waiting, size_t *count)
{
    const wg_network *network = &plan->network;
    wg_str ferry = wg_find_text(plan->ground->world, WG_KIND_FERRY);
    size_t left = 0;
    for (size_t index = 0; index < *count; index++) {
        uint32_t link = waiting[index], a = network->a[link], b = network->b[link];
        uint32_t from = plan->footing[a].land, to = plan->footing[b].land;
        if (regions && (network->kind[link] == ferry || !are_joined(regions, from, to))) {
            waiting[left++] = link;
            continue;
        }
        plan->path.count = 0;
        if (!wg_find_path(context, &plan->search, to, from, USUAL_TOLL, &plan->path) ||
            !wg_route_plan_write_route(context, plan, a, b, REACH_RADIANS) ||
            (!regions && !make_ferry(context, plan, link)))
            return false;
        wg_progress(context, "laying roads", index + 1, *count);
    }
    *count = left;
    return true;
}

static void open_cells(wg_route_plan *plan, wg_going going, uint8_t toll)
{
    for (uint32_t cell = 0; cell < plan->ground->terrain.cells; cell++)
        plan->toll[cell] = plan->ground->going[cell] == going ? toll : plan->toll[cell];
}

static bool lay_over_ice(wg_context *context, wg_route_plan *plan, uint32_t *waiting, size_t *count)
{
    const wg_terrain *terrain = &plan->ground->terrain;
    uint8_t *dry = WG_NEW(context, uint8_t, terrain->cells);
    wg_cube_regions regions;
    if (!dry)
        return false;
    open_cells(plan, WG_GOING_ICE, ICE_TOLL);
    for (uint32_t cell = 0; cell < terrain->cells; cell++)
        dry[cell] = plan->toll[cell] ? WG_GOING_OPEN : WG_GOING_SEA;
    return wg_terrain_regions(context, terrain, dry, &regions) &&
           lay_where_joined(context, plan, &regions, waiting, count);
}

/* A pinned link that no land can carry goes by sea. */
static bool list_land_links(wg_context *context, wg_route_plan *plan, uint32_t *links,
                            size_t *count)
{
    const wg_network *network = &plan->network;
    wg_str sea = wg_find_text(plan->ground->world, WG_KIND_SEA);
    wg_str *kind = wg_cells(network->links, "kind", WG_STR);
    for (uint32_t link = 0; link < network->link_count; link++) {
        uint32_t a = network->a[link], b = network->b[link];
        uint32_t from = plan->footing[a].land, to = plan->footing[b].land;
        bool joined =
            from != WG_NONE && to != WG_NONE && are_joined(&plan->ground->landmasses, from, to);
        if (!joined && kind && wg_link_pin(&plan->pins, network->id[a], network->id[b]) != WG_NONE)
            sea = kind[link] = wg_intern(context, plan->ground->world, WG_KIND_SEA);
        if (network->kind[link] == sea)
            continue;
        if (!joined)
            return wg_fail(
                context, "no land joins the ends of link %u-%u; give it the kind sea, or delete it",
                network->id[a], network->id[b]);
        if (!wg_route_plan_keep_route(context, plan, a, b))
            links[(*count)++] = link;
    }
    return !wg_failed(context);
}

bool wg_lay_roads(wg_context *context, wg_route_plan *plan)
{
    uint32_t *waiting = WG_NEW(context, uint32_t, plan->network.link_count);
    size_t count = 0;
    if (!waiting || !list_land_links(context, plan, waiting, &count) ||
        !wg_parallel(context, plan->ground->terrain.cells, CELLS_PER_TASK, set_land_tolls, plan) ||
        !lay_where_joined(context, plan, &plan->ground->districts, waiting, &count) ||
        (count && !lay_over_ice(context, plan, waiting, &count)))
        return false;
    if (count)
        open_cells(plan, WG_GOING_LAKE, FERRY_TOLL);
    return lay_where_joined(context, plan, NULL, waiting, &count);
}
