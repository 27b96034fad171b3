/* What a place's level takes from the ground. A place that was moved a little keeps that of the
 * spot where it first stood, in the table `origin`, so that its level stays as it was. */
#ifndef WG_WORLD_ORIGIN_H
#define WG_WORLD_ORIGIN_H

#include "world/network.h"

#define WG_ORIGIN_SCHEMA "node:u32 x:fix y:fix biome:str port:u8"

typedef struct wg_origin {
    wg_fix x, y;
    const char *biome; /* the world's text; empty if it has none */
    bool is_port;
} wg_origin;

/* Where the node of that row stands now. */
wg_origin wg_present_origin(const wg_network *network, uint32_t row);
/* Its row of the table, if it has one; but a biome or a port that the user has set holds. */
wg_origin wg_origin_of(const wg_network *network, uint32_t row);

#endif
