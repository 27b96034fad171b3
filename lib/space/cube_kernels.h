/* The kernels behind the cube sphere's functions. */
#ifndef WG_SPACE_CUBE_KERNELS_H
#define WG_SPACE_CUBE_KERNELS_H

#include "base/simd.h"
#include "space/cube_sample.h"

/* A face, and a position on it in cells: the first cell spans 0 to 1. */
typedef struct wg_cube_spot {
    int face;
    float column, row;
} wg_cube_spot;

WG_DECLARE_KERNEL(wg_cube_spot, wg_cube_spot, (int size, wg_vec3 direction));
WG_DECLARE_KERNEL(void, wg_cube_row_directions,
                  (const wg_cube *cube, size_t row, size_t column, size_t count, float *x, float *y,
                   float *z));
WG_DECLARE_KERNEL(void, wg_cube_find_stencils,
                  (const wg_cube *cube, const float *x, const float *y, const float *z,
                   wg_stencils *stencils));
WG_DECLARE_KERNEL(void, wg_cube_apply_stencils,
                  (const wg_stencils *stencils, const float *layer, float *values));
/* All but the ends of a row that has rows of its own face above and below. */
WG_DECLARE_KERNEL(void, wg_cube_blur_row, (const float *row, size_t size, float *result));
WG_DECLARE_KERNEL(void, wg_cube_mark_land, (const float *height, size_t count, uint8_t *land));

/* As the blur, all but the ends of an inner row. */
WG_DECLARE_KERNEL(void, wg_cube_border_row, (const uint8_t *row, size_t size, uint8_t *border));
/* Turns squared chords of the unit sphere into arcs of another. */
WG_DECLARE_KERNEL(void, wg_chords_to_arcs, (float *chords, size_t count, float radius));

wg_stencil wg_spot_stencil(const wg_cube *cube, wg_cube_spot spot);

#endif
