/* wgen-rivers: drains a planet's land, cuts its valleys and fills its lakes. */
#ifndef WG_PLANET_RIVERS_RIVERS_H
#define WG_PLANET_RIVERS_RIVERS_H

#include "world/world.h"

typedef struct wg_rivers_params {
    double erosion; /* percent of the usual depth of valleys */
    double lakes;   /* percent of the usual strength of the dams that hold lakes */
} wg_rivers_params;

bool wg_rivers_run(wg_context *context, wg_world *world, const wg_rivers_params *params);

#endif
