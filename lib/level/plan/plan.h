/* wgen-plan: a level's rooms, doors, locks and keys, grown from cycles. */
#ifndef WG_LEVEL_PLAN_PLAN_H
#define WG_LEVEL_PLAN_PLAN_H

#include "base/maybe.h"
#include "level/plan/rules.h"

#define WG_USUAL_PLAN_RULES "cycles"

enum { WG_MOST_PLANNED_ROOMS = 10000, WG_MOST_PLANNED_FLOORS = 100 };

typedef struct wg_plan_params {
    int rooms, floors;
    wg_maybe_int locks, secrets; /* unset: as many as suit the rooms */
    wg_source rules;             /* no file: the usual ones */
    wg_plan_rules read;          /* of them, if prepared */
} wg_plan_params;

/* Reads the rules, in scratch memory, so that many plans can share them. It may be left out. */
bool wg_plan_prepare(wg_context *context, wg_plan_params *params);

/* An indexed plan in scratch memory, with ids from 1 in the order of play. One staircase joins each
 * floor to the next, and the goal is on the last. The start can be reached from anywhere. */
bool wg_plan_make(wg_context *context, const wg_plan_params *params, uint64_t seed, wg_plan *plan);

#endif
