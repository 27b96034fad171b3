/* Draws a network that is laid out. */
#ifndef WG_DRAW_NETWORK_SIGNS_H
#define WG_DRAW_NETWORK_SIGNS_H

#include "draw/network/layout.h"

bool wg_map_draw_links(wg_context *context, wg_map_layout *map, wg_canvas *canvas);
/* With their badges and names. */
void wg_map_draw_places(const wg_map_layout *map, wg_canvas *canvas);
void wg_map_draw_sign(const wg_map_layout *map, wg_canvas *canvas, wg_map_place place,
                      uint32_t number);
/* The pens of a link as wide as suits a place of that radius: its edge, then its middle. */
void wg_map_pens(const wg_map_layout *map, wg_link_style style, float radius, wg_pen pens[2]);

#endif
