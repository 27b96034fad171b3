/* Tiled's files, in XML or JSON, as maps in memory. */
#ifndef WG_EXCHANGE_TILED_READ_READ_H
#define WG_EXCHANGE_TILED_READ_READ_H

#include "exchange/tiled/map.h"

/* Paths in the result start from the file's folder. */
bool wg_tiled_map_read(wg_context *context, const wg_source *source, int largest_side,
                       wg_tiled_map *map);
/* Gives a map that has just that tileset. */
bool wg_tiled_tileset_read(wg_context *context, const wg_source *source, wg_tiled_map *map);

#endif
