/* An overworld, indexed once, so that asking about a node costs only as much as its links. */
#ifndef WG_SPACE_OVERWORLD_INDEX_H
#define WG_SPACE_OVERWORLD_INDEX_H

#include "space/cube.h"
#include "world/network.h"

typedef struct wg_overworld {
    const wg_world *world;
    wg_network network;
    wg_adjacency links;
    wg_cube cube;
    const float *height; /* NULL unless it is a planet */
} wg_overworld;

/* The index is in scratch memory. */
bool wg_overworld_open(wg_context *context, const wg_world *world, wg_overworld *overworld);

#endif
