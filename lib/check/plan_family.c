/* What holds of a plan, and of a level built from one. */
#include "check/check.h"

#include "space/play.h"

static bool verify_winnable(wg_context *context, const wg_subject *subject)
{
    wg_plan plan;
    return wg_plan_open(context, subject->world, &plan) && wg_plan_need_winnable(context, &plan);
}

static bool verify_guarded(wg_context *context, const wg_subject *subject)
{
    wg_plan plan;
    return wg_plan_open(context, subject->world, &plan) &&
           wg_plan_need_guarded(context, &plan, true);
}

static const wg_check checks[] = {
    {"winnable", "every room can be reached, and the goal from anywhere, with no secret needed",
     verify_winnable},
    {"guarded", "no lock of a plan can be walked round, and the goal is behind one",
     verify_guarded},
    {0},
};

const wg_family wg_plan_family = {checks, NULL};
