/* A level as the player walks it: its border, its gates, its entrance and the way to its boss. */
#include "check/level.h"

#include "world/journey.h"
#include "world/level.h"
#include "world/plan.h"
#include "world/progress.h"

#include <math.h>

static const int step_x[] = {1, 0, -1, 0}, step_y[] = {0, 1, 0, -1};

static size_t cell_at(const wg_tilemap *map, int x, int y)
{
    return (size_t)y * (size_t)map->width + (size_t)x;
}

typedef struct walk {
    wg_tilemap map;
    wg_level_spots marks;
    const wg_str *slot;
    size_t start;    /* a row of the marks */
    uint32_t *steps; /* by tile: 1 more than the steps from the start, 0, or WG_NONE if shut */
} walk;

static bool open_walk(wg_context *context, const wg_world *world, walk *job)
{
    job->slot = wg_level_cells(context, world, "mark", "slot", WG_STR);
    if (!job->slot || !wg_tilemap_open(context, world, &job->map) ||
        !wg_level_spots_open(context, world, "mark", &job->marks))
        return false;
    wg_str start = wg_find_text(world, "start");
    for (job->start = 0; job->start < job->marks.count; job->start++)
        if (job->slot[job->start] == start)
            return true;
    return wg_broken(context, "there is no start mark");
}

/* `steps` must be 0 but on the tiles that are shut. */
static bool walk_from(wg_context *context, const walk *job, int first_x, int first_y,
                      wg_travel travel)
{
    const wg_tilemap *map = &job->map;
    WG_ARRAY(uint32_t) queue = {0};
    uint32_t first = (uint32_t)cell_at(map, first_x, first_y);
    job->steps[first] = 1;
    if (!WG_PUSH(context, queue, first))
        return false;
    for (size_t next = 0; next < queue.count; next++) {
        uint32_t from = queue.items[next];
        for (int side = 0; side < 4; side++) {
            int x = (int)from % map->width + step_x[side],
                y = (int)from / map->width + step_y[side];
            size_t cell = cell_at(map, x, y);
            if (x < 0 || y < 0 || x >= map->width || y >= map->height || job->steps[cell] ||
                !wg_is_passable(map->class_of[map->tile[cell]], travel))
                continue;
            job->steps[cell] = job->steps[from] + 1;
            if (!WG_PUSH(context, queue, (uint32_t)cell))
                return false;
        }
    }
    return true;
}

static bool walk_from_start(wg_context *context, const walk *job, wg_travel travel)
{
    return walk_from(context, job, job->marks.x[job->start], job->marks.y[job->start], travel);
}

typedef struct exit_list {
    wg_level_spots spots;
    const uint32_t *to, *lock, *width; /* `width` may be NULL */
} exit_list;

/* A level that stands alone has none. */
static bool open_exits(wg_context *context, const wg_world *world, exit_list *exits)
{
    const wg_table *table = wg_table_find(world, "exit");
    *exits = (exit_list){.width = wg_cells(table, "width", WG_U32)};
    if (!table)
        return true;
    exits->to = wg_cells_need(context, table, "to", WG_U32);
    exits->lock = wg_cells_need(context, table, "lock", WG_U32);
    return exits->to && exits->lock && wg_level_spots_open(context, world, "exit", &exits->spots);
}

/* An exit runs along its border, to the right or down. */
static bool exit_has(const wg_tilemap *map, const exit_list *exits, size_t exit, int x, int y)
{
    int first_x = exits->spots.x[exit], first_y = exits->spots.y[exit];
    bool runs_down = first_x == 0 || first_x == map->width - 1;
    int along = runs_down ? y - first_y : x - first_x;
    return (runs_down ? x == first_x : y == first_y) && along >= 0 &&
           (uint32_t)along < (exits->width ? exits->width[exit] : 1);
}

static size_t exit_at(const wg_tilemap *map, const exit_list *exits, int x, int y)
{
    size_t exit = 0;
    while (exit < exits->spots.count && !exit_has(map, exits, exit, x, y))
        exit++;
    return exit;
}

bool wg_verify_closed(wg_context *context, const wg_subject *subject)
{
    wg_tilemap map;
    exit_list exits;
    if (!wg_tilemap_open(context, subject->world, &map) ||
        !open_exits(context, subject->world, &exits))
        return false;
    size_t open = 0;
    for (int y = 0; y < map.height; y++)
        for (int x = 0; x < map.width;
             x += y % WG_MAX(map.height - 1, 1) ? WG_MAX(map.width - 1, 1) : 1) {
            wg_class tile_class = map.class_of[map.tile[cell_at(&map, x, y)]];
            bool is_exit = exit_at(&map, &exits, x, y) < exits.spots.count;
            if (is_exit && tile_class != WG_FLOOR)
                return wg_broken(context, "the exit is narrower than its width at %d,%d", x, y);
            if (!is_exit && tile_class != WG_DEEP && wg_is_passable(tile_class, map.travel))
                return wg_broken(context, "the player can walk off the level at %d,%d", x, y);
            open += is_exit;
        }
    return wg_held(subject, "%zu tiles of the border are open, all at exits", open);
}

/* Shuts the gates that have that exit's neighbour and lock. */
static bool shut_gates(wg_context *context, const wg_world *world, const walk *job, uint32_t to,
                       uint32_t lock)
{
    wg_level_spots gates = {0};
    const wg_table *table = wg_table_find(world, "gate");
    const uint32_t *width = wg_cells(table, "width", WG_U32),
                   *height = wg_cells(table, "height", WG_U32);
    const uint32_t *gate_to = wg_cells(table, "to", WG_U32),
                   *gate_lock = wg_cells(table, "lock", WG_U32);
    if (!width || !height || !gate_to || !gate_lock)
        return true;
    if (!wg_level_spots_open(context, world, "gate", &gates))
        return false;
    for (size_t i = 0; i < gates.count; i++) {
        if (gate_to[i] != to || gate_lock[i] != lock)
            continue;
        if (width[i] > (uint32_t)(job->map.width - gates.x[i]) ||
            height[i] > (uint32_t)(job->map.height - gates.y[i]))
            return wg_broken(context, "the gate at %d,%d runs off the grid", gates.x[i],
                             gates.y[i]);
        for (int y = gates.y[i]; y < gates.y[i] + (int)height[i]; y++)
            for (int x = gates.x[i]; x < gates.x[i] + (int)width[i]; x++)
                job->steps[cell_at(&job->map, x, y)] = WG_NONE;
    }
    return true;
}

static bool is_reached(const walk *job, int x, int y)
{
    uint32_t steps = job->steps[cell_at(&job->map, x, y)];
    return steps && steps != WG_NONE;
}

static bool exit_is_reached(const walk *job, const exit_list *exits, size_t exit)
{
    const wg_tilemap *map = &job->map;
    int x = exits->spots.x[exit], y = exits->spots.y[exit];
    bool runs_down = x == 0 || x == map->width - 1, reached = false;
    for (; x < map->width && y < map->height && exit_has(map, exits, exit, x, y);
         x += !runs_down, y += runs_down)
        reached |= is_reached(job, x, y);
    return reached;
}

/* With one gate shut, a swimmer reaches all but its exit. So it bars that exit and nothing else. */
static bool gate_holds(wg_context *context, const wg_world *world, const walk *job,
                       const exit_list *exits, size_t locked)
{
    memset(job->steps, 0, wg_cell_count(world) * sizeof *job->steps);
    if (!shut_gates(context, world, job, exits->to[locked], exits->lock[locked]) ||
        !walk_from_start(context, job, WG_SWIM))
        return false;
    for (size_t exit = 0; exit < exits->spots.count; exit++)
        if (exit_is_reached(job, exits, exit) == (exit == locked))
            return wg_broken(context, "with the gate to node %u shut, the exit to node %u %s",
                             exits->to[locked], exits->to[exit],
                             exit == locked ? "can still be reached" : "is cut off");
    for (size_t i = 0; i < job->marks.count; i++)
        if (!is_reached(job, job->marks.x[i], job->marks.y[i]))
            return wg_broken(context, "the %s at %d,%d lies behind the gate to node %u",
                             wg_text(world, job->slot[i]), job->marks.x[i], job->marks.y[i],
                             exits->to[locked]);
    return true;
}

bool wg_verify_gates_shut(wg_context *context, const wg_subject *subject)
{
    walk job;
    exit_list exits;
    size_t gates = 0;
    if (!open_walk(context, subject->world, &job) || !open_exits(context, subject->world, &exits))
        return false;
    job.steps = WG_NEW(context, uint32_t, wg_cell_count(subject->world));
    for (size_t exit = 0; job.steps && exit < exits.spots.count; exit++) {
        if (!exits.lock[exit])
            continue;
        wg_scope scope = wg_scope_open(context);
        bool holds = gate_holds(context, subject->world, &job, &exits, exit);
        wg_scope_close(context, scope);
        if (!holds)
            return false;
        gates++;
    }
    return job.steps && wg_held(subject, "%zu locked exits, each behind its own gate", gates);
}

static double distance(const wg_level_spots *a, size_t i, const wg_level_spots *b, size_t j)
{
    double across = a->x[i] - b->x[j], down = a->y[i] - b->y[j];
    return sqrt(across * across + down * down);
}

/* The start must be by an exit to a neighbour of the least depth, if that is below the node's. */
static bool starts_at_way_in(wg_context *context, const wg_subject *subject, const walk *job,
                             const exit_list *exits)
{
    enum { BY_AN_EXIT = 6 /* tiles */ };
    const wg_network *network = subject->overworld ? &subject->overworld->network : NULL;
    const uint32_t *depth =
        network ? wg_cells(network->nodes, wg_depth_column(network->nodes), WG_U32) : NULL;
    uint32_t own = depth ? wg_level_node_row(subject) : WG_NONE, least = WG_NONE, nearby = WG_NONE;
    if (own == WG_NONE)
        return true;
    for (size_t exit = 0; exit < exits->spots.count; exit++) {
        uint32_t row = wg_id_row(&network->index, exits->to[exit]);
        if (row == WG_NONE)
            continue;
        least = WG_MIN(least, depth[row]);
        if (distance(&job->marks, job->start, &exits->spots, exit) <= BY_AN_EXIT)
            nearby = WG_MIN(nearby, depth[row]);
    }
    return least >= depth[own] || nearby == least ||
           wg_broken(context, "the start is not by the exit that the player comes in by");
}

bool wg_verify_entrance(wg_context *context, const wg_subject *subject)
{
    walk job;
    exit_list exits;
    double calm;
    if (!wg_promised_number(context, subject, 0, WG_MAX_GRID, &calm) ||
        !open_walk(context, subject->world, &job) || !open_exits(context, subject->world, &exits))
        return false;
    for (size_t i = 0; i < job.marks.count; i++) {
        const char *slot = wg_text(subject->world, job.slot[i]);
        if (!wg_is_foe(slot))
            continue;
        double nearest = distance(&job.marks, i, &job.marks, job.start);
        for (size_t exit = 0; exit < exits.spots.count; exit++)
            nearest = fmin(nearest, distance(&job.marks, i, &exits.spots, exit));
        if (nearest < calm)
            return wg_broken(context, "the %s at %d,%d waits where the player comes in", slot,
                             job.marks.x[i], job.marks.y[i]);
    }
    return starts_at_way_in(context, subject, &job, &exits);
}

static bool leads_to_lair(const wg_network *network, uint32_t to)
{
    const wg_str *role = wg_cells(network->nodes, "role", WG_STR);
    uint32_t row = wg_id_row(&network->index, to);
    return role && row != WG_NONE && wg_is_lair_role(wg_text(network->nodes->world, role[row]));
}

/* Whoever comes in by that exit, with every key but the goal's, must not get into the goal's room;
 * nor, from outside a lair, to the stairs that lead further into one. */
static bool is_way_out_only(wg_context *context, const wg_subject *subject, const wg_plan *plan,
                            const walk *job, const exit_list *exits, size_t exit)
{
    const wg_network *network = &subject->overworld->network;
    const uint32_t *room = wg_layer(subject->world, "room", WG_U32);
    const uint32_t *door = wg_layer_need(context, subject->world, "door", WG_U32, "wgen-tiles");
    uint32_t key = plan->rooms[plan->goal].key;
    size_t cells = wg_cell_count(subject->world);
    wg_map shut = {0};
    for (uint32_t i = 0; i < plan->room_count; i++)
        key = i != plan->goal && plan->rooms[i].key == key ? 0 : key;
    for (uint32_t i = 0; key && i < plan->door_count; i++)
        if (plan->doors[i].lock == key)
            wg_map_put(context, &shut, plan->doors[i].id, 0);
    for (size_t cell = 0; door && cell < cells; cell++)
        job->steps[cell] = door[cell] && wg_map_get(&shut, door[cell]) != WG_NONE ? WG_NONE : 0;
    if (wg_failed(context) ||
        !walk_from(context, job, exits->spots.x[exit], exits->spots.y[exit], WG_SWIM))
        return false;
    for (size_t cell = 0; cell < cells; cell++)
        if (room[cell] == plan->rooms[plan->goal].id && job->steps[cell] &&
            job->steps[cell] != WG_NONE)
            return wg_broken(context, "the exit to node %u is a back door to the goal",
                             exits->to[exit]);
    for (size_t other = 0; other < exits->spots.count; other++)
        if (!leads_to_lair(network, exits->to[exit]) && leads_to_lair(network, exits->to[other]) &&
            exit_is_reached(job, exits, other))
            return wg_broken(context, "the exit to node %u is a back door to the stairs to node %u",
                             exits->to[exit], exits->to[other]);
    return true;
}

bool wg_verify_descent(wg_context *context, const wg_subject *subject)
{
    const wg_network *network = subject->overworld ? &subject->overworld->network : NULL;
    const uint32_t *depth =
        network ? wg_cells(network->nodes, wg_depth_column(network->nodes), WG_U32) : NULL;
    uint32_t own = depth ? wg_level_node_row(subject) : WG_NONE;
    size_t cells = wg_cell_count(subject->world), deeper = 0;
    walk job;
    exit_list exits;
    wg_plan plan;
    if (own == WG_NONE)
        return wg_held(subject, "with no overworld before it to compare");
    const uint32_t *room = wg_layer_need(context, subject->world, "room", WG_U32, "wgen-tiles");
    if (!room || !wg_plan_open(context, subject->world, &plan) ||
        !open_walk(context, subject->world, &job) || !open_exits(context, subject->world, &exits) ||
        !(job.steps = WG_NEW(context, uint32_t, cells)))
        return false;
    if (plan.goal == WG_NONE)
        return wg_broken(context, "the plan has no goal");
    for (size_t cell = 0; cell < cells; cell++)
        job.steps[cell] = room[cell] == plan.rooms[plan.goal].id ? WG_NONE : 0;
    wg_map back_ways = {0};
    if (!walk_from_start(context, &job, job.map.travel) ||
        !wg_find_back_ways(context, network, &subject->overworld->links, &back_ways))
        return false;
    uint32_t way_in = wg_map_get(&back_ways, own);
    for (size_t exit = 0; exit < exits.spots.count; exit++) {
        uint32_t row = wg_id_row(&network->index, exits.to[exit]);
        if (row == WG_NONE || depth[row] == depth[own])
            continue;
        bool leads_deeper = depth[row] > depth[own] && row != way_in;
        if (leads_deeper == exit_is_reached(&job, &exits, exit))
            return wg_broken(context, "the exit to node %u leads %s the goal", exits.to[exit],
                             leads_deeper ? "deeper, but is not behind" : "back, but is behind");
        deeper += leads_deeper;
    }
    for (size_t exit = 0; exit < exits.spots.count; exit++) {
        uint32_t row = wg_id_row(&network->index, exits.to[exit]);
        if (row != WG_NONE && row != way_in && depth[row] > depth[own] &&
            !is_way_out_only(context, subject, &plan, &job, &exits, exit))
            return false;
    }
    return wg_held(subject, "%zu exits lead deeper, all behind the goal and its key", deeper);
}

bool wg_verify_boss_distance(wg_context *context, const wg_subject *subject)
{
    walk job;
    double least;
    if (!wg_promised_number(context, subject, 0, UINT32_MAX, &least) ||
        !open_walk(context, subject->world, &job))
        return false;
    job.steps = WG_NEW(context, uint32_t, wg_cell_count(subject->world));
    if (!job.steps || !walk_from_start(context, &job, job.map.travel))
        return false;
    wg_str boss = wg_find_text(subject->world, WG_SLOT_BOSS);
    for (size_t i = 0; i < job.marks.count; i++) {
        uint32_t steps = job.steps[cell_at(&job.map, job.marks.x[i], job.marks.y[i])];
        if (job.slot[i] == boss && steps && steps - 1 < least)
            return wg_broken(context, "the boss at %d,%d is only %u steps from the start",
                             job.marks.x[i], job.marks.y[i], steps - 1);
    }
    return true;
}
