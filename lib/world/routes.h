/* Finds the rows of table `route` that belong to each link. */
#ifndef WG_WORLD_ROUTES_H
#define WG_WORLD_ROUTES_H

#include "world/network.h"

typedef struct wg_route_rows {
    uint32_t first, count;
} wg_route_rows;

typedef struct wg_route_index {
    const wg_fix *x, *y;    /* the table's columns */
    wg_route_rows *of_link; /* NULL if the world has no routes */
} wg_route_index;

/* In scratch memory. */
bool wg_route_index_build(wg_context *context, const wg_world *world, const wg_network *network,
                          wg_route_index *index);

/* No rows for a link that has no route. */
static inline wg_route_rows wg_route_of(const wg_route_index *index, size_t link)
{
    return index->of_link ? index->of_link[link] : (wg_route_rows){0, 0};
}

#endif
