/* A world's tiles, and what its legend says of them. */
#ifndef WG_WORLD_TILEMAP_H
#define WG_WORLD_TILEMAP_H

#include "world/world.h"

#define WG_LEGEND_SCHEMA "glyph:str name:str class:str"

typedef enum wg_class { WG_FLOOR, WG_BLOCKED, WG_SHALLOW, WG_DEEP, WG_UNCLASSED } wg_class;
typedef enum wg_travel { WG_WALK, WG_WADE, WG_SWIM } wg_travel;
extern const char *const wg_class_names[]; /* both end with NULL */
extern const char *const wg_travel_names[];

static inline bool wg_is_passable(wg_class tile_class, wg_travel travel)
{
    return tile_class == WG_FLOOR || (tile_class == WG_SHALLOW && travel >= WG_WADE) ||
           (tile_class == WG_DEEP && travel == WG_SWIM);
}

static inline bool wg_is_wet(wg_class tile_class)
{
    return tile_class == WG_SHALLOW || tile_class == WG_DEEP;
}

typedef struct wg_tilemap {
    int width, height;
    uint8_t *tile;
    uint32_t *zone; /* NULL if there is no such layer */
    wg_travel travel;
    uint8_t class_of[256];    /* by glyph: a wg_class */
    const char *name_of[256]; /* by glyph: NULL if the legend lacks it */
} wg_tilemap;

bool wg_has_tiles(const wg_world *world);
bool wg_tilemap_open(wg_context *context, const wg_world *world, wg_tilemap *map);

#endif
