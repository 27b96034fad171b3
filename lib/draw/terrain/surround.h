/* What frames the map of a planet or a grid. */
#ifndef WG_DRAW_TERRAIN_SURROUND_H
#define WG_DRAW_TERRAIN_SURROUND_H

#include "draw/scene/scene.h"

/* Paints what lies round the map, and a globe's air and shadow. */
bool wg_paint_surround(wg_context *context, const wg_scene *scene, wg_image *image);

#endif
