#include "planet/relief/outline.h"

#include "space/cube_lanes.h"

void WG_KERNEL(wg_sign_distances)(const uint8_t *land, float more, size_t count,
                                  float *restrict distance)
{
    for (size_t cell = 0; cell < count; cell++)
        distance[cell] = land[cell] ? distance[cell] + more : -distance[cell] - more;
}

/* Most cells are out of reach. Those above are summed by column, whatever the vectors' width. */
bool WG_KERNEL(wg_tally_face)(wg_context *worker, void *argument, size_t face, size_t end)
{
    (void)end;
    wg_level_tally *tally = argument;
    size_t size = (size_t)tally->cube->size;
    float reach = tally->reach, per_unit = WG_LEVEL_BINS / (2 * reach);
    float *above = WG_NEW(worker, float, size + WG_MAX_LANES);
    double *area = tally->area[face];
    for (size_t row = face * size; above && row < (face + 1) * size; row++) {
        const float *values = tally->field + row * size;
        const float *weights = wg_cube_row_areas(tally->cube, row);
        for (size_t i = 0; i < size; i += WG_LANES) {
            wg_floats value = wg_load_some(values + i, size - i);
            wg_floats weight = wg_load_some(weights + i, size - i);
            wg_store(above + i,
                     wg_load(above + i) + wg_select(value >= reach, weight, wg_splat(0)));
            if (!wg_any(wg_abs(value) < reach))
                continue;
            for (size_t at = i; at < WG_MIN(i + WG_LANES, size); at++)
                if (fabsf(values[at]) < reach)
                    area[WG_MIN((int)((values[at] + reach) * per_unit), WG_LEVEL_BINS - 1)] +=
                        weights[at];
        }
    }
    for (size_t i = 0; above && i < size; i++)
        area[WG_LEVEL_BINS] += above[i];
    return above != NULL;
}

bool WG_KERNEL(wg_lower_cells)(wg_context *worker, void *argument, size_t begin, size_t end)
{
    (void)worker;
    const wg_lowering *job = argument;
    for (size_t cell = begin; cell < end; cell += WG_LANES) {
        wg_floats height = wg_load_some(job->height + cell, end - cell);
        wg_floats lowered = height - job->level;
        if (job->spared)
            lowered = wg_select((wg_load_bytes(job->spared + cell, end - cell) == 0) & (height > 0),
                                lowered, height);
        wg_store_some(job->height + cell, lowered, end - cell);
        wg_store_bytes(job->land + cell, (lowered > 0) & 1, end - cell);
    }
    return true;
}
