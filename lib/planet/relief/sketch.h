/* A sketch: a small cube of fixed size, on which a planet's large shapes are decided.
 *
 * Whatever size is asked for, the sketch is the same, so size changes only the detail. Lengths
 * are in kilometres on a globe of Earth's radius. Fields are in scratch memory. */
#ifndef WG_PLANET_RELIEF_SKETCH_H
#define WG_PLANET_RELIEF_SKETCH_H

#include "base/simd.h"
#include "space/cube.h"
#include "space/noise.h"
#include "world/planet.h"

#define WG_KM_PER_RADIAN ((float)WG_EARTH_RADIUS_KM)
/* The frequency at which noise on the unit sphere has hills so many kilometres apart. */
#define WG_FREQUENCY(kilometres) (WG_HILL_SPACING * WG_KM_PER_RADIAN / (kilometres))
#define WG_NOISE_SPREAD 0.225f /* the standard deviation of one octave */

typedef struct wg_sketch {
    wg_cube cube;
    const float *x, *y, *z; /* each cell's direction */
    uint64_t seed;
} wg_sketch;

enum { WG_SKETCH_CELLS_A_TASK = 1 << 12 };

/* `size` is a whole number of the widest vectors. */
bool wg_sketch_open(wg_context *context, int size, uint64_t seed, wg_sketch *sketch);

static inline wg_vec3 wg_sketch_at(const wg_sketch *sketch, uint32_t cell)
{
    return (wg_vec3){sketch->x[cell], sketch->y[cell], sketch->z[cell]};
}

static inline float wg_cell_km(const wg_cube *cube)
{
    return (float)wg_cube_spacing(cube) * WG_KM_PER_RADIAN;
}

/* Detail with a wavelength below this would only alias. */
static inline float wg_finest_km(const wg_cube *cube)
{
    return 1.25f * wg_cell_km(cube);
}

/* A view of the sketch in which three noises, one for each axis, have displaced every cell by
 * about `reach_km`. */
bool wg_sketch_warp(wg_context *context, const wg_sketch *sketch, float reach_km,
                    float wavelength_km, int octaves, wg_sketch *warped);
/* Fractal noise with a standard deviation of 1. Each name gives another. */
float *wg_sketch_noise(wg_context *context, const wg_sketch *sketch, const char *name,
                       float wavelength_km, int octaves);
/* One octave, of several cells' wavelength, that has the usual spread once a spline has read it. */
float *wg_sketch_octave(wg_context *context, const wg_sketch *sketch, uint32_t seed,
                        float wavelength_km);
/* How much a field rises in a kilometre, as the x, y and z of a vector along the ground. */
bool wg_sketch_slope(wg_context *context, const wg_sketch *sketch, const float *field,
                     float *slope[3]);

typedef struct wg_slope_job {
    const wg_sketch *sketch;
    const float *field;
    float *const *slope;
} wg_slope_job;

WG_DECLARE_KERNEL(bool, wg_slope_rows, (wg_context * worker, void *job, size_t begin, size_t end));

/* 1 at 0, easing to 0 at -1 and 1. */
static inline float wg_bump(float value)
{
    float rest = WG_MAX(1 - value * value, 0);
    return rest * rest;
}

#endif
