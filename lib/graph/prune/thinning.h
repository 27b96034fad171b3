/* Drops links on request, but never one that is pinned, or whose ends would then be apart. The
 * index's links that are not yet `dropped` must be uncrossed. */
#ifndef WG_GRAPH_PRUNE_THINNING_H
#define WG_GRAPH_PRUNE_THINNING_H

#include "graph/graph.h"

/* Zero for no limit. */
typedef struct wg_limits {
    double min_angle; /* degrees */
    int max_degree;
} wg_limits;

/* So that a corner of exactly the least angle passes, however it was rounded. */
#define WG_ANGLE_SLACK 1e-7

/* The limits that the world has recorded. */
bool wg_limits_of(wg_context *context, const wg_world *world, wg_limits *limits);

/* Longest first, drops each link that makes a sharp corner or is one too many at a node. */
bool wg_thin_to_limits(wg_context *context, const wg_graph *graph, const wg_link_index *link_index,
                       wg_limits limits, bool *dropped);
/* Shortest first, keeps a link only if its ends are not yet within `hops` of each other. */
bool wg_thin_detours(wg_context *context, const wg_graph *graph, const wg_link_index *link_index,
                     int hops, bool *dropped);
/* Records, and warns of, the nodes at which the world's limits do not hold. `dropped` may be NULL.
 */
bool wg_waive_limits(wg_context *context, const wg_graph *graph, const wg_link_index *link_index,
                     const bool *dropped);

#endif
