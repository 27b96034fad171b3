/* Places and routes against the ground under them. */
#include "check/journey.h"

#include "space/cube_regions.h"
#include "world/journey.h"
#include "world/overworld.h"
#include "world/planet.h"

#include <stdio.h>
#include <string.h>

enum { SAMPLES_PER_CELL = 8 };

typedef struct globe {
    wg_network network;
    wg_cube cube;
    const uint8_t *land, *port;
    wg_cube_regions regions;
    uint32_t ocean;
    bool given; /* imported nodes may lie in the water, and their ports inland */
} globe;

typedef struct routes {
    const wg_fix *x, *y;
    uint32_t *first, *end; /* by link: its rows */
} routes;

static bool open_globe(wg_context *context, const wg_world *world, globe *planet)
{
    if (!wg_is_planet(world))
        return wg_broken(context, "this is not a planet with heights");
    if (!wg_network_open(context, world, &planet->network) ||
        !wg_cube_open(context, world->space.columns, &planet->cube))
        return false;
    const char *promise = wg_get(world, "promise.places");
    planet->given = promise && strcmp(promise, "given") == 0;
    planet->port = wg_cells_need(context, planet->network.nodes, "port", WG_U8);
    planet->land = wg_cube_land(context, &planet->cube, wg_layer(world, "height", WG_F32));
    if (!planet->port || !planet->land ||
        !wg_cube_find_regions(context, &planet->cube, planet->land, &planet->regions))
        return false;
    planet->ocean = wg_cube_largest_region(&planet->regions, 0);
    return true;
}

static wg_vec3 place_at(const wg_fix *x, const wg_fix *y, size_t row)
{
    return wg_vec3_from_fix(x[row], y[row]);
}

static uint32_t cell_of_node(const globe *planet, size_t node)
{
    return wg_cube_cell_at(&planet->cube, place_at(planet->network.x, planet->network.y, node));
}

static bool touches_ocean(const globe *planet, uint32_t cell)
{
    uint32_t sides[4];
    wg_cube_sides(&planet->cube, cell, sides);
    for (int side = 0; side < 4; side++)
        if (wg_cube_region_at(&planet->cube, &planet->regions, sides[side]) == planet->ocean)
            return true;
    return false;
}

static bool verify_landmasses(wg_context *context, const wg_world *world, const globe *planet)
{
    const wg_network *network = &planet->network;
    /* The first node of each, plus 1. */
    uint32_t *of_region = WG_NEW(context, uint32_t, planet->regions.count);
    uint32_t *of_env = WG_NEW(context, uint32_t, world->text_count);
    if (!of_region || !of_env)
        return false;
    for (uint32_t node = 0; node < network->node_count; node++) {
        uint32_t cell = cell_of_node(planet, node), id = network->id[node];
        if (!planet->land[cell] && planet->given)
            continue;
        if (!planet->land[cell])
            return wg_broken(context, "node %u is in the water", id);
        bool shore = touches_ocean(planet, cell);
        if (shore ? !planet->port[node] : planet->port[node] && !planet->given)
            return wg_broken(context, "node %u is %s the ocean's shore, but its port is %u", id,
                             shore ? "on" : "not on", planet->port[node]);
        uint32_t *region = &of_region[wg_cube_region_at(&planet->cube, &planet->regions, cell)];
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
    globe planet = {0};
    if (!open_globe(context, subject->world, &planet))
        return false;
    planet.given = strcmp(subject->value, "given") == 0;
    const wg_network *network = &planet.network;
    const wg_str *biome = wg_cells_need(context, network->nodes, "biome", WG_STR);
    bool *served = WG_NEW(context, bool, subject->world->text_count);
    if (!biome || !served || !verify_landmasses(context, subject->world, &planet))
        return false;
    size_t landmasses = 0;
    for (size_t node = 0; node < network->node_count; node++) {
        bool serves = planet.port[node] || planet.ocean == WG_NONE;
        landmasses += serves && !served[network->env[node]];
        served[network->env[node]] |= serves;
    }
    for (size_t node = 0; node < network->node_count; node++) {
        if (!biome[node])
            return wg_broken(context, "node %u has no biome", network->id[node]);
        if (!served[network->env[node]])
            return wg_broken(context, "the landmass of node %u has no port", network->id[node]);
    }
    snprintf(subject->detail, WG_MESSAGE_SIZE, "on %zu landmasses", landmasses);
    return true;
}

static bool open_routes(wg_context *context, const wg_world *world, const wg_network *network,
                        routes *ways)
{
    const wg_table *table = wg_table_need(context, world, "route", "wgen-connect");
    if (!table)
        return false;
    const uint32_t *a = wg_cells_need(context, table, "a", WG_U32);
    const uint32_t *b = wg_cells_need(context, table, "b", WG_U32);
    const uint32_t *step = wg_cells_need(context, table, "step", WG_U32);
    ways->x = wg_cells_need(context, table, "x", WG_FIX);
    ways->y = wg_cells_need(context, table, "y", WG_FIX);
    ways->first = WG_NEW(context, uint32_t, network->link_count);
    ways->end = WG_NEW(context, uint32_t, network->link_count);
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
        if (ways->x[first] != network->x[from] || ways->y[first] != network->y[from] ||
            ways->x[last] != network->x[to] || ways->y[last] != network->y[to])
            return wg_broken(context, "route %u-%u does not run from the one node to the other",
                             a[first], b[first]);
        ways->first[link] = first;
        ways->end[link] = last + 1;
        wg_map_put(context, &linked, key, 0);
    }
    if (!wg_failed(context) && linked.count != starts.count)
        return wg_broken(context, "%zu routes belong to no link", starts.count - linked.count);
    return !wg_failed(context);
}

/* A route may be out of its element only in its two ends' own cells. Where nodes were given, the
 * step from one that is not beside its element may cross anything. */
static bool verify_route(wg_context *context, const globe *planet, const routes *ways, size_t link,
                         bool by_sea)
{
    const wg_network *network = &planet->network;
    const uint32_t ends[2] = {network->a[link], network->b[link]};
    uint32_t cells[2];
    bool excused[2];
    for (int end = 0; end < 2; end++) {
        cells[end] = cell_of_node(planet, ends[end]);
        excused[end] = planet->given &&
                       (by_sea ? !touches_ocean(planet, cells[end]) : !planet->land[cells[end]]);
    }
    uint32_t first = ways->first[link] + excused[0], last = ways->end[link] - 1 - excused[1];
    for (uint32_t row = first; row < last; row++) {
        wg_vec3 from = place_at(ways->x, ways->y, row);
        wg_vec3 along = wg_vec3_sub(place_at(ways->x, ways->y, row + 1), from);
        double length = wg_vec3_length(along) / wg_cube_spacing(&planet->cube);
        int samples = (int)(length * SAMPLES_PER_CELL) + 1;
        for (int index = 0; index <= samples; index++) {
            wg_vec3 at = wg_vec3_add(from, wg_vec3_scale(along, (double)index / samples));
            uint32_t cell = wg_cube_cell_at(&planet->cube, at);
            if (planet->land[cell] != by_sea || (by_sea && (cell == cells[0] || cell == cells[1])))
                continue;
            double longitude, latitude;
            wg_vec3_to_lon_lat(at, &longitude, &latitude);
            return wg_broken(context, "%s %u-%u %s at %.2f,%.2f", by_sea ? "lane" : "road",
                             network->id[ends[0]], network->id[ends[1]],
                             by_sea ? "runs aground" : "enters the water", longitude, latitude);
        }
    }
    return true;
}

bool wg_verify_routes(wg_context *context, const wg_subject *subject)
{
    globe planet = {0};
    routes ways;
    const wg_network *network = &planet.network;
    if (!open_globe(context, subject->world, &planet) ||
        !open_routes(context, subject->world, network, &ways))
        return false;
    wg_str sea = wg_find_text(subject->world, WG_KIND_SEA);
    size_t lanes = 0;
    for (size_t link = 0; link < network->link_count; link++) {
        uint32_t a = network->a[link], b = network->b[link];
        bool by_sea = network->kind[link] == sea;
        if (by_sea ? !planet.port[a] || !planet.port[b] : network->env[a] != network->env[b])
            return wg_broken(context, "link %u-%u %s", network->id[a], network->id[b],
                             by_sea ? "goes by sea, but not between ports"
                                    : "goes by land between two landmasses");
        if (!verify_route(context, &planet, &ways, link, by_sea))
            return false;
        lanes += by_sea;
    }
    snprintf(subject->detail, WG_MESSAGE_SIZE, "%zu roads, %zu lanes", network->link_count - lanes,
             lanes);
    return true;
}

/* How far east the route goes in all. */
static wg_fix easting(const routes *ways, size_t link)
{
    const wg_fix turn = 360 * WG_FIX_ONE;
    wg_fix sum = 0;
    for (uint32_t row = ways->first[link] + 1; row < ways->end[link]; row++) {
        wg_fix step = (ways->x[row] - ways->x[row - 1]) % turn;
        sum += step - turn * ((step > turn / 2) - (step < -turn / 2));
    }
    return sum;
}

/* Walks the network, adding up longitude: a node that is reached at two sums lies on such a loop.
 */
bool wg_verify_round_trip(wg_context *context, const wg_subject *subject)
{
    wg_network network;
    routes ways;
    wg_adjacency around;
    if (!wg_network_open(context, subject->world, &network) ||
        !open_routes(context, subject->world, &network, &ways) ||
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
                wg_fix sum = east[node] + (network.a[link] == node ? 1 : -1) * easting(&ways, link);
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
