/* A collection of features as it is being written. A failure is left in the context. */
#ifndef WG_EXCHANGE_GEOJSON_GEOJSON_H
#define WG_EXCHANGE_GEOJSON_GEOJSON_H

#include "base/maybe.h"
#include "base/sink.h"
#include "space/vector.h"
#include "world/world.h"

typedef struct wg_geojson_params {
    wg_maybe_int only; /* a wg_geojson_kind */
    wg_maybe_int width;
    double least_flow;
} wg_geojson_params;

enum { WG_GEOJSON_WIDEST = 16380 };

typedef enum wg_geojson_kind {
    WG_GEOJSON_LAND,
    WG_GEOJSON_LAKE,
    WG_GEOJSON_RIVER,
    WG_GEOJSON_ROUTE,
    WG_GEOJSON_PLACE,
    WG_GEOJSON_REALM,
    WG_GEOJSON_NAME
} wg_geojson_kind;
extern const char *const wg_geojson_kinds[]; /* ends with NULL */

typedef struct wg_geojson {
    wg_sink *sink;
    wg_context *context;
    const wg_world *world;
    const wg_geojson_params *params;
    size_t features;
    WG_ARRAY(wg_vec3) line;
} wg_geojson;

/* feature.c. A feature is opened, given its properties and then its geometry, and closed by "}}".
 */
void wg_geojson_open_feature(wg_geojson *out, wg_geojson_kind feature);
void wg_geojson_columns(wg_geojson *out, const wg_table *table, size_t row);
void wg_geojson_open_geometry(wg_geojson *out, const char *type);
void wg_geojson_position(wg_sink *sink, const char *before, wg_fix longitude, wg_fix latitude);

/* areas.c */
void wg_geojson_land(wg_geojson *out);
void wg_geojson_lakes(wg_geojson *out);
void wg_geojson_realms(wg_geojson *out);

/* lines.c */
void wg_geojson_rivers(wg_geojson *out);
void wg_geojson_routes(wg_geojson *out);
void wg_geojson_names(wg_geojson *out);

#endif
