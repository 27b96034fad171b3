/* wgen-prune: settles each crossing in favour of the shorter link, and thins on request. */
#ifndef WG_GRAPH_PRUNE_PRUNE_H
#define WG_GRAPH_PRUNE_PRUNE_H

#include "world/world.h"

enum { WG_MAX_DETOUR = 32 };

/* Zero leaves each alone. */
typedef struct wg_prune_params {
    double min_angle; /* degrees */
    int max_degree;
    int detour; /* hops */
} wg_prune_params;

void wg_prune_defaults(wg_prune_params *params);
bool wg_prune_run(wg_context *context, wg_world *world, const wg_prune_params *params);

#endif
