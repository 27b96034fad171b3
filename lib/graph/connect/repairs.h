/* Joins stranded nodes and clusters, each by the shortest link that crosses nothing. */
#ifndef WG_GRAPH_CONNECT_REPAIRS_H
#define WG_GRAPH_CONNECT_REPAIRS_H

#include "graph/connect/link_search.h"

/* `sets` holds the clusters of sites, and is kept up to date. With `by_env`, a link joins two sites
 * of one environment, and some clusters may stay apart. Otherwise all become one. */
bool wg_repair(wg_context *context, wg_linker *linker, uint32_t *sets, bool by_env);

#endif
