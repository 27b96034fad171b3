/* The picture of a flat overworld, and the places and roads that lie over any other picture. */
#ifndef WG_DRAW_OVERWORLD_H
#define WG_DRAW_OVERWORLD_H

#include "draw/picture.h"

extern const wg_painter wg_overworld_painter;

/* Draws the world's roads, lanes, places, names and legend through scene->view, in the colours
 * of the palette `overworld`. A place's symbol is centred on wg_view_point() of its position.
 * Names keep out of the `taken` boxes. A bare picture, or one of a layer, gets nothing. */
bool wg_network_draw(wg_context *context, const wg_scene *scene, wg_canvas *canvas,
                     const wg_rectangle *taken, size_t count);

#endif
