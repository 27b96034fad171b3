/* Makes a designer's graph into a plan, and fills in what the designer left out. */
#include "exchange/dot/dot_read.h"

#include "base/sort.h"
#include "base/words.h"
#include "space/pace.h"
#include "space/play.h"

enum { STARTS_TRIED = 64 };

/* A lock that the designer called by a word, such as red. */
typedef struct named_lock {
    const char *name;
    bool has_key;
} named_lock;

typedef struct import {
    wg_context *context;
    const wg_dot_graph *graph;
    wg_plan plan;
    uint32_t *room_of;     /* by node */
    uint32_t highest_lock; /* of those given as numbers; the named ones follow it */
    WG_ARRAY(named_lock) named;
} import;

static bool parse_count(const char *text, uint32_t low, uint32_t high, uint32_t *value)
{
    int64_t number;
    if (!wg_parse_integer(text, low, high, &number))
        return false;
    *value = (uint32_t)number;
    return true;
}

static bool read_count(wg_context *context, const char *what, const char *text, uint32_t low,
                       uint32_t high, uint32_t *value)
{
    return !*text || parse_count(text, low, high, value) ||
           wg_fail(context, "the %s is '%.40s'; give a whole number from %u to %u", what, text, low,
                   high);
}

static uint32_t highest_number(const wg_dot_item *items, uint32_t count, int attribute)
{
    uint32_t highest = 0, number;
    for (uint32_t i = 0; i < count; i++)
        if (parse_count(items[i].attribute[attribute], 0, INT32_MAX, &number))
            highest = WG_MAX(highest, number);
    return highest;
}

static bool read_lock(import *job, const char *text, bool is_key, uint32_t *lock)
{
    if (!*text || parse_count(text, 0, INT32_MAX, lock))
        return true;
    if (strchr("-+.0123456789", *text) || strpbrk(text, ",;"))
        return wg_fail(job->context, "the %s is '%.40s'; give one whole number, or one name",
                       is_key ? "key" : "lock", text);
    size_t place = 0;
    while (place < job->named.count && !wg_same_word(job->named.items[place].name, text))
        place++;
    if (place == WG_MAX_LOCKS)
        return wg_fail_limit(job->context, "more than the limit of %d different locks",
                             WG_MAX_LOCKS);
    if (place == job->named.count && !WG_PUSH(job->context, job->named, (named_lock){text}))
        return false;
    job->named.items[place].has_key |= is_key;
    *lock = job->highest_lock + 1 + (uint32_t)place;
    return true;
}

/* Their names go no further than this, so a slip in one must be caught here. */
static bool need_named_keys(const import *job)
{
    for (size_t i = 0; i < job->named.count; i++)
        if (!job->named.items[i].has_key)
            return wg_fail(job->context, "lock '%.40s' has no key; give a room key=\"%.40s\"",
                           job->named.items[i].name, job->named.items[i].name);
    return true;
}

/* Nodes that are called 1 to N keep those numbers, in whatever order they are mentioned. */
static bool order_rooms(import *job)
{
    uint32_t count = job->graph->node_count, numbered = 0, number;
    uint8_t *taken = WG_NEW(job->context, uint8_t, count);
    job->room_of = WG_NEW(job->context, uint32_t, count);
    if (!taken || !job->room_of)
        return false;
    while (numbered < count && parse_count(job->graph->nodes[numbered].name, 1, count, &number) &&
           !taken[number - 1]) {
        taken[number - 1] = true;
        job->room_of[numbered++] = number - 1;
    }
    for (uint32_t node = 0; numbered < count && node < count; node++)
        job->room_of[node] = node;
    return true;
}

static const char *lower_case(wg_context *context, const char *text)
{
    const char *copy = wg_lower_text(wg_copy_text(context, text));
    return copy ? copy : "";
}

/* A pace that is not given is WG_NONE for now. */
static bool read_rooms(import *job)
{
    wg_context *context = job->context;
    const wg_dot_graph *graph = job->graph;
    uint32_t last_id = highest_number(graph->nodes, graph->node_count, WG_DOT_NUMBER);
    bool numbered = last_id > 0;
    for (uint32_t node = 0; node < graph->node_count; node++) {
        const char *const *given = graph->nodes[node].attribute;
        wg_plan_room *room = &job->plan.rooms[job->room_of[node]];
        *room = (wg_plan_room){
            .id = numbered && !*given[WG_DOT_NUMBER] ? ++last_id : job->room_of[node] + 1,
            .floor = 1,
            .pace = WG_NONE,
            .name = *given[WG_DOT_NAME] ? given[WG_DOT_NAME] : graph->nodes[node].name,
            .role = lower_case(context, given[WG_DOT_ROLE]),
            .group = given[WG_DOT_GROUP]};
        if (!read_count(context, "number", given[WG_DOT_NUMBER], 1, INT32_MAX, &room->id) ||
            !read_count(context, "floor", given[WG_DOT_FLOOR], 1, WG_MAX_FLOORS, &room->floor) ||
            !read_count(context, "pace", given[WG_DOT_PACE], 0, WG_MAX_PACE, &room->pace) ||
            !read_lock(job, given[WG_DOT_KEY], true, &room->key)) {
            wg_prefix_error(context, "room '%.60s'", room->name);
            return false;
        }
    }
    return !wg_failed(context);
}

static bool read_kind(import *job, const char *text, wg_plan_door *door)
{
    bool climbs = job->plan.rooms[door->a].floor != job->plan.rooms[door->b].floor;
    int kind = !*text                          ? (climbs ? WG_DOOR_STAIRS : WG_DOOR_OPEN)
               : wg_same_word(text, "one-way") ? WG_DOOR_ONEWAY
                                               : wg_find_word(wg_door_kind_names, text);
    if (kind < 0)
        return wg_fail(job->context, "the kind is '%.40s'; give open, oneway, secret or stairs",
                       text);
    door->kind = (wg_door_kind)kind;
    return true;
}

static bool is_bare(const wg_dot_item *edge)
{
    return !*edge->attribute[WG_DOT_NUMBER] && !*edge->attribute[WG_DOT_KIND] &&
           !*edge->attribute[WG_DOT_LOCK];
}

static uint64_t pair_of(uint32_t a, uint32_t b)
{
    return (uint64_t)WG_MIN(a, b) << 32 | WG_MAX(a, b);
}

/* A door that is mentioned again, as from its other side, is the same door unless it has a number
 * of its own. Designers draw a row of rooms and then lock one of its doors, so a bare mention gives
 * way to one that says more; as a second door it would lead round the lock. */
static bool read_doors(import *job)
{
    wg_context *context = job->context;
    const wg_dot_graph *graph = job->graph;
    wg_plan *plan = &job->plan;
    uint32_t last_id = highest_number(graph->edges, graph->edge_count, WG_DOT_NUMBER);
    const wg_dot_item *end = graph->edges + graph->edge_count;
    wg_map by_ends = {0}, described = {0};
    for (const wg_dot_item *edge = graph->edges; edge < end; edge++)
        if (!is_bare(edge) && !wg_map_put(context, &described, pair_of(edge->tail, edge->head), 0))
            return false;
    for (const wg_dot_item *edge = graph->edges; edge < end; edge++) {
        if (is_bare(edge) && wg_map_get(&described, pair_of(edge->tail, edge->head)) != WG_NONE)
            continue;
        wg_plan_door door = {.a = job->room_of[edge->tail], .b = job->room_of[edge->head]};
        if (!read_count(context, "number", edge->attribute[WG_DOT_NUMBER], 1, INT32_MAX,
                        &door.id) ||
            !read_kind(job, edge->attribute[WG_DOT_KIND], &door) ||
            !read_lock(job, edge->attribute[WG_DOT_LOCK], false, &door.lock)) {
            wg_prefix_error(context, "the door from '%.60s' to '%.60s'", plan->rooms[door.a].name,
                            plan->rooms[door.b].name);
            return false;
        }
        uint64_t ends =
            door.kind == WG_DOOR_ONEWAY ? (uint64_t)door.a << 32 | door.b : pair_of(door.a, door.b);
        uint32_t earlier = wg_map_get(&by_ends, ends);
        if (!door.id && earlier != WG_NONE && plan->doors[earlier].kind == door.kind &&
            plan->doors[earlier].lock == door.lock)
            continue;
        if (!wg_map_put(context, &by_ends, ends, plan->door_count))
            return false;
        door.id = door.id ? door.id : ++last_id;
        plan->doors[plan->door_count++] = door;
    }
    return true;
}

/* The room with that role, or else the one that is called so; WG_NONE if there is neither. */
static bool find_end(import *job, const char *role, uint32_t *end)
{
    wg_plan_room *rooms = job->plan.rooms;
    uint32_t called = WG_NONE;
    *end = WG_NONE;
    for (uint32_t room = 0; room < job->plan.room_count; room++) {
        if (!*rooms[room].role && wg_same_word(rooms[room].name, role))
            called = room;
        if (strcmp(rooms[room].role, role) != 0)
            continue;
        if (*end != WG_NONE)
            return wg_fail(job->context,
                           "rooms '%.60s' and '%.60s' both have the role %s; keep one",
                           rooms[*end].name, rooms[room].name, role);
        *end = room;
    }
    *end = *end == WG_NONE ? called : *end;
    return true;
}

/* Raises each room's `remoteness` to its count of doors from *room, whatever their kind, and moves
 * *room to the furthest. */
static bool measure_from(import *job, uint32_t *room, uint32_t *remoteness)
{
    const wg_adjacency *adjacent = &job->plan.adjacent;
    uint32_t *queue = WG_NEW(job->context, uint32_t, job->plan.room_count), count = 1;
    uint32_t *steps = WG_NEW(job->context, uint32_t, job->plan.room_count);
    if (!queue || !steps)
        return false;
    queue[0] = *room;
    steps[*room] = 1;
    for (uint32_t head = 0; head < count; head++) {
        *room = queue[head];
        remoteness[*room] = WG_MAX(remoteness[*room], steps[*room]);
        for (uint32_t i = adjacent->first[*room]; i < adjacent->first[*room + 1]; i++)
            if (!steps[adjacent->node[i]]) {
                steps[adjacent->node[i]] = steps[*room] + 1;
                queue[count++] = adjacent->node[i];
            }
    }
    return true;
}

/* The deepest room that needs no secret, and if it can be, has no other role or key. */
static bool choose_goal(import *job)
{
    wg_plan *plan = &job->plan;
    wg_plan_tour tour;
    if (!wg_plan_tour_from(job->context, plan, plan->start, false, &tour))
        return false;
    plan->goal = tour.count > 1 ? tour.order[tour.count - 1] : plan->start == 0;
    for (uint32_t i = 1; i < tour.count; i++)
        if (!*plan->rooms[tour.order[i]].role && !plan->rooms[tour.order[i]].key)
            plan->goal = tour.order[i];
    return true;
}

/* The rooms from best to worst for a start: free of role and key, on a low floor, and remote. */
static uint32_t *rank_starts(import *job)
{
    const wg_plan *plan = &job->plan;
    uint32_t *remoteness = WG_NEW(job->context, uint32_t, plan->room_count);
    uint32_t *order = WG_NEW(job->context, uint32_t, plan->room_count);
    uint64_t *rank = WG_NEW(job->context, uint64_t, plan->room_count);
    uint32_t from = plan->goal == WG_NONE ? 0 : plan->goal;
    if (!remoteness || !order || !rank)
        return NULL;
    for (int sweeps = plan->goal == WG_NONE ? 4 : 1; sweeps > 0; sweeps--)
        if (!measure_from(job, &from, remoteness))
            return NULL;
    for (uint32_t i = 0; i < plan->room_count; i++) {
        const wg_plan_room *room = &plan->rooms[i];
        uint64_t in_use = i == plan->goal ? 3 : *room->role ? 2 : room->key != 0;
        rank[i] = in_use << 48 | (uint64_t)room->floor << 32 | (UINT32_MAX - remoteness[i]);
        order[i] = i;
    }
    return wg_sort(job->context, rank, order, plan->room_count) ? order : NULL;
}

/* The best start from which the plan can be won, or else the best. */
static bool choose_ends(import *job)
{
    wg_plan *plan = &job->plan;
    bool needs_goal = plan->goal == WG_NONE;
    if (plan->start != WG_NONE)
        return !needs_goal || choose_goal(job);
    const uint32_t *starts = rank_starts(job);
    if (!starts)
        return false;
    for (uint32_t i = 0; i < WG_MIN(plan->room_count - !needs_goal, STARTS_TRIED); i++) {
        plan->start = starts[i];
        if (needs_goal && !choose_goal(job))
            return false;
        if (wg_plan_need_winnable(job->context, plan))
            return true;
        if (wg_must_stop(job->context))
            return false;
        wg_clear_error(job->context);
    }
    plan->start = starts[0];
    return !needs_goal || choose_goal(job);
}

static bool fill_in(import *job)
{
    wg_plan *plan = &job->plan;
    wg_plan_tour tour;
    if (!wg_plan_index(job->context, plan) || !find_end(job, "start", &plan->start) ||
        !find_end(job, "goal", &plan->goal) || !choose_ends(job) ||
        !wg_plan_tour_from(job->context, plan, plan->start, true, &tour))
        return false;
    plan->rooms[plan->start].role = "start";
    plan->rooms[plan->goal].role = "goal";
    for (uint32_t i = 0; i < plan->room_count; i++) {
        wg_plan_room *room = &plan->rooms[i];
        room->role = *room->role ? room->role : wg_role_by_doors(plan, i);
        room->pace = room->pace == WG_NONE ? wg_room_pace(plan, &tour, i, 100) : room->pace;
    }
    return true;
}

bool wg_dot_to_plan(wg_context *context, const wg_dot_graph *graph, wg_world *world)
{
import job = {context, graph, {.room_count = graph->node_count } };
    if (graph->node_count < 2)
        return wg_fail(context, "a plan needs two rooms at least, a start and a goal");
    job.highest_lock = WG_MAX(highest_number(graph->nodes, graph->node_count, WG_DOT_KEY),
                              highest_number(graph->edges, graph->edge_count, WG_DOT_LOCK));
    job.plan.rooms = WG_NEW(context, wg_plan_room, graph->node_count);
    job.plan.doors = WG_NEW(context, wg_plan_door, graph->edge_count);
    world->space.kind = WG_PLAN;
    return job.plan.rooms && job.plan.doors && order_rooms(&job) && read_rooms(&job) &&
           read_doors(&job) && need_named_keys(&job) && fill_in(&job) &&
           (!*graph->name || wg_set(context, world, "name", graph->name)) &&
           wg_set(context, world, "promise.winnable", "yes") &&
           wg_plan_store(context, &job.plan, world) && wg_world_validate(context, world);
}
