/* Tells the sea from the hollows below 0 that it cannot reach. */
#ifndef WG_PLANET_CLIMATE_SUNKEN_H
#define WG_PLANET_CLIMATE_SUNKEN_H

#include "space/terrain.h"

/* Adds the layer `sunken` if there is any such hollow. */
bool wg_mark_sunken_land(wg_context *context, wg_world *world, const wg_terrain *terrain);

#endif
