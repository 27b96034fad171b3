/* Large worlds of imported points whose environments are mixed throughout. There nearly every node
 * is stranded and on a border, and a search for each one's own kind would range over the whole map.
 * So near neighbours are linked first, which leaves the later searches little to see. */
#ifndef WG_GRAPH_CONNECT_MINGLED_H
#define WG_GRAPH_CONNECT_MINGLED_H

#include "graph/connect/borders.h"
#include "graph/connect/link_search.h"

bool wg_is_mingled(const wg_graph *graph);

/* Adds the repairs, and then up to `quota` gates for each border, that join near neighbours. `sets`
 * holds the pieces of the environments. */
bool wg_link_neighbours(wg_context *context, wg_linker *linker, uint32_t *sets, wg_borders *borders,
                        uint32_t quota);

#endif
