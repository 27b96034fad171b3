/* The picture of a level. A tile's look comes from its legend name, through the palette, or else
 * from its class. The tiles fill the picture, so wg_view_point() gives any tile's pixels. */
#ifndef WG_DRAW_LEVEL_H
#define WG_DRAW_LEVEL_H

#include "draw/picture.h"

extern const wg_painter wg_level_painter;

/* Draws single tiles as the picture would. It is in scratch memory. */
typedef struct wg_tile_painter wg_tile_painter;

enum { WG_TILE_VARIANTS = 4, WG_MAX_TILE_PIXELS = 128 };

/* `scene` is that of a level; `pixels` is a tile's side, 2 to WG_MAX_TILE_PIXELS. */
wg_tile_painter *wg_tile_painter_open(wg_context *context, const wg_scene *scene, int pixels);

/* Paints, with its top left corner at x,y of the image, the middle one of nine glyphs given row by
 * row. The result is opaque, and depends only on the palette, those glyphs' names and classes, and
 * the variant. Any variants lie side by side without a seam in their ground. */
bool wg_paint_tile(wg_context *context, const wg_tile_painter *painter, const uint8_t around[9],
                   int variant, wg_image *image, int x, int y);

#endif
