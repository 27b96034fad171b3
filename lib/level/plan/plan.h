/* wgen-plan: a level's rooms, doors, locks and keys, grown from cycles. */
#ifndef WG_LEVEL_PLAN_PLAN_H
#define WG_LEVEL_PLAN_PLAN_H

#include "base/source.h"
#include "world/plan.h"

enum { WG_MOST_PLANNED_ROOMS = 10000, WG_MOST_PLANNED_FLOORS = 100 };

typedef struct wg_plan_params {
    int rooms, floors;
    int locks, secrets; /* -1: as many as suit the rooms */
    wg_source rules;
} wg_plan_params;

wg_plan_params wg_plan_defaults(void);

/* An indexed plan in scratch memory, with ids from 1 in the order of play. One staircase joins each
 * floor to the next, and the goal is on the last. */
bool wg_plan_make(wg_context *context, const wg_plan_params *params, uint64_t seed, wg_plan *plan);

/* Makes a world with no space into a plan. */
bool wg_plan_run(wg_context *context, wg_world *world, const wg_plan_params *params);

#endif
