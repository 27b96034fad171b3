/* Divides a rectangle among environments, by their weights. */
#ifndef WG_GRAPH_NODES_TERRITORIES_H
#define WG_GRAPH_NODES_TERRITORIES_H

#include "base/number.h"
#include "graph/nodes/environments.h"

typedef enum wg_env_layout { WG_LAYOUT_SQUARE, WG_LAYOUT_ORGANIC } wg_env_layout;

/* In millionths, from the rectangle's top left. */
typedef struct wg_post {
    double x, y;
    uint32_t across; /* the environment beyond the side that starts here, or WG_NONE */
} wg_post;

/* Clockwise on the page. */
typedef WG_ARRAY(wg_post) wg_fence;

typedef struct wg_territory {
    wg_fence outline; /* whole numbers */
    wg_fence cell;    /* convex: the outline before its sides were made to wander */
} wg_territory;

/* One for each environment, or NULL. */
wg_territory *wg_lay_out(wg_context *context, const wg_env_plan *plan, wg_env_layout layout,
                         wg_pair size, uint64_t seed);

double wg_fence_area(const wg_fence *fence);

static inline wg_post wg_post_after(const wg_fence *fence, size_t i)
{
    return fence->items[i + 1 < fence->count ? i + 1 : 0];
}

#endif
