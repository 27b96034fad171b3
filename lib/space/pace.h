/* How far into a plan each room lies, and the roles and pace that follow from that. */
#ifndef WG_SPACE_PACE_H
#define WG_SPACE_PACE_H

#include "world/plan.h"

typedef struct wg_plan_tour {
    uint32_t *order, count; /* the rooms that can be reached, nearest first */
    uint32_t *from;         /* by room: the room from which it is first entered, or WG_NONE */
    uint32_t *depth;        /* by room: doors from the start, or WG_NONE. Beyond a locked door it
                               is also more than the depth of the key. */
} wg_plan_tour;

bool wg_plan_tour_from(wg_context *context, const wg_plan *plan, uint32_t start, bool secrets,
                       wg_plan_tour *tour);

/* The role that suits a room's doors: treasure at a dead end, a hub at a crossing, else a fight. */
const char *wg_role_by_doors(const wg_plan *plan, uint32_t room);

/* A pace that rises with depth from the start to the goal, with a lull wherever the role is not a
 * fight. `percent` makes the room harder or easier than that; 100 leaves it. */
uint32_t wg_room_pace(const wg_plan *plan, const wg_plan_tour *tour, uint32_t room,
                      uint32_t percent);

#endif
