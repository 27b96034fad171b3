/* The picture of a level. A tile's look comes from its legend name, through the palette, or else
 * from its class. The tiles fill the picture, so wg_view_point() gives any tile's pixels. */
#ifndef WG_DRAW_LEVEL_LEVEL_H
#define WG_DRAW_LEVEL_LEVEL_H

#include "draw/scene/scene.h"

extern const wg_painter wg_level_painter;

enum { WG_MAX_TILE_PIXELS = 128 }; /* a larger tile is magnified */

#endif
