/* Every node's plan ends in the same two rooms, so that no link can change it. The ways deeper into
 * a lair leave from the first, and other onward ways from the second; the rest share the start's
 * room. The key to both lies in the goal, so whoever comes in by an onward way gets no further
 * until the goal has been won from the front. */
#include "level/node/descent.h"

#include "base/number.h"
#include "base/source.h"
#include "level/plan/plan.h"
#include "space/play.h"
#include "world/pin.h"

#include <string.h>

enum { EASIEST = 1, HARDEST = 20 /* the difficulties at the ends of a range of rooms */ };
enum { LEAST_ROOMS = 2, MOST_ROOMS = 1000, ROOMS_FOR_A_LOCK = 7 };

bool wg_parse_plan_rooms(const char *cell, wg_range *rooms)
{
    *rooms = (wg_range){0, 0};
    return !cell[0] || wg_same_word(cell, "none") ||
           wg_parse_range(cell, LEAST_ROOMS, MOST_ROOMS, rooms);
}

/* A plan that a user gave may have the room already, and gaps in its ids. */
static uint32_t add_room(wg_plan *plan, uint32_t beside, const char *name, uint32_t lock)
{
    uint32_t room_id = 0, door_id = 0;
    for (uint32_t room = 0; room < plan->room_count; room++) {
        if (!strcmp(plan->rooms[room].name, name))
            return room;
        room_id = WG_MAX(room_id, plan->rooms[room].id);
    }
    for (uint32_t door = 0; door < plan->door_count; door++)
        door_id = WG_MAX(door_id, plan->doors[door].id);
    uint32_t room = plan->room_count++, door = plan->door_count++;
    plan->rooms[room] =
        (wg_plan_room){.id = room_id + 1, .floor = 1, .name = name, .role = "rest", .group = ""};
    plan->doors[door] = (wg_plan_door){.id = door_id + 1, .a = beside, .b = room, .lock = lock};
    return room;
}

static uint32_t last_lock(const wg_plan *plan)
{
    uint32_t last = 0;
    for (uint32_t door = 0; door < plan->door_count; door++)
        last = WG_MAX(last, plan->doors[door].lock);
    for (uint32_t room = 0; room < plan->room_count; room++)
        last = WG_MAX(last, plan->rooms[room].key);
    return last;
}

static bool has_lock_before_goal(const wg_plan *plan)
{
    for (uint32_t door = 0; door < plan->door_count; door++)
        if (plan->doors[door].lock && plan->doors[door].lock != plan->rooms[plan->goal].key)
            return true;
    return false;
}

static bool add_ways(wg_context *context, wg_plan *plan, wg_brief *brief)
{
    enum { ADDED = WG_COUNT(brief->way_rooms) };
    wg_plan_room *rooms = WG_NEW(context, wg_plan_room, plan->room_count + ADDED);
    wg_plan_door *doors = WG_NEW(context, wg_plan_door, plan->door_count + ADDED);
    if (!rooms || !doors)
        return false;
    plan->rooms = memcpy(rooms, plan->rooms, plan->room_count * sizeof *rooms);
    plan->doors = memcpy(doors, plan->doors, plan->door_count * sizeof *doors);
    if (!rooms[plan->goal].key)
        rooms[plan->goal].key = last_lock(plan) + 1;
    uint32_t down = add_room(plan, plan->goal, "way-down", rooms[plan->goal].key);
    uint32_t out = add_room(plan, down, "way-out", rooms[plan->goal].key);
    brief->way_rooms[0] = down, brief->way_rooms[1] = out;
    for (wg_way_out *way = brief->ways; way < brief->ways + brief->way_count; way++)
        way->room = !way->is_onward ? plan->start : way->is_to_lair ? down : out;
    return wg_plan_index(context, plan);
}

static bool try_rooms(wg_context *context, const wg_world *seeded, int rooms, wg_brief *brief,
                      wg_tiles_params *params)
{
    wg_plan *plan = WG_NEW(context, wg_plan, 1);
    wg_plan_params asked = {.rooms = rooms, .floors = 1};
    asked.locks = (wg_maybe_int){1, rooms >= ROOMS_FOR_A_LOCK && rooms < 2 * ROOMS_FOR_A_LOCK};
    params->plan = plan, params->floor = 1;
    if (!plan || !wg_plan_make(context, &asked, wg_world_seed(seeded, "plan"), plan))
        return false;
    params->plan_is_guarded = has_lock_before_goal(plan);
    return add_ways(context, plan, brief) &&
           (params->layout = wg_tiles_lay_out(context, seeded, params));
}

bool wg_plan_descent(wg_context *context, const wg_world *seeded, wg_range range, wg_brief *brief,
                     wg_tiles_params *params)
{
    if (!params->opened && !(params->opened = wg_tiles_open_kit(context, params)))
        return false;
    const wg_kit *kit = params->opened;
    if (!range.high || brief->sea_side != WG_NO_SIDE ||
        kit->tiles[kit->background].tile_class != WG_BLOCKED)
        return true;
    int hardness = (int)WG_CLAMP(brief->difficulty, EASIEST, HARDEST) - EASIEST;
    int rooms = range.low + (range.high - range.low) * hardness / (HARDEST - EASIEST);
    /* A size that is given outranks the table. */
    while (!try_rooms(context, seeded, rooms, brief, params)) {
        if (context->status != WG_UNMET)
            return false;
        rooms = params->growth.size.given ? rooms * 2 / 3 : 0;
        if (rooms < LEAST_ROOMS) {
            wg_warn(context, "node %u has no plan: %s", brief->node, context->message);
            params->plan = NULL, params->layout = NULL;
        }
        wg_clear_error(context);
        if (!params->plan)
            break;
    }
    return true;
}

bool wg_take_attached_plan(wg_context *context, const wg_world *overworld, const char *name,
                           wg_world *seeded)
{
    wg_source file;
    if (!wg_attached_file(context, overworld, name, &file) || !file.bytes ||
        wg_table_find(seeded, "room"))
        return !wg_failed(context);
    wg_world *plan = wg_world_of_file(context, file);
    bool taken = plan && wg_plan_copy(context, plan, seeded);
    wg_world_free(plan);
    return taken;
}

bool wg_follow_given_plan(wg_context *context, const wg_world *seeded, wg_brief *brief,
                          wg_tiles_params *params)
{
    wg_plan *plan = WG_NEW(context, wg_plan, 1);
    params->plan = plan, params->floor = 1;
    if (!plan || !wg_plan_open(context, seeded, plan) || !wg_plan_need_winnable(context, plan))
        return false;
    params->plan_is_guarded = wg_get(seeded, "promise.guarded") && has_lock_before_goal(plan);
    return (plan->floors == 1 || wg_fail_unmet(context, "a node's plan has just one floor")) &&
           (params->opened || (params->opened = wg_tiles_open_kit(context, params))) &&
           add_ways(context, plan, brief) &&
           (params->layout = wg_tiles_lay_out(context, seeded, params));
}
