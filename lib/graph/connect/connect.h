/* wgen-connect: joins each environment within itself, then the world, and lays out the journey. */
#ifndef WG_GRAPH_CONNECT_CONNECT_H
#define WG_GRAPH_CONNECT_CONNECT_H

#include "graph/connect/journey/journey.h"

enum { WG_ALL_GATES = -1, WG_MAX_GATES = 1000000 };

typedef struct wg_connect_params {
    wg_maybe_int gates; /* for each border, or WG_ALL_GATES */
    wg_journey_params journey;
} wg_connect_params;

bool wg_connect_run(wg_context *context, wg_world *world, const wg_connect_params *params);

#endif
