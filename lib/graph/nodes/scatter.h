/* Places nodes at random, but never crowded. */
#ifndef WG_GRAPH_NODES_SCATTER_H
#define WG_GRAPH_NODES_SCATTER_H

#include "graph/nodes/territories.h"
#include "space/exact.h"
#include "world/tilemap.h"

typedef struct wg_scatter {
    wg_env_plan *plan; /* counts that are not fixed may shift to where there is room */
    wg_env_layout layout;
    uint64_t seed;

    double spacing;  /* in millionths; 0 has it chosen, and written here */
    wg_vec3 *points; /* room for all; filled one environment after another */
} wg_scatter;

/* Nodes keep half the spacing from their territory's border. */
bool wg_scatter_on_plane(wg_context *context, wg_scatter *scatter, const wg_territory *lands);
/* Nodes stand on floor tiles, and are then divided among the environments by straight lines. */
bool wg_scatter_on_tiles(wg_context *context, wg_scatter *scatter, const wg_tilemap *map);

#endif
