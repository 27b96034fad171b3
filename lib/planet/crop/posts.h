/* The country changes slowly, so it is worked out at posts, every few samples of the lattice, and
 * blended between them. The blend is the same however a face is turned, so patches agree on it. */
#ifndef WG_PLANET_CROP_POSTS_H
#define WG_PLANET_CROP_POSTS_H

#include "planet/crop/cropping.h"

/* Where a tile's columns, or its rows, lie. */
typedef struct wg_post_lines {
    wg_frame_line *line;
    int *post;    /* the one before each */
    float *share; /* of the way to the next */
    int first;    /* post, as a column or row of the grid */
    int posts;
} wg_post_lines;

typedef struct wg_posts {
    wg_post_lines columns, rows;
    float *field; /* by field, then row, then column */
} wg_posts;

/* In scratch memory. */
bool wg_set_posts(wg_context *context, wg_crop_tile *tile, wg_posts *set);
/* Gives a block the points and the fields of that part of the tile. */
WG_DECLARE_KERNEL(void, wg_place_block,
                  (const wg_frame *frame, const wg_posts *set, wg_tile_part part,
                   wg_ground_block *block));

#endif
