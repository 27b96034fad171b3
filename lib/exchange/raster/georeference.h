/* Where on Earth a flat map lies, kept in two settings from its import to its export.
 *
 * `geo-keys` holds GeoTIFF's keys for the coordinate system, as ID:CODE or ID=NUMBER between
 * commas, and `geo-edges` the map's west, north, east and south in that system. */
#ifndef WG_EXCHANGE_RASTER_GEOREFERENCE_H
#define WG_EXCHANGE_RASTER_GEOREFERENCE_H

#include "exchange/raster/header.h"
#include "world/world.h"

#define WG_GEO_KEYS "geo-keys"
#define WG_GEO_EDGES "geo-edges"

#define WG_KEYS_OF_DEGREES "1024:2,2048:4326"           /* EPSG:4326 */
#define WG_KEYS_OF_METRES "1024:1,3072:32767,3076:9001" /* on no particular ground */

enum { WG_MOST_GEO_KEYS = 64 };

/* The values of GeoTIFF's two tags. */
typedef struct wg_geo_keys {
    uint16_t directory[WG_MOST_GEO_KEYS + 1][4];
    double doubles[WG_MOST_GEO_KEYS];
    size_t rows, double_count;
} wg_geo_keys;

/* Fills the header's `edges` from its corner and step, before a projection changes those. */
void wg_note_edges(wg_raster_header *header);
/* Sets nothing if the header's place is not known. */
bool wg_keep_georeference(wg_context *context, const wg_raster_header *header, wg_world *world);
/* Gives a raster of a flat map, whose corner pixels are its corner cells, the place that the world
 * keeps, if it keeps one. */
bool wg_recall_georeference(wg_context *context, const wg_world *world, wg_raster_header *header);
bool wg_parse_geo_keys(wg_context *context, const char *text, wg_geo_keys *keys);

#endif
