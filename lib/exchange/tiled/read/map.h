/* An orthogonal Tiled map, in scratch memory. Groups are flattened, templates applied, and an
 * infinite map is cut down to its tiles. Lengths are in tiles. */
#ifndef WG_EXCHANGE_TILED_READ_MAP_H
#define WG_EXCHANGE_TILED_READ_MAP_H

#include "base/sets.h"
#include "exchange/tiled/tiled.h"

typedef WG_ARRAY(wg_property) wg_properties;

/* The value of the last property of that name, in any case; NULL if there is none. */
const char *wg_property_of(const wg_properties *properties, const char *name);

typedef struct wg_map_object {
    const char *name, *class;
    uint32_t id, gid;
    double left, top, width, height; /* the box round it, as turned */
    wg_pair anchor, size;            /* in pixels, as Tiled has them */
    double rotation;                 /* degrees clockwise */
    wg_properties properties;
} wg_map_object;

typedef struct wg_map_layer {
    const char *name, *class;
    const char *group; /* the name of the innermost, or empty */
    bool visible;
    double opacity;
    wg_properties properties;
    uint32_t *gids; /* NULL in a layer of objects */
    WG_ARRAY(wg_map_object) objects;
} wg_map_layer;

typedef struct wg_map_tile {
    uint32_t gid;
    const char *class;
    wg_properties properties;
} wg_map_tile;

typedef struct wg_tiled_map {
    const char *path;
    int width, height;
    int tile_width, tile_height; /* pixels */
    wg_properties properties;
    WG_ARRAY(wg_map_layer) layers; /* lowest first */
    WG_ARRAY(wg_map_sheet) sheets; /* in order of gid */
    WG_ARRAY(wg_map_tile) tiles;   /* those with a class or properties */
    wg_map tile_of_gid;
} wg_tiled_map;

typedef struct wg_map_reading {
    wg_file_loader *load; /* for tilesets and templates */
    int largest_side;
} wg_map_reading;

bool wg_tiled_map_read(wg_context *context, const wg_source *source, wg_map_reading reading,
                       wg_tiled_map *map);
/* NULL if the tile has no class or properties. */
const wg_map_tile *wg_map_tile_of(const wg_tiled_map *map, uint32_t gid);
/* NULL if no tileset has the tile. */
const wg_map_sheet *wg_map_sheet_of(const wg_tiled_map *map, uint32_t gid);

/* The cells whose centres an object covers, or else the one that holds its middle; cut to the
 * map, so perhaps none. */
typedef struct wg_cell_box {
    int left, top, right, bottom; /* right and bottom are just beyond it */
} wg_cell_box;

wg_cell_box wg_object_cells(const wg_tiled_map *map, const wg_map_object *object);

#endif
