/* Finds where every room and corridor of a plan lies, on all its floors. It cannot fail for a plan
 * whose floors each lie flat, unless a size is given that is too small. */
#ifndef WG_LEVEL_LAYOUT_LAYOUT_H
#define WG_LEVEL_LAYOUT_LAYOUT_H

#include "level/layout/cast.h"

enum { WG_MOST_LAID_ROOMS = 2000, WG_MOST_LAID_DOORS = 3 * WG_MOST_LAID_ROOMS };

typedef struct wg_layout {
    wg_kit kit; /* with the plain rooms */
    wg_plan_parts parts;
    wg_imprints prints;
} wg_layout;

/* Refuses a plan that is past those limits. */
bool wg_layout_admits(wg_context *context, const wg_plan *plan);
/* `room` is the most tiles across and down, or NULL. The layout is in scratch memory. */
bool wg_layout_find(wg_context *context, const wg_plan *plan, const wg_kit *kit, wg_casting casting,
                    const wg_size *room, wg_layout *layout);

#endif
