/* Values by tile, spread smoothly over a block's pixels. */
#ifndef WG_DRAW_LEVEL_FIELD_H
#define WG_DRAW_LEVEL_FIELD_H

#include "draw/level/block.h"
#include "draw/level/shade.h"

#define WG_SQUARE_EDGE 0.15f /* tiles from a square edge to where its field is settled */

/* A block's tiles and their margin, as arrays of `span` by `span`. */
typedef struct wg_patch {
    int tiles, span, tile_pixels;
    float (*weights[2])[3]; /* of three neighbouring tiles at each pixel of one: round, square */
} wg_patch;

typedef struct wg_tile_field {
    const wg_patch *patch;
    bool square;
    int stride;
    float *rows;   /* by row of tiles; pixels start one tile left of the block */
    bool *reaches; /* by row of tiles: it has a value above -1 */
} wg_tile_field;

bool wg_patch_open(wg_context *context, const wg_weave *weave, wg_patch *patch);
bool wg_field_new(wg_context *context, const wg_patch *patch, wg_tile_field *field);
/* Spreads any values. */
void wg_field_spread(wg_tile_field *field, const float *values, bool square);
/* Spreads a set: `member` is 0 outside it, 1 inside, and 2 where it runs on beneath another.
 * `work` has room for a value for each tile. */
void wg_field_of_set(wg_tile_field *field, const uint8_t *member, bool square, float *work);
/* The field at a row of pixels, from `dx` right of the block's left side. Neither offset may lie
 * more than a tile outside the block, and dx must not be positive. */
wg_slice wg_field_slice(const wg_tile_field *field, int dx, int y);
/* Whether a set's field is anything but -1 within a tile of a row of pixels. */
bool wg_field_reaches(const wg_tile_field *field, int y);

#endif
