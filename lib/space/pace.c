#include "space/pace.h"

#include "base/source.h"
#include "space/play.h"

enum { HUB_DOORS = 4, FIRST_FIGHT_PACE = 20, LAST_FIGHT_PACE = 80, HARDEST_BEFORE_GOAL = 90 };

/* Of the pace of a fight at the same depth. */
static const struct {
    const char *role;
    uint32_t percent;
} lulls[] = {{"rest", 0}, {"hub", 50}, {"puzzle", 50}, {"treasure", 60}};

typedef struct locked_door {
    uint32_t from, to;
    uint64_t lock;
} locked_door;

static void enter(wg_plan_tour *tour, uint32_t room, uint32_t from, uint32_t depth)
{
    if (tour->depth[room] != WG_NONE)
        return;
    tour->order[tour->count++] = room;
    tour->from[room] = from;
    tour->depth[room] = depth;
}

bool wg_plan_tour_from(wg_context *context, const wg_plan *plan, uint32_t start, bool secrets,
                       wg_plan_tour *tour)
{
    const wg_adjacency *adjacent = &plan->adjacent;
    WG_ARRAY(locked_door) seen = {0};
    wg_keyring ring;
    uint64_t keys = 0;
    *tour = (wg_plan_tour){.order = WG_NEW(context, uint32_t, plan->room_count)};
    tour->from = WG_NEW(context, uint32_t, plan->room_count);
    tour->depth = WG_NEW(context, uint32_t, plan->room_count);
    if (!tour->order || !tour->from || !tour->depth || !wg_keyring_open(context, plan, &ring))
        return false;
    for (uint32_t room = 0; room < plan->room_count; room++)
        tour->from[room] = tour->depth[room] = WG_NONE;
    enter(tour, start, WG_NONE, 0);
    for (uint32_t head = 0; head < tour->count; head++) {
        uint32_t room = tour->order[head], deeper = tour->depth[room] + 1;
        uint64_t key = ring.room_key[room] & ~keys;
        keys |= key;
        for (size_t i = 0; key && i < seen.count; i++)
            if (seen.items[i].lock == key)
                enter(tour, seen.items[i].to, seen.items[i].from, deeper);
        for (uint32_t i = adjacent->first[room]; i < adjacent->first[room + 1]; i++) {
            uint64_t lock = ring.door_lock[adjacent->link[i]] & ~keys;
            if (!wg_door_leads_from(&plan->doors[adjacent->link[i]], room, secrets))
                continue;
            if (!lock)
                enter(tour, adjacent->node[i], room, deeper);
            else if (!WG_PUSH(context, seen, (locked_door){room, adjacent->node[i], lock}))
                return false;
        }
    }
    return true;
}

const char *wg_role_by_doors(const wg_plan *plan, uint32_t room)
{
    uint32_t doors = plan->adjacent.first[room + 1] - plan->adjacent.first[room];
    return doors <= 1 ? "treasure" : doors >= HUB_DOORS ? "hub" : "fight";
}

uint32_t wg_room_pace(const wg_plan *plan, const wg_plan_tour *tour, uint32_t room,
                      uint32_t percent)
{
    if (room == plan->start || room == plan->goal)
        return room == plan->goal ? WG_MAX_PACE : 0;
    uint32_t deepest = tour->depth[tour->order[tour->count - 1]];
    uint32_t last = WG_MAX(WG_MIN(tour->depth[plan->goal], deepest), 3) - 1;
    uint32_t depth = WG_MIN(tour->depth[room], last);
    uint32_t pace =
        FIRST_FIGHT_PACE + (LAST_FIGHT_PACE - FIRST_FIGHT_PACE) * (depth - 1) / (last - 1);
    for (size_t i = 0; i < WG_COUNT(lulls); i++)
        if (wg_same_word(plan->rooms[room].role, lulls[i].role))
            pace = pace * lulls[i].percent / 100;
    return WG_MIN(pace * percent / 100, HARDEST_BEFORE_GOAL);
}
