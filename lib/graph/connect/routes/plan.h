/* What the roads and the sea routes share. */
#ifndef WG_GRAPH_CONNECT_ROUTES_PLAN_H
#define WG_GRAPH_CONNECT_ROUTES_PLAN_H

#include "graph/ground/footing.h"
#include "space/terrain_path.h"
#include "world/pin.h"

typedef struct wg_route_plan {
    wg_geography *ground;
    wg_network network; /* stale once a sea route is added */
    wg_footing *footing;
    uint8_t *port, *toll;
    wg_path_search search;
    wg_cell_path path;
    wg_line line;
    wg_table *routes;
    const wg_table *earlier; /* routes that may be kept, or NULL */
    wg_map earlier_first;    /* by the ids of their ends, in order */
    wg_network_pins pins;

    /* The parts of the network so far, as a forest. `turns` counts how often the way from a
     * node's parent to the node crosses the date line, eastwards less westwards. */
    uint32_t *parent;
    int *turns;
    bool goes_round; /* some loop has turns left over */
} wg_route_plan;

/* The root of the node's part, and the turns from there to the node. */
uint32_t wg_route_plan_part(wg_route_plan *plan, uint32_t node, int *turns);

/* 1 if the shorter way between two longitudes crosses the date line eastwards, -1 westwards. */
static inline int wg_date_line_turns(wg_fix from, wg_fix to)
{
    return (from - to > 180 * WG_FIX_ONE) - (to - from > 180 * WG_FIX_ONE);
}

/* Smooths plan->path, which runs from node a to node b, writes it as their route, and joins
 * their parts. `reach` is the longest bend to straighten, in radians. */
bool wg_route_plan_write_route(wg_context *context, wg_route_plan *plan, uint32_t a, uint32_t b,
                               double reach);

/* The same with the link's earlier route, if it has one that still meets both ends. False if not,
 * or on failure. */
bool wg_route_plan_keep_route(wg_context *context, wg_route_plan *plan, uint32_t a, uint32_t b);

bool wg_lay_roads(wg_context *context, wg_route_plan *plan);
bool wg_lay_sea_routes(wg_context *context, wg_route_plan *plan, int gates);

#endif
