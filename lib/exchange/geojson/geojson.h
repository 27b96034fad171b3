/* A planet's shores, rivers, routes and places, for maps. */
#ifndef WG_EXCHANGE_GEOJSON_H
#define WG_EXCHANGE_GEOJSON_H

#include "base/sink.h"
#include "world/world.h"

enum { WG_MAX_CONTOUR_WIDTH = 16380 };

typedef enum wg_feature {
    WG_ALL_FEATURES = -1,
    WG_FEATURE_LAND,
    WG_FEATURE_LAKE,
    WG_FEATURE_RIVER,
    WG_FEATURE_ROUTE,
    WG_FEATURE_PLACE
} wg_feature;
extern const char *const wg_feature_names[]; /* ends with NULL */

typedef struct wg_geojson_params {
    wg_feature only;
    int width;         /* samples round the equator for coasts; 0 for enough to show every cell */
    double least_flow; /* of a river, in cubic metres a second */
} wg_geojson_params;

wg_geojson_params wg_geojson_defaults(void);
bool wg_write_geojson(wg_sink *sink, const wg_world *world, const wg_geojson_params *params);

#endif
