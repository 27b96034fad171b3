/* What a map's tiles are to a player: their glyphs, names and classes. */
#ifndef WG_EXCHANGE_TILED_CLASSES_H
#define WG_EXCHANGE_TILED_CLASSES_H

#include "exchange/tiled/map.h"
#include "world/tilemap.h"

enum { WG_GLYPH_CODES = 128 };

/* The property that usually holds a class. */
#define WG_CLASS_PROPERTY "class"
/* A layer's class as an option gave it, or "none" for a layer that only dresses the level. */
#define WG_LAYER_CLASS "wgen.class"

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
/* Fills an empty legend from a world's. False, with no error set, if that is unsound. */
bool wg_legend_of_world(const wg_world *world, wg_map_legend *legend);

/* The class that a property's value gives, or failing that a class in Tiled; -1 for none. A truth
 * value says whether a thing blocks. `value` may be NULL. */
int wg_stated_class(const char *value, const char *class_in_tiled);

typedef struct wg_classing {
    const char *property; /* that holds a class */
    wg_map_legend *legend;
    const wg_map *known; /* in a map that we wrote, the glyphs that gids stand for; else NULL */
    uint8_t *by_layer;   /* set for each cell: a layer or an object decided it, not a tile */
} wg_classing;

/* Each cell's glyph, or 0 if it is empty. The topmost layer that has a say decides; where none
 * has, a cell with any tile is floor. */
uint8_t *wg_classify(wg_context *context, const wg_tiled_map *map, wg_classing *classing);
/* Each cell's topmost tile, without its flips, of the layers that may have a say. */
uint32_t *wg_top_tiles(wg_context *context, const wg_tiled_map *map);

#endif
