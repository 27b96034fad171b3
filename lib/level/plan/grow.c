/* A floor begins as a row of rooms. Each step takes a rule by its weight, and puts it in place of
 * one way. Rooms are held back for the locks, secrets and loop that are still owed, so the counts
 * come out exactly. */
#include "level/plan/grow.h"

#include "base/random.h"

#include <string.h>

enum {
    ROOMS_PER_SPINE_ROOM = 7, /* at the least */
    WAYS_SAMPLED = 3,         /* of which the least deeply nested is taken */
    LOCK_URGENCY = 8,         /* locks come early, so that their keys end up far from them */
    SECRET_URGENCY = 2,
    WEIGHT_SCALE = 64,
    REPEAT_PENALTY = 3, /* a rule's second use is a quarter as likely as its first */
    REPEATS_COUNTED = 3,
    ATTEMPTS = 20
};

enum { GOAL_DOORS = 2, END_DOORS = 3, ROOM_DOORS = 4 };

/* Tried in turn at each step, until a rule fits. */
static const struct terms {
    uint32_t ease; /* rooms held back for each lock, beyond the fewest */
    bool last_resorts, crowding;
} terms[] = {{3}, {2}, {1}, {0}, {0, true}, {0, true, true}};

typedef struct way {
    wg_way kind;
    uint32_t nesting, percent;
} way;

typedef struct growth {
    const wg_plan_rules *rules;
    const wg_plan_costs *costs;
    const wg_floor_order *order;
    wg_random random;
    wg_plan floor; /* its part of the plan's arrays; room 0 is the first, and room 1 the last */
    way *ways;     /* by door */
    int *spare;    /* by room: how many more doors it may have */
    uint32_t ways_of[WG_WAY_THROUGH + 1]; /* how many there are of each kind */
    uint32_t goal_door;                   /* the newest door into the last room */
    uint32_t rooms, locks, secrets;       /* still owed */
    bool owes_loop, owes_guard;
    uint32_t uses[WG_MAX_RULES];
} growth;

static void least_costs(const wg_plan_rules *rules, bool of_locks, uint32_t most, uint32_t *least)
{
    least[0] = 0;
    for (uint32_t count = 1; count <= most; count++) {
        least[count] = WG_NO_ROOM_ENOUGH;
        for (size_t i = 0; i < rules->count; i++) {
            const wg_plan_rule *rule = &rules->items[i];
            uint32_t made = of_locks ? rule->locks : rule->secrets;
            if (made && made <= count && made == rule->locks + rule->secrets)
                least[count] = WG_MIN(least[count], least[count - made] + rule->rooms);
        }
    }
}

void wg_plan_costs_of(const wg_plan_rules *rules, uint32_t locks, uint32_t secrets,
                      wg_plan_costs *costs)
{
    least_costs(rules, true, locks, costs->locks);
    least_costs(rules, false, secrets, costs->secrets);
    costs->loop = WG_NO_ROOM_ENOUGH;
    for (size_t i = 0; i < rules->count; i++) {
        const wg_plan_rule *rule = &rules->items[i];
        if (rule->loops && !rule->locks && !rule->secrets && !rule->at_goal)
            costs->loop = WG_MIN(costs->loop, rule->rooms);
    }
}

static uint32_t rooms_held_back(const growth *grow, uint32_t locks, uint32_t secrets, bool loop,
                                uint32_t ease)
{
    return grow->costs->locks[locks] + ease * locks + grow->costs->secrets[secrets] +
           (loop ? grow->costs->loop : 0);
}

static bool affords(const growth *grow, const wg_plan_rule *rule, const struct terms *on)
{
    if (rule->locks > grow->locks || rule->secrets > grow->secrets ||
        (!rule->weight && !on->last_resorts) || (rule->at_goal && !grow->order->has_goal) ||
        (grow->owes_guard && rule->locks && !rule->guards))
        return false;
    bool loop = grow->owes_loop && !rule->loops;
    /* Only what is owed may be squeezed. */
    uint32_t ease =
        rule->locks || rule->secrets || loop != grow->owes_loop ? on->ease : terms[0].ease;
    return rule->rooms + rooms_held_back(grow, grow->locks - rule->locks,
                                         grow->secrets - rule->secrets, loop, ease) <=
           grow->rooms;
}

static int doors_of(const wg_plan_rule *rule, uint32_t room)
{
    int count = 0;
    for (uint32_t i = 0; i < rule->shape.door_count; i++)
        count += rule->shape.doors[i].a == room || rule->shape.doors[i].b == room;
    return count;
}

static bool fits(const growth *grow, const wg_plan_rule *rule, uint32_t place, bool crowding)
{
    const wg_plan_door *door = &grow->floor.doors[place];
    wg_way kind = grow->ways[place].kind;
    if (kind == WG_WAY_FIXED || (rule->needs_only_way && kind == WG_WAY_LOOPED) ||
        (rule->at_goal && (door->b != 1 || kind != WG_WAY_THROUGH)))
        return false;
    /* Somewhere must remain for the locks that are still owed. */
    if (grow->owes_guard && (rule->locks ? kind != WG_WAY_THROUGH
                                         : kind == WG_WAY_THROUGH && !rule->leaves_way_through &&
                                               grow->ways_of[WG_WAY_THROUGH] == 1))
        return false;
    if (grow->locks > rule->locks && kind >= WG_WAY_ONLY && !rule->leaves_only_way &&
        grow->ways_of[WG_WAY_ONLY] + grow->ways_of[WG_WAY_THROUGH] == 1)
        return false;
    return crowding || (doors_of(rule, WG_RULE_IN) - 1 <= WG_MAX(grow->spare[door->a], 0) &&
                        doors_of(rule, WG_RULE_OUT) - 1 <= WG_MAX(grow->spare[door->b], 0));
}

/* The first door on from one drawn at random that fits; WG_NONE if none does. */
static uint32_t sample_way(growth *grow, const wg_plan_rule *rule, bool crowding)
{
    uint32_t count = grow->floor.door_count, place = wg_random_below(&grow->random, count);
    for (uint32_t tried = 0; tried < count; tried++, place = (place + 1) % count)
        if (fits(grow, rule, place, crowding))
            return place;
    return WG_NONE;
}

static uint32_t choose_way(growth *grow, const wg_plan_rule *rule, bool crowding)
{
    if (rule->at_goal)
        return fits(grow, rule, grow->goal_door, crowding) ? grow->goal_door : WG_NONE;
    uint32_t best = sample_way(grow, rule, crowding);
    for (int i = 1; i < WAYS_SAMPLED && best != WG_NONE; i++) {
        uint32_t other = sample_way(grow, rule, crowding);
        best = grow->ways[other].nesting < grow->ways[best].nesting ? other : best;
    }
    return best;
}

static uint32_t add_room(growth *grow, wg_plan_room room, int spare)
{
    room.floor = grow->order->floor;
    room.group = "";
    grow->floor.rooms[grow->floor.room_count] = room;
    grow->spare[grow->floor.room_count] = spare;
    grow->rooms--;
    return grow->floor.room_count++;
}

static void set_door(growth *grow, uint32_t place, wg_plan_door door, way kind)
{
    if (place == grow->floor.door_count)
        grow->floor.door_count++;
    else
        grow->ways_of[grow->ways[place].kind]--;
    grow->ways_of[kind.kind]++;
    grow->floor.doors[place] = door;
    grow->ways[place] = kind;
    grow->goal_door = door.b == 1 ? place : grow->goal_door;
}

/* Puts one plain room in a way. */
static void stretch(growth *grow, uint32_t place, uint32_t nesting)
{
    wg_plan_door door = grow->floor.doors[place];
    way longer = grow->ways[place];
    uint32_t room =
        add_room(grow, (wg_plan_room){.name = "chamber", .role = "", .pace = longer.percent},
                 ROOM_DOORS - 2);
    longer.nesting += nesting;
    set_door(grow, place, (wg_plan_door){.a = door.a, .b = room}, longer);
    set_door(grow, grow->floor.door_count, (wg_plan_door){.a = room, .b = door.b}, longer);
}

static void apply(growth *grow, const wg_plan_rule *rule, uint32_t place)
{
    const wg_plan *shape = &rule->shape;
    way host = grow->ways[place];
    uint32_t room_of[WG_RULE_ROOMS] = {grow->floor.doors[place].a, grow->floor.doors[place].b};
    uint32_t locks_before = grow->order->locks_before + grow->order->locks - grow->locks;
    for (uint32_t i = 0; i < shape->room_count; i++) {
        wg_plan_room room = shape->rooms[i];
        int doors = doors_of(rule, i);
        room.key += room.key ? locks_before : 0;
        room.pace = room.pace ? room.pace : host.percent;
        if (i < WG_RULE_ENDS)
            grow->spare[room_of[i]] -= doors - 1;
        else /* A dead end stays one. */
            room_of[i] = add_room(grow, room, doors == 1 ? 0 : ROOM_DOORS - doors);
    }
    for (uint32_t i = 0; i < shape->door_count; i++) {
        wg_plan_door door = shape->doors[i];
        way inner = {host.kind == WG_WAY_LOOPED ? rule->way_if_looped[i]
                                                : WG_MIN(rule->way[i], host.kind),
                     host.nesting + 1, host.percent};
        /* What nests in an easy way is easy too. */
        const uint32_t ends[] = {shape->rooms[door.a].pace, shape->rooms[door.b].pace};
        for (size_t end = 0; end < WG_COUNT(ends); end++)
            inner.percent = ends[end] ? WG_MIN(inner.percent, ends[end]) : inner.percent;
        door.a = room_of[door.a];
        door.b = room_of[door.b];
        door.lock += door.lock ? locks_before : 0;
        set_door(grow, i == 0 ? place : grow->floor.door_count, door, inner);
    }
    grow->locks -= rule->locks;
    grow->secrets -= rule->secrets;
    grow->owes_loop = grow->owes_loop && !rule->loops;
    grow->owes_guard = grow->owes_guard && !rule->locks;
}

static uint32_t weight_now(const growth *grow, size_t index)
{
    const wg_plan_rule *rule = &grow->rules->items[index];
    uint32_t urgency = rule->locks ? LOCK_URGENCY : rule->secrets ? SECRET_URGENCY : 1;
    uint32_t repeats = WG_MIN(grow->uses[index], REPEATS_COUNTED);
    return WG_MAX(rule->weight, 1) * WEIGHT_SCALE * urgency / (1 + REPEAT_PENALTY * repeats);
}

static bool apply_any(growth *grow, const struct terms *on)
{
    uint32_t weights[WG_MAX_RULES] = {0}, total = 0;
    for (size_t i = 0; i < grow->rules->count; i++) {
        weights[i] = affords(grow, &grow->rules->items[i], on) ? weight_now(grow, i) : 0;
        total += weights[i];
    }
    while (total) {
        size_t index = 0;
        for (uint32_t drawn = wg_random_below(&grow->random, total); drawn >= weights[index];
             index++)
            drawn -= weights[index];
        uint32_t place = choose_way(grow, &grow->rules->items[index], on->crowding);
        if (place != WG_NONE) {
            apply(grow, &grow->rules->items[index], place);
            grow->uses[index]++;
            return true;
        }
        total -= weights[index];
        weights[index] = 0;
    }
    return false;
}

static void lay_spine(growth *grow)
{
    uint32_t first = add_room(grow, (wg_plan_room){.name = "", .role = ""}, END_DOORS - 1);
    uint32_t last = add_room(grow, (wg_plan_room){.name = "", .role = ""},
                             (grow->order->has_goal ? GOAL_DOORS : END_DOORS) - 1);
    set_door(grow, 0, (wg_plan_door){.a = first, .b = last}, (way){WG_WAY_THROUGH, 0, 100});
    grow->owes_guard = grow->locks > 0;
    grow->owes_loop = rooms_held_back(grow, grow->locks, grow->secrets, true, 0) <= grow->rooms;
    uint32_t held =
        rooms_held_back(grow, grow->locks, grow->secrets, grow->owes_loop, terms[0].ease);
    uint32_t most =
        WG_MIN(grow->rooms / ROOMS_PER_SPINE_ROOM, grow->rooms - WG_MIN(held, grow->rooms));
    for (uint32_t left = most - wg_random_below(&grow->random, most * 2 / 3 + 1); left > 0; left--)
        stretch(grow, grow->goal_door, 0);
}

static bool grow_once(growth *grow)
{
    static const wg_plan_rule any_way = {.leaves_only_way = true, .leaves_way_through = true};
    lay_spine(grow);
    while (grow->rooms) {
        bool owes = grow->locks || grow->secrets || grow->owes_loop, applied = false;
        for (size_t i = 0; i < WG_COUNT(terms) && !applied && (owes || !terms[i].crowding); i++)
            applied = apply_any(grow, &terms[i]);
        if (!applied && (grow->locks || grow->secrets))
            return false;
        if (!applied)
            stretch(grow, choose_way(grow, &any_way, true), 1);
    }
    return !grow->locks && !grow->secrets;
}

bool wg_plan_grow_floor(wg_context *context, const wg_plan_rules *rules, const wg_plan_costs *costs,
                        const wg_floor_order *order, wg_plan *plan)
{
    /* A flat graph has fewer than three doors to a room. */
    way *ways = WG_NEW(context, way, 3 * (size_t)order->rooms);
    int *spare = WG_NEW(context, int, order->rooms);
    if (!ways || !spare)
        return false;
    /* The built-in rules always succeed at once. A user's may leave no way fit for the next. */
    for (uint64_t attempt = 0; attempt < ATTEMPTS; attempt++) {
        growth grow = {rules,
                       costs,
                       order,
                       wg_random_from(wg_seed_item(order->seed, attempt)),
                       {plan->rooms + plan->room_count, plan->doors + plan->door_count},
                       ways,
                       spare,
                       .rooms = order->rooms,
                       .locks = order->locks,
                       .secrets = order->secrets};
        if (!grow_once(&grow))
            continue;
        for (uint32_t door = 0; door < grow.floor.door_count; door++) {
            grow.floor.doors[door].a += plan->room_count;
            grow.floor.doors[door].b += plan->room_count;
        }
        plan->room_count += grow.floor.room_count;
        plan->door_count += grow.floor.door_count;
        return true;
    }
    return wg_fail_unmet(
        context,
        "the rules found no place for %u locks and %u secret doors among %u rooms; ask "
        "for more rooms, or add a rule that puts a lock between in and out and leaves a "
        "way (--) before it",
        order->locks, order->secrets, order->rooms);
}
