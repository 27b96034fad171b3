/* wgen-connect: joins each environment within itself, then the world, and lays out the journey. */
#ifndef WG_GRAPH_CONNECT_CONNECT_H
#define WG_GRAPH_CONNECT_CONNECT_H

#include "graph/connect/journey/journey.h"
#include "graph/ground/geography.h"

enum { WG_ALL_GATES = -1, WG_MAX_GATES = 1000000 };

typedef struct wg_connect_params {
    wg_maybe_int gates; /* for each border, or WG_ALL_GATES */
    wg_journey_params journey;
} wg_connect_params;

bool wg_connect_run(wg_context *context, wg_world *world, const wg_connect_params *params);

/* For a connected world whose nodes or links have been edited: keeps every link, and adds just
 * those that join it again. `ground` is NULL if it has none. A link keeps its way in `routes`,
 * another world's table or NULL, if its ends are where they were. The journey is left as it is. */
bool wg_connect_mend(wg_context *context, wg_world *world, wg_geography *ground,
                     const wg_table *routes);
/* Lays out the journey again, as it was last asked for. */
bool wg_journey_renew(wg_context *context, wg_world *world);

#endif
