/* Tiles and objects, mirrored and turned with the piece that they were drawn in. */
#ifndef WG_EXCHANGE_TILED_WRITE_TURNING_H
#define WG_EXCHANGE_TILED_WRITE_TURNING_H

#include "exchange/tiled/map.h"

/* A turning is 0 to 3 quarter turns clockwise, plus this if x is first made -x. */
enum { WG_MIRRORED = 4, WG_TURNINGS = 8 };

uint32_t wg_turned_gid(uint32_t gid, int turning);
/* Turns an object about the map's corner. Cells that are not square keep their shape, so a quarter
 * turn stretches what is drawn on them. */
bool wg_turn_object(wg_context *context, const wg_tiled_map *map, int turning,
                    wg_map_object *object);
/* Whether a tile, turned about the middle of its cell, lies where its flips alone would not put it,
 * as one does that is not square or not centred. If so, gives the object that shows it, placed
 * from the cell's corner. `offset` is its layer's. */
bool wg_turns_into_object(const wg_tiled_map *map, uint32_t gid, wg_pair offset, int turning,
                          wg_map_object *object);

#endif
