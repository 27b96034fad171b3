/* The borders between environments, and the links across them. */
#ifndef WG_GRAPH_GATES_H
#define WG_GRAPH_GATES_H

#include "graph/seek.h"

typedef struct wg_border {
    uint32_t a, b; /* environments, the lower first */
    uint32_t gates;
} wg_border;

typedef struct wg_borders {
    WG_ARRAY(wg_border) list;
    wg_map index;
    size_t counted; /* of the web's links */
} wg_borders;

/* From the territories or, without those, from which nodes are neighbours. */
bool wg_find_borders(wg_context *context, const wg_linker *linker, wg_borders *borders);
/* Counts the links that are new since the last call. Without territories, any link between two
 * environments makes them neighbours. */
bool wg_count_gates(wg_context *context, const wg_linker *linker, wg_borders *borders);
/* Adds the shortest links that keep the rules, until each border has `quota`, where they fit. */
bool wg_open_gates(wg_context *context, wg_linker *linker, wg_borders *borders, uint32_t quota,
                   unsigned rules);

#endif
