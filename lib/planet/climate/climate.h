/* wgen-climate: seasons, winds, currents, rain and biomes for a planet or a flat map. */
#ifndef WG_PLANET_CLIMATE_CLIMATE_H
#define WG_PLANET_CLIMATE_CLIMATE_H

#include "base/maybe.h"
#include "base/source.h"
#include "world/world.h"

/* What only an imported map gets. */
#define WG_SEA_PARTS "layer:sunken set:promise.sea"

typedef struct wg_climate_params {
    double tilt;              /* of the axis, in degrees */
    double warmth;            /* degrees Celsius above Earth's */
    double wetness;           /* percent of Earth's rain, at the same warmth */
    double variety;           /* percent of the usual meanders and patches */
    wg_maybe_number latitude; /* of a flat map's middle, in degrees */
    wg_maybe_number span;     /* its width, in kilometres */
    wg_source biomes;
} wg_climate_params;

bool wg_climate_run(wg_context *context, wg_world *world, const wg_climate_params *params);

#endif
