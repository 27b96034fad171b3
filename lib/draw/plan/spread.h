/* Spreads a graph out on the page, with links of about length 1. */
#ifndef WG_DRAW_PLAN_SPREAD_H
#define WG_DRAW_PLAN_SPREAD_H

#include "draw/image/shapes.h"
#include "space/planar.h"

enum { WG_MOST_SPREAD = 2000 }; /* nodes; time and memory grow with their square */

/* The graph must be connected, and repeat no link. If it is planar, no links cross. */
bool wg_spread_graph(wg_context *context, wg_link_list graph, wg_point *places);

#endif
