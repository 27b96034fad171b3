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
WG_DECLARE_KERNEL(void, wg_cube_few_cells, (int size, const wg_vec3 *directions, uint32_t *cells));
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
WG_DECLARE_KERNEL(void, wg_add_weighted_row,
                  (const float *row, float weight, size_t size, float *sums));

/* Some columns of some rows of a face. */
typedef struct wg_cube_block {
    int face, left, top, columns, rows;
} wg_cube_block;

/* Sources that adjoin a cell which is none. Each array has room for one more vector. */
typedef struct wg_cube_shores {
    float *x, *y, *z;
    uint32_t *cell;
    size_t count;
} wg_cube_shores;

/* The arguments of wg_cube_distance(), and all its shores. */
typedef struct wg_distance_job {
    const wg_cube *cube;
    const uint8_t *source;
    float radius;
    float *distance;
    uint32_t *nearest;
    wg_cube_shores shores;
} wg_distance_job;

/* Keeps, in their order, the shores that may be the nearest to some cell of the block. */
WG_DECLARE_KERNEL(void, wg_cube_sift_shores,
                  (const wg_cube *cube, wg_cube_block block, const wg_cube_shores *shores,
                   wg_cube_shores *kept));
/* Measures each cell of the block to the nearest of the shores. */
WG_DECLARE_KERNEL(void, wg_cube_measure_block,
                  (const wg_distance_job *job, wg_cube_block block, const wg_cube_shores *shores));

wg_stencil wg_spot_stencil(const wg_cube *cube, wg_cube_spot spot);

#endif
