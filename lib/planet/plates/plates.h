/* wgen-plates: plates fitted to a planet's continents, and the relief that their motion makes. */
#ifndef WG_PLANET_PLATES_PLATES_H
#define WG_PLANET_PLATES_PLATES_H

#include "world/world.h"

enum { WG_MOST_PLATES = 100, WG_MOST_HOTSPOTS = 200 };

typedef struct wg_plates_params {
    int plates;
    int hotspots;
    double activity; /* percent of the usual */
    double relief;   /* likewise */
} wg_plates_params;

bool wg_plates_run(wg_context *context, wg_world *world, const wg_plates_params *params);

#endif
