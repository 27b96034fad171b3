/* Where people settle.
 *
 * Cells are drawn by their appeal, and offered best first to a dart thrower whose radius shrinks
 * until there are enough places; harsh country keeps a wider radius. A district's first place must
 * be on the ocean's shore, so every place can be reached without crossing a lake or ice. If the
 * sample cannot supply enough, every dry cell of a landmass with a shore is offered at the least
 * spacing, in an order that does not depend on the count: whatever number that reaches can
 * therefore be had. */
#include "graph/ground/geography.h"

#include "base/parallel.h"
#include "base/sort.h"

#define FIRST_RADIUS 0.95 /* of the side of a place's share of the land */
#define LAST_RADIUS 0.1
#define SHRINKAGE 0.94
#define HARSH_RADIUS 0.9 /* more, where the country is worst */
#define LEAST_APPEAL 1e-5f
#define BLUFF_COMFORT 0.03f /* on a shore whose waterline lies beyond its own cell */
#define SHORE_DRAW 0.14     /* a shore counts as a strip this share of that side wide, */
#define RIVER_DRAW 0.2      /* and a great river this */
#define ISLAND_SHARE 0.3    /* an island loses appeal below this part of a place's share */

#define STEEP_LOSS 0.85f   /* of comfort, on ground several times as steep as is usual */
#define EDGE_RADIANS 0.06f /* a flat map loses appeal this near its edge */

enum { OFFERS_PER_PLACE = 24, CELLS_PER_TASK = 1 << 16 };

typedef struct settler {
    const wg_geography *ground;
    uint64_t seed;
    float *comfort;                 /* by cell: 0 where nobody can live, else up to 1 */
    const wg_cube_regions *regions; /* districts, or at the last landmasses */
    bool *reachable;                /* by region: open land on the ocean */
    bool *settled;
    WG_ARRAY(uint32_t) offers;
    uint32_t *site;
    wg_vec3 *place; /* of each site */
    size_t count, wanted;
    /* The sites by cubical bucket, whose side is twice the widest radius. */
    wg_map buckets;
    uint32_t *earlier;
    double bucket_side;
} settler;

/* Cells are wide, and a port should be able to stand at the waterline. */
static float comfort_on_planet(const wg_geography *ground, uint32_t cell)
{
    uint32_t harbour = wg_geography_harbour(ground, cell);
    return harbour != WG_NONE && wg_geography_shoreline(ground, cell, harbour) > 0.5f
               ? BLUFF_COMFORT
               : 1;
}

/* Cells are fine enough to tell a hillside from a valley. */
static float comfort_on_flat_map(const wg_geography *ground, uint32_t cell)
{
    const wg_terrain *map = &ground->terrain;
    wg_vec3 at = wg_terrain_centre(map, cell);
    double across = WG_MIN(at.x, map->columns - at.x), down = WG_MIN(at.y, map->rows - at.y);
    float inside = wg_smoothstep(0, EDGE_RADIANS, (float)(WG_MIN(across, down) / ground->radian));
    float steepness = wg_geography_rise(ground, cell) / WG_MAX(ground->usual_rise, 1);
    return inside * inside * (1 - STEEP_LOSS * wg_smoothstep(1, 3, steepness));
}

static float comfort_of(const wg_geography *ground, uint32_t cell)
{
    float warmth = wg_geography_warmth(ground, cell);
    float comfort = wg_smoothstep(-8, 9, warmth) * (1 - 0.4f * wg_smoothstep(22, 32, warmth));
    if (ground->rain) {
        float water =
            WG_MAX(wg_smoothstep(80, 600, ground->rain[cell]), wg_geography_river(ground, cell));
        comfort *= 0.05f + 0.95f * water;
    }
    float lowness = wg_smoothstep(3200, 500, ground->height[cell]);
    comfort *=
        ground->terrain.cube ? comfort_on_planet(ground, cell) : comfort_on_flat_map(ground, cell);
    return WG_MAX(comfort * lowness * lowness, LEAST_APPEAL);
}

static bool rate_cells(wg_context *worker, void *argument, size_t begin, size_t end)
{
    (void)worker;
    const settler *self = argument;
    for (uint32_t cell = (uint32_t)begin; cell < end; cell++)
        if (self->ground->element[cell] == WG_LAND && self->ground->going[cell] != WG_GOING_LAKE)
            self->comfort[cell] = comfort_of(self->ground, cell);
    return true;
}

static bool is_shore(const wg_geography *ground, uint32_t cell)
{
    return wg_geography_harbour(ground, cell) != WG_NONE;
}

/* In the square of the points' units. */
static double area_of(const wg_terrain *terrain, uint32_t cell)
{
    return terrain->cube ? wg_cube_area(terrain->cube, cell) * 4 * WG_PI : 1;
}

/* Finds which of these regions ships can reach. Gives their area that is worth living on. */
static double open_regions(wg_context *context, settler *self, const wg_cube_regions *regions)
{
    _Static_assert((int)WG_LAND == (int)WG_GOING_OPEN, "the same class in both kinds of region");
    const wg_geography *ground = self->ground;
    const wg_cube_run *first = regions->run, *last = first + regions->run_count;
    self->regions = regions;
    self->reachable = WG_NEW(context, bool, regions->count);
    self->settled = WG_NEW(context, bool, regions->count);
    if (!self->reachable || !self->settled)
        return 0;
    for (const wg_cube_run *run = first; run < last; run++) {
        bool *reachable = &self->reachable[run->region];
        if (regions->region[run->region].class != WG_LAND)
            continue;
        for (uint32_t cell = run->first; !*reachable && cell < run[1].first; cell++)
            *reachable = !ground->has_ocean || is_shore(ground, cell);
    }
    double area = 0;
    for (const wg_cube_run *run = first; run < last; run++)
        for (uint32_t cell = run->first; self->reachable[run->region] && cell < run[1].first;
             cell++)
            area += area_of(&ground->terrain, cell) * sqrtf(self->comfort[cell]);
    return area;
}

/* Shores and rivers are lines, so their weight is in lengths, and the same for any size of cell. */
static double appeal(const settler *self, uint32_t cell, uint32_t region, double side)
{
    const wg_geography *ground = self->ground;
    double cells_across = side / wg_terrain_step(&ground->terrain);
    double lines =
        SHORE_DRAW * is_shore(ground, cell) + RIVER_DRAW * wg_geography_river(ground, cell);
    double whole = ground->terrain.cube ? 4 * WG_PI : ground->terrain.cells;
    double room = self->regions->region[region].area * whole / (ISLAND_SHARE * side * side);
    return self->comfort[cell] * area_of(&ground->terrain, cell) * (1 + lines * cells_across) *
           (room < 1 ? room * room : 1);
}

/* Walks the land, and offers a cell whenever the appeal passed adds up to about `stride`. With
 * a stride of 0 it offers none. Gives the sum. */
static double offer_by_appeal(wg_context *context, settler *self, double side, double stride)
{
    const wg_cube_regions *regions = self->regions;
    wg_random random = wg_random_from(wg_seed_name(self->seed, "offers"));
    double sum = 0, next = stride * wg_random_unit(&random);
    for (const wg_cube_run *run = regions->run; run < regions->run + regions->run_count; run++) {
        for (uint32_t cell = run->first; self->reachable[run->region] && cell < run[1].first;
             cell++) {
            if (!wg_keep_going(context, cell))
                return 0;
            sum += appeal(self, cell, run->region, side);
            if (stride <= 0 || sum < next)
                continue;
            next = sum + stride * wg_random_real(&random, 0.2, 1.8);
            if (!WG_PUSH(context, self->offers, cell))
                return 0;
        }
    }
    return sum;
}

static bool sort_offers(wg_context *context, settler *self)
{
    uint64_t *keys = WG_NEW(context, uint64_t, self->offers.count);
    if (!keys)
        return false;
    for (size_t index = 0; index < self->offers.count; index++) {
        uint32_t cell = self->offers.items[index];
        float luck = (float)wg_unit_from_bits(wg_seed_item(self->seed, cell));
        float draw = 1 + 0.06f * is_shore(self->ground, cell) +
                     0.3f * wg_geography_river(self->ground, cell);
        keys[index] = wg_float_key(-sqrtf(self->comfort[cell]) * draw * (0.1f + luck));
    }
    bool sorted = wg_sort(context, keys, self->offers.items, self->offers.count);
    wg_release(context, keys);
    return sorted;
}

/* `corner`, 0 to 7, picks among the buckets that reach within half a side of the place; -1 gives
 * the place's own. */
static uint64_t bucket_of(const settler *self, wg_vec3 place, int corner)
{
    enum { AXIS_BITS = 21 };
    const double axes[3] = {place.x, place.y, place.z};
    uint64_t key = 0;
    for (int axis = 0; axis < 3; axis++) {
        double shift = corner < 0 ? 0 : (corner >> axis & 1) - 0.5;
        key = key << AXIS_BITS | (uint64_t)((axes[axis] + 1) / self->bucket_side + 1 + shift);
    }
    return key;
}

static bool has_room(const settler *self, wg_vec3 place, double chord)
{
    for (int corner = 0; chord > 0 && corner < 8; corner++) {
        uint32_t other = wg_map_get(&self->buckets, bucket_of(self, place, corner));
        for (; other != WG_NONE; other = self->earlier[other]) {
            wg_vec3 gap = wg_vec3_sub(place, self->place[other]);
            if (wg_vec3_dot(gap, gap) < chord * chord)
                return false;
        }
    }
    return true;
}

/* Radii are chords. Offers that are taken leave the list. */
static bool throw_darts(wg_context *context, settler *self, double radius, double least)
{
    const wg_geography *ground = self->ground;
    size_t left = 0;
    for (size_t index = 0; index < self->offers.count && self->count < self->wanted; index++) {
        if (!wg_keep_going(context, index))
            return false;
        uint32_t cell = self->offers.items[index];
        uint32_t region = wg_region_at(self->regions, cell);
        wg_vec3 place = wg_geography_site(ground, cell);
        double chord = radius * (1 + HARSH_RADIUS * (1 - sqrtf(self->comfort[cell])));
        if ((ground->has_ocean && !self->settled[region] && !is_shore(ground, cell)) ||
            !has_room(self, place, WG_MAX(chord, least))) {
            self->offers.items[left++] = cell;
            continue;
        }
        uint64_t bucket = bucket_of(self, place, -1);
        self->earlier[self->count] = wg_map_get(&self->buckets, bucket);
        if (!wg_map_put(context, &self->buckets, bucket, (uint32_t)self->count))
            return false;
        self->place[self->count] = place;
        self->site[self->count++] = cell;
        self->settled[region] = true;
    }
    self->offers.count = left;
    return true;
}

static void start_afresh(settler *self, double widest)
{
    self->buckets = (wg_map){0};
    self->bucket_side = 2 * WG_MAX(widest, wg_terrain_step(&self->ground->terrain));
    self->count = self->offers.count = 0;
}

static bool settle_well(wg_context *context, settler *self, double least)
{
    double area = open_regions(context, self, &self->ground->districts);
    if (area == 0)
        return !wg_failed(context);
    double side = sqrt(area / (double)self->wanted), radius = FIRST_RADIUS * side;
    start_afresh(self, WG_MAX(radius * (1 + HARSH_RADIUS), least));
    double total = offer_by_appeal(context, self, side, 0);
    offer_by_appeal(context, self, side, total / (double)(OFFERS_PER_PLACE * self->wanted));
    if (wg_failed(context) || !sort_offers(context, self))
        return false;
    while (self->count < self->wanted && radius > LAST_RADIUS * side) {
        if (!wg_progress(context, NULL, 0, 0) || !throw_darts(context, self, radius, least))
            return false;
        radius *= SHRINKAGE;
    }
    return true;
}

static bool settle_anywhere(wg_context *context, settler *self, double least)
{
    open_regions(context, self, &self->ground->landmasses);
    if (wg_failed(context))
        return false;
    start_afresh(self, least);
    for (uint32_t cell = 0; cell < self->ground->terrain.cells; cell++)
        if (self->comfort[cell] > 0 && self->reachable[wg_region_at(self->regions, cell)] &&
            !WG_PUSH(context, self->offers, cell))
            return false;
    /* The second round is for cells that came before their landmass had a port. */
    return sort_offers(context, self) && throw_darts(context, self, 0, least) &&
           throw_darts(context, self, 0, least);
}

uint32_t *wg_geography_pick_sites(wg_context *context, const wg_geography *ground, size_t count,
                                  double spacing)
{
    settler self = {.ground = ground, .seed = wg_world_seed(ground->world, "places")};
    self.wanted = WG_MIN(count, ground->terrain.cells);
    self.site = WG_NEW(context, uint32_t, self.wanted);
    self.place = WG_NEW(context, wg_vec3, self.wanted);
    self.earlier = WG_NEW(context, uint32_t, self.wanted);
    self.comfort = WG_NEW(context, float, ground->terrain.cells);
    if (wg_failed(context) ||
        !wg_parallel(context, ground->terrain.cells, CELLS_PER_TASK, rate_cells, &self))
        return NULL;
    /* With a hair to spare for the rounding of positions. */
    double least = spacing > 0 ? spacing / ground->kilometres + 1e-7 * ground->radian : 0;
    if (ground->terrain.cube)
        least = least < WG_PI ? 2 * wg_sin(least / 2) : 3;
    if (count > 0 && (!settle_well(context, &self, least) ||
                      (self.count < count && !settle_anywhere(context, &self, least))))
        return NULL;
    if (self.count == count)
        return self.site;
    wg_set_error(context, WG_UNMET,
                 "%zu places do not fit on this land; at most %zu do, so lower "
                 "--count or %s",
                 count, self.count,
                 spacing > 0            ? "--spacing"
                 : ground->terrain.cube ? "raise wgen-sphere's --size"
                                        : "use a larger heightmap");
    return NULL;
}
