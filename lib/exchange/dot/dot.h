/* Graphs in Graphviz's language. */
#ifndef WG_EXCHANGE_DOT_H
#define WG_EXCHANGE_DOT_H

#include "base/sink.h"
#include "world/world.h"

typedef struct wg_dot_params {
    double scale; /* points to a unit of the world; 0 to leave room for labels */
} wg_dot_params;

bool wg_write_dot(wg_sink *sink, const wg_world *world, const wg_dot_params *params);

#endif
