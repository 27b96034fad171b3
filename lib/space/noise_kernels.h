/* The kernels behind space/noise.h. */
#ifndef WG_SPACE_NOISE_KERNELS_H
#define WG_SPACE_NOISE_KERNELS_H

#include "base/simd.h"
#include "space/noise.h"

WG_DECLARE_KERNEL(float, wg_fractal_point, (const wg_fractal *fractal, float x, float y, float z));
WG_DECLARE_KERNEL(void, wg_fractal_points,
                  (const wg_fractal *fractal, const float *x, const float *y, const float *z,
                   size_t count, float *values));

#endif
