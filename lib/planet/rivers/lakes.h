/* What becomes of the hollows that rivers cannot cut their way out of. */
#ifndef WG_PLANET_RIVERS_LAKES_H
#define WG_PLANET_RIVERS_LAKES_H

#include "planet/rivers/drainage.h"

typedef struct wg_hollows {
    wg_drainage *drainage;
    const float *temperature;
    float scale;        /* the map's size beside Earth's, at most 1; a small one has small lakes */
    float *bed, *level; /* for wg_find_water_levels(), which both functions start with */
} wg_hollows;

/* Where a lake would lose more to the air than its rivers bring, drains the hollow to its lowest
 * cell, and sets that cell's level to where the two balance. Order and flow are then stale.
 * *sunken tells if one of them lies below 0, where the hollows within it must be closed too. */
bool wg_close_lakes(wg_context *context, const wg_hollows *hollows, const wg_erosion *erosion,
                    bool *sunken);
/* Writes the terrain's new heights, and in `bed` the depth of the lakes. Small and shallow hollows
 * are silted up. */
bool wg_fill_lakes(wg_context *context, const wg_hollows *hollows, const wg_erosion *erosion);

#endif
