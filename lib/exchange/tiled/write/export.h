/* A level as a Tiled map, in JSON. */
#ifndef WG_EXCHANGE_TILED_WRITE_EXPORT_H
#define WG_EXCHANGE_TILED_WRITE_EXPORT_H

#include "world/definition.h"

typedef struct wg_tiled_params {
    wg_source tileset;    /* the user's tiles, or rules that name them; may be no file */
    const char *terrains; /* NAME=TERRAIN, parted by commas; or NULL */
    wg_source palette;    /* for generated tiles; may be no file */
    int tile_size;        /* of those, in pixels */
    bool generated;       /* they replace a designer's art too */
    const char *images;   /* the folder that the art's paths start from, or NULL */
} wg_tiled_params;

bool wg_write_tiled(wg_sink *sink, const wg_world *world, const wg_tiled_params *params,
                    const wg_output *output);

#endif
