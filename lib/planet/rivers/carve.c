/* Erosion goes as the root of the flow times the slope. One implicit step of that law, taken from
 * the mouths upstream, is stable at any strength (Braun and Willett, 2013). A stream also saws
 * through a dam, as far as its flow allows, and the sides of its valley follow it down. */
#include "base/parallel.h"
#include "planet/rivers/kernels.h"

#include <float.h>
#include <string.h>

#define FAINTEST_CUT 1e-4f /* dropped, since denormal numbers are slow */
#define LEAST_FALL 0.002f  /* metres a kilometre, on a bed cut through a dam */

enum { POLLED_ROWS = 256 };

static bool sum_flow(wg_context *worker, void *argument, wg_catchment catchment)
{
    (void)worker, (void)argument;
    const wg_drainage drainage = *catchment.drainage;
    for (size_t i = catchment.count; i-- > 0;) {
        uint32_t cell = catchment.cells[i], next = drainage.drain[cell];
        if (next != cell && drainage.land[next])
            drainage.flow[next] += drainage.flow[cell];
    }
    return true;
}

bool wg_gather_flow(wg_context *context, const wg_drainage *drainage, const float *rain,
                    const float *temperature)
{
    wg_sweep sweep = {drainage, .rain = rain, .temperature = temperature};
    return wg_parallel(context, drainage->terrain.rows, wg_sweep_rows(&drainage->terrain),
                       WG_DISPATCH(context, wg_shed_rows), &sweep) &&
           wg_each_catchment(context, drainage, sum_flow, NULL);
}

/* Downstream, no bed stays above one upstream of it, unless the stream is too weak. */
static void breach(wg_catchment catchment, const wg_erosion *erosion, float *bed)
{
    const wg_drainage drainage = *catchment.drainage;
    const float *height = drainage.terrain.height;
    const float strength[] = {erosion->breach, erosion->course_breach};
    float fall = LEAST_FALL * drainage.terrain.spacing;
    for (size_t i = 0; i < catchment.count; i++) {
        uint32_t cell = catchment.cells[i];
        bed[cell] = height[cell];
        __builtin_prefetch(drainage.drain + cell);
        __builtin_prefetch(drainage.flow + cell);
    }
    for (size_t i = catchment.count; i-- > 0;) {
        uint32_t cell = catchment.cells[i], next = drainage.drain[cell];
        float own = height[cell];
        if (own > 0 && bed[cell] < own) {
            float deepest = own - strength[drainage.laid[cell]] * sqrtf(sqrtf(drainage.flow[cell]));
            own = WG_MAX(WG_MAX(bed[cell], deepest), FLT_MIN);
        }
        bed[cell] = own;
        if (drainage.land[next])
            bed[next] = WG_MIN(bed[next], WG_MAX(own - fall, own * 0.999f));
    }
}

/* Leaves in the spare array how far each cell is cut down. */
static bool incise(wg_context *worker, void *argument, wg_catchment catchment)
{
    (void)worker;
    const wg_erosion erosion = *(const wg_erosion *)argument;
    const wg_drainage drainage = *catchment.drainage;
    const float *height = drainage.terrain.height;
    float spacing = drainage.terrain.spacing, *bed = drainage.spare;
    breach(catchment, &erosion, bed);
    for (size_t i = 0; i < catchment.count; i++) {
        uint32_t cell = catchment.cells[i], next = drainage.drain[cell];
        float base = next == cell ? bed[cell] : drainage.land[next] ? height[next] - bed[next] : 0;
        float reach = WG_MIN(erosion.reach * sqrtf(drainage.flow[cell]), erosion.longest_reach);
        float ground = WG_MIN(bed[cell], base + (bed[cell] - base) * (spacing / (spacing + reach)));
        bed[cell] = height[cell] > 0 ? height[cell] - ground : 0;
    }
    return true;
}

typedef struct widening {
    const wg_drainage *drainage;
    float side, corner; /* the shares of a neighbour's cut that a cell takes */
    float *cut;
    uint32_t face_rows; /* a grid is one face */
    bool back;          /* the sweep goes up and left */
} widening;

static inline float widened(float cut, float side, float corner)
{
    float spread = WG_MAX(side, corner);
    return WG_MAX(cut, spread > FAINTEST_CUT ? spread : 0);
}

static void widen_rim(const widening *job, uint32_t column, uint32_t row)
{
    const wg_terrain *terrain = &job->drainage->terrain;
    uint32_t cell = row * terrain->columns + column, around[WG_WAYS];
    if (terrain->height[cell] <= 0)
        return;
    wg_terrain_around(terrain, column, row, around);
    for (int way = 0; way < WG_SIDE_WAYS; way++)
        job->cut[cell] = widened(job->cut[cell], job->side * job->cut[around[way]],
                                 job->corner * job->cut[around[WG_SIDE_WAYS + way]]);
}

/* Each cell takes the greatest of its own cut and a share of those that the sweep has passed. `way`
 * is 1 for a sweep that goes down and right, or -1. */
static void widen_inner(const widening *job, uint32_t row, ptrdiff_t way)
{
    ptrdiff_t columns = (ptrdiff_t)job->drainage->terrain.columns;
    const float *height = job->drainage->terrain.height + (ptrdiff_t)row * columns;
    float *cut = job->cut + (ptrdiff_t)row * columns, side = job->side, corner = job->corner;
    const float *passed = cut - way * columns;
    for (ptrdiff_t i = way > 0 ? 1 : columns - 2, left = columns - 2; left > 0; left--, i += way) {
        float last = cut[i - way];
        for (; left > 0 && height[i] > 0; left--, i += way) {
            float own =
                widened(cut[i], side * passed[i], corner * WG_MAX(passed[i - 1], passed[i + 1]));
            cut[i] = last = widened(own, side * last, 0);
        }
    }
}

static bool clear_cuts(wg_context *worker, void *argument, size_t begin, size_t end)
{
    (void)worker;
    memset((float *)argument + begin, 0, (end - begin) * sizeof(float));
    return true;
}

static void widen_rims(const widening *job)
{
    const wg_terrain *terrain = &job->drainage->terrain;
    uint32_t last = terrain->columns - 1, side = job->face_rows;
    for (uint32_t step = 0; step < terrain->rows; step++) {
        uint32_t row = job->back ? terrain->rows - 1 - step : step;
        bool whole = row % side == 0 || row % side == side - 1;
        for (uint32_t i = 0; i <= last; i += whole || last == 0 ? 1 : last)
            widen_rim(job, job->back ? last - i : i, row);
    }
}

static bool widen_face(wg_context *worker, void *argument, size_t face, size_t end)
{
    (void)end;
    const widening *job = argument;
    for (uint32_t step = 1; step + 1 < job->face_rows; step++) {
        uint32_t row = job->back ? job->face_rows - 1 - step : step;
        widen_inner(job, (uint32_t)face * job->face_rows + row, job->back ? -1 : 1);
        if (step % POLLED_ROWS == 0 && !wg_progress(worker, NULL, 0, 0))
            return false;
    }
    return true;
}

/* Faces are swept side by side, down and then back up. Between the sweeps, their rims pass the cuts
 * from one to the next. */
static bool widen(wg_context *context, const wg_drainage *drainage, float width)
{
    const wg_terrain *terrain = &drainage->terrain;
    double steps = terrain->spacing / fmax(width, terrain->spacing / 100);
    size_t faces = terrain->cube ? WG_FACES : 1;
    widening job = {drainage, (float)wg_exp(-steps), (float)wg_exp(-steps * sqrt(2)),
                    drainage->spare, terrain->rows / (uint32_t)faces};
    for (int sweep = 0; sweep < 2; sweep++) {
        widen_rims(&job);
        if (!wg_parallel(context, faces, 1, widen_face, &job))
            return false;
        job.back = !job.back;
    }
    widen_rims(&job);
    return true;
}

bool wg_erode(wg_context *context, const wg_drainage *drainage, const wg_erosion *erosion)
{
    uint32_t cells = drainage->terrain.cells;
    wg_sweep sweep = {drainage, drainage->spare};
    wg_erosion own = *erosion;
    return wg_parallel(context, cells, WG_DRAINAGE_CELLS_A_TASK, clear_cuts, drainage->spare) &&
           wg_each_catchment(context, drainage, incise, &own) &&
           widen(context, drainage, erosion->width) &&
           wg_parallel(context, cells, WG_DRAINAGE_CELLS_A_TASK, WG_DISPATCH(context, wg_cut_down),
                       &sweep);
}

void wg_find_water_levels(wg_catchment catchment, const wg_erosion *erosion, float *bed,
                          float *level)
{
    const uint32_t *drain = catchment.drainage->drain;
    breach(catchment, erosion, bed);
    for (size_t i = 0; i < catchment.count; i++) {
        uint32_t cell = catchment.cells[i];
        level[cell] = WG_MAX(bed[cell], level[drain[cell]]);
    }
}
