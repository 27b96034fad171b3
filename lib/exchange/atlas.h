/* A static site for walking an overworld and its levels. */
#ifndef WG_EXCHANGE_ATLAS_H
#define WG_EXCHANGE_ATLAS_H

#include "draw/picture.h"

enum { WG_MAX_ATLAS_PLACES = 10000, WG_MAX_ATLAS_FILES = 2 * WG_MAX_ATLAS_PLACES + 5 };
#define WG_ATLAS_PAGE "index.html"

/* Writes the page, the world's map and its places. */
bool wg_atlas_write_world(wg_context *context, const wg_folder *folder, const wg_world *world,
                          const wg_picture_params *params);
/* Writes the picture and contents of the level behind node `id`. Several may run at once. */
bool wg_atlas_write_level(wg_context *context, const wg_folder *folder, const wg_world *level,
                          uint32_t id, const wg_picture_params *params);

#endif
