/* Finds the glyph to lay for each role of world/coast.h. */
#ifndef WG_LEVEL_ROLES_H
#define WG_LEVEL_ROLES_H

#include "world/coast.h"

typedef struct wg_roles {
    wg_world *world;
    wg_tilemap *map;              /* kept up to date as the legend grows */
    uint8_t glyph[WG_TILE_ROLES]; /* 0 until asked for */
    uint32_t census[256];         /* by glyph, over an even sample of the tiles outside zones */
} wg_roles;

void wg_roles_open(wg_roles *roles, wg_world *world, wg_tilemap *map);
/* Adds a tile to the legend if it must. Gives 0 on failure. */
uint8_t wg_role_glyph(wg_context *context, wg_roles *roles, wg_tile_role role);
/* The legend name that the world or the default gives the role, which the legend may lack. */
const char *wg_role_name(const wg_world *world, wg_tile_role role);

#endif
