#include "planet/rivers/kernels.h"
#include "space/cube_lanes.h"

#include <float.h>

#define LEAST_RUNOFF 0.01f  /* the share of rain that even a desert sheds */
#define USUAL_RUNOFF 350.0f /* millimetres a year */
#define HEAVIEST_RAIN 100000.0f
#define LEAST_KEPT 0.2f      /* the share of its height that land keeps */
#define HEIGHT_STEP 0x1p-10f /* metres */
#define SEA_DEPTH (-40.0f)   /* metres: deeper water would drag the mean of a coast under */

bool WG_KERNEL(wg_land_as_ones)(wg_context *worker, void *sweep, size_t begin, size_t end)
{
    (void)worker;
    const wg_sweep *job = sweep;
    const uint8_t *land = job->drainage->land;
    float *restrict values = job->values;
    for (size_t cell = begin; cell < end; cell++)
        values[cell] = land[cell];
    return true;
}

bool WG_KERNEL(wg_raise_deeps)(wg_context *worker, void *sweep, size_t begin, size_t end)
{
    (void)worker;
    const wg_sweep *job = sweep;
    const float *height = job->drainage->terrain.height;
    float *restrict values = job->values;
    for (size_t cell = begin; cell < end; cell++)
        values[cell] = WG_MAX(height[cell], SEA_DEPTH);
    return true;
}

/* In millimetres a year: Turc's balance, and little from ground that never thaws. */
static inline float runoff(float rain, float degrees)
{
    rain = WG_CLAMP(rain, 0.0f, HEAVIEST_RAIN);
    float wetness = rain / wg_evaporation(degrees);
    float shed = (1 - 1 / sqrtf(0.95f + wetness * wetness)) * wg_smoothstep(-26, -10, degrees);
    return rain * WG_MAX(shed, LEAST_RUNOFF);
}

static void find_runoff(const float *rain, const float *degrees, size_t count, float *restrict shed)
{
    for (size_t i = 0; i < count; i++)
        shed[i] = runoff(rain[i], degrees[i]);
}

bool WG_KERNEL(wg_shed_rows)(wg_context *worker, void *sweep, size_t begin, size_t end)
{
    (void)worker;
    const wg_sweep *job = sweep;
    const wg_terrain *terrain = &job->drainage->terrain;
    size_t columns = terrain->columns;
    float scale = WG_FLOW_FOR_RAIN * wg_terrain_area(terrain, 0) /
                  (terrain->cube ? wg_cube_area(terrain->cube, 0) : 1);
    for (size_t row = begin; row < end; row++) {
        const float *area = terrain->cube ? wg_cube_row_areas(terrain->cube, row) : NULL;
        const uint8_t *land = job->drainage->land + row * columns;
        float *flow = job->drainage->flow + row * columns;
        if (job->rain)
            find_runoff(job->rain + row * columns, job->temperature + row * columns, columns, flow);
        for (size_t i = 0; i < columns; i += WG_LANES) {
            wg_floats shed =
                job->rain ? wg_load_some(flow + i, columns - i) : wg_splat(USUAL_RUNOFF);
            shed *= area ? scale * wg_load_some(area + i, columns - i) : wg_splat(scale);
            wg_store_some(flow + i,
                          wg_select(wg_load_bytes(land + i, columns - i) != 0, shed, wg_splat(0)),
                          columns - i);
        }
    }
    return true;
}

bool WG_KERNEL(wg_cut_down)(wg_context *worker, void *sweep, size_t begin, size_t end)
{
    (void)worker;
    const wg_sweep *job = sweep;
    float *heights = job->drainage->terrain.height;
    for (size_t cell = begin; cell < end; cell += WG_LANES) {
        wg_floats height = wg_load_some(heights + cell, end - cell);
        wg_floats least = wg_max(LEAST_KEPT * height, wg_splat(FLT_MIN));
        wg_floats cut = wg_max(height - wg_load_some(job->values + cell, end - cell), least);
        wg_store_some(heights + cell, wg_select(height > 0, cut, height), end - cell);
    }
    return true;
}

/* Whole steps add and subtract exactly, so that wg_uncut_heights() gives back the very same
 * heights. Rounding up keeps land above 0, and water from running uphill. */
bool WG_KERNEL(wg_round_heights)(wg_context *worker, void *sweep, size_t begin, size_t end)
{
    (void)worker;
    const float all_whole = 0x1p23f * HEIGHT_STEP; /* from this height up */
    const wg_sweep *job = sweep;
    float *heights = job->drainage->terrain.height;
    for (size_t cell = begin; cell < end; cell += WG_LANES) {
        wg_floats height = wg_load_some(heights + cell, end - cell);
        wg_ints steps = -wg_floor_to_ints(wg_within(height, -all_whole, all_whole) / -HEIGHT_STEP);
        wg_ints land = wg_load_bytes(job->drainage->land + cell, end - cell) != 0;
        height = wg_select(land & (wg_abs(height) < all_whole), wg_to_floats(steps) * HEIGHT_STEP,
                           height);
        wg_store_some(heights + cell, height, end - cell);
        if (job->subtract)
            height = wg_load_some(job->values + cell, end - cell) - height;
        wg_store_some(job->values + cell, height, end - cell);
    }
    return true;
}
