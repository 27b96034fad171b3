/* Joins a level's regions by a minimum spanning tree of carves (Mehlhorn's construction).
 *
 * All regions grow at once through the tiles that may be carved, at one unit of cost in a unit of
 * time, and claim what they reach first. Two fronts meet at half the cost of the carve between
 * them, so taking meetings in order of time, and passing over those between regions that are
 * already joined, is Kruskal's algorithm. It ends as soon as one region is left.
 *
 * Costs are small whole numbers, so the queue is a ring of buckets and the work is linear. Times
 * are only ever compared between neighbouring tiles, so their low byte is enough.
 *
 * On a vast level that would search all the rock and sea before the last island was met. There the
 * largest region, and all that has joined it, stays still, and the rest keep to far_ways.h. If that
 * leaves any apart, the full search follows. */
#include "level/join.h"

#include "base/parallel.h"
#include "base/sets.h"
#include "level/border.h"
#include "level/far_ways.h"
#include "space/grid.h"
#include "space/translate.h"

#include <string.h>

/* A tile's cost is even, so that half of it is whole, and two tiles cost more than any one. */
enum {
    LEAST_COST = 16,
    BUILT_COST = 22,
    BORDER_COST = 32, /* more on the map's border, which should stay closed */
    BUCKETS = 64,
    EVENTS_AHEAD = 12,
    CHUNK_TILES = 1 << 19,
    VAST_TILES = 1 << 20
};
_Static_assert(LEAST_COST + 2 * WG_ROUGHEST + BORDER_COST < BUCKETS, "the ring holds any step");

static const int step_x[] = {1, 0, -1, 0}, step_y[] = {0, 1, 0, -1};

/* A front leaves a tile, or meets another across one of the tile's sides. */
typedef struct event {
    uint32_t x : 14, y : 14, side : 2, meeting : 1;
} event;

typedef struct search {
    wg_context *context;
    wg_carver *carver;
    uint32_t *owner; /* by tile: the region that it is in or was claimed by, or 0 */
    uint8_t *time;   /* by tile: when the front leaves it */
    uint32_t *sets, apart;
    uint32_t still; /* the region that does not grow, or 0 */
    WG_ARRAY(event) queue[BUCKETS];
    size_t waiting;
    WG_ARRAY(wg_place) way;
} search;

static inline bool step(const wg_carver *carver, wg_place from, int side, wg_place *to)
{
    int x = from.x + step_x[side], y = from.y + step_y[side];
    *to = (wg_place){(uint16_t)x, (uint16_t)y};
    return x >= 0 && y >= 0 && x < carver->map.width && y < carver->map.height;
}

static inline unsigned cost_of(const wg_carver *carver, wg_place place, int terrain)
{
    bool border = place.x == 0 || place.y == 0 || place.x == carver->map.width - 1 ||
                  place.y == carver->map.height - 1;
    int cost = wg_carve_is_built(carver, terrain)
                   ? BUILT_COST
                   : LEAST_COST + 2 * wg_roughness(carver, place.x, place.y);
    return (unsigned)(cost + border * BORDER_COST);
}

static inline bool schedule(search *job, unsigned time, wg_place place, int side, bool meeting)
{
    event next = {place.x & 0x3fffU, place.y & 0x3fffU, (unsigned)side & 3, meeting};
    job->waiting++;
    return WG_PUSH(job->context, job->queue[time % BUCKETS], next);
}

static inline bool are_apart(search *job, uint32_t a, uint32_t b)
{
    return a != b && wg_sets_find(job->sets, a) != wg_sets_find(job->sets, b);
}

static inline bool is_still(search *job, uint32_t region)
{
    return job->still && !are_apart(job, region, job->still);
}

/* Gives a tile that may be carved to a region beside it, if there is one. */
static bool start_front(search *job, wg_place place)
{
    const wg_carver *carver = job->carver;
    size_t cell = wg_place_cell(carver, place);
#pragma GCC unroll 4
    for (int side = 0; side < 4; side++) {
        wg_place next;
        if (!step(carver, place, side, &next))
            continue;
        size_t beside = wg_place_cell(carver, next);
        if (carver->terrain[beside] != WG_TERRAIN_OPEN || job->owner[beside] == job->owner[cell] ||
            job->owner[beside] == job->still)
            continue;
        unsigned cost = cost_of(carver, place, carver->terrain[cell]);
        bool meets = job->owner[cell];
        if (!meets) {
            job->owner[cell] = job->owner[beside];
            job->time[cell] = (uint8_t)cost;
        }
        if (!schedule(job, meets ? cost / 2 : cost, place, side, meets))
            return false;
    }
    return true;
}

static uint64_t eight_tiles(const uint8_t *terrain)
{
    uint64_t word;
    memcpy(&word, terrain, sizeof word);
    return word;
}

/* Whether any of eight tiles, none on the border, may be carved and lies beside an open one. */
static bool any_front(const uint8_t *terrain, size_t width)
{
    uint64_t own = eight_tiles(terrain);
    uint64_t beside = eight_tiles(terrain - 1) | eight_tiles(terrain + 1) |
                      eight_tiles(terrain - width) | eight_tiles(terrain + width);
    return beside & (own / WG_TERRAIN_SOLID | own / WG_TERRAIN_WATER) & UINT64_MAX / 255;
}

static bool start_fronts(search *job)
{
    int width = job->carver->map.width, height = job->carver->map.height;
    for (int y = 0; y < height; y++) {
        const uint8_t *row = job->carver->terrain + (size_t)y * (size_t)width;
        for (int x = 0; x < width; x += 8) {
            bool inside = y > 0 && y < height - 1 && x > 0 && x + 8 < width;
            if (inside && !any_front(row + x, (size_t)width))
                continue;
            for (int i = x; i < WG_MIN(x + 8, width); i++)
                if (row[i] > WG_TERRAIN_OPEN &&
                    !start_front(job, (wg_place){(uint16_t)i, (uint16_t)y}))
                    return false;
        }
    }
    return true;
}

static bool advance(search *job, wg_place place, unsigned now)
{
    const wg_carver *carver = job->carver;
    uint32_t owner = job->owner[wg_place_cell(carver, place)];
    if (is_still(job, owner))
        return true;
#pragma GCC unroll 4
    for (int side = 0; side < 4; side++) {
        wg_place next;
        if (!step(carver, place, side, &next))
            continue;
        size_t cell = wg_place_cell(carver, next);
        if (job->still && job->owner[cell] && job->owner[cell] != owner &&
            is_still(job, job->owner[cell]))
            return schedule(job, now, place, side, true);
        if (carver->terrain[cell] <= WG_TERRAIN_OPEN)
            continue;
        if (!job->owner[cell]) {
            unsigned time = now + cost_of(carver, next, carver->terrain[cell]);
            job->owner[cell] = owner;
            job->time[cell] = (uint8_t)time;
            if (!schedule(job, time, next, 0, false))
                return false;
            continue;
        }
        /* Of two neighbours, the one that its front leaves first arranges their meeting. */
        unsigned later = (job->time[cell] - now) & UINT8_MAX;
        if (later < BUCKETS && are_apart(job, owner, job->owner[cell]) &&
            !schedule(job, now + later / 2, place, side, true))
            return false;
    }
    return true;
}

/* Follows a front back to its region, or to an earlier carve from it, keeping its heading where
 * that costs no more. Gives the glyph where it ends. */
static bool trace_back(search *job, wg_place place, int heading, uint8_t *end)
{
    wg_carver *carver = job->carver;
    size_t cell = wg_place_cell(carver, place);
    uint32_t owner = job->owner[cell];
    while (!(carver->terrain[cell] & (WG_TERRAIN_OPEN | WG_TERRAIN_CARVED))) {
        if (!WG_PUSH(job->context, job->way, place))
            return false;
        uint8_t before = (uint8_t)(job->time[cell] - cost_of(carver, place, carver->terrain[cell]));
        carver->terrain[cell] |= WG_TERRAIN_CARVED;
        for (wg_place next;; heading = (heading + 1) % 4) {
            if (!step(carver, place, heading, &next))
                continue;
            cell = wg_place_cell(carver, next);
            if (job->owner[cell] == owner && job->time[cell] == before) {
                place = next;
                break;
            }
        }
    }
    *end = carver->map.tile[cell];
    return true;
}

static bool meet(search *job, wg_place place, int side)
{
    wg_carver *carver = job->carver;
    wg_place other;
    step(carver, place, side, &other);
    if (!wg_sets_join(job->sets, job->owner[wg_place_cell(carver, place)],
                      job->owner[wg_place_cell(carver, other)]))
        return true;
    job->apart--;
    job->way.count = 0;
    uint8_t near_end, far_end;
    return trace_back(job, place, (side + 2) % 4, &near_end) &&
           trace_back(job, other, side, &far_end) &&
           wg_lay_carve(job->context, carver, job->way.items, job->way.count,
                        carver->common[near_end] ? near_end : far_end);
}

/* Fronts are thin and far apart, so nearly every event would otherwise wait for memory. */
static inline __attribute__((always_inline)) void fetch_ahead(const search *job, event next)
{
    const wg_tilemap *map = &job->carver->map;
    for (int y = WG_MAX(next.y - 1, 0); y <= WG_MIN(next.y + 1, map->height - 1); y++) {
        size_t cell = (size_t)y * (size_t)map->width + next.x;
        __builtin_prefetch(job->owner + cell);
        __builtin_prefetch(job->time + cell);
        __builtin_prefetch(job->carver->terrain + cell);
    }
}

static bool grow_fronts(search *job)
{
    size_t steps = 0;
    for (unsigned now = 0; job->waiting; now++) {
        __typeof__(&job->queue[0]) bucket = &job->queue[now % BUCKETS];
        for (size_t i = 0; i < bucket->count; i++) {
            if (i + EVENTS_AHEAD < bucket->count)
                fetch_ahead(job, bucket->items[i + EVENTS_AHEAD]);
            event next = bucket->items[i];
            wg_place place = {next.x, next.y};
            if (!wg_keep_going(job->context, steps++) ||
                !(next.meeting ? meet(job, place, next.side) : advance(job, place, now)))
                return false;
            if (job->apart == 1)
                return true;
        }
        job->waiting -= bucket->count;
        bucket->count = 0;
    }
    return true;
}

/* Names the first tile that is cut off from the largest part of the level. */
static bool refuse_pocket(search *job, uint32_t regions)
{
    const wg_tilemap *map = &job->carver->map;
    const uint8_t *terrain = job->carver->terrain;
    size_t cells = (size_t)map->width * (size_t)map->height, cell = 0;
    uint32_t *area = WG_NEW(job->context, uint32_t, (size_t)regions + 1), largest = 0;
    if (!area)
        return false;
    for (size_t i = 0; i < cells; i++) {
        uint32_t part = wg_sets_find(job->sets, job->owner[i]);
        area[part] += part != 0;
        largest = area[part] > area[largest] ? part : largest;
    }
    while (terrain[cell] != WG_TERRAIN_OPEN || !are_apart(job, job->owner[cell], largest))
        cell++;
    return wg_fail_unmet(
        job->context,
        "a zone seals the pocket at %zu,%zu from the rest of the level under travel %s "
        "(seed %.60s); give the zone an opening, since its tiles never change",
        cell % (size_t)map->width, cell / (size_t)map->width, wg_travel_names[map->travel],
        job->carver->roles.world->seed);
}

typedef struct terrain_job {
    wg_carver *carver;
    const uint8_t *spare;
    uint8_t terrain_of[256];
} terrain_job;

static bool sort_terrain(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const terrain_job *job = argument;
    const uint8_t *tile = job->carver->map.tile, *spare = job->spare;
    const uint32_t *zone = job->carver->map.zone;
    uint8_t *terrain = job->carver->terrain;
    WG_DISPATCH(worker, wg_translate_bytes)
    (tile + begin, job->terrain_of, end - begin, terrain + begin);
    if (!spare && zone)
        WG_DISPATCH(worker, wg_mask_zones)
    (zone + begin, UINT8_MAX, WG_TERRAIN_OPEN, end - begin, terrain + begin);
    for (size_t cell = begin; spare && cell < end; cell++)
        terrain[cell] &= spare[cell] ? WG_TERRAIN_OPEN : UINT8_MAX;
    return true;
}

/* By an even sample. */
static uint32_t largest_region(wg_context *context, const uint32_t *owner, size_t cells,
                               uint32_t regions)
{
    enum { STRIDE = 251 };
    uint32_t *area = WG_NEW(context, uint32_t, (size_t)regions + 1), largest = 1;
    for (size_t cell = 0; area && cell < cells; cell += STRIDE)
        if (owner[cell] && ++area[owner[cell]] > area[largest])
            largest = owner[cell];
    return area ? largest : 0;
}

/* In haste, it may leave regions apart with no error. */
static bool join_regions(wg_context *context, wg_world *world, const uint8_t *spare,
                         wg_carver *carver, bool in_haste)
{
    const wg_tilemap *map = &carver->map;
    terrain_job ground = {carver, spare, {0}};
    uint8_t passable[256];
    for (int glyph = 0; glyph < 256; glyph++) {
        passable[glyph] = wg_is_passable(map->class_of[glyph], map->travel);
        ground.terrain_of[glyph] = passable[glyph]                      ? WG_TERRAIN_OPEN
                                   : map->class_of[glyph] == WG_BLOCKED ? WG_TERRAIN_SOLID
                                                                        : WG_TERRAIN_WATER;
    }
    size_t cells = wg_cell_count(world);
    search job = {.context = context, .carver = carver};
    carver->terrain = WG_NEW(context, uint8_t, cells);
    job.owner = WG_NEW(context, uint32_t, cells);
    wg_mask open = {map->width, map->height, carver->terrain};
    uint32_t regions;
    if (!carver->terrain || !job.owner ||
        !wg_grid_translate(context, map->tile, passable, cells, carver->terrain) ||
        !wg_grid_components(context, open, job.owner, &regions))
        return false;
    if (regions <= 1)
        return true;

    job.apart = regions;
    job.time = WG_NEW(context, uint8_t, cells);
    job.sets = wg_sets_new(context, (size_t)regions + 1);
    if (!job.time || !job.sets || !wg_carver_open(context, world, carver) ||
        !wg_parallel(context, cells, CHUNK_TILES, sort_terrain, &ground))
        return false;
    wg_spare_border(world, carver->terrain, WG_TERRAIN_OPEN);
    if (in_haste && !((job.still = largest_region(context, job.owner, cells, regions)) &&
                      wg_keep_to_far_ways(context, carver)))
        return false;
    return start_fronts(&job) && grow_fronts(&job) &&
           (job.apart == 1 || (!in_haste && refuse_pocket(&job, regions)));
}

static bool join_in_scope(wg_context *context, wg_world *world, const uint8_t *spare, bool in_haste)
{
    wg_scope scope = wg_scope_open(context);
    wg_carver *carver = WG_NEW(context, wg_carver, 1);
    bool joined = carver && wg_deepen_border(context, world) &&
                  wg_tilemap_open(context, world, &carver->map) &&
                  join_regions(context, world, spare, carver, in_haste);
    wg_scope_close(context, scope);
    return joined;
}

bool wg_join_run(wg_context *context, wg_world *world, const uint8_t *spare)
{
    bool joined =
        (wg_cell_count(world) > VAST_TILES && join_in_scope(context, world, spare, true)) ||
        (!wg_failed(context) && join_in_scope(context, world, spare, false));
    return joined && wg_set(context, world, WG_PROMISE_REACHABLE, "yes");
}
