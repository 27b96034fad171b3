#include "space/noise_kernels.h"
#include "space/noise_lanes.h"

float WG_KERNEL(wg_fractal_point)(const wg_fractal *fractal, float x, float y, float z)
{
    return wg_fractal_lanes(fractal, (wg_points){wg_splat(x), wg_splat(y), wg_splat(z)})[0];
}

void WG_KERNEL(wg_fractal_points)(const wg_fractal *fractal, const float *x, const float *y,
                                  const float *z, size_t count, float *values)
{
    const wg_fractal sum = *fractal;
    size_t at = 0;
    for (; at + WG_LANES <= count; at += WG_LANES)
        wg_store(values + at,
                 wg_fractal_lanes(&sum, wg_points_load(x + at, y + at, z + at, WG_LANES)));
    if (at < count)
        wg_store_some(values + at,
                      wg_fractal_lanes(&sum, wg_points_load(x + at, y + at, z + at, count - at)),
                      count - at);
}
