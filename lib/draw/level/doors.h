/* The signs of a level's doors, stairs, gates and keys. */
#ifndef WG_DRAW_LEVEL_DOORS_H
#define WG_DRAW_LEVEL_DOORS_H

#include "draw/scene/scene.h"
#include "world/tilemap.h"

/* Whether it is a plan, or a level with any of them. */
bool wg_has_doors(const wg_world *world);
/* The lock that a mark with this slot and content opens; 0 if it is no numbered key. */
uint32_t wg_key_number(const wg_world *world, wg_str slot, wg_str what);
bool wg_draw_doors(wg_context *context, const wg_scene *scene, wg_canvas *canvas);

#endif
