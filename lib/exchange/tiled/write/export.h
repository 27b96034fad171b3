/* A level as a Tiled map, in JSON. */
#ifndef WG_EXCHANGE_TILED_WRITE_EXPORT_H
#define WG_EXCHANGE_TILED_WRITE_EXPORT_H

#include "exchange/tiled/tiled.h"

typedef struct wg_tiled_params {
    wg_source tileset;  /* says which of the user's tiles to lay; may be no file */
    wg_source palette;  /* for generated tiles; may be no file */
    int tile_size;      /* of those, in pixels */
    bool generated;     /* they replace a designer's art too */
    const char *images; /* the folder that the art's paths start from, or NULL */
} wg_tiled_params;

/* Where the map is going, and the files round it. */
typedef struct wg_tiled_place {
    const char *working, *folder; /* absolute paths */
    wg_folder beside;             /* takes the generated image */
    wg_file_loader *load;
    bool (*exists)(const char *path);
} wg_tiled_place;

wg_tiled_params wg_tiled_defaults(void);
bool wg_write_tiled(wg_sink *sink, const wg_world *world, const wg_tiled_params *params,
                    const wg_tiled_place *place);

#endif
