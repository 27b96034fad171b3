/* Simplex noise in three dimensions; for two, hold z still. space/noise_lanes.h has the same for
 * use inside kernels, and every form gives the same bits.
 *
 * Values lie within -1..1, with a standard deviation of 0.225. Hills are about
 * WG_HILL_SPACING apart. Coordinates, times the highest frequency, must stay within a billion, and
 * lose their fine detail past about 100,000. */
#ifndef WG_SPACE_NOISE_H
#define WG_SPACE_NOISE_H

#include "base/context.h"
#include "base/maths.h"

#define WG_HILL_SPACING 1.2f

/* A sum of octaves, each of twice the frequency and `gain` times the strength of the one before.
 * The first has strength 1, and the sum is not scaled, so more octaves only add detail. */
typedef struct wg_fractal {
    uint32_t seed;
    int octaves;
    float frequency; /* of the first octave */
    float gain;
} wg_fractal;

/* The last octave comes in gradually, so that nearby sizes give nearly the same map. */
static inline float wg_octave_fade(float wavelength, float finest)
{
    return wg_saturate(2 * (wavelength / finest - 1));
}

float wg_noise(uint32_t seed, float x, float y, float z);
float wg_fractal_at(const wg_fractal *fractal, float x, float y, float z);

/* The same for many points, more than ten times as fast. */
void wg_noise_many(const wg_context *context, uint32_t seed, const float *x, const float *y,
                   const float *z, size_t count, float *values);
void wg_fractal_many(const wg_context *context, const wg_fractal *fractal, const float *x,
                     const float *y, const float *z, size_t count, float *values);

/* Along a row of a grid, in units of its cells. `work` holds 3 * count numbers. */
void wg_fractal_row(const wg_context *context, const wg_fractal *fractal, int row, int count,
                    float *work, float *values);

#endif
