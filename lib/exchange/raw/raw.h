/* A layer's cells as they are. */
#ifndef WG_EXCHANGE_RAW_H
#define WG_EXCHANGE_RAW_H

#include "base/sink.h"
#include "world/world.h"

typedef struct wg_raw_params {
    const char *layer; /* NULL for the first */
} wg_raw_params;

bool wg_write_raw(wg_sink *sink, const wg_world *world, const wg_raw_params *params);

#endif
