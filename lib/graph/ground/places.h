/* Nodes on a planet. Both functions write the columns `env`, `biome` and `port`, and the promise
 * `places`. Each environment is then one landmass, so land links join nodes of one environment. */
#ifndef WG_GRAPH_GROUND_PLACES_H
#define WG_GRAPH_GROUND_PLACES_H

#include "world/world.h"

/* Whether it is a cube with heights. */
bool wg_has_ground(const wg_world *world);

/* Makes the table `node`, with exactly `count` rows, at least `spacing` km apart (0 for any). */
bool wg_places_scatter(wg_context *context, wg_world *world, size_t count, double spacing);

/* Keeps the nodes that are there, and where they are. */
bool wg_places_adopt(wg_context *context, wg_world *world);

/* Whether the arc between two places keeps to land well enough to stand for a road. `height` is
 * the layer of a cube of that size; positions are in degrees. Any thread may call it. */
bool wg_arc_suits_road(const float *height, int size, wg_pair from, wg_pair to);

#endif
