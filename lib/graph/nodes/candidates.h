/* Candidate links: from each node to those of its nearest, in its environment, that it can see. */
#ifndef WG_GRAPH_NODES_CANDIDATES_H
#define WG_GRAPH_NODES_CANDIDATES_H

#include "graph/graph.h"

enum { WG_MAX_NEAREST = 1000 };

typedef struct wg_candidates {
    wg_link *links; /* each once, in order of its lower site */
    size_t count;
    bool uncrossed; /* proved so; where a proof would be dear, none is sought */
} wg_candidates;

/* The graph must know its environments. */
bool wg_find_candidates(wg_context *context, const wg_graph *graph, size_t nearest,
                        wg_candidates *found);

#endif
