/* wgen-nodes: scatters nodes, unless the world has some, and adds the candidate links. */
#ifndef WG_GRAPH_NODES_NODES_H
#define WG_GRAPH_NODES_NODES_H

#include "base/maybe.h"
#include "graph/nodes/candidates.h"
#include "graph/nodes/territories.h"

enum { WG_MAX_PLANE = 100000000 };
#define WG_USUAL_ENVS "2x2"

typedef struct wg_nodes_params {
    wg_maybe_int count; /* this and the size have a value even if not given */
    wg_maybe_size size; /* of a new plane */
    const char *envs;
    wg_env_layout layout;
    int nearest;
    wg_maybe_number spacing, radius; /* in the space's units, or kilometres */
} wg_nodes_params;

bool wg_nodes_suits(const wg_world *world);
/* A world with no space yet becomes a plane. */
bool wg_nodes_run(wg_context *context, wg_world *world, const wg_nodes_params *params);

#endif
