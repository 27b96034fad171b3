/* The picture of a planet or a grid of heights, or of any one layer. */
#ifndef WG_DRAW_TERRAIN_TERRAIN_H
#define WG_DRAW_TERRAIN_TERRAIN_H

#include "draw/scene/scene.h"

extern const wg_painter wg_terrain_painter;

#endif
