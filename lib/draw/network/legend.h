/* The legend of a network. */
#ifndef WG_DRAW_NETWORK_LEGEND_H
#define WG_DRAW_NETWORK_LEGEND_H

#include "draw/network/layout.h"

/* Where the legend goes: a row of signs, and under it a row of environments if `envs` is set. */
wg_rectangle wg_legend_box(const wg_map_layout *map, wg_canvas *canvas, bool envs);
void wg_legend_draw(const wg_map_layout *map, wg_canvas *canvas, bool envs);

#endif
