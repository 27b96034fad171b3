/* A rule stands in for an open door, so a player must be able to treat it as one: to get from any
 * point of it to either end, with the keys that it holds itself. Then no nesting of rules can make
 * a plan that cannot be won, and no plan need be tried and thrown away. */
#include "level/plan/rules.h"
#include "space/planar.h"
#include "space/play.h"

#define ROOM_BIT(room) (UINT32_C(1) << (room))

/* The rooms that a player with every key can reach from these, but for one door. */
static uint32_t reach_without(const wg_plan *shape, uint32_t rooms, uint32_t shut)
{
    for (uint32_t before = 0; before != rooms;) {
        before = rooms;
        for (uint32_t i = 0; i < shape->door_count; i++) {
            const wg_plan_door *door = &shape->doors[i];
            if (i != shut && (rooms & ROOM_BIT(door->a)))
                rooms |= ROOM_BIT(door->b);
            if (i != shut && (rooms & ROOM_BIT(door->b)) && door->kind != WG_DOOR_ONEWAY)
                rooms |= ROOM_BIT(door->a);
        }
    }
    return rooms;
}

static wg_way classify(wg_plan *shape, uint32_t entrances, uint32_t place)
{
    wg_plan_door *door = &shape->doors[place];
    uint32_t missed = ~reach_without(shape, entrances, place), near = door->b;
    if (missed & ROOM_BIT(door->a)) {
        door->b = door->a;
        door->a = near;
    }
    return !(missed & ROOM_BIT(door->b))      ? WG_WAY_LOOPED
           : (missed & ROOM_BIT(WG_RULE_OUT)) ? WG_WAY_THROUGH
                                              : WG_WAY_ONLY;
}

static bool measure(wg_context *context, wg_plan_rule *rule)
{
    wg_plan *shape = &rule->shape;
    uint32_t *joined = wg_sets_new(context, shape->room_count), ways = 0;
    if (!joined)
        return false;
    rule->rooms = shape->room_count - WG_RULE_ENDS;
    for (uint32_t i = 0; i < shape->door_count; i++) {
        if (shape->doors[i].kind == WG_DOOR_SECRET)
            rule->secrets++;
        else if (!wg_sets_join(joined, shape->doors[i].a, shape->doors[i].b))
            rule->loops = true;
        if (rule->way[i] == WG_WAY_FIXED)
            continue;
        ways++;
        rule->way[i] = classify(shape, ROOM_BIT(WG_RULE_IN), i);
        rule->way_if_looped[i] = classify(shape, ROOM_BIT(WG_RULE_IN) | ROOM_BIT(WG_RULE_OUT), i);
        rule->leaves_only_way |= rule->way[i] >= WG_WAY_ONLY;
        rule->leaves_way_through |= rule->way[i] == WG_WAY_THROUGH;
    }
    return (rule->rooms && ways) ||
           wg_fail(context,
                   "it must add a room, and have a way (--) in which the plan can grow on");
}

/* The rule alone as a plan. The rest of the plan may lead from `out` round to `in`: `round` is the
 * kind of door that stands for it, or -1. */
static bool as_plan(wg_context *context, const wg_plan_rule *rule, uint32_t start, uint32_t goal,
                    int round, wg_plan *plan)
{
    *plan = rule->shape;
    if (round >= 0)
        plan->doors[plan->door_count++] =
            (wg_plan_door){.a = WG_RULE_OUT, .b = WG_RULE_IN, .kind = (wg_door_kind)round};
    bool indexed = wg_plan_index(context, plan);
    plan->start = start;
    plan->goal = goal;
    return indexed;
}

static bool lies_flat(wg_context *context, const wg_plan *shape)
{
    uint32_t a[WG_RULE_DOORS + 1] = {WG_RULE_OUT}, b[WG_RULE_DOORS + 1] = {WG_RULE_IN};
    bool flat;
    for (uint32_t i = 0; i < shape->door_count; i++) {
        a[i + 1] = shape->doors[i].a;
        b[i + 1] = shape->doors[i].b;
    }
    return wg_planar_embed(context, (wg_link_list){shape->room_count, shape->door_count + 1, a, b},
                           NULL, &flat) &&
           (flat || wg_fail(context, "its doors cross each other, or a way from out round to in; "
                                     "remove one"));
}

static bool plays_from_in(wg_context *context, const wg_plan_rule *rule)
{
    wg_plan plan;
    if (!as_plan(context, rule, WG_RULE_IN, WG_RULE_OUT, WG_DOOR_ONEWAY, &plan) ||
        !wg_plan_need_winnable(context, &plan) || !wg_plan_need_guarded(context, &plan, false)) {
        wg_prefix_error(context, "from in to out");
        return false;
    }
    if (!as_plan(context, rule, WG_RULE_IN, WG_RULE_IN, -1, &plan) ||
        !wg_plan_need_winnable(context, &plan)) {
        wg_prefix_error(context, "back to in");
        return false;
    }
    return true;
}

static bool plays_from_out(wg_context *context, const wg_plan_rule *rule)
{
    wg_plan plan;
    return as_plan(context, rule, WG_RULE_OUT, WG_RULE_IN, -1, &plan) &&
           wg_plan_need_winnable(context, &plan) &&
           as_plan(context, rule, WG_RULE_IN, WG_RULE_IN, WG_DOOR_OPEN, &plan) &&
           wg_plan_need_winnable(context, &plan) && wg_plan_need_guarded(context, &plan, false);
}

static bool guards_out(wg_context *context, const wg_plan_rule *rule)
{
    wg_plan plan;
    return rule->locks && as_plan(context, rule, WG_RULE_IN, WG_RULE_OUT, -1, &plan) &&
           wg_plan_need_guarded(context, &plan, true);
}

/* Takes a refusal as the answer no. */
static bool ask(wg_context *context, bool yes, bool *answer)
{
    *answer = yes;
    if (wg_must_stop(context))
        return false;
    wg_clear_error(context);
    return true;
}

bool wg_plan_rule_prove(wg_context *context, wg_plan_rule *rule)
{
    wg_scope scope = wg_scope_open(context);
    bool either_way = false;
    bool proved = measure(context, rule) && lies_flat(context, &rule->shape) &&
                  plays_from_in(context, rule) &&
                  ask(context, plays_from_out(context, rule), &either_way) &&
                  ask(context, guards_out(context, rule), &rule->guards);
    rule->needs_only_way = !either_way;
    wg_scope_close(context, scope);
    return proved;
}
