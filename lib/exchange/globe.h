/* Planets for maps and engines: GeoTIFF, GeoJSON, glTF meshes and cubemaps. */
#ifndef WG_EXCHANGE_GLOBE_H
#define WG_EXCHANGE_GLOBE_H

#include "base/sink.h"
#include "draw/picture.h"
#include "space/vector.h"

enum { WG_MAX_CONTOUR_WIDTH = 16380, WG_MAX_DETAIL = 2048, WG_MAX_FACE = 4096 };

typedef struct wg_geotiff_params {
    const char *layer; /* NULL for the first */
    int width;         /* pixels; 0 for about a pixel a cell */
} wg_geotiff_params;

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

typedef struct wg_glb_params {
    int detail;          /* squares along a face or a side; 0 for a usual number */
    double exaggeration; /* of heights; negative for a usual one */
    bool sea_floor;      /* in place of a level sea */
    wg_picture_params picture;
} wg_glb_params;

typedef struct wg_cubemap_params {
    int size;          /* pixels along a face; 0 for the planet's own */
    const char *layer; /* as grey of 16 bits, in place of colours; or NULL */
    wg_picture_params picture;
} wg_cubemap_params;

wg_geojson_params wg_geojson_defaults(void);
wg_glb_params wg_glb_defaults(void);
wg_cubemap_params wg_cubemap_defaults(void);

bool wg_write_geotiff(wg_sink *sink, const wg_world *world, const wg_geotiff_params *params);
bool wg_write_geojson(wg_sink *sink, const wg_world *world, const wg_geojson_params *params);
bool wg_write_glb(wg_sink *sink, const wg_world *world, const wg_glb_params *params);

/* The GPU's faces are +X, -X, +Y, -Y, +Z and -Z. */
extern const char *const wg_face_names[];
/* Writes `count` of them from `first` on, side by side, as a PNG. With a layer, sets *range to
 * the values of black and white. */
bool wg_write_cubemap(wg_sink *sink, const wg_world *world, const wg_cubemap_params *params,
                      int first, int count, wg_pair *range);

/* Meshes and cubemaps are right-handed, with north at +Y and longitude 0 at +Z. */
static inline wg_vec3 wg_from_engine(wg_vec3 direction)
{
    return (wg_vec3){direction.z, direction.x, direction.y};
}

#endif
