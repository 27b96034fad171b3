/* A cube's layers between the cells' centres: bilinear, and continuous over edges and corners. */
#ifndef WG_SPACE_CUBE_SAMPLE_H
#define WG_SPACE_CUBE_SAMPLE_H

#include "space/cube.h"

/* The four cells round a direction. The weights add up to 1; a cell of weight 0 may repeat. */
typedef struct wg_stencil {
    uint32_t cell[4];
    float weight[4];
} wg_stencil;

wg_stencil wg_cube_stencil(const wg_cube *cube, wg_vec3 direction);
float wg_cube_sample(const wg_cube *cube, const float *layer, wg_vec3 direction);

/* The stencils of many directions, found once and then applied to any number of layers. */
enum { WG_BATCH = 256 };

typedef struct wg_stencils {
    size_t count;
    uint32_t nearest[WG_BATCH]; /* as wg_cube_cell_at(), for layers of classes */
    uint32_t cell[4][WG_BATCH];
    float weight[4][WG_BATCH];
} wg_stencils;

/* `count` is at most WG_BATCH. */
void wg_cube_stencils(const wg_context *context, const wg_cube *cube, const float *x,
                      const float *y, const float *z, size_t count, wg_stencils *stencils);
void wg_stencils_apply(const wg_context *context, const wg_stencils *stencils, const float *layer,
                       float *values);
/* Both steps, for one layer and any count. The values are those of wg_cube_sample(). */
void wg_cube_sample_many(const wg_context *context, const wg_cube *cube, const float *layer,
                         const float *x, const float *y, const float *z, size_t count,
                         float *values);

/* A layer at another size, on every thread: bilinear to a larger cube, and the mean over each
 * cell to a smaller one. */
bool wg_cube_resample(wg_context *context, const wg_cube *from, const float *layer,
                      const wg_cube *to, float *result);
/* Blurs a layer in place. Each pass adds half a cell squared to the variance along each axis. */
bool wg_cube_blur(wg_context *context, const wg_cube *cube, float *layer, int passes);

#endif
