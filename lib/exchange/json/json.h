/* A world's tables and layers as one line of JSON. */
#ifndef WG_EXCHANGE_JSON_H
#define WG_EXCHANGE_JSON_H

#include "base/sink.h"
#include "world/world.h"

typedef struct wg_json_params {
    bool y_up;
} wg_json_params;

bool wg_write_json(wg_sink *sink, const wg_world *world, const wg_json_params *params);

#endif
