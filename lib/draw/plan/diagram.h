/* Where a plan's rooms and doors lie on its picture: a panel for each floor, one below another.
 * Lengths are in pixels of a picture of the usual size. All is in scratch memory. */
#ifndef WG_DRAW_PLAN_DIAGRAM_H
#define WG_DRAW_PLAN_DIAGRAM_H

#include "draw/image/shapes.h"
#include "world/plan.h"

#define WG_DIAGRAM_GAP 20.0f /* round the panels */

typedef struct wg_diagram {
    wg_plan plan;
    wg_point *rooms;
    wg_point *landings;   /* two for each door: where stairs stand beside room a, and beside b */
    wg_rectangle *panels; /* by floor; empty for one with no rooms */
    float width, height;
} wg_diagram;

bool wg_diagram_open(wg_context *context, const wg_world *world, wg_diagram *diagram);

static inline bool wg_changes_floor(const wg_plan *plan, const wg_plan_door *door)
{
    return plan->rooms[door->a].floor != plan->rooms[door->b].floor;
}

#endif
