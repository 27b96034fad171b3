/* The parts of plan_family.c. */
#ifndef WG_CHECK_PLAN_H
#define WG_CHECK_PLAN_H

#include "check/check.h"
#include "world/plan.h"

/* The tiles of a level are its plan: the same rooms, doors and keys, and no other way through. */
bool wg_verify_doors(wg_context *context, const wg_subject *subject);

typedef struct wg_solution {
    WG_ARRAY(uint32_t) rooms; /* from the start to the goal; empty if no way was found */
    bool shortest;            /* beyond doubt */
} wg_solution;

/* A way through as few doors as can be, none of them secret. */
bool wg_plan_solve(wg_context *context, const wg_plan *plan, wg_solution *solution);

#endif
