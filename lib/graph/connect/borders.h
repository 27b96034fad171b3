/* Which environments share a border, and how many links cross each. */
#ifndef WG_GRAPH_CONNECT_BORDERS_H
#define WG_GRAPH_CONNECT_BORDERS_H

#include "graph/graph.h"

typedef struct wg_border {
    uint32_t a, b; /* environments, the lower first */
    uint32_t gates;
} wg_border;

typedef struct wg_borders {
    WG_ARRAY(wg_border) list;
    wg_map index;
    size_t counted; /* of the index's links */
} wg_borders;

/* From the territories or, without those, from which nodes are neighbours. */
bool wg_find_borders(wg_context *context, const wg_graph *graph, wg_borders *borders);
/* Counts the links that are new since the last call. Without territories, any link between two
 * environments makes them neighbours. */
bool wg_count_gates(wg_context *context, const wg_graph *graph, const wg_link_index *link_index,
                    wg_borders *borders);
/* Writes the table `border`. */
bool wg_write_borders(wg_context *context, const wg_graph *graph, const wg_borders *borders);

#endif
