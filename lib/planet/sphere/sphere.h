/* wgen-sphere: a planet with continents, or relief for a painted one. */
#ifndef WG_PLANET_SPHERE_SPHERE_H
#define WG_PLANET_SPHERE_SPHERE_H

#include "world/world.h"

typedef enum wg_sphere_step {
    WG_SPHERE_REGIONS,
    WG_SPHERE_CONTINENTS,
    WG_SPHERE_WARP,
    WG_SPHERE_COAST,
    WG_SPHERE_HEIGHTS
} wg_sphere_step;
extern const char *const wg_sphere_steps[]; /* ends with NULL */

enum { WG_MOST_REGIONS = 5000 };

typedef struct wg_sphere_params {
    int size;
    int regions; /* 0 for enough to give each continent a shape */
    int continents;
    double land;    /* percent of the globe */
    double balance; /* the most that the largest continent may be, times the smallest */
    double warp;    /* percent of the usual */
    double islands; /* percent of the usual */
    double relief;  /* percent of the usual */
    double radius;  /* kilometres; 0 keeps the world's */
    int stop_after; /* a wg_sphere_step */
} wg_sphere_params;

wg_sphere_params wg_sphere_defaults(void);
/* Whether the world has an outline to raise relief on: a cube with a mask, or with heights. */
bool wg_sphere_suits(const wg_world *world);
/* Makes a planet of a world with no space, or gives new heights to one that suits. */
bool wg_sphere_run(wg_context *context, wg_world *world, const wg_sphere_params *params);

#endif
