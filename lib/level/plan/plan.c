#include "level/plan/plan.h"

#include "base/random.h"
#include "level/plan/finish.h"
#include "level/plan/grow.h"

enum {
    ROOMS_PER_LOCK = 9,
    MOST_LOCKS_UNASKED = 12,
    ROOMS_PER_SECRET = 16,
    FLOOR_ENDS = 2, /* rooms: where a floor is entered, and where it is left */
    STAIRHEAD_PERCENT = 130
};

bool wg_plan_prepare(wg_context *context, wg_plan_params *params)
{
    wg_source rules = params->rules.bytes ? params->rules : wg_shared("plans", WG_USUAL_PLAN_RULES);
    return params->read.count || wg_plan_rules_read(context, &rules, &params->read);
}

/* Deals out `total` evenly, with any left over to the deepest floors. */
static uint32_t share(uint32_t total, uint32_t floor, uint32_t floors)
{
    return total / floors + (floors - floor < total % floors);
}

static uint32_t least_rooms(const wg_plan_costs *costs, uint32_t locks, uint32_t secrets)
{
    return FLOOR_ENDS + costs->locks[locks] + costs->secrets[secrets];
}

/* What the whole plan is to have. */
typedef struct request {
    uint32_t rooms, floors, locks, secrets;
} request;

static uint64_t least_in_all(const wg_plan_costs *costs, request asked)
{
    uint64_t rooms = 0;
    for (uint32_t floor = 1; floor <= asked.floors; floor++)
        rooms += least_rooms(costs, share(asked.locks, floor, asked.floors),
                             share(asked.secrets, floor, asked.floors));
    return rooms;
}

/* Counts that were not given yield to those that were. */
static bool settle_request(wg_context *context, const wg_plan_params *params,
                           const wg_plan_rules *rules, wg_plan_costs *costs, request *asked)
{
    uint32_t rooms = (uint32_t)params->rooms;
    int locks = WG_OR(params->locks, WG_MIN(params->rooms / ROOMS_PER_LOCK, MOST_LOCKS_UNASKED));
    int secrets = WG_OR(params->secrets, params->rooms / ROOMS_PER_SECRET);
    *asked = (request){rooms, (uint32_t)params->floors, (uint32_t)locks, (uint32_t)secrets};
    wg_plan_costs_of(rules, asked->locks, asked->secrets, costs);
    while (!params->locks.given && asked->locks &&
           least_in_all(costs, (request){0, asked->floors, asked->locks,
                                         (uint32_t)WG_OR(params->secrets, 0)}) > rooms)
        asked->locks--;
    while (!params->secrets.given && asked->secrets && least_in_all(costs, *asked) > rooms)
        asked->secrets--;
    uint64_t least = least_in_all(costs, *asked);
    if (least >= WG_NO_ROOM_ENOUGH)
        return wg_fail_unmet(
            context,
            "the rules cannot make exactly %u locks and %u secret doors; add a rule with "
            "one lock, or with one secret door",
            asked->locks, asked->secrets);
    return least <= rooms ||
           wg_fail_usage(context,
                         "that takes at least %u rooms, not %u; ask for more rooms, or for fewer "
                         "floors, locks or secrets",
                         (uint32_t)least, rooms);
}

static void name_ends(wg_plan_room *ends, uint32_t floor, uint32_t floors)
{
    ends[0].name = floor == 1 ? "start" : "stairfoot";
    ends[0].role = floor == 1 ? "start" : "rest";
    ends[1].name = floor == floors ? "goal" : "stairhead";
    ends[1].role = floor == floors ? "goal" : "fight";
    ends[1].pace = STAIRHEAD_PERCENT;
}

static bool grow_floors(wg_context *context, const wg_plan_rules *rules, const wg_plan_costs *costs,
                        request asked, uint64_t seed, wg_plan *plan)
{
    uint32_t spare = asked.rooms - (uint32_t)least_in_all(costs, asked), stairhead = 0, locks = 0;
    for (uint32_t floor = 1; floor <= asked.floors; floor++) {
        wg_floor_order order = {.floor = floor,
                                .locks = share(asked.locks, floor, asked.floors),
                                .secrets = share(asked.secrets, floor, asked.floors),
                                .locks_before = locks,
                                .has_goal = floor == asked.floors,
                                .seed = wg_seed_item(seed, floor)};
        uint32_t first = plan->room_count;
        order.rooms =
            least_rooms(costs, order.locks, order.secrets) + share(spare, floor, asked.floors);
        if (!wg_plan_grow_floor(context, rules, costs, &order, plan))
            return false;
        name_ends(plan->rooms + first, floor, asked.floors);
        if (floor > 1)
            plan->doors[plan->door_count++] =
                (wg_plan_door){.a = stairhead, .b = first, .kind = WG_DOOR_STAIRS};
        stairhead = first + 1;
        locks += order.locks;
    }
    return true;
}

bool wg_plan_make(wg_context *context, const wg_plan_params *params, uint64_t seed, wg_plan *plan)
{
    wg_plan_params prepared = *params;
    wg_plan_costs costs;
    request asked;
    *plan = (wg_plan){.rooms = WG_NEW(context, wg_plan_room, (size_t)params->rooms)};
    plan->doors = WG_NEW(context, wg_plan_door, 3 * (size_t)params->rooms);
    return plan->rooms && plan->doors && wg_plan_prepare(context, &prepared) &&
           settle_request(context, params, &prepared.read, &costs, &asked) &&
           grow_floors(context, &prepared.read, &costs, asked, seed, plan) &&
           wg_plan_finish(context, wg_seed_name(seed, "roles"), plan);
}
