/* Grows one floor of a plan, by putting rules in place of its ways. */
#ifndef WG_LEVEL_PLAN_GROW_H
#define WG_LEVEL_PLAN_GROW_H

#include "level/plan/rules.h"
#include "space/play.h"

enum { WG_MAX_SECRETS = 1000, WG_NO_ROOM_ENOUGH = 1 << 24 };

/* The fewest rooms in which the rules can make a loop, so many locks, or so many secret doors;
 * WG_NO_ROOM_ENOUGH if they cannot. */
typedef struct wg_plan_costs {
    uint32_t loop, locks[WG_MAX_LOCKS + 1], secrets[WG_MAX_SECRETS + 1];
} wg_plan_costs;

void wg_plan_costs_of(const wg_plan_rules *rules, uint32_t locks, uint32_t secrets,
                      wg_plan_costs *costs);

typedef struct wg_floor_order {
    uint32_t floor, rooms, locks, secrets;
    uint32_t locks_before; /* on the floors above */
    bool has_goal;
    uint64_t seed;
} wg_floor_order;

/* Adds the floor's rooms and doors to a plan that has the space for them, with its first room and
 * its last before the others. Rooms have no ids yet, a pace that is a percentage of the usual, and
 * a role only if their rule gave one. */
bool wg_plan_grow_floor(wg_context *context, const wg_plan_rules *rules, const wg_plan_costs *costs,
                        const wg_floor_order *order, wg_plan *plan);

#endif
