/* Candidate links: from each node to those of its nearest, in its environment, that it can see. */
#ifndef WG_GRAPH_NODES_CANDIDATES_H
#define WG_GRAPH_NODES_CANDIDATES_H

#include "graph/graph.h"

enum { WG_MAX_NEAREST = 1000 };

/* Lists each once, in order of its lower site. The graph must know its environments. */
bool wg_find_candidates(wg_context *context, const wg_graph *graph, size_t nearest, wg_link **links,
                        size_t *count);

#endif
