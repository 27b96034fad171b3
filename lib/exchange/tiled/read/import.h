/* Tiled's maps as levels and as kits. */
#ifndef WG_EXCHANGE_TILED_READ_IMPORT_H
#define WG_EXCHANGE_TILED_READ_IMPORT_H

#include "world/definition.h"
#include "world/tilemap.h"

typedef struct wg_tiled_import_params {
    wg_source map;
    wg_sources rooms;
    const char *layers[WG_UNCLASSED]; /* by class: names parted by commas, or NULL */
    const char *zones;                /* likewise */
    const char *property;             /* of tiles, that gives their class */
    wg_maybe_int travel;              /* a wg_travel */
    const char *name;                 /* of a kit */
    int largest_side;                 /* in tiles; 0 for the most that a level can have */
} wg_tiled_import_params;

/* Fills a world that has no space yet. */
bool wg_import_tiled(wg_context *context, const wg_tiled_import_params *params, wg_world *world);
/* Writes the text of a kit that has a piece for each room. */
bool wg_import_kit(wg_sink *sink, const wg_tiled_import_params *params);

#endif
