#include "level/plan/finish.h"

#include "base/random.h"
#include "base/sort.h"
#include "base/source.h"
#include "space/pace.h"
#include "space/play.h"

enum { FIGHTS_IN_A_ROW = 2, PUZZLE_PERCENT = 10, LULL_IS_REST_PERCENT = 60 };

static bool has_role(const wg_plan *plan, uint32_t room, const char *role)
{
    return room != WG_NONE && strcmp(plan->rooms[room].role, role) == 0;
}

static bool is_beside(const wg_plan *plan, uint32_t room, const char *role)
{
    for (uint32_t i = plan->adjacent.first[room]; i < plan->adjacent.first[room + 1]; i++)
        if (has_role(plan, plan->adjacent.node[i], role))
            return true;
    return false;
}

/* A room on the way is a fight, but for a lull after a run of fights and before the goal. */
static const char *role_on_the_way(const wg_plan *plan, const wg_plan_tour *tour, uint32_t room,
                                   wg_random random)
{
    uint32_t fights = 0;
    for (uint32_t at = tour->from[room]; fights < FIGHTS_IN_A_ROW && has_role(plan, at, "fight");
         at = tour->from[at])
        fights++;
    bool may_rest = !is_beside(plan, room, "rest") && !is_beside(plan, room, "start");
    bool tired = fights == FIGHTS_IN_A_ROW, rests = wg_random_chance(&random, LULL_IS_REST_PERCENT);
    if (may_rest && (room == tour->from[plan->goal] || (tired && rests)))
        return "rest";
    if (!is_beside(plan, room, "puzzle") && (tired || wg_random_chance(&random, PUZZLE_PERCENT)))
        return "puzzle";
    return "fight";
}

static void give_roles(wg_plan *plan, const wg_plan_tour *tour, uint64_t seed)
{
    for (uint32_t i = 0; i < tour->count; i++) {
        uint32_t place = tour->order[i];
        wg_plan_room *room = &plan->rooms[place];
        if (!*room->role) {
            room->role = wg_role_by_doors(plan, place);
            if (has_role(plan, place, "fight") ||
                (has_role(plan, place, "hub") && is_beside(plan, place, "hub")))
                room->role =
                    role_on_the_way(plan, tour, place, wg_random_from(wg_seed_item(seed, place)));
        }
        room->pace = wg_room_pace(plan, tour, place, room->pace);
    }
}

/* The second cache is cache-2. */
static bool name_apart(wg_context *context, wg_plan *plan)
{
    wg_map counts = {0};
    for (wg_plan_room *room = plan->rooms; room < plan->rooms + plan->room_count; room++) {
        uint64_t name = wg_seed_name(0, room->name);
        uint32_t before = wg_map_get(&counts, name), count = before == WG_NONE ? 1 : before + 1;
        if (count > 1)
            room->name = wg_format_text(context, "%s-%u", room->name, count);
        if (!room->name || !wg_map_put(context, &counts, name, count))
            return false;
    }
    return true;
}

static bool number_rooms(wg_context *context, wg_plan *plan, wg_plan_tour *tour)
{
    wg_plan_room *rooms = WG_NEW(context, wg_plan_room, plan->room_count);
    uint32_t *place_of = WG_NEW(context, uint32_t, plan->room_count);
    uint64_t *rank = WG_NEW(context, uint64_t, plan->room_count);
    uint32_t lock_of[WG_MAX_LOCKS + 1] = {0}, locks = 0;
    if (!rooms || !place_of || !rank)
        return false;
    for (uint32_t i = 0; i < tour->count; i++)
        rank[i] = 2 * plan->rooms[tour->order[i]].floor + (tour->order[i] == plan->goal);
    if (!wg_sort(context, rank, tour->order, tour->count))
        return false;
    for (uint32_t i = 0; i < tour->count; i++) {
        place_of[tour->order[i]] = i;
        rooms[i] = plan->rooms[tour->order[i]];
        rooms[i].id = i + 1;
        if (rooms[i].key)
            lock_of[rooms[i].key] = ++locks;
        rooms[i].key = lock_of[rooms[i].key];
    }
    plan->rooms = rooms;
    for (wg_plan_door *door = plan->doors; door < plan->doors + plan->door_count; door++) {
        uint32_t a = place_of[door->a], b = place_of[door->b];
        bool turned = door->kind != WG_DOOR_ONEWAY && a > b;
        *door = (wg_plan_door){0, turned ? b : a, turned ? a : b, lock_of[door->lock], door->kind};
    }
    return true;
}

static bool number_doors(wg_context *context, wg_plan *plan)
{
    wg_plan_door *doors = WG_NEW(context, wg_plan_door, plan->door_count);
    uint32_t *order = WG_NEW(context, uint32_t, plan->door_count);
    uint64_t *rank = WG_NEW(context, uint64_t, plan->door_count);
    if (!doors || !order || !rank)
        return false;
    for (uint32_t i = 0; i < plan->door_count; i++) {
        order[i] = i;
        rank[i] = (uint64_t)plan->doors[i].a << 32 | plan->doors[i].b;
    }
    if (!wg_sort(context, rank, order, plan->door_count))
        return false;
    for (uint32_t i = 0; i < plan->door_count; i++) {
        doors[i] = plan->doors[order[i]];
        doors[i].id = i + 1;
    }
    plan->doors = doors;
    return true;
}

bool wg_plan_finish(wg_context *context, uint64_t seed, wg_plan *plan)
{
    wg_plan_tour tour;
    if (!wg_plan_index(context, plan) ||
        !wg_plan_tour_from(context, plan, plan->start, true, &tour))
        return false;
    give_roles(plan, &tour, seed);
    return number_rooms(context, plan, &tour) && number_doors(context, plan) &&
           name_apart(context, plan) && wg_plan_index(context, plan);
}
