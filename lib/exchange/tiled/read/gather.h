/* Gathers the art of one map or several into a world's art tables (see exchange/tiled/tiled.h). */
#ifndef WG_EXCHANGE_TILED_READ_GATHER_H
#define WG_EXCHANGE_TILED_READ_GATHER_H

#include "exchange/tiled/read/map.h"

typedef struct wg_gathering {
    wg_context *context;
    wg_world *world;
    wg_table *layers, *sheets, *properties, *stacks, *objects;
    WG_ARRAY(const wg_map_layer *) order; /* one of each name, lowest first */
    wg_map stack_of_hash, sheet_of_hash;
    uint32_t next_gid;

    /* The map in hand. */
    const wg_tiled_map *map;
    uint32_t *first_gid;                      /* ours, for each of its sheets */
    const uint32_t *gids[WG_MOST_ART_LAYERS]; /* by our layer; NULL where it has none */
} wg_gathering;

/* Makes the tables, with the visible layers of all the maps. */
bool wg_gathering_open(wg_context *context, wg_world *world, const wg_tiled_map *maps, size_t count,
                       wg_gathering *gathering);
/* Takes a map in hand, with its tilesets and tile objects. Its images are found from `folder`. */
bool wg_gather_map(wg_gathering *gathering, const wg_tiled_map *map, const char *folder,
                   const char *piece);
/* The stack of each cell of that map; 0 where the glyph is 0. */
bool wg_gather_stacks(wg_gathering *gathering, const uint8_t *glyphs, uint32_t *stacks);
/* Adds a stack that shows one tile of that map, or with gid 0 nothing. */
bool wg_gather_lone_tile(wg_gathering *gathering, uint8_t glyph, uint32_t gid);

#endif
