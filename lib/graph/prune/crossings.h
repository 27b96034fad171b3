/* Settles each crossing in favour of the shorter link. */
#ifndef WG_GRAPH_PRUNE_CROSSINGS_H
#define WG_GRAPH_PRUNE_CROSSINGS_H

#include "graph/graph.h"

/* Takes the index's links in the order of wg_graph_rank(), and sets `dropped` for each that meets a
 * kept one anywhere but at a shared end, or runs through a third site. */
bool wg_settle_crossings(wg_context *context, const wg_graph *graph,
                         const wg_link_index *link_index, bool *dropped);
/* The same, link by link. The other takes this way only when it cannot list the conflicts fast. */
bool wg_settle_in_turn(wg_context *context, const wg_graph *graph, const wg_link_index *link_index,
                       bool *dropped);

#endif
