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

/* Detail with a wavelength below this would only alias. */
WG_INLINE float wg_finest_km(const wg_cube *cube)
{
    return 1.25f * wg_cell_km(cube);
}

/* The last octave comes in gradually, so that nearby sizes give nearly the same planet. */
WG_INLINE float wg_octave_fade(float wavelength, float finest)
{
    return wg_saturate(2 * (wavelength / finest - 1));
}

#endif
