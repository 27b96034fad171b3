/* Generated roofs, over the cells of layer `building`. */
#ifndef WG_EXCHANGE_TILED_WRITE_ROOFS_H
#define WG_EXCHANGE_TILED_WRITE_ROOFS_H

#include "draw/image/palette.h"
#include "exchange/tiled/write/draft.h"

/* Adds the roofs' tileset, and fills in the cells that are `wanted`, or all if that is NULL. */
bool wg_lay_roofs(wg_map_draft *draft, const wg_palette *palette, const uint8_t *wanted,
                  uint32_t *gids);

#endif
