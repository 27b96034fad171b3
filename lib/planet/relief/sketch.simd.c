#include "planet/relief/sketch.h"

#include "space/noise_lanes.h"

enum { X, Y, Z, FIELD, LAYERS };

/* How much each layer changes from the cell before to the cell after, along a row and down. */
typedef struct changes {
    float *across[LAYERS], *down[LAYERS];
} changes;

static void find_changes(const wg_cube *cube, const float *const layers[LAYERS], size_t row,
                         const changes *found)
{
    uint32_t size = (uint32_t)cube->size, first = (uint32_t)row * size, side[4];
    uint32_t step = wg_cube_rim_step(cube, row);
    for (int layer = 0; layer < LAYERS && step > 1; layer++) {
        const float *here = layers[layer] + first, *above = here - size;
        for (size_t i = 0; i < size; i += WG_LANES) {
            wg_store(found->across[layer] + i, wg_load(here + i + 1) - wg_load(here + i - 1));
            wg_store(found->down[layer] + i, wg_load(here + size + i) - wg_load(above + i));
        }
    }
    for (uint32_t i = 0; i < size; i += step) {
        wg_cube_sides(cube, first + i, side);
        for (int layer = 0; layer < LAYERS; layer++) {
            found->across[layer][i] = layers[layer][side[1]] - layers[layer][side[0]];
            found->down[layer][i] = layers[layer][side[3]] - layers[layer][side[2]];
        }
    }
}

WG_INLINE wg_points points_at(float *const *layers, size_t i)
{
    return wg_points_load(layers[X] + i, layers[Y] + i, layers[Z] + i, WG_LANES);
}

/* The steps to the neighbours are not at right angles, so the slope is solved for in their
 * reciprocal basis. */
bool WG_KERNEL(wg_slope_rows)(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const wg_slope_job *job = argument;
    const wg_sketch *sketch = job->sketch;
    const float *const layers[LAYERS] = {sketch->x, sketch->y, sketch->z, job->field};
    size_t size = (size_t)sketch->cube.size;
    changes found;
    for (int layer = 0; layer < LAYERS; layer++) {
        found.across[layer] = WG_NEW(worker, float, size);
        found.down[layer] = WG_NEW(worker, float, size);
    }
    for (size_t row = begin; row < end && !wg_failed(worker); row++) {
        find_changes(&sketch->cube, layers, row, &found);
        for (size_t i = 0, cell = row * size; i < size; i += WG_LANES, cell += WG_LANES) {
            wg_points up =
                wg_points_load(sketch->x + cell, sketch->y + cell, sketch->z + cell, WG_LANES);
            wg_points across = points_at(found.across, i), down = points_at(found.down, i);
            wg_floats right = wg_load(found.across[FIELD] + i),
                      low = wg_load(found.down[FIELD] + i);
            wg_points level = {down.x * right - across.x * low, down.y * right - across.y * low,
                               down.z * right - across.z * low};
            wg_floats inverse =
                1 / (wg_points_dot(wg_points_cross(across, down), up) * WG_KM_PER_RADIAN);
            wg_points rise = wg_points_cross(level, up);
            wg_store(job->slope[X] + cell, rise.x * inverse);
            wg_store(job->slope[Y] + cell, rise.y * inverse);
            wg_store(job->slope[Z] + cell, rise.z * inverse);
        }
    }
    return !wg_failed(worker);
}
