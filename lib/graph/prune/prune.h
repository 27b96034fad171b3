/* wgen-prune: settles each crossing in favour of the shorter link, and thins on request. */
#ifndef WG_GRAPH_PRUNE_PRUNE_H
#define WG_GRAPH_PRUNE_PRUNE_H

#include "base/maybe.h"
#include "world/world.h"

enum { WG_MAX_DETOUR = 32 };

typedef struct wg_prune_params {
    wg_maybe_number min_angle; /* degrees */
    wg_maybe_int max_degree;
    wg_maybe_int detour; /* hops */
} wg_prune_params;

bool wg_prune_run(wg_context *context, wg_world *world, const wg_prune_params *params);

#endif
