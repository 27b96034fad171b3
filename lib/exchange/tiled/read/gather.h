/* Gathers the art of one map or several into a world's art tables (see exchange/tiled/art.h). */
#ifndef WG_EXCHANGE_TILED_READ_GATHER_H
#define WG_EXCHANGE_TILED_READ_GATHER_H

#include "exchange/tiled/art.h"
#include "exchange/tiled/map.h"
#include "world/world.h"

/* Layers of several maps are one if they have the same name and look, as have their groups. */
typedef struct wg_gathered_layer {
    const wg_map_layer *first; /* met */
    const char *folder;        /* of its map */
    uint64_t key;
    const uint32_t *gids; /* in the map in hand; NULL where it has none */
    wg_shift back;        /* from a cell to the tile that is drawn there */
} wg_gathered_layer;

typedef struct wg_gathering {
    wg_context *context;
    wg_world *world;
    wg_table *tilesets, *properties, *fields, *stacks, *objects;
    WG_ARRAY(wg_gathered_layer) layers; /* lowest first */
    wg_map stack_of_hash, tileset_of_hash;
    uint32_t next_gid;

    /* The map in hand. */
    const wg_tiled_map *map;
    const char *folder;
    uint32_t *first_gid; /* ours, for each of its tilesets */
} wg_gathering;

/* The way from the working folder to a map's, so that what names it may move with its project. */
const char *wg_art_folder(wg_context *context, const char *path);
/* Makes the tables, with the layers of all the maps and the details of the first. Each map's paths
 * start from its entry in `folders`. */
bool wg_gathering_open(wg_context *context, wg_world *world, const wg_tiled_map *maps,
                       const char *const *folders, size_t count, wg_gathering *gathering);
/* Takes a map in hand, with its tilesets and objects. */
bool wg_gather_map(wg_gathering *gathering, const wg_tiled_map *map, const char *folder,
                   const char *piece);
/* The stack of each cell of that map; 0 where the glyph is 0. `generated`, which may be NULL, marks
 * the cells that take generated tiles too. */
bool wg_gather_stacks(wg_gathering *gathering, const uint8_t *glyphs, const uint8_t *generated,
                      uint32_t *stacks);
/* Adds a stack that shows one tile of that map, or with gid 0 nothing. */
bool wg_gather_lone_tile(wg_gathering *gathering, uint8_t glyph, uint32_t gid);

#endif
