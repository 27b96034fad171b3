/* Where the names of places and environments go. */
#ifndef WG_DRAW_NETWORK_NAMES_H
#define WG_DRAW_NETWORK_NAMES_H

#include "draw/canvas/outline.h"
#include "draw/network/layout.h"

/* Finds room for the places' names, and for the environments' on their `patches`, which is NULL
 * over another picture. */
bool wg_map_set_names(wg_context *context, wg_map_layout *map, wg_canvas *canvas,
                      const wg_patchwork *patches);

/* Sets one name beside a node's sign, `gap` pixels off. False if there is no room. */
bool wg_map_set_name(wg_context *context, wg_map_layout *map, wg_canvas *canvas, uint32_t node,
                     float gap, const char *text, const wg_lettering *style);

#endif
