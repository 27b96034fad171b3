/* The method by which wgen-tiles builds a plan: lay out all floors, then make tiles of one. */
#include "level/layout/planned.h"

#include "space/play.h"
#include "world/coast.h"
#include "world/level.h"

enum { MOST_MARGIN = 2 /* tiles round a level whose size follows its plan */ };

/* A plan leads up to its goal, so a kit that has bosses gives it one unless told otherwise. */
static bool wants_boss(const wg_build *blank)
{
    const wg_tiles_params *params = blank->params;
    wg_random random = wg_random_from(wg_seed_name(blank->seed, "boss"));
    if (wg_boss_is_required(blank))
        return true;
    return params->growth.boss_chance.given ? wg_random_chance(&random, blank->growth.boss_chance)
                                            : blank->growth.boss_chance > 0;
}

static bool *find_landings(const wg_build *blank)
{
    const wg_plan *plan = blank->params->plan;
    const wg_brief *brief = blank->params->brief;
    bool *has_landing = WG_NEW(blank->context, bool, plan->room_count);
    if (!has_landing)
        return NULL;
    has_landing[plan->start] = true;
    for (size_t i = 0; brief && i < WG_COUNT(brief->way_rooms); i++)
        has_landing[brief->way_rooms[i]] = true;
    return has_landing;
}

const wg_layout *wg_lay_out_plan(const wg_build *blank)
{
    wg_context *context = blank->context;
    const wg_tiles_params *params = blank->params;
    wg_size most = WG_OR(params->growth.size, ((wg_size){WG_MAX_GRID, WG_MAX_GRID}));
    wg_size room = {most.width - 2, most.height - 2};
    wg_layout *layout = WG_NEW(context, wg_layout, 1);
    if (!layout || !wg_layout_admits(context, params->plan) ||
        !wg_plan_need_winnable(context, params->plan))
        return NULL;
    wg_casting casting = {.palette = blank->palette,
                          .travel = (wg_travel)blank->growth.travel,
                          .seed = blank->seed,
                          .has_landing = find_landings(blank),
                          .boss = wants_boss(blank),
                          .needs_boss = wg_boss_is_required(blank)};
    if (!casting.has_landing || !wg_layout_find(context, params->plan, blank->kit, casting,
                                                params->growth.size.given ? &room : NULL, layout))
        return NULL;
    const int *size = layout->prints.size;
    if (size[0] <= room.width && size[1] <= room.height)
        return layout;
    wg_set_error(context, WG_UNMET,
                 "the plan does not fit in %dx%d tiles, and its best layout takes %dx%d; %s",
                 most.width, most.height, size[0] + 2, size[1] + 2,
                 params->growth.size.given ? "raise --size, or leave it out"
                                           : "use fewer rooms, or more floors");
    return NULL;
}

static bool measure(wg_build *blank)
{
    const wg_tiles_params *params = blank->params;
    wg_storey *storey = blank->measured = WG_NEW(blank->context, wg_storey, 1);
    if (!storey || !(storey->layout = params->layout ? params->layout : wg_lay_out_plan(blank)))
        return false;
    const int *size = storey->layout->prints.size;
    int margins = 2 * WG_CLAMP(blank->kit->margin, 1, MOST_MARGIN);
    wg_size own = {WG_CLAMP(size[0] + margins, WG_MIN_LEVEL, WG_MAX_GRID),
                   WG_CLAMP(size[1] + margins, WG_MIN_LEVEL, WG_MAX_GRID)};
    storey->floor = params->floor;
    blank->growth.size = WG_OR(params->growth.size, own);
    blank->growth.spacing = 0;
    *blank->kit = storey->layout->kit;
    blank->kit->passage.wall = blank->kit->gate_wall;
    return true;
}

static bool record_plan(const wg_storey *storey)
{
    static const char *const promises[] = {WG_PROMISE_REACHABLE, WG_PROMISE_CLOSED,
                                           "promise.winnable", "promise.doors"};
    wg_context *context = storey->build->context;
    wg_world *world = storey->build->world;
    const wg_plan *plan = storey->layout->parts.plan;
    for (size_t i = storey->layout->parts.is_whole[storey->floor] ? 0 : 1; i < WG_COUNT(promises);
         i++)
        wg_set(context, world, promises[i], "yes");
    if (storey->build->params->plan_is_guarded)
        wg_set(context, world, "promise.guarded", "yes");
    else /* a node's given plan may have brought it, with no lock but those behind its goal */
        wg_drop(world, "set:promise.guarded");
    if (storey->build->params->brief)
        wg_set(context, world, "promise.descent", "yes");
    return wg_set_number(context, world, "floor", storey->floor) &&
           wg_set_number(context, world, "floors", plan->floors) &&
           wg_plan_store(context, plan, world);
}

static bool lay(wg_build *build)
{
    wg_storey storey = *(const wg_storey *)build->measured;
    storey.build = build;
    build->sea_side = WG_NO_SIDE;
    build->keeps_limits =
        storey.layout->parts.keeps_limits && storey.layout->parts.plan->floors == 1;
    build->lacks_goal = build->params->plan->rooms[build->params->plan->goal].floor != storey.floor;
    return wg_record_legend(build) && wg_learn_tiles(build) && wg_raise_storey(&storey) &&
           wg_dress(build) && wg_furnish_storey(&storey) && wg_bind_marks(build) &&
           wg_record_level(build) && record_plan(&storey);
}

const wg_method wg_planned_method = {measure, lay};
