#ifndef WG_LEVEL_PLAN_FINISH_H
#define WG_LEVEL_PLAN_FINISH_H

#include "world/plan.h"

/* Gives a grown plan its roles, pace and names, and numbers its rooms, doors and locks in the order
 * in which a player meets them. */
bool wg_plan_finish(wg_context *context, uint64_t seed, wg_plan *plan);

#endif
