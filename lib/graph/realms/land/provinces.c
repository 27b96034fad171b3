/* Each cell goes to the place from which it is soonest reached, by fast marching (Sethian 1996).
 * A front waits at a river or a crest, so that is where two are likely to meet. What lies too long
 * a march from anywhere is waste.
 *
 * A cell takes the province of a side neighbour that was reached sooner, so every province is
 * joined through its cells' sides, with or without its waste. */
#include "graph/realms/land/land.h"

#include <float.h>
#include <string.h>

#define BARRIER_DELAY 0.56f /* radii of a province, at a full barrier */
#define FARTHEST_CLAIM 4.6f /* radii, over easy ground */
#define LEAST_WASTE 0.9f    /* of a usual province's area; a smaller one is claimed after all */

enum { LANDING_SEARCH = 2000 }; /* cells round a place in the water */

/* The front is a ring of buckets, each so brief that no cell in it can reach another in it. */
enum { BUCKETS_PER_STEP = 2 * WG_EASY_TOLL };

typedef struct waiting {
    uint32_t cell, next; /* in its bucket or among the spare, from 1 */
} waiting;

typedef struct march {
    const wg_land *land;
    uint32_t *owner;
    float *time;
    uint8_t *settled;
    WG_ARRAY(waiting) entries;
    uint32_t *buckets, ring, spare; /* `ring` is their number, a power of two */
    uint64_t now;                   /* the bucket in hand, before wrapping */
    size_t pending;
} march;

static bool enqueue(wg_context *context, march *work, uint32_t cell)
{
    uint64_t due = WG_MAX((uint64_t)(work->time[cell] * BUCKETS_PER_STEP), work->now);
    uint32_t *bucket = &work->buckets[due & (work->ring - 1)], entry = work->spare;
    if (entry)
        work->spare = work->entries.items[entry - 1].next;
    else if (WG_PUSH(context, work->entries, (waiting){0}))
        entry = (uint32_t)work->entries.count;
    else
        return false;
    work->entries.items[entry - 1] = (waiting){cell, *bucket};
    *bucket = entry;
    work->pending++;
    return true;
}

static uint32_t dequeue(march *work)
{
    while (!work->buckets[work->now & (work->ring - 1)])
        work->now++;
    uint32_t *bucket = &work->buckets[work->now & (work->ring - 1)], entry = *bucket;
    waiting *first = &work->entries.items[entry - 1];
    *bucket = first->next;
    first->next = work->spare;
    work->spare = entry;
    work->pending--;
    return first->cell;
}

/* The nearest dry cell, or WG_NONE. */
static uint32_t find_landing(wg_context *context, const wg_land *land, uint32_t start)
{
    if (wg_land_is_dry(land, start))
        return start;
    wg_scope scope = wg_scope_open(context);
    uint32_t *queue = WG_NEW(context, uint32_t, LANDING_SEARCH + WG_SIDE_WAYS), found = WG_NONE;
    wg_map seen = {0};
    if (queue)
        queue[0] = start;
    for (size_t done = 0, count = 1; queue && done < count && found == WG_NONE; done++) {
        uint32_t around[WG_WAYS];
        found = wg_land_is_dry(land, queue[done]) ? queue[done] : WG_NONE;
        wg_terrain_neighbours(&land->terrain, queue[done], around);
        for (int side = 0; side < WG_SIDE_WAYS && count < LANDING_SEARCH; side++)
            if (wg_map_get(&seen, around[side]) == WG_NONE &&
                wg_map_put(context, &seen, around[side], 1))
                queue[count++] = around[side];
    }
    wg_scope_close(context, scope);
    return found;
}

/* Places outside lairs come first, so that one of them is the seat of a cell that several share. */
static bool seat_provinces(wg_context *context, const wg_land *land, wg_provinces *provinces)
{
    const uint32_t *lair = wg_cells(land->network->nodes, "lair", WG_U32);
    for (int in_lair = 0; in_lair < 2; in_lair++)
        for (uint32_t node = 0; node < land->network->node_count; node++) {
            if ((lair && lair[node]) != in_lair)
                continue;
            uint32_t cell = wg_terrain_cell_near(&land->terrain, wg_land_point(land, node));
            cell = find_landing(context, land, cell);
            provinces->of_node[node] = provinces->next_node[node] = WG_NONE;
            if (!wg_keep_going(context, node) || wg_failed(context))
                return false;
            if (cell == WG_NONE)
                continue;
            if (provinces->nearest[cell]) {
                uint32_t seat = provinces->at[provinces->nearest[cell] - 1].node;
                provinces->next_node[node] = provinces->next_node[seat];
                provinces->next_node[seat] = node;
            } else {
                provinces->at[provinces->count] =
                    (wg_province){node, cell, .river = WG_NONE, .wild = WG_NONE};
                provinces->nearest[cell] = ++provinces->count;
            }
            provinces->of_node[node] = provinces->nearest[cell] - 1;
        }
    return provinces->count > 0 || wg_fail_unmet(context, "no place stands on or near dry land");
}

static float settled_time(const march *work, uint32_t cell)
{
    return work->settled[cell] ? work->time[cell] : FLT_MAX;
}

/* Solves for the time at which the front crosses the cell, from its settled neighbours. */
static bool offer(wg_context *context, march *work, uint32_t cell, uint32_t from)
{
    const wg_land *land = work->land;
    uint32_t around[WG_WAYS];
    wg_terrain_neighbours(&land->terrain, cell, around);
    float across = WG_MIN(settled_time(work, around[0]), settled_time(work, around[1]));
    float down = WG_MIN(settled_time(work, around[2]), settled_time(work, around[3]));
    float first = WG_MIN(across, down), gap = WG_MAX(across, down) - first;
    float slow = (float)land->toll[cell] / WG_EASY_TOLL;
    float time = first + (gap >= slow ? slow : (gap + sqrtf(2 * slow * slow - gap * gap)) / 2);
    time += (float)land->barrier[cell] * (BARRIER_DELAY / WG_FULL) * land->radius;
    if (work->owner[cell] && time >= work->time[cell])
        return true;
    if (!work->owner[cell])
        work->owner[cell] = work->owner[from];
    work->time[cell] = time;
    return enqueue(context, work, cell);
}

static bool march_out(wg_context *context, march *work, const wg_provinces *provinces)
{
    float slowest = (float)WG_FULL / WG_EASY_TOLL + BARRIER_DELAY * work->land->radius + 1;
    for (work->ring = 1; (float)work->ring < slowest * BUCKETS_PER_STEP;)
        work->ring *= 2;
    if (!(work->buckets = WG_NEW(context, uint32_t, work->ring)))
        return false;
    for (uint32_t province = 0; province < provinces->count; province++)
        if (!enqueue(context, work, provinces->at[province].cell))
            return false;
    for (size_t step = 0; work->pending; step++) {
        uint32_t cell = dequeue(work), around[WG_WAYS];
        if (!wg_keep_going(context, step))
            return false;
        if (work->settled[cell])
            continue;
        work->settled[cell] = true;
        wg_terrain_neighbours(&work->land->terrain, cell, around);
        for (int side = 0; side < WG_SIDE_WAYS; side++)
            if (!work->settled[around[side]] && wg_land_is_dry(work->land, around[side]) &&
                !offer(context, work, around[side], cell))
                return false;
    }
    return true;
}

static bool leave_wastes(wg_context *context, const march *work, wg_provinces *provinces)
{
    const wg_land *land = work->land;
    uint8_t *waste = work->settled;
    for (uint32_t cell = 0; cell < land->terrain.cells; cell++)
        waste[cell] = work->time[cell] > FARTHEST_CLAIM * land->radius;
    wg_cube_regions regions;
    if (!wg_terrain_regions(context, &land->terrain, waste, &regions))
        return false;
    double least = LEAST_WASTE * WG_PI * land->radius * land->radius / land->terrain.cells;
    for (const wg_cube_run *run = regions.run; run < regions.run + regions.run_count; run++)
        if (!regions.region[run->region].class || regions.region[run->region].area < least)
            memcpy(provinces->of_cell + run->first, work->owner + run->first,
                   (run[1].first - run->first) * sizeof *work->owner);
    return true;
}

bool wg_provinces_find(wg_context *context, const wg_land *land, wg_provinces *provinces)
{
    size_t nodes = land->network->node_count, cells = land->terrain.cells;
    *provinces = (wg_provinces){WG_NEW(context, wg_province, nodes)};
    provinces->of_cell = WG_NEW(context, uint32_t, cells);
    provinces->nearest = WG_NEW(context, uint32_t, cells);
    provinces->of_node = WG_NEW(context, uint32_t, nodes);
    provinces->next_node = WG_NEW(context, uint32_t, nodes);
    march work = {land, provinces->nearest, WG_NEW(context, float, cells)};
    work.settled = WG_NEW(context, uint8_t, cells);
    bool found = !wg_failed(context) && seat_provinces(context, land, provinces) &&
                 march_out(context, &work, provinces) && leave_wastes(context, &work, provinces) &&
                 wg_provinces_measure(context, land, work.time, provinces);
    wg_release(context, work.time);
    wg_release(context, work.settled);
    return found;
}
