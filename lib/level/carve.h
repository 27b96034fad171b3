/* What joining's search shares with the laying of its carves. */
#ifndef WG_LEVEL_CARVE_H
#define WG_LEVEL_CARVE_H

#include "level/roles.h"

/* What a tile was before any carve. A tile that is none of the first three must not change. */
enum {
    WG_TERRAIN_OPEN = 1,
    WG_TERRAIN_SOLID = 2,
    WG_TERRAIN_WATER = 4,
    WG_TERRAIN_CARVED = 8 /* added along the middle of a carve */
};

enum { WG_ROUGH_SIDE = 64, WG_ROUGHEST = 7 };

typedef struct wg_place {
    uint16_t x, y;
} wg_place;

typedef struct wg_carver {
    wg_tilemap map;
    wg_roles roles;
    uint8_t *terrain;
    bool built;       /* passages run straight and keep their width */
    int width;        /* of passages, in tiles */
    bool common[256]; /* by glyph: a floor that may simply run on through a gap */
    uint8_t rough[WG_ROUGH_SIDE * WG_ROUGH_SIDE];
} wg_carver;

static inline size_t wg_place_cell(const wg_carver *carver, wg_place place)
{
    return (size_t)place.y * (size_t)carver->map.width + place.x;
}

/* Smooth noise from 0 to WG_ROUGHEST, which makes carves wander and swell. */
static inline int wg_roughness(const wg_carver *carver, int x, int y)
{
    return carver->rough[(y & (WG_ROUGH_SIDE - 1)) * WG_ROUGH_SIDE + (x & (WG_ROUGH_SIDE - 1))];
}

/* Whether a carve over this terrain is a thing that was built. */
static inline bool wg_carve_is_built(const wg_carver *carver, int terrain)
{
    return terrain & WG_TERRAIN_WATER ? carver->map.travel == WG_WALK : carver->built;
}

/* Reads the settings and makes the noise. `map` must be open. */
bool wg_carver_open(wg_context *context, wg_world *world, wg_carver *carver);
/* Makes a way's tiles passable, and widens it if it is long. `from` is the glyph at one end. */
bool wg_lay_carve(wg_context *context, wg_carver *carver, const wg_place *way, size_t length,
                  uint8_t from);

#endif
