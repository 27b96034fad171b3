/* What the kernels for coasts and for relief share. */
#ifndef WG_PLANET_RELIEF_LANES_H
#define WG_PLANET_RELIEF_LANES_H

#include "planet/relief/sketch.h"
#include "planet/relief/spline.h"
#include "space/cube_lanes.h"

WG_INLINE wg_floats wg_row_field(const wg_spline_row *row, int field, size_t column)
{
    size_t at = (size_t)field * row->stride + column;
    return row->weight[0] * wg_load(row->tap[0] + at) + row->weight[1] * wg_load(row->tap[1] + at) +
           row->weight[2] * wg_load(row->tap[2] + at) + row->weight[3] * wg_load(row->tap[3] + at);
}

/* wg_bump() on whole vectors. */
WG_INLINE wg_floats wg_bumps(wg_floats value)
{
    wg_floats rest = wg_max(1 - value * value, wg_splat(0));
    return rest * rest;
}

/* The fold of ranges that lie along the lines where a noise is 0. It levels off away from them. */
WG_INLINE wg_floats wg_fold_along(wg_floats line)
{
    return 700 * line / wg_sqrt(0.4f + line * line);
}

#endif
