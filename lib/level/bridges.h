/* Finds the bridges that cross no water. */
#ifndef WG_LEVEL_BRIDGES_H
#define WG_LEVEL_BRIDGES_H

#include "world/tilemap.h"

typedef WG_ARRAY(uint32_t) wg_cell_list;

/* Adds to the list the tiles of bridge, outside zones, that lie over dry land, and those of each
 * bridge whose water is all on one side. Paving them parts no water. */
bool wg_find_stranded_bridges(wg_context *context, const wg_world *world, const wg_tilemap *map,
                              wg_cell_list *stranded);

#endif
