/* The outline of a planet's land: its coasts, its continents, and what is promised of them. */
#ifndef WG_PLANET_RELIEF_OUTLINE_H
#define WG_PLANET_RELIEF_OUTLINE_H

#include "base/simd.h"
#include "space/cube_regions.h"
#include "world/planet.h"

enum { WG_MOST_CONTINENTS = 100 };
#define WG_ROUTE_LATITUDE 70.0 /* degrees */

/* As in world/planet.h. What is 0 is not promised. */
typedef struct wg_outline_promises {
    int continents;
    double balance;
    bool ocean;
    double route_latitude;
} wg_outline_promises;

typedef struct wg_outline {
    wg_cube_regions regions;
    double land;                              /* as a share of the globe */
    uint32_t largest[WG_MOST_CONTINENTS + 1]; /* landmasses, as regions, largest first */
    int listed;
} wg_outline;

/* `land` is 1 on land and 0 on water. */
bool wg_outline_find(wg_context *context, const wg_cube *cube, const uint8_t *land,
                     wg_outline *outline);
/* Sets *kept to those of the promises that hold with `margin`, a small share, to spare. It may
 * miss a sea route that doubles back, but never finds one that is not there. */
bool wg_outline_test(wg_context *context, const wg_cube *cube, const wg_outline *outline,
                     const wg_outline_promises *promises, double margin, wg_outline_promises *kept);
/* The first promise that was not kept, in words for a message; NULL if all were. */
const char *wg_outline_shortfall(const wg_outline_promises *promises,
                                 const wg_outline_promises *kept);
/* Numbers the largest landmasses from 1. */
bool wg_outline_label(wg_context *context, const wg_outline *outline, int continents,
                      uint8_t *label);

/* The distance to the coast on a globe of Earth's radius, in kilometres: positive on land. */
bool wg_coast_distance(wg_context *context, const wg_cube *cube, const uint8_t *land,
                       float *distance);
/* The same, without the cells' staircase: `level` is above 0 on land, and where it falls to 0
 * between two cells is where the coast lies. */
bool wg_smooth_coast_distance(wg_context *context, const wg_cube *cube, const float *level,
                              float *distance);

/* The level above which a field covers `share` of the globe, sought within `reach` of 0. */
bool wg_level_for_share(wg_context *context, const wg_cube *cube, const float *field, double share,
                        float reach, float *level);
/* Lowers the heights by `level`, and finds the outline that is left. If `spared` is given, only the
 * land outside it is lowered. */
bool wg_outline_lower(wg_context *context, const wg_cube *cube, float *height, float level,
                      const uint8_t *spared, wg_outline *outline);

/* The kernels behind these. */
enum { WG_LEVEL_BINS = 2048 };

typedef struct wg_level_tally {
    const wg_cube *cube;
    const float *field;
    float reach;
    double area[WG_FACES][WG_LEVEL_BINS + 1]; /* the last is of all that is above the reach */
} wg_level_tally;

typedef struct wg_lowering {
    float *height, level;
    const uint8_t *spared;
    uint8_t *land;
} wg_lowering;

WG_DECLARE_KERNEL(bool, wg_tally_face, (wg_context * worker, void *tally, size_t face, size_t end));
WG_DECLARE_KERNEL(bool, wg_lower_cells, (wg_context * worker, void *job, size_t begin, size_t end));
/* Adds `more` to each distance, and makes those of water negative. */
WG_DECLARE_KERNEL(void, wg_sign_distances,
                  (const uint8_t *land, float more, size_t count, float *distance));

#endif
