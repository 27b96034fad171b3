#include "space/noise_kernels.h"

float wg_fractal_at(const wg_fractal *fractal, float x, float y, float z)
{
    return wg_fractal_point_base(fractal, x, y, z);
}

float wg_noise(uint32_t seed, float x, float y, float z)
{
    return wg_fractal_at(&(wg_fractal){seed, 1, 1, 1}, x, y, z);
}

void wg_fractal_many(const wg_context *context, const wg_fractal *fractal, const float *x,
                     const float *y, const float *z, size_t count, float *values)
{
    WG_DISPATCH(context, wg_fractal_points)(fractal, x, y, z, count, values);
}

void wg_noise_many(const wg_context *context, uint32_t seed, const float *x, const float *y,
                   const float *z, size_t count, float *values)
{
    wg_fractal_many(context, &(wg_fractal){seed, 1, 1, 1}, x, y, z, count, values);
}

void wg_fractal_row(const wg_context *context, const wg_fractal *fractal, int row, int count,
                    float *work, float *values)
{
    float *x = work, *y = x + count, *z = y + count;
    for (int column = 0; column < count; column++) {
        x[column] = (float)column;
        y[column] = (float)row;
        z[column] = 0;
    }
    wg_fractal_many(context, fractal, x, y, z, (size_t)count, values);
}
