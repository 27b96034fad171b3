/* Tiled's maps as levels and as kits. */
#ifndef WG_EXCHANGE_TILED_READ_IMPORT_H
#define WG_EXCHANGE_TILED_READ_IMPORT_H

#include "exchange/tiled/read/map.h"
#include "world/tilemap.h"

typedef struct wg_tiled_import_params {
    const char *layers[WG_UNCLASSED]; /* by class: names parted by commas, or NULL */
    const char *zones;                /* likewise */
    const char *property;             /* of tiles, that gives their class */
    int travel;                       /* a wg_travel, or -1 */
    const char *name;                 /* of a kit; or NULL */
    wg_map_reading reading;
} wg_tiled_import_params;

wg_tiled_import_params wg_tiled_import_defaults(wg_file_loader *load);

/* Fills a world that has no space yet. */
bool wg_import_tiled(wg_context *context, const wg_source *source,
                     const wg_tiled_import_params *params, wg_world *world);
/* Writes the text of a kit that has a piece for each map. `folders` are those of the maps, as
 * the kit should name them. */
bool wg_import_kit(wg_sink *sink, const wg_source *sources, size_t count,
                   const char *const *folders, const wg_tiled_import_params *params);

#endif
