#include "graph/ground/geography.h"

#include "world/climate.h"
#include "world/planet.h"

#include <string.h>

#define BROOK_FLOW 150.0f /* cubic metres a second */
#define GREAT_FLOW 3000.0f
#define QUAY_SHARE 0.94f   /* of the way from a cell's centre to the water */
#define OFFSHORE_KM 120.0  /* a node this near to land belongs to it, */
#define OFFSHORE_CELLS 1.5 /* or this near on a coarse cube */

bool wg_geography_open(wg_context *context, wg_world *world, wg_geography *ground)
{
    *ground =
        (wg_geography){.world = world,
                       .height = wg_layer_need(context, world, "height", WG_F32, "wgen-sphere"),
                       .temperature = wg_layer(world, "temperature", WG_F32),
                       .rain = wg_layer(world, "rain", WG_F32),
                       .flow = wg_layer(world, "flow", WG_F32),
                       .lake = wg_layer(world, "lake", WG_F32)};
    if (!ground->height || !wg_planet_radius(context, world, &ground->radius) ||
        !wg_cube_open(context, world->space.columns, &ground->cube))
        return false;
    wg_cube_regions *regions = &ground->regions;
    ground->element = wg_cube_land(context, &ground->cube, ground->height);
    if (!ground->element || !wg_cube_find_regions(context, &ground->cube, ground->element, regions))
        return false;
    if (wg_cube_largest_region(regions, WG_LAND) == WG_NONE)
        return wg_fail(context, "the planet has no land to put places on; raise wgen-sphere's "
                                "--land, or the --range of an imported heightmap");
    uint32_t ocean = wg_cube_largest_region(regions, 0);
    ground->has_ocean = ocean != WG_NONE;
    for (const wg_cube_run *run = regions->run; run < regions->run + regions->run_count; run++)
        if (run->region == ocean)
            memset(ground->element + run->first, WG_OCEAN, run[1].first - run->first);
    return true;
}

float wg_geography_warmth(const wg_geography *ground, uint32_t cell)
{
    if (ground->temperature)
        return ground->temperature[cell];
    float north = (float)wg_cube_direction(&ground->cube, cell).z;
    return wg_guess_temperature(north * north, ground->height[cell]);
}

float wg_geography_river(const wg_geography *ground, uint32_t cell)
{
    if (!ground->flow)
        return 0;
    return sqrtf(wg_saturate((ground->flow[cell] - BROOK_FLOW) / (GREAT_FLOW - BROOK_FLOW)));
}

uint32_t wg_geography_harbour(const wg_geography *ground, uint32_t cell)
{
    uint32_t sides[4], best = WG_NONE;
    wg_cube_sides(&ground->cube, cell, sides);
    for (int side = 0; side < 4; side++)
        if (ground->element[sides[side]] == WG_OCEAN &&
            (best == WG_NONE || ground->height[sides[side]] < ground->height[best]))
            best = sides[side];
    return best;
}

float wg_geography_shoreline(const wg_geography *ground, uint32_t cell, uint32_t harbour)
{
    return ground->height[cell] / (ground->height[cell] - ground->height[harbour]);
}

wg_vec3 wg_geography_site(const wg_geography *ground, uint32_t cell)
{
    wg_vec3 centre = wg_cube_direction(&ground->cube, cell);
    uint32_t harbour = wg_geography_harbour(ground, cell);
    if (harbour == WG_NONE)
        return centre;
    float share = QUAY_SHARE * WG_MIN(wg_geography_shoreline(ground, cell, harbour), 0.5f);
    wg_vec3 seaward = wg_vec3_sub(wg_cube_direction(&ground->cube, harbour), centre);
    return wg_vec3_unit(wg_vec3_add(centre, wg_vec3_scale(seaward, share)));
}

uint32_t wg_geography_nearest(wg_context *context, wg_geography *ground, wg_element element,
                              uint32_t cell)
{
    if (ground->element[cell] == element)
        return cell;
    if (!ground->nearest[element]) {
        uint32_t cells = ground->cube.cells, *nearest = WG_NEW(context, uint32_t, cells);
        uint8_t *source = WG_NEW(context, uint8_t, cells);
        float *distance = WG_NEW(context, float, cells);
        if (!nearest || !source || !distance)
            return WG_NONE;
        for (uint32_t index = 0; index < cells; index++)
            source[index] = ground->element[index] == element;
        if (!wg_cube_distance(context, &ground->cube, source, 1, distance, nearest))
            return WG_NONE;
        wg_release(context, distance);
        wg_release(context, source);
        ground->nearest[element] = nearest;
    }
    return ground->nearest[element][cell];
}

wg_node_footing *wg_geography_footings(wg_context *context, wg_geography *ground,
                                       const wg_network *network)
{
    const wg_cube *cube = &ground->cube;
    double offshore = WG_MAX(OFFSHORE_KM / ground->radius, OFFSHORE_CELLS * wg_cube_spacing(cube));
    wg_node_footing *footings = WG_NEW(context, wg_node_footing, network->node_count);
    for (size_t node = 0; footings && node < network->node_count; node++) {
        wg_node_footing *footing = &footings[node];
        footing->place = wg_vec3_from_fix(network->x[node], network->y[node]);
        footing->cell = wg_cube_cell_at(cube, footing->place);
        footing->land = wg_geography_nearest(context, ground, WG_LAND, footing->cell);
        if (footing->land == WG_NONE)
            return NULL;
        if (ground->element[footing->cell] == WG_OCEAN &&
            wg_vec3_angle(footing->place, wg_cube_direction(cube, footing->land)) > offshore)
            footing->land = WG_NONE;
    }
    return footings;
}

bool wg_geography_add_ports(wg_context *context, wg_geography *ground,
                            const wg_node_footing *footing, const uint32_t *group, size_t count,
                            uint8_t *port, size_t *added)
{
    struct choice {
        bool served, found;
        uint32_t node;
        double closeness;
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
        double closeness =
            wg_vec3_dot(footing[node].place, wg_cube_direction(&ground->cube, shore));
        if (!choice->found || closeness > choice->closeness)
            *choice = (struct choice){.found = true, .node = node, .closeness = closeness};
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
