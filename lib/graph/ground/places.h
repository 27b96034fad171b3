/* Nodes on a planet or a flat map. Both functions write the columns `env`, `biome` and `port`, and
 * the promise `places`. Each environment is then one landmass. */
#ifndef WG_GRAPH_GROUND_PLACES_H
#define WG_GRAPH_GROUND_PLACES_H

#include "base/source.h"
#include "graph/ground/geography.h"

/* Makes the table `node`, with exactly `count` rows, at least `spacing` km apart (0 for any). */
bool wg_places_scatter(wg_context *context, wg_geography *ground, size_t count, double spacing);

/* Keeps the nodes that are there, and where they are. */
bool wg_places_adopt(wg_context *context, wg_geography *ground);

/* Names the landmasses afresh from a table of syllables, unless the user has named any. */
bool wg_rename_landmasses(wg_context *context, wg_world *world, const wg_source *names);
/* The same after an edit. Each landmass keeps the name that its nodes had, newcomers aside, unless
 * one is pinned to another. Refuses a node that the edit leaves in the water. */
bool wg_places_refit(wg_context *context, wg_geography *ground, const bool *newcomer,
                     const float *earlier_heights);

#endif
