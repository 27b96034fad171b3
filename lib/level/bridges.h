/* Bridges, and the water that they cross. */
#ifndef WG_LEVEL_BRIDGES_H
#define WG_LEVEL_BRIDGES_H

#include "world/tilemap.h"

typedef WG_ARRAY(uint32_t) wg_cell_list;

/* Adds to the list the tiles of bridge, outside zones, that lie over dry land, and those of each
 * bridge whose water is all on one side. */
bool wg_find_stranded_bridges(wg_context *context, const wg_world *world, const wg_tilemap *map,
                              wg_cell_list *stranded);
/* By tile, in scratch memory: 1 for the zones, paint and the water round each bridge. A carve there
 * could strand the bridge, and paving that would dam its river. */
uint8_t *wg_zones_and_banks(wg_context *context, const wg_world *world, const wg_tilemap *map);

#endif
