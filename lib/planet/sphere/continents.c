/* Continents grow a region at a time, the one furthest behind its quota going next.
 *
 * Growth that took any neighbour with equal chance would make round blobs. Here a continent takes
 * its cheapest neighbour, and the price is mostly luck, part of it shared by nearby regions, with
 * only a weak pull towards the continent's axis. So it runs out in arms, and leaves gulfs where
 * the luck was bad. */
#include "planet/sphere/continents.h"

#include "base/sets.h"
#include "base/sort.h"
#include "space/cube_sample.h"
#include "space/noise.h"

#define SITE_JITTER 0.45      /* of the sites' spacing */
#define WARP_REACH 0.085f     /* of a continent's radius */
#define WARP_WAVELENGTH 1.9f  /* likewise */
#define WIDEST_WARP_KM 3000.f /* the radius beyond which the warp grows no more */
#define OCEAN_REACH 1.5f      /* radians from the middle of the wide ocean, that land shuns */
#define FEATURE_SHARE 0.1     /* of the land, left for peninsulas and islands */
#define FAR_POLE_SINE 0.6     /* the same, in the other hemisphere from the start */
#define POLAR_SINE 0.8        /* of the latitude past which land costs more */

/* Parts of a region's price. */
#define DISTANCE_PRICE 1.0 /* at the continent's radius */
#define SHARED_LUCK 1.6
#define OWN_LUCK 0.55
#define CROWDING_PRICE 1.6 /* beside another continent */
#define POLAR_PRICE 2.0
#define MAP_EDGE_PRICE 0.7
#define FAR_POLE_PRICE 7.0
#define OCEAN_PRICE 4.0

enum { WARP_OCTAVES = 4, START_CANDIDATES = 12, USUAL_REGIONS = 300, REGIONS_PER_CONTINENT = 14 };

typedef struct continent {
    wg_vec3 centre, axis;
    double radius, stretch, area;
    wg_heap frontier;
} continent;

typedef struct growth {
    wg_continent_layout *layout;
    int count;
    double part; /* of each quota that is met by growth */
    double huddle;
    wg_vec3 ocean; /* the middle of the wide one */
    continent continents[WG_MOST_CONTINENTS + 1];
    double *area, *luck;        /* of each region */
    uint32_t *first_border;     /* of each region, and one more */
    WG_ARRAY(uint64_t) borders; /* a region in the high half, its neighbour in the low */
    wg_random random;
} growth;

/* A Fibonacci spiral about a random axis, shaken, and moved to the centres of cells. */
static void scatter_sites(const wg_sketch *sketch, wg_continent_layout *layout, wg_random *random,
                          uint8_t *is_site, uint32_t *number)
{
    wg_vec3 pole = wg_vec3_random(random), east, north;
    wg_vec3_east_north(pole, &east, &north);
    double spacing = sqrt(4 * WG_PI / layout->regions), turn = WG_PI * (3 - sqrt(5));
    for (uint32_t index = 0; index < layout->regions; index++) {
        double z = 1 - (2.0 * index + 1) / layout->regions, out = sqrt(1 - z * z);
        wg_vec3 at = wg_vec3_add(wg_vec3_scale(pole, z),
                                 wg_vec3_add(wg_vec3_scale(east, out * wg_cos(turn * index)),
                                             wg_vec3_scale(north, out * wg_sin(turn * index))));
        wg_vec3 shake = wg_vec3_scale(wg_vec3_random(random), SITE_JITTER * spacing);
        uint32_t cell = wg_cube_cell_at(&sketch->cube, wg_vec3_add(at, shake));
        while (is_site[cell])
            cell = (cell + 1) % sketch->cube.cells;
        is_site[cell] = 1;
        number[cell] = index;
        layout->site[index] = wg_sketch_at(sketch, cell);
    }
}

static bool draw_regions(wg_context *context, const wg_sketch *sketch, wg_continent_layout *layout,
                         wg_random *random)
{
    uint32_t cells = sketch->cube.cells;
    wg_scope scope = wg_scope_open(context);
    uint8_t *is_site = WG_NEW(context, uint8_t, cells);
    uint32_t *number = WG_NEW(context, uint32_t, cells);
    float *distance = WG_NEW(context, float, cells);
    if (!is_site || !number || !distance)
        return false;
    scatter_sites(sketch, layout, random, is_site, number);
    if (!wg_cube_distance(context, &sketch->cube, is_site, 1, distance, layout->plain_region))
        return false;
    for (uint32_t cell = 0; cell < cells; cell++)
        layout->plain_region[cell] = number[layout->plain_region[cell]];
    wg_scope_close(context, scope);
    return true;
}

static bool warp_regions(wg_context *context, const wg_sketch *sketch,
                         const wg_sphere_params *params, wg_continent_layout *layout)
{
    float radius = WG_MIN(layout->radius_km, WIDEST_WARP_KM);
    const wg_sketch *warped = &layout->warped;
    if (!wg_sketch_warp(context, sketch, WARP_REACH * radius * (float)params->warp / 100,
                        WARP_WAVELENGTH * radius, WARP_OCTAVES, &layout->warped))
        return false;
    wg_stencils stencils;
    for (size_t first = 0; first < sketch->cube.cells; first += WG_BATCH) {
        wg_cube_stencils(context, &sketch->cube, warped->x + first, warped->y + first,
                         warped->z + first, WG_MIN(sketch->cube.cells - first, WG_BATCH),
                         &stencils);
        for (size_t index = 0; index < stencils.count; index++)
            layout->region[first + index] = layout->plain_region[stencils.nearest[index]];
    }
    return true;
}

static bool measure_regions(wg_context *context, const wg_cube *cube, growth *land)
{
    const uint32_t *region = land->layout->region;
    wg_map known = {0};
    for (uint32_t cell = 0; cell < cube->cells; cell++) {
        uint32_t side[4];
        land->area[region[cell]] += wg_cube_area(cube, cell);
        wg_cube_sides(cube, cell, side);
        for (int way = 0; way < 4; way++) {
            uint64_t border = (uint64_t)region[cell] << 32 | region[side[way]];
            if (region[cell] == region[side[way]] || wg_map_get(&known, border) != WG_NONE)
                continue;
            if (!wg_map_put(context, &known, border, 0) || !WG_PUSH(context, land->borders, border))
                return false;
            land->first_border[region[cell] + 1]++;
        }
    }
    for (uint32_t index = 0; index < land->layout->regions; index++)
        land->first_border[index + 1] += land->first_border[index];
    return wg_sort(context, land->borders.items, NULL, land->borders.count);
}

/* 1 on longitude 180, where most maps are cut, and 0 from `width` radians away. */
static float near_map_edge(wg_vec3 at, float width)
{
    return at.x < 0 ? wg_bump((float)at.y / width) : 0;
}

/* From 0 to 1, how much a place belongs to the wide ocean. */
static double in_wide_ocean(const growth *land, wg_vec3 at)
{
    return land->huddle * wg_bump((float)wg_vec3_angle(at, land->ocean) / OCEAN_REACH);
}

static void draw_luck(growth *land)
{
    wg_fractal shared = {(uint32_t)wg_random_bits(&land->random), 2,
                         WG_FREQUENCY(1.5f * WG_MIN(land->layout->radius_km, WIDEST_WARP_KM)),
                         0.7f};
    for (uint32_t index = 0; index < land->layout->regions; index++) {
        wg_vec3 at = land->layout->site[index];
        double own = wg_random_unit(&land->random);
        land->luck[index] =
            OWN_LUCK * own +
            SHARED_LUCK * wg_fractal_at(&shared, (float)at.x, (float)at.y, (float)at.z) +
            POLAR_PRICE * WG_MAX(fabs(at.z) - POLAR_SINE, 0) +
            MAP_EDGE_PRICE * near_map_edge(at, 0.3f) + OCEAN_PRICE * in_wide_ocean(land, at);
    }
}

static double price_of(const growth *land, int number, uint32_t region)
{
    const continent *grower = &land->continents[number];
    wg_vec3 away = wg_vec3_sub(land->layout->site[region], grower->centre);
    double along = wg_vec3_dot(away, grower->axis);
    double across_squared = WG_MAX(wg_vec3_dot(away, away) - along * along, 0);
    double distance = sqrt(along * along / grower->stretch + across_squared * grower->stretch);
    double price = land->luck[region] + DISTANCE_PRICE * distance / grower->radius;
    /* A continent that reached both poles would bar the sea route. */
    double far_side = land->layout->site[region].z * (grower->centre.z > 0 ? -1 : 1);
    price += FAR_POLE_PRICE * WG_MAX(far_side - FAR_POLE_SINE, 0);
    for (uint32_t at = land->first_border[region]; at < land->first_border[region + 1]; at++) {
        int other = land->layout->owner[(uint32_t)land->borders.items[at]];
        if (other && other != number)
            return price + CROWDING_PRICE;
    }
    return price;
}

static bool offer(wg_context *context, growth *land, int number, uint32_t region)
{
    return wg_heap_push(context, &land->continents[number].frontier,
                        wg_double_key(price_of(land, number, region)), region);
}

static bool claim(wg_context *context, growth *land, int number, uint32_t region)
{
    land->layout->owner[region] = (uint8_t)number;
    land->continents[number].area += land->area[region];
    for (uint32_t at = land->first_border[region]; at < land->first_border[region + 1]; at++) {
        uint32_t next = (uint32_t)land->borders.items[at];
        if (!land->layout->owner[next] && !offer(context, land, number, next))
            return false;
    }
    return true;
}

/* Of a few free regions, the one with most room round it. */
static uint32_t choose_start(growth *land, int number)
{
    const wg_continent_layout *layout = land->layout;
    uint32_t best = 0;
    double most_room = -HUGE_VAL;
    for (int candidate = 0; candidate < START_CANDIDATES; candidate++) {
        uint32_t region = wg_random_below(&land->random, layout->regions);
        while (layout->owner[region])
            region = (region + 1) % layout->regions;
        wg_vec3 at = layout->site[region];
        double room = 1;
        for (int other = 1; other < number; other++)
            room = WG_MIN(room, wg_vec3_angle(at, land->continents[other].centre) -
                                    land->continents[other].radius);
        room -= 2 * WG_MAX(fabs(at.z) - POLAR_SINE + 0.1, 0) + 0.5 * near_map_edge(at, 0.55f);
        room -= 2 * in_wide_ocean(land, at);
        room += number == 1 ? layout->quota[number] * at.x : 0;
        if (room > most_room) {
            most_room = room;
            best = region;
        }
    }
    return best;
}

static bool start_continent(wg_context *context, growth *land, int number)
{
    continent *grower = &land->continents[number];
    uint32_t region = choose_start(land, number);
    grower->centre = land->layout->site[region];
    grower->axis = wg_vec3_unit(wg_vec3_cross(grower->centre, wg_vec3_random(&land->random)));
    grower->stretch = wg_random_real(&land->random, 1.3, 3.0);
    grower->radius = 2 * sqrt(land->layout->quota[number]);
    return claim(context, land, number, region);
}

/* The continent furthest behind its quota that can still grow, or 0. */
static int next_to_grow(const growth *land)
{
    int next = 0;
    double least = 1;
    for (int number = 1; number <= land->count; number++) {
        double filled = land->continents[number].area / land->layout->quota[number];
        if (filled < least && land->continents[number].frontier.count > 0) {
            least = filled;
            next = number;
        }
    }
    return next;
}

static bool grow(wg_context *context, growth *land)
{
    for (int number = 1; number <= land->count; number++)
        if (!start_continent(context, land, number))
            return false;
    for (int number = next_to_grow(land); number; number = next_to_grow(land)) {
        continent *grower = &land->continents[number];
        wg_heap_entry cheapest = wg_heap_pop(&grower->frontier);
        if (land->layout->owner[cheapest.item] ||
            grower->area + land->area[cheapest.item] / 2 > land->part * land->layout->quota[number])
            continue;
        bool dearer = wg_double_key(price_of(land, number, cheapest.item)) > cheapest.key;
        if (!(dearer ? offer : claim)(context, land, number, cheapest.item))
            return false;
    }
    return true;
}

static uint32_t count_regions(const wg_sphere_params *params, int continents)
{
    double enough = REGIONS_PER_CONTINENT * continents * 100 / params->land;
    return params->regions.given ? (uint32_t)params->regions.value
                                 : (uint32_t)WG_CLAMP(enough, USUAL_REGIONS, WG_MOST_REGIONS);
}

bool wg_lay_out_continents(wg_context *context, const wg_sketch *sketch,
                           const wg_sphere_params *params, const wg_character *character,
                           wg_continent_layout *layout)
{
    int count = character->continents;
    *layout =
        (wg_continent_layout){count, 2 * WG_KM_PER_RADIAN * (float)sqrt(params->land / 100 / count),
                              count_regions(params, count)};
    for (int number = 1; number <= count; number++)
        layout->quota[number] = character->share[number] * params->land / 100;
    layout->site = WG_NEW(context, wg_vec3, layout->regions);
    layout->owner = WG_NEW(context, uint8_t, layout->regions);
    layout->plain_region = WG_NEW(context, uint32_t, sketch->cube.cells);
    layout->region = WG_NEW(context, uint32_t, sketch->cube.cells);
    growth land = {layout, count, 1 - FEATURE_SHARE * params->warp / 100, character->huddle};
    land.random = wg_random_from(wg_seed_name(sketch->seed, "growth"));
    land.area = WG_NEW(context, double, layout->regions);
    land.luck = WG_NEW(context, double, layout->regions);
    land.first_border = WG_NEW(context, uint32_t, layout->regions + 1);
    if (wg_failed(context) || !draw_regions(context, sketch, layout, &land.random) ||
        !warp_regions(context, sketch, params, layout) ||
        !measure_regions(context, &sketch->cube, &land))
        return false;
    land.ocean = wg_vec3_from_lon_lat(180, wg_random_real(&land.random, -30, 30));
    draw_luck(&land);
    return grow(context, &land);
}

uint32_t wg_plain_region_at(const wg_sketch *sketch, const wg_continent_layout *layout,
                            wg_vec3 direction)
{
    uint32_t around[8], cell = wg_cube_cell_at(&sketch->cube, direction);
    uint32_t best = layout->plain_region[cell];
    for (int way = wg_cube_neighbours(&sketch->cube, cell, around); way-- > 0;) {
        uint32_t other = layout->plain_region[around[way]];
        if (wg_vec3_dot(layout->site[other], direction) >
            wg_vec3_dot(layout->site[best], direction))
            best = other;
    }
    return best;
}
