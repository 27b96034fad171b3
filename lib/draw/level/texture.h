/* Textures that repeat without a seam, made from a look's steps. */
#ifndef WG_DRAW_LEVEL_TEXTURE_H
#define WG_DRAW_LEVEL_TEXTURE_H

#include "draw/level/looks.h"

/* A square of `tiles` tiles a side. Rows are `stride` apart, a multiple of any vector's length. */
typedef struct wg_weave {
    int tiles, tile_pixels, side, stride;
} wg_weave;

/* Each plane is about 0 on average. */
typedef struct wg_fabric {
    float *mix;   /* from a tile's first colour, at -0.5, to its second */
    float *light; /* added to 1 */
    float *face;  /* the same for the front of a wall or the far side of a pit; else NULL */
} wg_fabric;

bool wg_fabric_new(wg_context *context, const wg_weave *weave, const wg_look *look,
                   wg_fabric *texture);
bool wg_fabric_fill(wg_context *context, const wg_weave *weave, const wg_look *look,
                    const wg_fabric *texture);
/* Adds smooth noise of -strength to strength, whose lumps are so many tiles wide and high. */
bool wg_add_clouds(wg_context *context, const wg_weave *weave, uint64_t seed, float width,
                   float height, float strength, float *plane);

#endif
