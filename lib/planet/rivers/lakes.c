#include "planet/rivers/lakes.h"

#include <stdatomic.h>

enum { LEVEL_STEPS = 20 };
#define SILT 22.0f             /* metres of any hollow that are mud */
#define LEAST_LAKE_DEPTH 35.0f /* metres, with that mud */
#define LEAST_LAKE_CELLS 3
#define LEAST_LAKE_AREA 5000.0f /* square kilometres */
/* In metres. A deeper hollow below 0 was meant, and never silts up. */
#define LEAST_SUNKEN_DEPTH 2.0f
#define PLAIN_FALL 0.004f /* metres a kilometre, over a silted hollow */

/* The cells that lie under one level and leave by one cell. */
typedef struct hollow {
    uint32_t outlet, pit, cells;
    float area, loss; /* square kilometres; cubic metres a second to the air */
    uint32_t below;   /* the next hollow downstream */
    float inflow;
    float kept;      /* of that, by the closed lakes upstream */
    float low, high; /* the bounds of a closed lake's level */
    bool closed;
} hollow;

typedef struct hollow_list {
    WG_ARRAY(hollow) hollows; /* the first stands for none */
    WG_ARRAY(uint32_t) cells; /* of all of them */
    uint32_t *next_hollow;    /* by cell: the first hollow at or below it, and UNDER if it is at */
} hollow_list;

#define UNDER (UINT32_C(1) << 31)

typedef struct lake_work {
    const wg_hollows *hollows;
    const wg_erosion *erosion;
    atomic_bool sunken;
} lake_work;

/* The first stands for none. */
static hollow *hollow_at(const hollow_list *found, uint32_t cell)
{
    uint32_t next = found->next_hollow[cell];
    return &found->hollows.items[next & UNDER ? next - UNDER : 0];
}

static float loss_at(const wg_hollows *job, uint32_t cell)
{
    return WG_FLOW_FOR_RAIN * wg_terrain_area(&job->drainage->terrain, cell) *
           wg_evaporation(job->temperature[cell]);
}

/* A river that ends at a flat map's edge runs on beyond it. */
static bool is_dead_end(const wg_drainage *drainage, uint32_t cell)
{
    return drainage->drain[cell] == cell && !wg_terrain_is_edge(&drainage->terrain, cell);
}

/* A hollow is numbered before any that lies upstream of it. */
static bool find_hollows(wg_context *context, const lake_work *work, wg_catchment catchment,
                         hollow_list *found)
{
    const wg_hollows *job = work->hollows;
    const wg_drainage *drainage = job->drainage;
    wg_find_water_levels(catchment, work->erosion, job->bed, job->level);
    *found = (hollow_list){.next_hollow = drainage->spare};
    if (!WG_PUSH(context, found->hollows, (hollow){0}))
        return false;
    for (size_t i = 0; i < catchment.count; i++) {
        uint32_t cell = catchment.cells[i], next = drainage->drain[cell];
        uint32_t number = next != cell && drainage->land[next] ? found->next_hollow[next] : 0;
        found->next_hollow[cell] = number & ~UNDER;
        if (job->level[cell] <= job->bed[cell] && !is_dead_end(drainage, cell))
            continue;
        if (!(number & UNDER)) {
            if (!WG_PUSH(context, found->hollows,
                         (hollow){cell, cell, .below = number, .inflow = drainage->flow[cell]}))
                return false;
            number = (uint32_t)(found->hollows.count - 1) | UNDER;
        }
        found->next_hollow[cell] = number;
        hollow *here = hollow_at(found, cell);
        here->pit = job->bed[cell] < job->bed[here->pit] ? cell : here->pit;
        here->cells++;
        here->area += wg_terrain_area(&drainage->terrain, cell);
        here->loss += loss_at(job, cell);
        if (!WG_PUSH(context, found->cells, cell))
            return false;
    }
    return true;
}

static bool is_sunken(const wg_hollows *job, const hollow *here)
{
    return job->bed[here->pit] <= 0 &&
           job->level[here->outlet] - job->bed[here->pit] >= LEAST_SUNKEN_DEPTH;
}

/* Heights do not shrink in step with a map's size. */
static float depth_scale(const wg_hollows *job)
{
    return sqrtf(sqrtf(job->scale));
}

static bool is_large(const wg_hollows *job, const hollow *here)
{
    return is_sunken(job, here) ||
           (here->cells >= LEAST_LAKE_CELLS &&
            here->area >= LEAST_LAKE_AREA * job->scale * job->scale &&
            job->level[here->outlet] - job->bed[here->pit] >= LEAST_LAKE_DEPTH * depth_scale(job));
}

/* What a closed lake keeps is missing from every hollow below it. */
static void balance_water(const wg_hollows *job, const hollow_list *found)
{
    for (size_t i = found->hollows.count; i-- > 1;) {
        hollow *here = &found->hollows.items[i];
        float flow = here->inflow;
        here->inflow = WG_MAX(flow - here->kept, 0.0f);
        here->closed = is_dead_end(job->drainage, here->outlet) ||
                       (is_large(job, here) && here->loss > here->inflow);
        here->low = job->bed[here->pit];
        here->high = job->level[here->outlet];
        found->hollows.items[here->below].kept += here->closed ? flow : here->kept;
    }
}

/* Halves the bounds of every closed lake's level at once. */
static void find_levels(const wg_hollows *job, hollow_list *found)
{
    hollow *hollows = found->hollows.items;
    size_t count = 0;
    for (size_t i = 0; i < found->cells.count; i++)
        if (hollow_at(found, found->cells.items[i])->closed)
            found->cells.items[count++] = found->cells.items[i];
    for (int step = 0; step < LEVEL_STEPS && count > 0; step++) {
        for (size_t i = 1; i < found->hollows.count; i++)
            hollows[i].loss = 0;
        for (size_t i = 0; i < count; i++) {
            uint32_t cell = found->cells.items[i];
            hollow *here = hollow_at(found, cell);
            if (job->bed[cell] < (here->low + here->high) / 2)
                here->loss += loss_at(job, cell);
        }
        for (size_t i = 1; i < found->hollows.count; i++)
            *(hollows[i].loss > hollows[i].inflow ? &hollows[i].high : &hollows[i].low) =
                (hollows[i].low + hollows[i].high) / 2;
    }
}

static bool close_some(wg_context *worker, void *argument, wg_catchment catchment)
{
    lake_work *work = argument;
    const wg_hollows *job = work->hollows;
    hollow_list found;
    if (!find_hollows(worker, work, catchment, &found))
        return false;
    balance_water(job, &found);
    find_levels(job, &found);
    for (size_t i = 1; i < found.hollows.count; i++) {
        const hollow *here = &found.hollows.items[i];
        if (!here->closed)
            continue;
        if (is_sunken(job, here) && !is_dead_end(job->drainage, here->outlet))
            work->sunken = true;
        wg_reverse_drains(job->drainage->drain, here->pit, here->outlet, here->pit);
        job->level[here->pit] = here->low;
    }
    return true;
}

bool wg_close_lakes(wg_context *context, const wg_hollows *hollows, const wg_erosion *erosion,
                    bool *sunken)
{
    lake_work work = {hollows, erosion, false};
    bool done = wg_each_catchment(context, hollows->drainage, close_some, &work);
    *sunken = work.sunken;
    return done;
}

static bool fill_some(wg_context *worker, void *argument, wg_catchment catchment)
{
    const lake_work *work = argument;
    const wg_hollows *job = work->hollows;
    const wg_drainage *drainage = job->drainage;
    float *height = drainage->terrain.height, fall = PLAIN_FALL * drainage->terrain.spacing;
    hollow_list found;
    if (!find_hollows(worker, work, catchment, &found))
        return false;
    for (size_t i = 1; i < found.hollows.count; i++) {
        hollow *here = &found.hollows.items[i];
        here->closed = is_dead_end(drainage, here->outlet);
        /* From here on, `low` is the depth below which the hollow holds water. */
        float silt = is_sunken(job, here) ? 0 : SILT * depth_scale(job);
        here->low = here->closed                                        ? 0
                    : is_large(job, here) && here->loss <= here->inflow ? silt
                                                                        : INFINITY;
    }
    for (size_t i = 0; i < catchment.count; i++) {
        uint32_t cell = catchment.cells[i], next = drainage->drain[cell];
        float depth = job->level[cell] - job->bed[cell] - hollow_at(&found, cell)->low;
        depth = is_dead_end(drainage, cell) ? WG_MAX(depth, WG_PUDDLE) : WG_MAX(depth, 0.0f);
        height[cell] = job->level[cell];
        if (next != cell && drainage->land[next]) {
            float below = height[next] + (depth > 0 || job->bed[next] > 0 ? 0 : fall);
            height[cell] = WG_CLAMP(below, height[cell], WG_HIGHEST);
        }
        job->bed[cell] = depth;
    }
    return true;
}

bool wg_fill_lakes(wg_context *context, const wg_hollows *hollows, const wg_erosion *erosion)
{
    lake_work work = {hollows, erosion, false};
    return wg_each_catchment(context, hollows->drainage, fill_some, &work);
}
