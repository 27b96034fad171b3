/* Places and routes against the ground under them. */
#include "check/journey.h"

#include "space/terrain_points.h"
#include "world/journey.h"
#include "world/overworld.h"
#include "world/planet.h"

#include "base/format.h"
#include <string.h>

enum { SAMPLES_PER_CELL = 8 };

typedef struct ground {
    wg_network network;
    wg_terrain terrain;
    uint8_t *land;
    const uint8_t *port;
    wg_cube_regions regions;
    uint32_t ocean;
    bool given; /* imported nodes may lie in the water, and their ports inland */
} ground;

typedef struct routes {
    const wg_fix *x, *y;
    uint32_t *first, *end; /* by link: its rows */
} routes;

static bool open_ground(wg_context *context, const wg_world *world, ground *map)
{
    if (!wg_is_planet(world) && !wg_is_flat_map(world))
        return wg_broken(context, "this is neither a planet nor a flat map with heights");
    if (!wg_network_open(context, world, &map->network) ||
        !wg_terrain_open(context, world, &map->terrain))
        return false;
    const char *promise = wg_get(world, "promise.places");
    const float *height = wg_land_heights(context, world);
    map->given = promise && strcmp(promise, "given") == 0;
    map->port = wg_cells_need(context, map->network.nodes, "port", WG_U8);
    map->land = WG_NEW(context, uint8_t, map->terrain.cells);
    if (!height || !map->port || !map->land)
        return false;
    for (uint32_t cell = 0; cell < map->terrain.cells; cell++)
        map->land[cell] = height[cell] > 0;
    if (!wg_terrain_regions(context, &map->terrain, map->land, &map->regions))
        return false;
    map->ocean = wg_cube_largest_region(&map->regions, 0);
    return true;
}

static uint32_t cell_of_node(const ground *map, size_t node)
{
    wg_vec3 place = wg_terrain_point(&map->terrain, map->network.x[node], map->network.y[node]);
    return wg_terrain_cell_near(&map->terrain, place);
}

static bool touches_ocean(const ground *map, uint32_t cell)
{
    uint32_t around[WG_WAYS];
    wg_terrain_neighbours(&map->terrain, cell, around);
    for (int side = 0; side < WG_SIDE_WAYS; side++)
        if (wg_region_at(&map->regions, around[side]) == map->ocean)
            return true;
    return false;
}

static bool verify_landmasses(wg_context *context, const wg_world *world, const ground *map)
{
    const wg_network *network = &map->network;
    /* The first node of each, plus 1. */
    uint32_t *of_region = WG_NEW(context, uint32_t, map->regions.count);
    uint32_t *of_env = WG_NEW(context, uint32_t, world->text_count);
    if (!of_region || !of_env)
        return false;
    for (uint32_t node = 0; node < network->node_count; node++) {
        uint32_t cell = cell_of_node(map, node), id = network->id[node];
        if (!map->land[cell] && map->given)
            continue;
        if (!map->land[cell])
            return wg_broken(context, "node %u is in the water", id);
        bool shore = touches_ocean(map, cell);
        if (shore ? !map->port[node] : map->port[node] && !map->given)
            return wg_broken(context, "node %u is %s the ocean's shore, but its port is %u", id,
                             shore ? "on" : "not on", map->port[node]);
        uint32_t *region = &of_region[wg_region_at(&map->regions, cell)];
        uint32_t *env = &of_env[network->env[node]];
        if (*region != *env)
            return wg_broken(context, "nodes %u and %u share %s",
                             network->id[(*region ? *region : *env) - 1], id,
                             *region ? "a landmass but not an environment"
                                     : "an environment but not a landmass");
        if (!*region)
            *region = *env = node + 1;
    }
    return true;
}

bool wg_verify_places(wg_context *context, const wg_subject *subject)
{
    ground map = {0};
    if (!open_ground(context, subject->world, &map))
        return false;
    map.given = strcmp(subject->value, "given") == 0;
    const wg_network *network = &map.network;
    const wg_str *biome = wg_cells_need(context, network->nodes, "biome", WG_STR);
    bool *served = WG_NEW(context, bool, subject->world->text_count);
    if (!biome || !served || !verify_landmasses(context, subject->world, &map))
        return false;
    size_t landmasses = 0;
    for (size_t node = 0; node < network->node_count; node++) {
        bool serves = map.port[node] || map.ocean == WG_NONE;
        landmasses += serves && !served[network->env[node]];
        served[network->env[node]] |= serves;
    }
    for (size_t node = 0; node < network->node_count; node++) {
        if (!biome[node])
            return wg_broken(context, "node %u has no biome", network->id[node]);
        if (!served[network->env[node]])
            return wg_broken(context, "the landmass of node %u has no port", network->id[node]);
    }
    wg_print(subject->detail, WG_MESSAGE_SIZE, "on %zu landmasses", landmasses);
    return true;
}

static bool open_routes(wg_context *context, const wg_world *world, const wg_network *network,
                        routes *courses)
{
    const wg_table *table = wg_table_need(context, world, "route", "wgen-connect");
    if (!table)
        return false;
    const uint32_t *a = wg_cells_need(context, table, "a", WG_U32);
    const uint32_t *b = wg_cells_need(context, table, "b", WG_U32);
    const uint32_t *step = wg_cells_need(context, table, "step", WG_U32);
    courses->x = wg_cells_need(context, table, "x", WG_FIX);
    courses->y = wg_cells_need(context, table, "y", WG_FIX);
    courses->first = WG_NEW(context, uint32_t, network->link_count);
    courses->end = WG_NEW(context, uint32_t, network->link_count);
    wg_map starts = {0}, linked = {0};
    for (uint32_t row = 0; !wg_failed(context) && row < table->rows; row++) {
        if (step[row] == 0)
            wg_map_put(context, &starts, (uint64_t)a[row] << 32 | b[row], row);
        else if (!row || a[row] != a[row - 1] || b[row] != b[row - 1] ||
                 step[row] != step[row - 1] + 1)
            return wg_broken(context, "step %u of route %u-%u is out of order", step[row], a[row],
                             b[row]);
    }
    for (size_t link = 0; !wg_failed(context) && link < network->link_count; link++) {
        uint32_t from = network->a[link], to = network->b[link];
        uint64_t key = (uint64_t)network->id[from] << 32 | network->id[to];
        uint32_t first = wg_map_get(&starts, key), last = first;
        if (first == WG_NONE)
            return wg_broken(context, "link %u-%u has no route", network->id[from],
                             network->id[to]);
        while (last + 1 < table->rows && step[last + 1])
            last++;
        if (courses->x[first] != network->x[from] || courses->y[first] != network->y[from] ||
            courses->x[last] != network->x[to] || courses->y[last] != network->y[to])
            return wg_broken(context, "route %u-%u does not run from the one node to the other",
                             a[first], b[first]);
        courses->first[link] = first;
        courses->end[link] = last + 1;
        wg_map_put(context, &linked, key, 0);
    }
    if (!wg_failed(context) && linked.count != starts.count)
        return wg_broken(context, "%zu routes belong to no link", starts.count - linked.count);
    return !wg_failed(context);
}

/* Which cells a route may pass. */
typedef struct passage {
    const uint8_t *class;
    uint8_t wanted;
    const char *what, *fault;
} passage;

/* A ship may be aground only in its two ports' own cells. Where nodes were given, the step from one
 * that is not beside its element may cross anything. */
static bool verify_route(wg_context *context, const ground *map, const routes *courses, size_t link,
                         passage rule)
{
    const wg_network *network = &map->network;
    const wg_terrain *terrain = &map->terrain;
    const uint32_t ends[2] = {network->a[link], network->b[link]};
    uint32_t cells[2];
    bool excused[2], by_sea = !rule.wanted;
    for (int end = 0; end < 2; end++) {
        cells[end] = cell_of_node(map, ends[end]);
        excused[end] =
            map->given && (by_sea ? !touches_ocean(map, cells[end]) : !map->land[cells[end]]);
    }
    uint32_t first = courses->first[link] + excused[0], last = courses->end[link] - 1 - excused[1];
    for (uint32_t row = first; row < last; row++) {
        wg_vec3 from = wg_terrain_point(terrain, courses->x[row], courses->y[row]);
        wg_vec3 to = wg_terrain_point(terrain, courses->x[row + 1], courses->y[row + 1]);
        double length = wg_vec3_length(wg_vec3_sub(to, from)) / wg_terrain_step(terrain);
        int samples = (int)(WG_MIN(length, 2 * WG_MAX_GRID) * SAMPLES_PER_CELL) + 1;
        for (int index = 0; index <= samples; index++) {
            wg_vec3 at = wg_vec3_between(from, to, (double)index / samples);
            uint32_t cell = wg_terrain_cell_near(terrain, at);
            if (rule.class[cell] == rule.wanted ||
                (by_sea && (cell == cells[0] || cell == cells[1])))
                continue;
            wg_fix x, y;
            char across[WG_NUMBER_SIZE], down[WG_NUMBER_SIZE];
            wg_terrain_position(terrain, at, &x, &y);
            wg_format_fix(across, x);
            wg_format_fix(down, y);
            return wg_broken(context, "%s %u-%u %s at %s,%s", rule.what, network->id[ends[0]],
                             network->id[ends[1]], rule.fault, across, down);
        }
    }
    return true;
}

bool wg_verify_routes(wg_context *context, const wg_subject *subject)
{
    ground map = {0};
    routes courses;
    const wg_network *network = &map.network;
    if (!open_ground(context, subject->world, &map) ||
        !open_routes(context, subject->world, network, &courses))
        return false;
    wg_str sea = wg_find_text(subject->world, WG_KIND_SEA);
    size_t by_ship = 0;
    for (size_t link = 0; link < network->link_count; link++) {
        uint32_t a = network->a[link], b = network->b[link];
        bool by_sea = network->kind[link] == sea;
        if (by_sea ? !map.port[a] || !map.port[b] : network->env[a] != network->env[b])
            return wg_broken(context, "link %u-%u %s", network->id[a], network->id[b],
                             by_sea ? "goes by sea, but not between ports"
                                    : "goes by land between two landmasses");
        if (!verify_route(context, &map, &courses, link,
                          by_sea ? (passage){map.land, 0, "sea route", "runs aground"}
                                 : (passage){map.land, 1, "road", "enters the water"}))
            return false;
        by_ship += by_sea;
    }
    wg_print(subject->detail, WG_MESSAGE_SIZE, "%zu roads, %zu sea routes",
             network->link_count - by_ship, by_ship);
    return true;
}

/* Whether the link's ends are in one region of the class 1. Of a node in the water, which land it
 * belongs to is not known, and so they are not. */
static bool has_way(const ground *map, const wg_cube_regions *regions, size_t link)
{
    uint32_t region = wg_region_at(regions, cell_of_node(map, map->network.a[link]));
    return regions->region[region].class == 1 &&
           region == wg_region_at(regions, cell_of_node(map, map->network.b[link]));
}

bool wg_verify_roads(wg_context *context, const wg_subject *subject)
{
    const wg_world *world = subject->world;
    ground map = {0};
    routes courses;
    if (!open_ground(context, world, &map) || !open_routes(context, world, &map.network, &courses))
        return false;
    const float *lake = wg_layer(world, "lake", WG_F32);
    const uint8_t *climate = wg_layer(world, "koppen", WG_U8);
    uint32_t ice = wg_ice_class(world);
    uint8_t *dry = WG_NEW(context, uint8_t, map.terrain.cells);
    uint8_t *thawed = WG_NEW(context, uint8_t, map.terrain.cells);
    wg_cube_regions regions;
    if (!dry || !thawed)
        return false;
    for (uint32_t cell = 0; cell < map.terrain.cells; cell++) {
        dry[cell] = map.land[cell] && !(lake && lake[cell] > 0);
        thawed[cell] = dry[cell] && !(climate && climate[cell] == ice);
    }
    if (!wg_terrain_regions(context, &map.terrain, thawed, &regions))
        return false;
    wg_str sea = wg_find_text(world, WG_KIND_SEA), ferry = wg_find_text(world, WG_KIND_FERRY);
    size_t ferries = 0;
    for (size_t link = 0; link < map.network.link_count; link++) {
        wg_str kind = map.network.kind[link];
        ferries += kind == ferry;
        if (!wg_progress(context, NULL, 0, 0))
            return false;
        if (kind != sea && kind != ferry &&
            !(verify_route(context, &map, &courses, link,
                           (passage){dry, 1, "road", "runs through a lake"}) &&
              (!has_way(&map, &regions, link) ||
               verify_route(
                   context, &map, &courses, link,
                   (passage){thawed, 1, "road", "has a way round the ice, but crosses it"}))))
            return false;
    }
    return wg_held(subject, "%zu ferries", ferries);
}

/* How far east the route goes in all. */
static wg_fix easting(const routes *courses, size_t link)
{
    const wg_fix turn = 360 * WG_FIX_ONE;
    wg_fix sum = 0;
    for (uint32_t row = courses->first[link] + 1; row < courses->end[link]; row++) {
        wg_fix step = (courses->x[row] - courses->x[row - 1]) % turn;
        sum += step - turn * ((step > turn / 2) - (step < -turn / 2));
    }
    return sum;
}

/* Walks the network, adding up longitude: a node that is reached at two sums lies on such a loop.
 */
bool wg_verify_round_trip(wg_context *context, const wg_subject *subject)
{
    wg_network network;
    routes courses;
    wg_adjacency around;
    if (!wg_network_open(context, subject->world, &network) ||
        !open_routes(context, subject->world, &network, &courses) ||
        !wg_adjacency_build(context, network.node_count, network.a, network.b, network.link_count,
                            &around))
        return false;
    wg_fix *east = WG_NEW(context, wg_fix, network.node_count);
    bool *seen = WG_NEW(context, bool, network.node_count);
    uint32_t *queue = WG_NEW(context, uint32_t, network.node_count);
    if (!east || !seen || !queue)
        return false;
    for (uint32_t root = 0, count = 0, next = 0; root < network.node_count; root++) {
        if (!seen[root])
            seen[queue[count++] = root] = true;
        while (next < count) {
            uint32_t node = queue[next++];
            for (uint32_t entry = around.first[node]; entry < around.first[node + 1]; entry++) {
                uint32_t other = around.node[entry], link = around.link[entry];
                wg_fix sum =
                    east[node] + (network.a[link] == node ? 1 : -1) * easting(&courses, link);
                if (seen[other] && east[other] != sum)
                    return true;
                if (!seen[other])
                    seen[queue[count++] = other] = true;
                east[other] = sum;
            }
        }
    }
    return wg_broken(context, "no loop of routes goes round the poles' axis");
}
