/* One best-first search serves both uses: with a goal it is A*, and without one Dijkstra's. */
#include "space/terrain_path.h"

enum { UNSEEN, OPEN, SETTLED };

bool wg_path_search_open(wg_context *context, const wg_terrain *terrain, const uint8_t *toll,
                         wg_path_search *search)
{
    *search = (wg_path_search){.terrain = terrain, .toll = toll};
    search->cost = WG_NEW(context, float, terrain->cells);
    search->from = WG_NEW(context, uint32_t, terrain->cells);
    search->state = WG_NEW(context, uint8_t, terrain->cells);
    return search->cost && search->from && search->state;
}

static void forget(wg_path_search *search)
{
    for (size_t index = 0; index < search->reached.count; index++)
        search->state[search->reached.items[index]] = UNSEEN;
    search->reached.count = search->open.count = 0;
}

static bool reach(wg_context *context, wg_path_search *search, uint32_t cell, uint32_t from,
                  float cost, float ahead)
{
    if (search->state[cell] == UNSEEN && !WG_PUSH(context, search->reached, cell))
        return false;
    search->state[cell] = OPEN;
    search->cost[cell] = cost;
    search->from[cell] = from;
    return wg_heap_push(context, &search->open, wg_float_key(cost + ahead), cell);
}

/* Corners are cut only inside a face, where the two cells beside each are known. */
static int open_neighbours(const wg_path_search *search, uint32_t cell, uint32_t open[WG_WAYS])
{
    uint32_t around[WG_WAYS];
    const wg_cube *cube = search->terrain->cube;
    int count = 0, ways = !cube || wg_cube_is_inner(cube, cell) ? WG_WAYS : WG_SIDE_WAYS;
    wg_terrain_neighbours(search->terrain, cell, around);
    for (int way = 0; way < ways; way++) {
        if (!search->toll[around[way]] || search->state[around[way]] == SETTLED)
            continue;
        if (way < WG_SIDE_WAYS || (search->toll[around[way & 1]] && search->toll[around[way / 2]]))
            open[count++] = around[way];
    }
    return count;
}

static float chord(wg_vec3 a, wg_vec3 b)
{
    return (float)wg_vec3_length(wg_vec3_sub(a, b));
}

static bool run(wg_context *context, wg_path_search *search, uint32_t goal, float usual_toll,
                uint32_t *owner)
{
    wg_vec3 target = wg_terrain_centre(search->terrain, goal == WG_NONE ? 0 : goal);
    for (size_t step = 0; search->open.count; step++) {
        if (!wg_keep_going(context, step))
            return false;
        uint32_t cell = wg_heap_pop(&search->open).item, open[WG_WAYS];
        if (search->state[cell] == SETTLED)
            continue;
        search->state[cell] = SETTLED;
        if (owner)
            owner[cell] = owner[search->from[cell]];
        if (cell == goal)
            break;
        wg_vec3 here = wg_terrain_centre(search->terrain, cell);
        int count = open_neighbours(search, cell, open);
        for (int way = 0; way < count; way++) {
            uint32_t next = open[way];
            wg_vec3 there = wg_terrain_centre(search->terrain, next);
            float toll = (float)(search->toll[cell] + search->toll[next]) / 2;
            float cost = search->cost[cell] + toll * chord(here, there);
            if (search->state[next] == OPEN && cost >= search->cost[next])
                continue;
            float ahead = goal == WG_NONE ? 0 : usual_toll * chord(there, target);
            if (!reach(context, search, next, cell, cost, ahead))
                return false;
        }
    }
    return true;
}

bool wg_trace_path(wg_context *context, const wg_path_search *search, uint32_t cell,
                   wg_cell_path *path)
{
    for (;; cell = search->from[cell]) {
        if (!WG_PUSH(context, *path, cell))
            return false;
        if (search->from[cell] == cell)
            return true;
    }
}

bool wg_find_path(wg_context *context, wg_path_search *search, uint32_t source, uint32_t goal,
                  float usual_toll, wg_cell_path *path)
{
    forget(search);
    return reach(context, search, source, source, 0, 0) &&
           run(context, search, goal, usual_toll, NULL) &&
           (search->state[goal] != SETTLED || wg_trace_path(context, search, goal, path));
}

bool wg_spread_paths(wg_context *context, wg_path_search *search, const uint32_t *sources,
                     size_t count, uint32_t *owner)
{
    forget(search);
    memset(owner, 0xff, search->terrain->cells * sizeof *owner);
    for (uint32_t index = 0; index < count; index++) {
        uint32_t cell = sources[index];
        if (owner[cell] != WG_NONE)
            continue;
        owner[cell] = index;
        if (!reach(context, search, cell, cell, 0, 0))
            return false;
    }
    return run(context, search, WG_NONE, 0, owner);
}
