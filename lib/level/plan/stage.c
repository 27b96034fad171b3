#include "level/plan/grow.h"
#include "level/plan/plan.h"
#include "world/definition.h"

#define OPTION(name, kind, field) WG_OPTION(name, kind, wg_plan_params, field)
#define OPTIONAL(name, kind, field) WG_OPTIONAL(name, kind, wg_plan_params, field)

static const wg_option options[] = {
    {OPTION("rooms", INT, rooms), "N", "exactly this many rooms, over all floors", 2,
     WG_MOST_PLANNED_ROOMS, .usual = "20", .basic = true},
    {OPTIONAL("locks", INT, locks), "N",
     "exactly this many locks; by default one for every 9 rooms", 0, WG_MAX_LOCKS, .basic = true},
    {OPTIONAL("secrets", INT, secrets), "N",
     "exactly this many secret doors; by default one for every 16 rooms", 0, WG_MAX_SECRETS,
     .basic = true},
    {OPTION("floors", INT, floors), "N", "floors, joined by stairs", 1, WG_MOST_PLANNED_FLOORS,
     .usual = "1", .basic = true},
    {OPTION("rules", FILE, rules), "FILE", "the rules by which the plan grows", .folder = "plans",
     .usual = WG_USUAL_PLAN_RULES},
    {0}};

static const wg_product products[] = {
    {"table:room table:door set:promise.winnable set:promise.guarded set:promise.planar"}, {0}};

static bool prepare(wg_context *context, void *params, bool has_input)
{
    (void)has_input;
    return wg_plan_prepare(context, params);
}

static bool run(wg_context *context, wg_world *world, const void *params)
{
    wg_plan plan;
    world->space.kind = WG_PLAN;
    return wg_plan_make(context, params, wg_world_seed(world, "plan"), &plan) &&
           wg_set(context, world, "promise.winnable", "yes") &&
           wg_set(context, world, "promise.guarded", "yes") &&
           wg_set(context, world, "promise.planar", "yes") && wg_plan_store(context, &plan, world);
}

const wg_stage wg_plan_stage = {{"plan", "plan a level: its rooms, loops, locks and keys",
                                 "wgen-plan -s 7 --rooms 20 --locks 2 | wgen-render > plan.png",
                                 options, sizeof(wg_plan_params), prepare},
                                .starts = true,
                                .products = products,
                                .run = run};
