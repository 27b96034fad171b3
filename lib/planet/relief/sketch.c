#include "planet/relief/sketch.h"

#include "base/parallel.h"
#include "space/cube_kernels.h"
#include "space/cube_noise.h"

#include <string.h>

#define OCTAVE_GAIN 0.55f
/* The share of an octave's strength, times the square of its wavelength in cells. */
#define SPLINE_LOSS 7.5f

bool wg_sketch_open(wg_context *context, int size, uint64_t seed, wg_sketch *sketch)
{
    if (!wg_cube_open(context, size, &sketch->cube))
        return false;
    size_t cells = sketch->cube.cells;
    float *x = WG_NEW(context, float, 3 * cells);
    if (!x)
        return false;
    wg_cube_directions(context, &sketch->cube, 0, cells, x, x + cells, x + 2 * cells);
    *sketch = (wg_sketch){sketch->cube, x, x + cells, x + 2 * cells, seed};
    return true;
}

typedef struct noising {
    const wg_cube *cube;
    wg_fractal fractal;
    float scale;
    const float *base; /* added to the noise; may be NULL */
    float *field;
} noising;

static bool fill_noise(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const noising *job = argument;
    size_t size = (size_t)job->cube->size, first = begin * size, count = (end - begin) * size;
    float *values = WG_NEW(worker, float, count);
    if (!values || !wg_cube_fractal(worker, job->cube, &job->fractal, begin, end - begin, values))
        return false;
    if (job->base)
        memcpy(job->field + first, job->base + first, count * sizeof *values);
    WG_DISPATCH(worker, wg_add_weighted_row)(values, job->scale, count, job->field + first);
    return true;
}

static float *fill_field(wg_context *context, const wg_sketch *sketch, wg_fractal fractal,
                         float scale, const float *base)
{
    noising job = {&sketch->cube, fractal, scale, base, WG_NEW(context, float, sketch->cube.cells)};
    size_t size = (size_t)sketch->cube.size;
    return job.field && wg_parallel(context, WG_FACES * size, size, fill_noise, &job) ? job.field
                                                                                      : NULL;
}

static float *add_noise(wg_context *context, const wg_sketch *sketch, const char *name,
                        float wavelength_km, int octaves, float spread, const float *base)
{
    float variance = 0;
    for (int octave = 0; octave < octaves; octave++)
        variance = 1 + variance * OCTAVE_GAIN * OCTAVE_GAIN;
    wg_fractal fractal = {(uint32_t)wg_seed_name(sketch->seed, name), octaves,
                          WG_FREQUENCY(wavelength_km), OCTAVE_GAIN};
    return fill_field(context, sketch, fractal, spread / (WG_NOISE_SPREAD * sqrtf(variance)), base);
}

float *wg_sketch_octave(wg_context *context, const wg_sketch *sketch, uint32_t seed,
                        float wavelength_km)
{
    float cells = wavelength_km / wg_cell_km(&sketch->cube);
    return fill_field(context, sketch, (wg_fractal){seed, 1, WG_FREQUENCY(wavelength_km)},
                      1 + SPLINE_LOSS / (cells * cells), NULL);
}

float *wg_sketch_noise(wg_context *context, const wg_sketch *sketch, const char *name,
                       float wavelength_km, int octaves)
{
    return add_noise(context, sketch, name, wavelength_km, octaves, 1, NULL);
}

bool wg_sketch_warp(wg_context *context, const wg_sketch *sketch, float reach_km,
                    float wavelength_km, int octaves, wg_sketch *warped)
{
    float reach = reach_km / WG_KM_PER_RADIAN;
    *warped = *sketch;
    warped->x = add_noise(context, sketch, "warp x", wavelength_km, octaves, reach, sketch->x);
    warped->y = add_noise(context, sketch, "warp y", wavelength_km, octaves, reach, sketch->y);
    warped->z = add_noise(context, sketch, "warp z", wavelength_km, octaves, reach, sketch->z);
    return !wg_failed(context);
}

bool wg_sketch_slope(wg_context *context, const wg_sketch *sketch, const float *field,
                     float *slope[3])
{
    for (int axis = 0; axis < 3; axis++) {
        slope[axis] = WG_NEW(context, float, sketch->cube.cells);
        if (!slope[axis])
            return false;
    }
    wg_slope_job job = {sketch, field, slope};
    size_t size = (size_t)sketch->cube.size;
    return wg_parallel(context, WG_FACES * size, size, WG_DISPATCH(context, wg_slope_rows), &job);
}
