/* The parts of a level that a map of our own writing keeps in its properties and objects. */
#ifndef WG_EXCHANGE_TILED_READ_RESTORE_H
#define WG_EXCHANGE_TILED_READ_RESTORE_H

#include "exchange/tiled/read/classes.h"

/* Gives the world the recorded seed, if its own is 0, and the settings, tables and layers, and
 * fills in the legend and the glyphs that gids stand for. */
bool wg_restore_world(wg_context *context, const wg_tiled_map *map, wg_world *world,
                      wg_map_legend *legend, wg_map *known);
/* Mends the cells that the map lists as exceptions. */
bool wg_restore_exceptions(wg_context *context, const wg_tiled_map *map,
                           const wg_map_legend *legend, uint8_t *glyphs);
/* Adds a row to the table for each object whose class is the table's name. */
bool wg_restore_rows(wg_context *context, const wg_tiled_map *map, wg_table *table);

#endif
