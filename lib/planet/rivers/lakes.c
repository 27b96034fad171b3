#include "planet/rivers/lakes.h"

enum { LEVEL_STEPS = 20 };
#define SILT 22.0f             /* metres of any hollow that are mud */
#define LEAST_LAKE_DEPTH 35.0f /* metres, with that mud */
#define LEAST_LAKE_CELLS 3
#define LEAST_LAKE_AREA 5000.0f /* square kilometres */
#define LEAST_SUNKEN_DEPTH                                                                         \
    2.0f                  /* metres; a deeper hollow below 0 was meant, and never silts up         \
                           */
#define PLAIN_FALL 0.004f /* metres a kilometre, over a silted hollow */

/* The cells that lie under one level and leave by one cell. */
typedef struct hollow {
    uint32_t outlet, pit, cells;
    float area, loss; /* square kilometres; cubic metres a second to the air */
    float inflow;
    float low, high; /* the bounds of a closed lake's level */
    bool closed;
} hollow;

typedef struct hollow_list {
    WG_ARRAY(hollow) hollows; /* the first stands for none */
    WG_ARRAY(uint32_t) cells; /* of all of them */
    uint32_t *hollow_of;
} hollow_list;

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
static bool find_hollows(wg_context *context, const wg_hollows *job, hollow_list *found)
{
    const wg_drainage *drainage = job->drainage;
    *found = (hollow_list){.hollow_of = wg_cleared_spare(drainage)};
    if (!WG_PUSH(context, found->hollows, (hollow){0}))
        return false;
    for (uint32_t i = drainage->land_cells; i-- > 0;) {
        uint32_t cell = drainage->order[i], next = drainage->drain[cell];
        if (job->level[cell] <= job->bed[cell] && !is_dead_end(drainage, cell))
            continue;
        uint32_t number = found->hollow_of[next];
        if (!number) {
            number = (uint32_t)found->hollows.count;
            if (!WG_PUSH(context, found->hollows,
                         (hollow){cell, cell, .inflow = drainage->flow[cell]}))
                return false;
        }
        hollow *here = &found->hollows.items[found->hollow_of[cell] = number];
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
static bool balance_water(wg_context *context, const wg_hollows *job, hollow_list *found)
{
    const wg_drainage *drainage = job->drainage;
    float *kept = WG_NEW(context, float, drainage->terrain.cells);
    for (uint32_t i = 0; kept && i < drainage->land_cells; i++) {
        uint32_t cell = drainage->order[i], next = drainage->drain[cell];
        hollow *here = &found->hollows.items[found->hollow_of[cell]];
        if (found->hollow_of[cell] && here->outlet == cell) {
            here->inflow = WG_MAX(here->inflow - kept[cell], 0.0f);
            here->closed =
                is_dead_end(drainage, cell) || (is_large(job, here) && here->loss > here->inflow);
            here->low = job->bed[here->pit];
            here->high = job->level[cell];
            kept[cell] = here->closed ? drainage->flow[cell] : kept[cell];
        }
        kept[next] += kept[cell];
    }
    return kept != NULL;
}

/* Halves the bounds of every lake's level at once. */
static void find_levels(const wg_hollows *job, hollow_list *found)
{
    hollow *hollows = found->hollows.items;
    for (int step = 0; step < LEVEL_STEPS; step++) {
        for (size_t i = 1; i < found->hollows.count; i++)
            hollows[i].loss = 0;
        for (size_t i = 0; i < found->cells.count; i++) {
            uint32_t cell = found->cells.items[i];
            hollow *here = &hollows[found->hollow_of[cell]];
            if (here->closed && job->bed[cell] < (here->low + here->high) / 2)
                here->loss += loss_at(job, cell);
        }
        for (size_t i = 1; i < found->hollows.count; i++)
            *(hollows[i].loss > hollows[i].inflow ? &hollows[i].high : &hollows[i].low) =
                (hollows[i].low + hollows[i].high) / 2;
    }
}

bool wg_close_lakes(wg_context *context, const wg_hollows *job, bool *sunken)
{
    wg_scope scope = wg_scope_open(context);
    hollow_list found;
    if (!find_hollows(context, job, &found) || !balance_water(context, job, &found))
        return false;
    find_levels(job, &found);
    *sunken = false;
    for (size_t i = 1; i < found.hollows.count; i++) {
        const hollow *here = &found.hollows.items[i];
        if (here->closed) {
            *sunken |= is_sunken(job, here) && !is_dead_end(job->drainage, here->outlet);
            wg_reverse_drains(job->drainage->drain, here->pit, here->outlet, here->pit);
            job->level[here->pit] = here->low;
        }
    }
    wg_scope_close(context, scope);
    return true;
}

bool wg_fill_lakes(wg_context *context, const wg_hollows *job)
{
    const wg_drainage *drainage = job->drainage;
    float *height = drainage->terrain.height, fall = PLAIN_FALL * drainage->terrain.spacing;
    hollow_list found;
    if (!find_hollows(context, job, &found))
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
    for (uint32_t i = drainage->land_cells; i-- > 0;) {
        uint32_t cell = drainage->order[i], next = drainage->drain[cell];
        float depth =
            job->level[cell] - job->bed[cell] - found.hollows.items[found.hollow_of[cell]].low;
        depth = is_dead_end(drainage, cell) ? WG_MAX(depth, WG_PUDDLE) : WG_MAX(depth, 0.0f);
        height[cell] = job->level[cell];
        if (next != cell && drainage->land[next]) {
            float below = height[next] + (depth > 0 || job->bed[next] > 0 ? 0 : fall);
            height[cell] = WG_CLAMP(below, height[cell], WG_HIGHEST);
        }
        job->bed[cell] = depth;
    }
    for (uint32_t cell = 0; cell < drainage->terrain.cells; cell++)
        job->bed[cell] = drainage->land[cell] ? job->bed[cell] : 0;
    return true;
}
