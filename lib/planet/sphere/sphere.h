/* wgen-sphere: a planet with continents, or relief for a painted one. */
#ifndef WG_PLANET_SPHERE_SPHERE_H
#define WG_PLANET_SPHERE_SPHERE_H

#include "base/maybe.h"
#include "world/world.h"

typedef enum wg_sphere_step {
    WG_SPHERE_REGIONS,
    WG_SPHERE_CONTINENTS,
    WG_SPHERE_WARP,
    WG_SPHERE_COAST,
    WG_SPHERE_HEIGHTS
} wg_sphere_step;

enum { WG_MOST_REGIONS = 5000 };

/* What it writes of an outline that it grew, and must clear from one that it is given. */
#define WG_OUTLINE_PARTS                                                                           \
    "layer:region table:craton set:promise.land set:promise.continents "                           \
    "set:promise.balance set:promise.ocean set:promise.sea-route"

typedef struct wg_sphere_params {
    int size;
    wg_maybe_int regions; /* else enough to give each continent a shape */
    wg_maybe_int continents;
    double land;             /* percent of the globe */
    wg_maybe_number balance; /* the most that the largest continent may be, times the smallest */
    double warp;             /* percent of the usual */
    double islands;          /* percent of the usual */
    double relief;           /* percent of the usual */
    wg_maybe_number radius;  /* kilometres; else the world's */
    int stop_after;          /* a wg_sphere_step */
} wg_sphere_params;

/* Makes a planet of a world with no space, or gives new heights to a cube with a mask or heights.
 */
bool wg_sphere_run(wg_context *context, wg_world *world, const wg_sphere_params *params);

#endif
