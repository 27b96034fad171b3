#include "planet/relief/sketch.h"

#include "space/noise.h"

#define OCTAVE_GAIN 0.55f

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

float *wg_sketch_noise(wg_context *context, const wg_sketch *sketch, const char *name,
                       float wavelength_km, int octaves)
{
    size_t cells = sketch->cube.cells;
    float *field = WG_NEW(context, float, cells);
    if (!field)
        return NULL;
    wg_fractal fractal = {(uint32_t)wg_seed_name(sketch->seed, name), octaves,
                          WG_FREQUENCY(wavelength_km), OCTAVE_GAIN};
    wg_fractal_many(context, &fractal, sketch->x, sketch->y, sketch->z, cells, field);
    float variance = 0;
    for (int octave = 0; octave < octaves; octave++)
        variance = 1 + variance * OCTAVE_GAIN * OCTAVE_GAIN;
    float scale = 1 / (WG_NOISE_SPREAD * sqrtf(variance));
    for (size_t cell = 0; cell < cells; cell++)
        field[cell] *= scale;
    return field;
}

bool wg_sketch_warp(wg_context *context, const wg_sketch *sketch, float reach_km,
                    float wavelength_km, int octaves, wg_sketch *warped)
{
    float *x = wg_sketch_noise(context, sketch, "warp x", wavelength_km, octaves);
    float *y = wg_sketch_noise(context, sketch, "warp y", wavelength_km, octaves);
    float *z = wg_sketch_noise(context, sketch, "warp z", wavelength_km, octaves);
    if (!x || !y || !z)
        return false;
    float reach = reach_km / WG_KM_PER_RADIAN;
    for (size_t cell = 0; cell < sketch->cube.cells; cell++) {
        x[cell] = sketch->x[cell] + reach * x[cell];
        y[cell] = sketch->y[cell] + reach * y[cell];
        z[cell] = sketch->z[cell] + reach * z[cell];
    }
    *warped = (wg_sketch){sketch->cube, x, y, z, sketch->seed};
    return true;
}

/* The steps to the neighbours are not at right angles, so the slope is solved for in their
 * reciprocal basis. */
bool wg_sketch_slope(wg_context *context, const wg_sketch *sketch, const float *field,
                     float *slope[3])
{
    for (int axis = 0; axis < 3; axis++) {
        slope[axis] = WG_NEW(context, float, sketch->cube.cells);
        if (!slope[axis])
            return false;
    }
    for (uint32_t cell = 0; cell < sketch->cube.cells; cell++) {
        uint32_t side[4];
        wg_cube_sides(&sketch->cube, cell, side);
        wg_vec3 up = wg_sketch_at(sketch, cell);
        wg_vec3 across = wg_vec3_sub(wg_sketch_at(sketch, side[1]), wg_sketch_at(sketch, side[0]));
        wg_vec3 down = wg_vec3_sub(wg_sketch_at(sketch, side[3]), wg_sketch_at(sketch, side[2]));
        wg_vec3 level = wg_vec3_sub(wg_vec3_scale(down, field[side[1]] - field[side[0]]),
                                    wg_vec3_scale(across, field[side[3]] - field[side[2]]));
        double volume = wg_vec3_dot(wg_vec3_cross(across, down), up) * WG_KM_PER_RADIAN;
        wg_vec3 rise = wg_vec3_scale(wg_vec3_cross(level, up), 1 / volume);
        slope[0][cell] = (float)rise.x;
        slope[1][cell] = (float)rise.y;
        slope[2][cell] = (float)rise.z;
    }
    return true;
}
