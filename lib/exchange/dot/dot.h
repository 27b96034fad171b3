/* Graphs in Graphviz's language. */
#ifndef WG_EXCHANGE_DOT_H
#define WG_EXCHANGE_DOT_H

#include "base/maybe.h"
#include "base/sink.h"
#include "world/world.h"

typedef struct wg_dot_params {
    wg_maybe_number scale; /* points to a unit of the world */
} wg_dot_params;

bool wg_write_dot(wg_sink *sink, const wg_world *world, const wg_dot_params *params);
bool wg_write_dot_plan(wg_sink *sink, const wg_world *world);
/* Users' text in quotes, so that Graphviz draws it as it is. */
void wg_put_dot_label(wg_sink *sink, const char *text);

#endif
