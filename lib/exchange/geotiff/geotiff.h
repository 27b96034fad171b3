/* A layer for a GIS. */
#ifndef WG_EXCHANGE_GEOTIFF_H
#define WG_EXCHANGE_GEOTIFF_H

#include "base/sink.h"
#include "world/world.h"

typedef struct wg_geotiff_params {
    const char *layer; /* NULL for the first */
    int width;         /* pixels; 0 for about a pixel a cell */
} wg_geotiff_params;

bool wg_write_geotiff(wg_sink *sink, const wg_world *world, const wg_geotiff_params *params);

#endif
