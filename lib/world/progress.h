/* The order in which a player meets an overworld's nodes. */
#ifndef WG_WORLD_PROGRESS_H
#define WG_WORLD_PROGRESS_H

#include "base/sets.h"
#include "world/network.h"

/* Lower for a node that the player comes to sooner. */
uint64_t wg_lateness(const wg_table *nodes, uint32_t row);

/* Depths take no heed of locks, so a few nodes can only be entered from a later one: the key to
 * their front lies within. This plays the overworld, and gives by such a node's row that of the
 * later one. It enters a lair from behind only when no other way is left. */
bool wg_find_back_ways(wg_context *context, const wg_network *network, const wg_adjacency *links,
                       wg_map *ways);

#endif
