/* The layers `realm` and `culture` of a world with ground, which must be its own to write. */
#ifndef WG_EDIT_FIT_BORDERS_H
#define WG_EDIT_FIT_BORDERS_H

#include "space/terrain.h"
#include "world/network.h"

/* New water is nobody's, and new land goes with the nearest old land that it is joined to. */
bool wg_borders_follow_shores(wg_context *context, wg_world *world, const wg_terrain *terrain,
                              const wg_world *before);
/* A realm loses the land that is joined to its capital by neither land nor its own sea links. Gives
 * whether each node stands on such land, in scratch memory; NULL on failure. */
bool *wg_borders_free_stranded(wg_context *context, const wg_terrain *terrain,
                               const wg_network *network);
/* Brings the realms' areas up to date. */
bool wg_borders_measure(wg_context *context, wg_world *world, const wg_terrain *terrain,
                        const wg_world *before);

#endif
