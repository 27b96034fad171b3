#include "graph/ground/footing.h"

#define OFFSHORE_RADIANS 0.019 /* a node this near to land belongs to it, */
#define OFFSHORE_CELLS 1.5     /* or this near where cells are coarse */

wg_footing *wg_find_footings(wg_context *context, wg_geography *ground, const wg_network *network)
{
    const wg_terrain *terrain = &ground->terrain;
    double offshore =
        WG_MAX(OFFSHORE_RADIANS * ground->radian, OFFSHORE_CELLS * wg_terrain_step(terrain));
    wg_footing *footings = WG_NEW(context, wg_footing, network->node_count);
    for (size_t node = 0; footings && node < network->node_count; node++) {
        wg_footing *footing = &footings[node];
        footing->place = wg_terrain_point(terrain, network->x[node], network->y[node]);
        footing->cell = wg_terrain_cell_at(terrain, footing->place);
        if (footing->cell == WG_NONE &&
            wg_terrain_length(
                terrain, footing->place,
                wg_terrain_centre(terrain, wg_terrain_cell_near(terrain, footing->place))) > 1) {
            wg_set_error(context, WG_BAD_INPUT,
                         "node %u lies off the map; x runs from 0 to %u and y from 0 to %u",
                         network->id[node], terrain->columns, terrain->rows);
            return NULL;
        }
        footing->cell = wg_terrain_cell_near(terrain, footing->place);
        footing->land = wg_geography_nearest(context, ground, WG_LAND, footing->cell);
        if (footing->land == WG_NONE)
            return NULL;
        if (ground->element[footing->cell] == WG_OCEAN &&
            wg_terrain_length(terrain, footing->place, wg_terrain_centre(terrain, footing->land)) >
                offshore)
            footing->land = WG_NONE;
    }
    return footings;
}

static uint32_t *group_by_region(wg_context *context, const wg_cube_regions *regions,
                                 const wg_footing *footing, size_t count)
{
    uint32_t *first = WG_NEW(context, uint32_t, regions->count); /* rows, from 1 */
    uint32_t *group = WG_NEW(context, uint32_t, count);
    if (!first || !group)
        return NULL;
    for (uint32_t node = 0; node < count; node++) {
        group[node] = node;
        if (footing[node].land == WG_NONE)
            continue;
        uint32_t region = wg_region_at(regions, footing[node].land);
        if (!first[region])
            first[region] = node + 1;
        group[node] = first[region] - 1;
    }
    return group;
}

uint32_t *wg_group_by_landmass(wg_context *context, const wg_geography *ground,
                               const wg_footing *footing, size_t count)
{
    return group_by_region(context, &ground->landmasses, footing, count);
}

uint32_t *wg_group_by_road(wg_context *context, wg_geography *ground, const wg_network *network)
{
    size_t count = network->node_count;
    const uint8_t *port = wg_cells(network->nodes, "port", WG_U8);
    const wg_footing *footing = wg_find_footings(context, ground, network);
    if (!footing)
        return NULL;
    const uint32_t *landmass = wg_group_by_landmass(context, ground, footing, count);
    uint32_t *district = group_by_region(context, &ground->districts, footing, count);
    bool *served = WG_NEW(context, bool, count), *undivided = WG_NEW(context, bool, count);
    if (!landmass || !district || !served || !undivided)
        return NULL;
    for (size_t node = 0; port && node < count; node++)
        served[district[node]] |= port[node] && ground->has_ocean;
    for (size_t node = 0; node < count; node++)
        undivided[landmass[node]] |= !served[district[node]];
    for (size_t node = 0; node < count; node++)
        district[node] = undivided[landmass[node]] ? landmass[node] : district[node];
    return district;
}

bool wg_add_ports(wg_context *context, wg_geography *ground, const wg_footing *footing,
                  const uint32_t *group, size_t count, uint8_t *port, size_t *added)
{
    struct choice {
        bool served, found;
        uint32_t node;
        double distance;
    } *best = WG_NEW(context, struct choice, count);
    *added = 0;
    if (!best)
        return false;
    for (size_t node = 0; node < count; node++)
        best[group[node]].served |= port[node] || !ground->has_ocean;
    for (uint32_t node = 0; node < count; node++) {
        struct choice *choice = &best[group[node]];
        if (choice->served)
            continue;
        uint32_t shore = wg_geography_nearest(context, ground, WG_OCEAN, footing[node].cell);
        if (shore == WG_NONE)
            return false;
        double distance = wg_terrain_length(&ground->terrain, footing[node].place,
                                            wg_terrain_centre(&ground->terrain, shore));
        if (!choice->found || distance < choice->distance)
            *choice = (struct choice){.found = true, .node = node, .distance = distance};
    }
    for (size_t index = 0; index < count; index++) {
        if (best[index].found) {
            port[best[index].node] = 1;
            ++*added;
        }
    }
    wg_release(context, best);
    return true;
}
