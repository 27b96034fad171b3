/* wgen-climate: seasons, winds, currents, rain and biomes for a planet or a flat map. */
#ifndef WG_PLANET_CLIMATE_CLIMATE_H
#define WG_PLANET_CLIMATE_CLIMATE_H

#include "base/source.h"
#include "world/world.h"

typedef struct wg_climate_params {
    double tilt;     /* of the axis, in degrees */
    double warmth;   /* degrees Celsius above Earth's */
    double wetness;  /* percent of Earth's rain, at the same warmth */
    double variety;  /* percent of the usual meanders and patches */
    double latitude; /* of a flat map's middle, in degrees, or NAN for the map's own */
    double span;     /* its width in kilometres, or NAN likewise */
    wg_source biomes;
} wg_climate_params;

wg_climate_params wg_climate_defaults(void);
bool wg_climate_run(wg_context *context, wg_world *world, const wg_climate_params *params);

#endif
