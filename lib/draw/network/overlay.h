/* The places and roads that lie over a planet, a crop or a level. */
#ifndef WG_DRAW_NETWORK_OVERLAY_H
#define WG_DRAW_NETWORK_OVERLAY_H

#include "draw/network/layout.h"

/* Draws the world's roads, sea lanes, places, names and legend through scene->view, in the colours
 * of the palette `overworld`. A place's symbol is centred on wg_view_point() of its position.
 * A bare picture, or one of a layer, gets nothing. */
bool wg_network_draw(wg_context *context, const wg_scene *scene, wg_canvas *canvas);

/* The same in steps, for a picture that has more to fit in. *map is NULL if it gets nothing. */
bool wg_overlay_open(wg_context *context, const wg_scene *scene, wg_map_layout **map);
/* All but the links. The legend keeps `border` pixels from the edge. */
bool wg_overlay_finish(wg_context *context, wg_map_layout *map, wg_canvas *canvas, float border);

#endif
