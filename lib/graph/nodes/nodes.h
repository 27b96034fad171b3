/* wgen-nodes: scatters nodes, unless the world has some, and adds the candidate links. */
#ifndef WG_GRAPH_NODES_NODES_H
#define WG_GRAPH_NODES_NODES_H

#include "graph/nodes/candidates.h"
#include "graph/nodes/territories.h"

enum { WG_MAX_PLANE = 100000000 };

typedef struct wg_nodes_params {
    int count;
    const char *envs;
    wg_layout layout;
    wg_size size;   /* of a new plane */
    double spacing; /* in the space's units, or kilometres; 0 has it chosen */
    int nearest;
    double radius; /* likewise; negative for a share of each node's own spacing */
} wg_nodes_params;

void wg_nodes_defaults(wg_nodes_params *params);
bool wg_nodes_suits(const wg_world *world);
/* A world with no space yet becomes a plane. */
bool wg_nodes_run(wg_context *context, wg_world *world, const wg_nodes_params *params);

#endif
