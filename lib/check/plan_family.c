/* What holds of a plan, and of a level built from one. */
#include "check/plan.h"

#include "space/planar.h"
#include "space/play.h"
#include "world/tilemap.h"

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

/* The drawing is not taken on trust: by Euler's formula, it is flat just if its faces number the
 * loops, and one more for each part that has a door. */
static bool verify_planar(wg_context *context, const wg_subject *subject)
{
    wg_plan plan;
    if (!wg_plan_open(context, subject->world, &plan))
        return false;
    uint32_t *a = WG_NEW(context, uint32_t, plan.door_count);
    uint32_t *b = WG_NEW(context, uint32_t, plan.door_count);
    uint32_t *next = WG_NEW(context, uint32_t, 2 * (size_t)plan.door_count);
    uint32_t *joined = wg_sets_new(context, plan.room_count), count = 0;
    uint8_t *counted = WG_NEW(context, uint8_t, plan.room_count);
    int64_t faces_owed = 0;
    bool flat;
    if (!a || !b || !next || !joined || !counted)
        return false;
    for (const wg_plan_door *door = plan.doors; door < plan.doors + plan.door_count; door++)
        if (door->kind != WG_DOOR_STAIRS) {
            a[count] = door->a;
            b[count++] = door->b;
            faces_owed += !wg_sets_join(joined, door->a, door->b);
        }
    if (!wg_planar_embed(context, (wg_link_list){plan.room_count, count, a, b}, next, &flat))
        return false;
    for (uint32_t first = 0; flat && first < 2 * count; first++) {
        uint32_t part = wg_sets_find(joined, a[first / 2]);
        faces_owed += !counted[part] - (next[first ^ 1] != WG_NONE);
        counted[part] = true;
        for (uint32_t dart = first, after; (after = next[dart ^ 1]) != WG_NONE; dart = after)
            next[dart ^ 1] = WG_NONE;
    }
    return (flat && faces_owed == 0) ||
           wg_broken(context, "the doors of a floor must cross; wgen-tiles names the rooms");
}

static bool describe_solution(wg_context *context, const wg_plan *plan, wg_facts *facts)
{
    wg_solution solution;
    wg_sink rooms = wg_sink_to_memory(context);
    uint8_t *visited = WG_NEW(context, uint8_t, plan->room_count);
    int64_t again = 0;
    if (!visited || !wg_plan_solve(context, plan, &solution))
        return false;
    if (!solution.rooms.count) {
        wg_fact_text(facts, "solution", "none");
        return true;
    }
    for (size_t i = 0; i < solution.rooms.count; i++) {
        uint32_t room = solution.rooms.items[i];
        wg_put_format(&rooms, "%s%u", i ? " " : "", plan->rooms[room].id);
        again += visited[room];
        visited[room] = true;
    }
    wg_fact_text(facts, "solution", wg_sink_text(&rooms));
    wg_fact_integer(facts, "solution_doors", (int64_t)solution.rooms.count - 1);
    wg_fact_integer(facts, "solution_backtracking", again);
    wg_fact_text(facts, "solution_shortest", solution.shortest ? "yes" : "no");
    return true;
}

/* Of the passable tiles, the share that is in no piece. */
static bool describe_corridors(wg_context *context, const wg_world *world, wg_facts *facts)
{
    const uint32_t *zone = wg_layer(world, "zone", WG_U32);
    wg_tilemap map;
    size_t passable = 0, corridor = 0;
    if (!zone || !wg_has_tiles(world))
        return true;
    if (!wg_tilemap_open(context, world, &map))
        return false;
    for (size_t cell = 0, cells = wg_cell_count(world); cell < cells; cell++)
        if (wg_is_passable(map.class_of[map.tile[cell]], map.travel))
            passable++, corridor += !zone[cell];
    wg_fact_number(facts, "corridor_percent",
                   100.0 * (double)corridor / (double)WG_MAX(passable, 1), 1);
    return true;
}

static bool describe(wg_context *context, const wg_world *world, wg_facts *facts)
{
    wg_plan plan;
    wg_keyring ring;
    int64_t of_kind[WG_DOOR_STAIRS + 1] = {0}, loops = 0, dead_ends = 0;
    if (!wg_has_plan(world))
        return true;
    if (!wg_plan_open(context, world, &plan) || !wg_keyring_open(context, &plan, &ring))
        return false;
    uint32_t *joined = wg_sets_new(context, plan.room_count);
    if (!joined)
        return false;
    for (const wg_plan_door *door = plan.doors; door < plan.doors + plan.door_count; door++) {
        of_kind[door->kind]++;
        loops += door->kind != WG_DOOR_SECRET && !wg_sets_join(joined, door->a, door->b);
    }
    for (uint32_t room = 0; room < plan.room_count; room++)
        dead_ends += room != plan.start && room != plan.goal &&
                     plan.adjacent.first[room + 1] - plan.adjacent.first[room] == 1;
    wg_fact_integer(facts, "rooms", plan.room_count);
    wg_fact_integer(facts, "floors", plan.floors);
    wg_fact_integer(facts, "loops", loops);
    wg_fact_integer(facts, "dead_end_rooms", dead_ends);
    wg_fact_integer(facts, "door_locks", ring.count);
    wg_fact_integer(facts, "one_way_doors", of_kind[WG_DOOR_ONEWAY]);
    wg_fact_integer(facts, "secret_doors", of_kind[WG_DOOR_SECRET]);
    return describe_solution(context, &plan, facts) && describe_corridors(context, world, facts);
}

static const wg_check checks[] = {
    {"winnable", "every room can be reached, and the goal from anywhere, with no secret needed",
     verify_winnable},
    {"guarded", "no lock of a plan can be walked round, and the goal is behind one",
     verify_guarded},
    {"planar", "each floor of a plan can be drawn with no doors crossing", verify_planar},
    {"doors", "the tiles hold the plan's rooms, doors and keys, and no other way through",
     wg_verify_doors},
    {0},
};

const wg_family wg_plan_family = {checks, describe};
