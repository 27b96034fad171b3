/* Makes all of a level's passable tiles one region, by a spanning tree of cheapest carves. */
#ifndef WG_LEVEL_JOIN_H
#define WG_LEVEL_JOIN_H

#include "world/tilemap.h"

/* Changes the layer `tile` in place, may add to the legend (so open any wg_tilemap again), and
 * sets promise.reachable. Only impassable tiles change. world/coast.h has the settings that pick
 * the carves' tiles, style and width. Fails, giving its position, on a pocket that spared tiles
 * seal: every piece needs a passable tile on its outline, or a way to one.
 * `spare` is by tile, and not zero for what must not change; NULL spares all zones. */
bool wg_join_run(wg_context *context, wg_world *world, const uint8_t *spare);

#endif
