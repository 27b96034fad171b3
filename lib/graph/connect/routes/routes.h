/* Roads, ferries and sea routes over a planet or a flat map. */
#ifndef WG_GRAPH_CONNECT_ROUTES_ROUTES_H
#define WG_GRAPH_CONNECT_ROUTES_ROUTES_H

#include "graph/ground/geography.h"

/* Writes every link's route, makes a `ferry` of each that cannot keep out of lakes, and appends the
 * links of kind `sea` that join the network into one and take it round a planet. Neighbouring
 * continents get up to `gates` of those; a negative number asks for all. A link keeps its route in
 * `earlier`, another world's table or NULL, if that still meets both its ends. */
bool wg_lay_routes(wg_context *context, wg_geography *ground, int gates, const wg_table *earlier);

#endif
