/* The formats that hold a world's tables and layers as they are: JSON, CSV, DOT and raw cells. */
#ifndef WG_EXCHANGE_PLAIN_H
#define WG_EXCHANGE_PLAIN_H

#include "base/sink.h"
#include "world/world.h"

typedef struct wg_json_params {
    bool y_up;
} wg_json_params;

typedef struct wg_csv_params {
    const char *table; /* NULL for the nodes, or for the only table */
} wg_csv_params;

typedef struct wg_dot_params {
    double scale; /* points to a unit of the world; 0 to leave room for labels */
} wg_dot_params;

typedef struct wg_raw_params {
    const char *layer; /* NULL for the first */
} wg_raw_params;

bool wg_write_json(wg_sink *sink, const wg_world *world, const wg_json_params *params);
bool wg_write_csv(wg_sink *sink, const wg_world *world, const wg_csv_params *params);
bool wg_write_dot(wg_sink *sink, const wg_world *world, const wg_dot_params *params);
bool wg_write_raw(wg_sink *sink, const wg_world *world, const wg_raw_params *params);

#endif
