/* The links across the borders between environments. */
#ifndef WG_GRAPH_CONNECT_GATES_H
#define WG_GRAPH_CONNECT_GATES_H

#include "graph/connect/borders.h"
#include "graph/connect/link_search.h"

/* Adds the shortest links that keep the rules, until each border has `quota`, where they fit. */
bool wg_open_gates(wg_context *context, wg_linker *linker, wg_borders *borders, uint32_t quota,
                   unsigned rules);

#endif
