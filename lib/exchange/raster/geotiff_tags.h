/* The tags by which GeoTIFF places a picture, and GDAL says what its samples mean. */
#ifndef WG_EXCHANGE_RASTER_GEOTIFF_TAGS_H
#define WG_EXCHANGE_RASTER_GEOTIFF_TAGS_H

#include "exchange/raster/raster.h"

enum {
    WG_TAG_PIXEL_SCALE = 33550,
    WG_TAG_TIE_POINT = 33922,
    WG_TAG_TRANSFORMATION = 34264,
    WG_TAG_GEO_KEYS = 34735,
    WG_TAG_GEO_DOUBLES = 34736,
    WG_TAG_GDAL_METADATA = 42112,
    WG_TAG_GDAL_NO_DATA = 42113
};

enum { WG_KEY_MODEL = 1024, WG_KEY_RASTER_SPACE = 1025 };

/* Our own items among GDAL's metadata. */
#define WG_ITEM_RADIUS "WGEN_RADIUS_KM"
#define WG_ITEM_FACE "WGEN_FACE"
#define WG_ITEM_LATITUDE "WGEN_LATITUDE"

typedef struct wg_tag_values {
    const void *values;
    size_t count; /* 0 if the file lacks the tag */
} wg_tag_values;

typedef struct wg_geotiff_tags {
    wg_tag_values scale, tie_point, transformation, keys, doubles, metadata, no_data;
} wg_geotiff_tags;

/* Adds what they say to a header that has its size. */
bool wg_read_geotiff_tags(wg_context *context, const wg_source *source, const wg_geotiff_tags *tags,
                          wg_raster_header *header);

#endif
