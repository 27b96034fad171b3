/* The places and roads that lie over a planet, a crop or a level. */
#ifndef WG_DRAW_NETWORK_OVERLAY_H
#define WG_DRAW_NETWORK_OVERLAY_H

#include "draw/scene/scene.h"

/* Draws the world's roads, lanes, places, names and legend through scene->view, in the colours
 * of the palette `overworld`. A place's symbol is centred on wg_view_point() of its position.
 * Names keep out of the `taken` boxes. A bare picture, or one of a layer, gets nothing. */
bool wg_network_draw(wg_context *context, const wg_scene *scene, wg_canvas *canvas,
                     const wg_rectangle *taken, size_t count);

#endif
