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

bool WG_KERNEL(wg_find_sources)(wg_context *worker, void *sweep, size_t begin, size_t end)
{
    (void)worker;
    const wg_drainage drainage = *((const wg_sweep *)sweep)->drainage;
    size_t size = drainage.terrain.columns;
    size_t side = drainage.terrain.cube ? size : drainage.terrain.rows;
    for (size_t row = begin; row < end; row++) {
        uint8_t *restrict sources = drainage.sources + row * size;
        memset(sources, WG_UNKNOWN_SOURCES, size);
        if (row % side == 0 || row % side == side - 1)
            continue;
        const uint32_t *here = drainage.drain + row * size, *up = here - size, *down = here + size;
        uint32_t cell = (uint32_t)(row * size + 1);
        for (size_t i = 1; i + 1 < size; i++, cell++)
            sources[i] =
                (uint8_t)((here[i - 1] == cell ? 1U : 0) | (here[i + 1] == cell ? 2U : 0) |
                          (up[i] == cell ? 4U : 0) | (down[i] == cell ? 8U : 0) |
                          (up[i - 1] == cell ? 16U : 0) | (up[i + 1] == cell ? 32U : 0) |
                          (down[i - 1] == cell ? 64U : 0) | (down[i + 1] == cell ? 128U : 0));
    }
    return true;
}

/* In millimetres a year: Turc's balance, and little from ground that never thaws. */
WG_INLINE wg_floats runoff(wg_floats rain, wg_floats degrees)
{
    wg_floats thirst;
    for (int lane = 0; lane < WG_LANES; lane++)
        thirst[lane] = wg_evaporation(degrees[lane]);
    rain = wg_within(rain, 0, HEAVIEST_RAIN);
    wg_floats wetness = rain / thirst;
    wg_floats shed =
        (1 - 1 / wg_sqrt(0.95f + wetness * wetness)) * wg_ease_between(-26, -10, degrees);
    return rain * wg_max(shed, wg_splat(LEAST_RUNOFF));
}

bool WG_KERNEL(wg_shed_rows)(wg_context *worker, void *sweep, size_t begin, size_t end)
{
    (void)worker;
    const wg_sweep job = *(const wg_sweep *)sweep;
    const wg_drainage drainage = *job.drainage;
    const wg_cube *cube = drainage.terrain.cube;
    size_t columns = drainage.terrain.columns;
    float scale = WG_FLOW_FOR_RAIN * wg_terrain_area(&drainage.terrain, 0) /
                  (cube ? wg_cube_area(cube, 0) : 1);
    for (size_t row = begin; row < end; row++) {
        const float *area = cube ? wg_cube_row_areas(cube, row) : NULL;
        for (size_t i = 0; i < columns; i += WG_LANES) {
            size_t cell = row * columns + i, count = columns - i;
            wg_ints land = wg_load_bytes(drainage.land + cell, count) != 0;
            if (!wg_any(land))
                continue;
            wg_floats shed = job.rain ? runoff(wg_load_some(job.rain + cell, count),
                                               wg_load_some(job.temperature + cell, count))
                                      : wg_splat(USUAL_RUNOFF);
            shed *= area ? scale * wg_load_some(area + i, count) : wg_splat(scale);
            wg_store_some(drainage.flow + cell, wg_select(land, shed, wg_splat(0)), count);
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
