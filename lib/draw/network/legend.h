/* The legend of a network. */
#ifndef WG_DRAW_NETWORK_LEGEND_H
#define WG_DRAW_NETWORK_LEGEND_H

#include "draw/network/layout.h"

/* A row of signs, and on a flat overworld a row of environments under it. */
typedef struct wg_legend {
    wg_rectangle box; /* empty if it is left out */
    float zoom;
    bool envs;
} wg_legend;

/* Takes room for it: in the band below a flat overworld, and over any other picture where it hides
 * no sign, further than `border` pixels from the edge. */
wg_legend wg_legend_place(wg_map_layout *map, wg_canvas *canvas, float border);
void wg_legend_draw(const wg_map_layout *map, wg_canvas *canvas, const wg_legend *legend);

#endif
