/* A Tiled tileset as terrains: the colours of its Wang sets, and the tiles that only have a class.
 * Colours of one name are one terrain, whichever set they are in. */
#ifndef WG_EXCHANGE_TILED_WRITE_TERRAINS_H
#define WG_EXCHANGE_TILED_WRITE_TERRAINS_H

#include "exchange/tiled/write/draft.h"
#include "exchange/tiled/write/neighbours.h"

enum { WG_MOST_TERRAINS = 255 }; /* they count from 1; 0 is none, where a tile is often clear */

typedef struct wg_tile_terrain {
    const char *name;
    int tile_class;           /* as the tileset states it, or -1 */
    bool at_corners;          /* it is in a set of corners alone */
    bool at_sides;            /* it is in a set that colours sides */
    uint32_t notched_corners; /* that another terrain takes between two sides of its own */
} wg_tile_terrain;

/* The terrain towards each neighbour, clockwise from the north. */
typedef struct wg_wang_tile {
    uint32_t gid;
    uint64_t weight;
    uint8_t places; /* the set of neighbours that its Wang set colours */
    uint8_t terrain[WG_NEIGHBOURS];
} wg_wang_tile;

typedef struct wg_terrain_set {
    WG_ARRAY(wg_tile_terrain) terrains; /* the first is none */
    WG_ARRAY(wg_wang_tile) tiles;       /* with the flips that the tileset allows */
    uint8_t of_glyph[WG_GLYPH_CODES];
} wg_terrain_set;

/* Reads the terrains of the map's one tileset. */
bool wg_read_terrains(wg_context *context, const wg_tiled_map *map, wg_terrain_set *set);
/* Chooses the terrain of each glyph that the level has. */
bool wg_choose_terrains(const wg_map_draft *draft, wg_terrain_set *set);

#endif
