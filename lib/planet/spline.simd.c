#include "planet/spline.h"

#include "base/lanes.h"

void WG_KERNEL(wg_blend_rows)(const float *const rows[4], const float weight[4], size_t count,
                              float *restrict result)
{
    for (size_t at = 0; at < count; at += WG_LANES)
        wg_store(result + at,
                 weight[0] * wg_load(rows[0] + at) + weight[1] * wg_load(rows[1] + at) +
                     weight[2] * wg_load(rows[2] + at) + weight[3] * wg_load(rows[3] + at));
}
