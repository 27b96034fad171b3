/* The order of the land's cells. Each river is followed up from its end, breadth first. */
#include "planet/rivers/drainage.h"

#include "base/parallel.h"
#include "planet/rivers/kernels.h"
#include "space/cube_kernels.h"

#include <stdatomic.h>
#include <string.h>

typedef struct opening {
    wg_drainage *drainage;
    const float *raised;
    _Atomic uint32_t land_cells;
} opening;

static bool open_cells(wg_context *worker, void *argument, size_t begin, size_t end)
{
    opening *job = argument;
    uint8_t *land = job->drainage->land;
    uint32_t *drain = job->drainage->drain, count = 0;
    WG_DISPATCH(worker, wg_cube_mark_land)(job->raised + begin, end - begin, land + begin);
    for (size_t cell = begin; cell < end; cell++) {
        drain[cell] = (uint32_t)cell;
        count += land[cell];
    }
    job->land_cells += count;
    return true;
}

bool wg_drainage_open(wg_context *context, wg_terrain terrain, const float *raised, uint64_t seed,
                      uint32_t *drain, float *flow, wg_drainage *drainage)
{
    *drainage = (wg_drainage){.terrain = terrain, .seed = seed, .drain = drain, .flow = flow};
    opening job = {drainage, raised, 0};
    drainage->land = WG_NEW(context, uint8_t, terrain.cells);
    if (!drainage->land || !drain || !flow ||
        !wg_parallel(context, terrain.cells, WG_DRAINAGE_CELLS_A_TASK, open_cells, &job))
        return false;
    drainage->land_cells = job.land_cells;
    drainage->laid = WG_NEW(context, uint8_t, terrain.cells);
    drainage->sources = WG_NEW(context, uint8_t, terrain.cells);
    drainage->order.items = WG_NEW(context, uint32_t, drainage->land_cells);
    drainage->order.first = WG_NEW(context, size_t, terrain.cells / WG_DRAINAGE_CELLS_A_TASK + 2);
    drainage->spare = WG_NEW(context, float, terrain.cells);
    return !wg_failed(context);
}

typedef uint32_t four_cells __attribute__((vector_size(4 * sizeof(uint32_t))));

typedef struct ordering {
    const wg_drainage *drainage;
    /* By a cell's sources: how many there are, and the steps to them. */
    uint8_t count[WG_UNKNOWN_SOURCES];
    uint32_t steps[WG_UNKNOWN_SOURCES][WG_WAYS];
} ordering;

static void list_steps(uint32_t columns, ordering *job)
{
    const uint32_t step[WG_WAYS] = {-1U,          1,           -columns,    columns,
                                    -columns - 1, 1 - columns, columns - 1, columns + 1};
    for (unsigned sources = 0; sources < WG_UNKNOWN_SOURCES; sources++)
        for (unsigned ways = sources; ways; ways &= ways - 1)
            job->steps[sources][job->count[sources]++] = step[__builtin_ctz(ways)];
}

/* Writes the cells that drain into one, and gives their number. There must be room for all ways. */
static inline size_t list_sources(const ordering *job, uint32_t cell, uint32_t *cells)
{
    const wg_drainage *drainage = job->drainage;
    uint8_t sources = drainage->sources[cell];
    if (sources != WG_UNKNOWN_SOURCES) {
        for (int way = 0; way < WG_WAYS; way += 4) {
            four_cells found;
            memcpy(&found, job->steps[sources] + way, sizeof found);
            found += cell;
            memcpy(cells + way, &found, sizeof found);
        }
        return job->count[sources];
    }
    uint32_t around[WG_WAYS], columns = drainage->terrain.columns;
    size_t count = 0;
    wg_terrain_around(&drainage->terrain, cell % columns, cell / columns, around);
    for (int way = 0; way < WG_WAYS; way++) {
        cells[count] = around[way];
        count += drainage->drain[around[way]] == cell && around[way] != cell;
    }
    return count;
}

static bool follow_up(wg_context *worker, const ordering *job, uint32_t end, wg_number_list *list)
{
    enum { STRETCH = 256, POLLED_CELLS = 1 << 18 }; /* cells that room is made for at once */
    if (!WG_PUSH(worker, *list, end))
        return false;
    for (size_t done = list->count - 1; done < list->count;) {
        if (!WG_RESERVE(worker, *list, list->count + STRETCH * WG_WAYS) ||
            (done % POLLED_CELLS >= POLLED_CELLS - STRETCH && !wg_progress(worker, NULL, 0, 0)))
            return false;
        uint32_t *cells = list->items;
        size_t count = list->count;
        for (size_t past = done + STRETCH; done < past && done < count; done++)
            count += list_sources(job, cells[done], cells + count);
        list->count = count;
    }
    return true;
}

/* Lists the rivers that end in these cells. */
static bool list_rivers(wg_context *worker, void *argument, size_t begin, size_t end,
                        wg_number_list *list)
{
    const ordering *job = argument;
    const wg_drainage *drainage = job->drainage;
    const uint8_t *land = drainage->land;
    for (const uint8_t *at = land + begin; (at = memchr(at, 1, (size_t)(land + end - at)));)
        for (; at < land + end && *at; at++) {
            uint32_t cell = (uint32_t)(at - land), next = drainage->drain[cell];
            if ((next == cell || !land[next]) && !follow_up(worker, job, cell, list))
                return false;
        }
    return true;
}

bool wg_order_drainage(wg_context *context, wg_drainage *drainage)
{
    wg_joined_lists *order = &drainage->order;
    const wg_terrain *terrain = &drainage->terrain;
    ordering job = {drainage};
    list_steps(terrain->columns, &job);
    return wg_parallel(context, terrain->rows, wg_sweep_rows(terrain),
                       WG_DISPATCH(context, wg_find_sources), &(wg_sweep){drainage}) &&
           wg_gather_lists(context, terrain->cells, WG_DRAINAGE_CELLS_A_TASK, list_rivers, &job,
                           order) &&
           (order->first[order->lists] == drainage->land_cells ||
            wg_fail(context, "the rivers run in a circle; try another seed"));
}

typedef struct visiting {
    const wg_drainage *drainage;
    wg_catchment_task *task;
    void *argument;
} visiting;

static bool visit_catchment(wg_context *worker, void *argument, size_t number, size_t end)
{
    const visiting *job = argument;
    const wg_joined_lists *order = &job->drainage->order;
    size_t first = order->first[number];
    return job->task(
        worker, job->argument,
        (wg_catchment){job->drainage, order->items + first, order->first[end] - first, number});
}

bool wg_each_catchment(wg_context *context, const wg_drainage *drainage, wg_catchment_task *task,
                       void *argument)
{
    visiting job = {drainage, task, argument};
    return wg_parallel(context, drainage->order.lists, 1, visit_catchment, &job);
}
