#include "graph/ground/geography.h"

#include "space/flood.h"
#include "world/climate.h"
#include "world/journey.h"
#include "world/planet.h"
#include "world/tilemap.h"

#include <string.h>

#define FLAT_MAP_RADIANS 1.2 /* along its longer side */
#define GREAT_FLOW 3000.0f   /* cubic metres a second, */
#define GREAT_SHARE 0.3f     /* or this share of the greatest river, if that is less */
#define BROOK_SHARE 0.05f    /* of a great river */
#define GUESSED_ICE (-10.0f) /* degrees Celsius, where there is no climate */
#define QUAY_SHARE 0.94f     /* of the way from a cell's centre to the water */
#define MOST_CLOSED 0.3      /* share of a straight way that stands for a road */
#define WIDEST_CLOSED 0.05   /* radians; a road would have too far to go round more */

enum {
    MOST_SAMPLES = 48, /* along such a way */
    RISE_STRIDE = 7    /* cells; the mean needs no more */
};

bool wg_has_ground(const wg_world *world)
{
    return wg_is_planet(world) || (wg_is_flat_map(world) && !wg_has_tiles(world));
}

static bool measure_space(wg_context *context, wg_geography *ground)
{
    wg_flat_map map;
    ground->radian = 1;
    if (ground->terrain.cube)
        return wg_planet_radius(context, ground->world, &ground->kilometres);
    if (!wg_flat_map_open(context, ground->world, &map))
        return false;
    ground->kilometres = map.cell_km;
    ground->latitude = map.latitude;
    ground->radian = WG_MAX(map.columns, map.rows) / FLAT_MAP_RADIANS;
    return true;
}

static bool find_elements(wg_context *context, wg_geography *ground)
{
    wg_cube_regions *regions = &ground->landmasses;
    for (uint32_t cell = 0; cell < ground->terrain.cells; cell++)
        ground->element[cell] = ground->height[cell] > 0;
    if (!wg_terrain_regions(context, &ground->terrain, ground->element, regions))
        return false;
    if (wg_cube_largest_region(regions, WG_LAND) == WG_NONE)
        return wg_fail_unmet(context,
                             "there is no land to put places on; raise wgen-sphere's --land, "
                             "or the --range of an imported heightmap");
    uint32_t ocean = wg_cube_largest_region(regions, 0);
    ground->has_ocean = ocean != WG_NONE;
    for (const wg_cube_run *run = regions->run; run < regions->run + regions->run_count; run++)
        if (run->region == ocean)
            memset(ground->element + run->first, WG_OCEAN, run[1].first - run->first);
    return true;
}

static bool find_going(wg_context *context, wg_geography *ground)
{
    const float *lake = wg_layer(ground->world, "lake", WG_F32);
    const uint8_t *climate = wg_layer(ground->world, "koppen", WG_U8);
    uint32_t ice = wg_ice_class(ground->world), sampled = 0;
    float greatest = 0;
    double rise = 0;
    for (uint32_t cell = 0, seen = 0; cell < ground->terrain.cells; cell++) {
        if (ground->element[cell] != WG_LAND)
            continue;
        bool frozen =
            climate ? climate[cell] == ice : wg_geography_warmth(ground, cell) < GUESSED_ICE;
        ground->going[cell] = lake && lake[cell] > 0 ? WG_GOING_LAKE
                              : frozen               ? WG_GOING_ICE
                                                     : WG_GOING_OPEN;
        greatest = ground->flow ? WG_MAX(greatest, ground->flow[cell]) : 0;
        if (seen++ % RISE_STRIDE == 0) {
            rise += wg_geography_rise(ground, cell);
            sampled++;
        }
    }
    ground->great_flow = WG_MIN(GREAT_FLOW, GREAT_SHARE * greatest);
    ground->usual_rise = (float)(rise / sampled);
    return wg_terrain_regions(context, &ground->terrain, ground->going, &ground->districts);
}

bool wg_geography_open(wg_context *context, wg_world *world, wg_geography *ground)
{
    *ground = (wg_geography){.world = world,
                             .temperature = wg_layer(world, "temperature", WG_F32),
                             .rain = wg_layer(world, "rain", WG_F32),
                             .flow = wg_layer(world, "flow", WG_F32)};
    if (!wg_terrain_open(context, world, &ground->terrain) || !measure_space(context, ground))
        return false;
    ground->height = wg_land_heights(context, world);
    ground->element = WG_NEW(context, uint8_t, ground->terrain.cells);
    ground->going = WG_NEW(context, uint8_t, ground->terrain.cells);
    return !wg_failed(context) && find_elements(context, ground) && find_going(context, ground);
}

float wg_geography_warmth(const wg_geography *ground, uint32_t cell)
{
    if (ground->temperature)
        return ground->temperature[cell];
    float north = (float)(ground->terrain.cube ? wg_terrain_centre(&ground->terrain, cell).z
                                               : wg_sin(ground->latitude * WG_DEGREE));
    return wg_guess_temperature(north * north, ground->height[cell]);
}

float wg_geography_river(const wg_geography *ground, uint32_t cell)
{
    if (!(ground->great_flow > 0))
        return 0;
    float share = ground->flow[cell] / ground->great_flow;
    return sqrtf(wg_saturate((share - BROOK_SHARE) / (1 - BROOK_SHARE)));
}

float wg_geography_rise(const wg_geography *ground, uint32_t cell)
{
    uint32_t around[WG_WAYS];
    float rise = 0;
    wg_terrain_neighbours(&ground->terrain, cell, around);
    for (int side = 0; side < WG_SIDE_WAYS; side++)
        rise += fabsf(WG_MAX(ground->height[around[side]], 0) - ground->height[cell]);
    return rise / WG_SIDE_WAYS;
}

uint32_t wg_geography_harbour(const wg_geography *ground, uint32_t cell)
{
    uint32_t around[WG_WAYS], best = WG_NONE;
    wg_terrain_neighbours(&ground->terrain, cell, around);
    for (int side = 0; side < WG_SIDE_WAYS; side++)
        if (ground->element[around[side]] == WG_OCEAN &&
            (best == WG_NONE || ground->height[around[side]] < ground->height[best]))
            best = around[side];
    return best;
}

float wg_geography_shoreline(const wg_geography *ground, uint32_t cell, uint32_t harbour)
{
    return ground->height[cell] / (ground->height[cell] - ground->height[harbour]);
}

wg_vec3 wg_geography_site(const wg_geography *ground, uint32_t cell)
{
    const wg_terrain *terrain = &ground->terrain;
    wg_vec3 centre = wg_terrain_centre(terrain, cell);
    uint32_t harbour = wg_geography_harbour(ground, cell);
    if (harbour == WG_NONE)
        return centre;
    float share = QUAY_SHARE * WG_MIN(wg_geography_shoreline(ground, cell, harbour), 0.5f);
    return wg_terrain_between(terrain, centre, wg_terrain_centre(terrain, harbour), share);
}

/* By steps through the cells' sides. */
static bool nearest_on_grid(wg_context *context, const wg_terrain *grid, const uint8_t *source,
                            uint32_t *nearest)
{
    for (uint32_t cell = 0; cell < grid->cells; cell++)
        nearest[cell] = source[cell] ? cell : WG_NONE;
    return wg_flood_labels(context, (int)grid->columns, (int)grid->rows, nearest, WG_NONE);
}

static bool find_nearest(wg_context *context, const wg_geography *ground, wg_element element,
                         uint32_t *nearest)
{
    const wg_terrain *terrain = &ground->terrain;
    uint8_t *source = WG_NEW(context, uint8_t, terrain->cells);
    if (!source)
        return false;
    for (uint32_t cell = 0; cell < terrain->cells; cell++)
        source[cell] = ground->element[cell] == element;
    if (!terrain->cube)
        return nearest_on_grid(context, terrain, source, nearest);
    float *distance = WG_NEW(context, float, terrain->cells);
    return distance && wg_cube_distance(context, terrain->cube, source, 1, distance, nearest);
}

uint32_t wg_geography_nearest(wg_context *context, wg_geography *ground, wg_element element,
                              uint32_t cell)
{
    if (ground->element[cell] == element)
        return cell;
    if (!ground->nearest[element]) {
        uint32_t *nearest = WG_NEW(context, uint32_t, ground->terrain.cells);
        wg_scope scope = wg_scope_open(context);
        if (!nearest || !find_nearest(context, ground, element, nearest))
            return WG_NONE;
        wg_scope_close(context, scope);
        ground->nearest[element] = nearest;
    }
    return ground->nearest[element][cell];
}

bool wg_geography_suits_road(const wg_geography *ground, wg_vec3 from, wg_vec3 to)
{
    double length = wg_vec3_length(wg_vec3_sub(to, from));
    int samples = (int)WG_MIN(length / wg_terrain_step(&ground->terrain), MOST_SAMPLES), closed = 0;
    for (int index = 0; index < samples; index++) {
        wg_vec3 place = wg_vec3_between(from, to, (index + 0.5) / samples);
        closed += ground->going[wg_terrain_cell_near(&ground->terrain, place)] != WG_GOING_OPEN;
    }
    return closed <= 1 ||
           closed <= WG_MIN(MOST_CLOSED, WIDEST_CLOSED * ground->radian / length) * samples;
}
