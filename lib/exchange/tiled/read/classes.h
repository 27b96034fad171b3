/* What a map's tiles are to a player: their glyphs, names and classes. */
#ifndef WG_EXCHANGE_TILED_READ_CLASSES_H
#define WG_EXCHANGE_TILED_READ_CLASSES_H

#include "exchange/tiled/read/import.h"

enum { WG_GLYPH_CODES = 128 };

/* The tiles met so far, in one map or several. Zeroed, it is empty. */
typedef struct wg_map_legend {
    const char *name[WG_GLYPH_CODES]; /* NULL for a free glyph */
    wg_class tile_class[WG_GLYPH_CODES];
    uint8_t order[WG_GLYPH_CODES];
    size_t count;
    bool told; /* something in a map gave a class */
} wg_map_legend;

/* The glyph of a tile of that name and class, which is added if it is new; 0 on failure. A NULL
 * name is the class's usual one. `wish` is a glyph to take if it is free, or 0. */
uint8_t wg_legend_glyph(wg_context *context, wg_map_legend *legend, const char *name,
                        wg_class tile_class, uint8_t wish);

/* Whether the layer, or its group, is among `names`, which may be NULL. */
bool wg_layer_is_named(const wg_map_layer *layer, const char *names);
/* Fails if an option names a layer that none of the maps has. */
bool wg_check_layer_names(wg_context *context, const wg_tiled_map *maps, size_t count,
                          const wg_tiled_import_params *params);

/* Gives each cell a glyph, or leaves it 0 if it is empty. The topmost layer that has a say
 * decides; where none has, a cell with any tile is floor. `known` maps gids to glyphs that are
 * already in the legend, and may be NULL. */
bool wg_classify(wg_context *context, const wg_tiled_map *map, const wg_tiled_import_params *params,
                 const wg_map *known, wg_map_legend *legend, uint8_t *glyphs);

#endif
