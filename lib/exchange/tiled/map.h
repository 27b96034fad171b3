/* An orthogonal Tiled map in scratch memory, as the reader gives it and the writer takes it.
 * Templates are applied, and an infinite map is cut down to its tiles. */
#ifndef WG_EXCHANGE_TILED_MAP_H
#define WG_EXCHANGE_TILED_MAP_H

#include "base/number.h"
#include "base/sets.h"
#include "base/source.h"
#include "exchange/tiled/details.h"

/* The top bits of a gid. Tiled flips a tile about its diagonal first, then across, then down. */
#define WG_GID_ACROSS UINT32_C(0x80000000)
#define WG_GID_DOWN UINT32_C(0x40000000)
#define WG_GID_DIAGONAL UINT32_C(0x20000000)
#define WG_GID_TILE UINT32_C(0x0fffffff)

enum { WG_MOST_MAP_LAYERS = 1000, WG_LARGEST_TILE = 65536 /* pixels */ };

/* The same tile, a further quarter turn clockwise. */
static inline uint32_t wg_gid_turn(uint32_t gid)
{
    return (gid & WG_GID_TILE) | (gid & WG_GID_DOWN ? 0 : WG_GID_ACROSS) |
           (gid & WG_GID_ACROSS ? WG_GID_DOWN : 0) | (~gid & WG_GID_DIAGONAL);
}

/* A collection has no image, since each of its tiles has one among its fields. */
typedef struct wg_tileset {
    const char *name, *transparent;
    const char *image; /* its path from the map's folder */
    uint32_t first, count, columns;
    uint32_t image_width, image_height, tile_width, tile_height, margin, spacing; /* pixels */
    int32_t offset_x, offset_y;                                                   /* likewise */
    wg_details details;
} wg_tileset;

static inline uint32_t wg_tiles_along(const wg_tileset *tileset, uint32_t image, uint32_t tile)
{
    if (tile == 0 || image < tileset->margin)
        return 0;
    return (image - tileset->margin + tileset->spacing) / (tile + tileset->spacing);
}

/* How many gids a tileset takes. Old maps may give no size for an image, and so no count. */
static inline uint32_t wg_tileset_gids(const wg_tileset *tileset)
{
    return tileset->count ? tileset->count : UINT16_MAX;
}

typedef struct wg_map_tile {
    uint32_t gid;
    const char *class;
    wg_details details;
} wg_map_tile;

typedef struct wg_map_object {
    const char *name, *class; /* a tile object with no class has its tile's */
    uint32_t id, gid;
    wg_pair anchor, size; /* in pixels, from its layer's corner */
    double rotation;      /* degrees clockwise, about the anchor */
    wg_details details;
} wg_map_object;

typedef enum wg_layer_kind {
    WG_TILE_LAYER,
    WG_OBJECT_LAYER,
    WG_IMAGE_LAYER,
    WG_GROUP_LAYER
} wg_layer_kind;
extern const char *const wg_layer_kind_names[]; /* Tiled's; ends with NULL */

/* A group's layers follow it, one deeper. */
typedef struct wg_map_layer {
    const char *name;
    wg_layer_kind kind;
    double opacity;
    wg_pair offset; /* in pixels, from its group's corner */
    uint32_t depth;
    uint32_t group; /* the place of the one that holds it, or WG_NONE */
    uint32_t *gids; /* NULL unless it is a layer of tiles */
    WG_ARRAY(wg_map_object) objects;
    wg_details details;
} wg_map_layer;

typedef struct wg_tiled_map {
    const char *path;
    int width, height;
    int tile_width, tile_height;   /* pixels */
    WG_ARRAY(wg_map_layer) layers; /* lowest first */
    WG_ARRAY(wg_tileset) tilesets; /* in order of gid */
    WG_ARRAY(wg_map_tile) tiles;   /* those with a class or details */
    wg_map tile_of_gid;
    wg_details details;
} wg_tiled_map;

static inline size_t wg_map_cells(const wg_tiled_map *map)
{
    return (size_t)map->width * (size_t)map->height;
}

/* Puts a layer on top, in the nearest group that its depth allows. Its address holds until the
 * next is added. */
wg_map_layer *wg_map_add_layer(wg_context *context, wg_tiled_map *map, wg_map_layer layer);
/* NULL for a layer in no group. */
const wg_map_layer *wg_layer_group(const wg_tiled_map *map, const wg_map_layer *layer);
/* The layer's corner, in pixels from the map's. */
wg_pair wg_layer_origin(const wg_tiled_map *map, const wg_map_layer *layer);

typedef struct wg_shift {
    int x, y;
} wg_shift;

/* The whole cells by which a layer's tiles are drawn away from their own. */
wg_shift wg_layer_shift(const wg_tiled_map *map, const wg_map_layer *layer);
/* A layer's gids in the cells where they are drawn; those drawn off the map are left out. The
 * result may be the layer's own array. */
const uint32_t *wg_drawn_gids(wg_context *context, const wg_tiled_map *map,
                              const wg_map_layer *layer);
/* The cell so far from another, where each border meets the opposite one. */
size_t wg_wrapped_cell(const wg_tiled_map *map, size_t cell, wg_shift shift);

/* The first gid that no tileset has. */
uint32_t wg_map_next_gid(const wg_tiled_map *map);
/* NULL if no tileset has the tile. */
const wg_tileset *wg_map_tileset_of(const wg_tiled_map *map, uint32_t gid);
/* NULL if the tile has no class or details. */
const wg_map_tile *wg_map_tile_of(const wg_tiled_map *map, uint32_t gid);
/* The same, added if need be. Its address holds until the next is added. */
wg_map_tile *wg_map_add_tile(wg_context *context, wg_tiled_map *map, uint32_t gid);
/* The size of a tile's picture, in pixels. */
wg_pair wg_tile_size(const wg_tiled_map *map, uint32_t gid);
/* An object's own property, or else its tile's. */
const char *wg_object_property(const wg_tiled_map *map, const wg_map_object *object,
                               const char *name);

/* The size of a PNG image; false, with no error set, if the file is none. */
bool wg_measure_png(const wg_source *image, uint32_t *width, uint32_t *height);

#endif
