/* Roads and sea routes on a planet. */
#ifndef WG_GRAPH_CONNECT_ROUTES_ROUTES_H
#define WG_GRAPH_CONNECT_ROUTES_ROUTES_H

#include "world/world.h"

/* Given all the land links and no others, appends the links of kind `sea` that join the network
 * into one and take it round the world, and writes every link's route. Neighbouring continents
 * get up to `gates` lanes; a negative number asks for all. */
bool wg_lay_routes(wg_context *context, wg_world *world, int gates);

#endif
