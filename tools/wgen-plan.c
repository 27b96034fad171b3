#include "cli/stage.h"
#include "level/plan/grow.h"
#include "level/plan/plan.h"

#define OPTION(name, kind, field) WG_OPTION(name, kind, wg_plan_params, field)

static const wg_option options[] = {
    {OPTION("rooms", INT, rooms), "N", "exactly this many rooms, over all floors", 2,
     WG_MOST_PLANNED_ROOMS},
    {OPTION("locks", INT, locks), "N", "exactly this many locks; without it, one to nine rooms", 0,
     WG_MAX_LOCKS},
    {OPTION("secrets", INT, secrets), "N",
     "exactly this many secret doors; without it, one to sixteen rooms", 0, WG_MAX_SECRETS},
    {OPTION("floors", INT, floors), "N", "floors, joined by stairs", 1, WG_MOST_PLANNED_FLOORS},
    {OPTION("rules", FILE, rules), "FILE", "the rules by which the plan grows", .folder = "plans"},
    {0}};

static void defaults(void *params)
{
    *(wg_plan_params *)params = wg_plan_defaults();
}

static bool run(wg_context *context, wg_world *world, const void *params)
{
    return wg_plan_run(context, world, params);
}

static bool suits(const wg_world *world)
{
    (void)world;
    return false;
}

static const wg_stage stage = {
    .command = {.name = "wgen-plan",
                .summary = "plan a level: its rooms, loops, locks and keys",
                .example = "wgen-plan -s 7 --rooms 20 --locks 2 | wgen-render > plan.png",
                .options = options,
                .params_size = sizeof(wg_plan_params),
                .defaults = defaults},
    .starts = true,
    .suits = suits,
    .needs = "no input; run it without a file",
    .run = run};

int main(int argc, char **argv)
{
    return wg_stage_main(argc, argv, &stage);
}
