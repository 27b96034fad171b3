/* The promises in world/planet.h. */
#include "check/planet.h"

#include "base/sort.h"
#include "base/source.h"
#include "world/planet.h"

#include <string.h>

#define LAND_TOLERANCE 0.1        /* points, unless `land-tolerance` is set */
#define USUAL_CONTINENTS 6        /* decides what is a continent, where no number is promised */
#define USUAL_ROUTE_LATITUDE 70.0 /* degrees */

typedef struct landmasses {
    wg_cube cube;
    const float *height, *raised; /* the second from wg_land_heights() */
    wg_cube_regions regions;
    double land;        /* as a share of the globe */
    uint32_t *landmass; /* regions, largest first */
    uint32_t landmasses;
} landmasses;

const char *wg_cell_place(wg_context *context, const wg_cube *cube, uint32_t cell)
{
    double longitude, latitude;
    wg_vec3_to_lon_lat(wg_cube_direction(cube, cell), &longitude, &latitude);
    const char *text = wg_format_text(context, "%.1f,%.1f", longitude, latitude);
    return text ? text : "?";
}

static bool find_landmasses(wg_context *context, const wg_world *world, landmasses *planet)
{
    if (!wg_is_planet(world))
        return wg_fail(context, "the world is not a planet with heights");
    *planet = (landmasses){.height = wg_layer(world, "height", WG_F32)};
    if (!wg_cube_open(context, world->space.columns, &planet->cube))
        return false;
    const float *raised = planet->raised = wg_land_heights(context, world);
    uint8_t *land = raised ? wg_cube_land(context, &planet->cube, raised) : NULL;
    if (!land || !wg_cube_find_regions(context, &planet->cube, land, &planet->regions))
        return false;
    wg_release(context, land);
    uint64_t *keys = WG_NEW(context, uint64_t, planet->regions.count);
    planet->landmass = WG_NEW(context, uint32_t, planet->regions.count);
    if (!keys || !planet->landmass)
        return false;
    for (uint32_t index = 0; index < planet->regions.count; index++)
        if (planet->regions.region[index].class) {
            planet->land += planet->regions.region[index].area;
            keys[planet->landmasses] = wg_double_key(-planet->regions.region[index].area);
            planet->landmass[planet->landmasses++] = index;
        }
    return wg_sort(context, keys, planet->landmass, planet->landmasses);
}

static const wg_cube_region *landmass(const landmasses *planet, uint32_t rank)
{
    return &planet->regions.region[planet->landmass[rank]];
}

/* How many landmasses hold a quarter of what each of `among` would in an even share. */
static uint32_t count_continents(const landmasses *planet, double among)
{
    uint32_t count = 0;
    while (count < planet->landmasses && landmass(planet, count)->area >= planet->land / among / 4)
        count++;
    return count;
}

static bool find_continents(wg_context *context, const wg_world *world, landmasses *planet,
                            uint32_t *count)
{
    double among = USUAL_CONTINENTS;
    if (!find_landmasses(context, world, planet) ||
        !wg_get_number(context, world, "promise.continents", 1, UINT32_MAX, &among))
        return false;
    *count = count_continents(planet, among);
    return *count > 0 || wg_broken(context, "there is no continent");
}

static bool verify_land(wg_context *context, const wg_subject *subject)
{
    landmasses planet;
    double wanted, tolerance = LAND_TOLERANCE;
    if (!wg_promised_number(context, subject, 0, 100, &wanted) ||
        !wg_get_number(context, subject->world, "land-tolerance", 0, 100, &tolerance) ||
        !find_landmasses(context, subject->world, &planet))
        return false;
    if (fabs(100 * planet.land - wanted) > tolerance)
        return wg_broken(context, "land covers %.2f%%, not within %g of %g", 100 * planet.land,
                         tolerance, wanted);
    return wg_held(subject, "land covers %.2f%%, within %g of %g", 100 * planet.land, tolerance,
                   wanted);
}

static bool verify_continents(wg_context *context, const wg_subject *subject)
{
    landmasses planet;
    double wanted;
    if (!wg_promised_number(context, subject, 1, 1000000, &wanted) ||
        !find_landmasses(context, subject->world, &planet))
        return false;
    uint32_t count = count_continents(&planet, wanted);
    if (count == 0)
        return wg_broken(context, "there is no continent");
    const wg_cube_region *last = landmass(&planet, count - 1);
    if (count != wanted)
        return wg_broken(context,
                         "there are %u, not %g; the smallest holds %.1f%% of the land, at %s",
                         count, wanted, 100 * last->area / planet.land,
                         wg_cell_place(context, &planet.cube, last->first));
    return wg_held(subject, "%u, the smallest holding %.1f%% of the land", count,
                   100 * last->area / planet.land);
}

static bool verify_balance(wg_context *context, const wg_subject *subject)
{
    landmasses planet;
    uint32_t count;
    double most;
    if (!wg_promised_number(context, subject, 1, 1000000, &most) ||
        !find_continents(context, subject->world, &planet, &count))
        return false;
    const wg_cube_region *largest = landmass(&planet, 0), *smallest = landmass(&planet, count - 1);
    double ratio = largest->area / smallest->area;
    if (ratio > most)
        return wg_broken(context, "the continent at %s is %.2f times the one at %s, more than %g",
                         wg_cell_place(context, &planet.cube, largest->first), ratio,
                         wg_cell_place(context, &planet.cube, smallest->first), most);
    return wg_held(subject, "the largest continent is %.2f times the smallest", ratio);
}

/* Each cell's region, and the ocean's: the largest body of water. */
static uint32_t *find_ocean(wg_context *context, const landmasses *planet, uint32_t *ocean)
{
    *ocean = wg_cube_largest_region(&planet->regions, 0);
    if (*ocean == WG_NONE) {
        wg_set_error(context, WG_BROKEN, "there is no water");
        return NULL;
    }
    uint32_t *label = WG_NEW(context, uint32_t, planet->cube.cells);
    if (label)
        wg_cube_label_regions(&planet->regions, label);
    return label;
}

static bool verify_ocean(wg_context *context, const wg_subject *subject)
{
    landmasses planet;
    uint32_t count, ocean, side[4];
    if (!find_continents(context, subject->world, &planet, &count))
        return false;
    const uint32_t *label = find_ocean(context, &planet, &ocean);
    bool *touched = WG_NEW(context, bool, planet.regions.count);
    if (!label || !touched)
        return false;
    for (uint32_t cell = 0; cell < planet.cube.cells; cell++) {
        if (label[cell] == ocean || touched[label[cell]])
            continue;
        wg_cube_sides(&planet.cube, cell, side);
        for (int way = 0; way < 4; way++)
            touched[label[cell]] |= label[side[way]] == ocean;
    }
    for (uint32_t rank = 0; rank < count; rank++)
        if (!touched[planet.landmass[rank]])
            return wg_broken(context, "the ocean does not reach the continent at %s",
                             wg_cell_place(context, &planet.cube, landmass(&planet, rank)->first));
    return true;
}

/* A ship gets round unless what it cannot sail on joins the two poles, even corner to corner. So
 * all that is flooded, from the north pole. */
static bool verify_sea_route(wg_context *context, const wg_subject *subject)
{
    landmasses planet;
    uint32_t ocean, around[8];
    double latitude = USUAL_ROUTE_LATITUDE;
    if ((strcmp(subject->value, "yes") != 0 &&
         !wg_promised_number(context, subject, 0, 90, &latitude)) ||
        !find_landmasses(context, subject->world, &planet))
        return false;
    const wg_cube *cube = &planet.cube;
    uint32_t *label = find_ocean(context, &planet, &ocean);
    uint32_t *queue = WG_NEW(context, uint32_t, cube->cells), reached = 0;
    if (!label || !queue)
        return false;
    uint32_t south = wg_cube_cell_at(cube, (wg_vec3){0, 0, -1}), crossing = WG_NONE;
    double limit = wg_sin(latitude * WG_DEGREE);
    queue[reached++] = wg_cube_cell_at(cube, (wg_vec3){0, 0, 1});
    label[queue[0]] = WG_NONE;
    for (uint32_t done = 0; done < reached; done++)
        for (int way = wg_cube_neighbours(cube, queue[done], around); way-- > 0;) {
            uint32_t next = around[way];
            if (label[next] == WG_NONE)
                continue;
            double z = wg_cube_direction(cube, next).z;
            if (crossing == WG_NONE && (z < -limit || next == south))
                crossing = queue[done];
            if (next == south)
                return wg_broken(context, "land bars the way from the north down to %s",
                                 wg_cell_place(context, cube, crossing));
            if (label[next] != ocean || fabs(z) > limit) {
                label[next] = WG_NONE;
                queue[reached++] = next;
            }
        }
    return wg_held(subject, "the ocean runs round the axis within %g degrees of the equator",
                   latitude);
}

static bool describe(wg_context *context, const wg_world *world, wg_facts *facts)
{
    landmasses planet;
    double among = USUAL_CONTINENTS;
    if (!wg_is_planet(world))
        return true;
    if (!find_landmasses(context, world, &planet))
        return false;
    const char *promised = wg_get(world, "promise.continents");
    if (!promised || !wg_parse_number(promised, &among) || among < 1)
        among = USUAL_CONTINENTS;
    float lowest = planet.height[0], highest = lowest;
    for (uint32_t cell = 0; cell < planet.cube.cells; cell++) {
        lowest = WG_MIN(lowest, planet.height[cell]);
        highest = WG_MAX(highest, planet.height[cell]);
    }
    wg_fact_number(facts, "land_percent", 100 * planet.land, 2);
    wg_fact_integer(facts, "continents", count_continents(&planet, among));
    wg_fact_integer(facts, "landmasses", planet.landmasses);
    wg_fact_number(facts, "highest_m", highest, 0);
    wg_fact_number(facts, "lowest_m", lowest, 0);
    return !facts->earth || wg_describe_earth_figures(context, &planet.cube, planet.raised, facts);
}

static const wg_check checks[] = {
    {"land", "land covers that percentage of the globe", verify_land},
    {"continents", "that many landmasses hold a quarter of an even share of the land",
     verify_continents},
    {"balance", "the largest continent is at most that many times the smallest", verify_balance},
    {"ocean", "one ocean touches every continent", verify_ocean},
    {"sea-route", "the ocean runs round the axis within that latitude", verify_sea_route},
    {"seams", "no layer shows the cube's edges", wg_verify_seams},
    {0}};

const wg_family wg_planet_family = {checks, describe};
