/* Breadth first over a player's room and keys. If the states grow too many, the search starts
 * afresh from the one with most keys, and may then miss the shortest way. */
#include "check/plan.h"
#include "space/play.h"

enum { MOST_STATES = 1 << 18 }; /* well above WG_MAX_ROOMS, so that each fresh start gains a key */

typedef struct state {
    uint64_t keys;
    uint32_t room, before;
    uint32_t key_set; /* stands for `keys` */
} state;

typedef struct search {
    wg_context *context;
    const wg_plan *plan;
    wg_keyring ring;
    WG_ARRAY(state) states;
    wg_map key_sets, seen;
    uint32_t best; /* the goal's state, or else the first with most keys */
} search;

static bool add_state(search *job, state next)
{
    if (next.before == WG_NONE || (job->ring.room_key[next.room] & ~next.keys)) {
        next.keys |= job->ring.room_key[next.room];
        next.key_set = WG_MIN(wg_map_get(&job->key_sets, next.keys), (uint32_t)job->key_sets.count);
        if (!wg_map_put(job->context, &job->key_sets, next.keys, next.key_set))
            return false;
    }
    uint64_t identity = (uint64_t)next.key_set << 32 | next.room;
    return wg_map_get(&job->seen, identity) != WG_NONE ||
           (wg_map_put(job->context, &job->seen, identity, 0) &&
            WG_PUSH(job->context, job->states, next));
}

static bool search_from(search *job, uint32_t room, uint64_t keys)
{
    const wg_adjacency *adjacent = &job->plan->adjacent;
    job->states.count = job->best = 0;
    job->key_sets = job->seen = (wg_map){0};
    if (!add_state(job, (state){keys, room, WG_NONE}))
        return false;
    for (uint32_t head = 0; head < job->states.count && head < MOST_STATES; head++) {
        state at = job->states.items[head];
        if (!wg_keep_going(job->context, head))
            return false;
        if (at.room == job->plan->goal ||
            __builtin_popcountll(at.keys) > __builtin_popcountll(job->states.items[job->best].keys))
            job->best = head;
        if (at.room == job->plan->goal)
            return true;
        for (uint32_t i = adjacent->first[at.room]; i < adjacent->first[at.room + 1]; i++)
            if (wg_door_leads_from(&job->plan->doors[adjacent->link[i]], at.room, false) &&
                !(job->ring.door_lock[adjacent->link[i]] & ~at.keys) &&
                !add_state(job, (state){at.keys, adjacent->node[i], head, at.key_set}))
                return false;
    }
    return true;
}

/* Adds the rooms after the search's first, up to its best. */
static bool extend(const search *job, wg_solution *solution)
{
    size_t count = solution->rooms.count;
    for (uint32_t at = job->best; at; at = job->states.items[at].before)
        count++;
    if (!WG_RESERVE(job->context, solution->rooms, count))
        return false;
    solution->rooms.count = count;
    for (uint32_t at = job->best; at; at = job->states.items[at].before)
        solution->rooms.items[--count] = job->states.items[at].room;
    return true;
}

bool wg_plan_solve(wg_context *context, const wg_plan *plan, wg_solution *solution)
{
    search job = {context, plan};
    state at = {0, plan->start};
    *solution = (wg_solution){.shortest = true};
    if (plan->start == WG_NONE || plan->goal == WG_NONE)
        return true;
    if (!wg_keyring_open(context, plan, &job.ring) || !WG_RESERVE(context, job.states, 1) ||
        !WG_PUSH(context, solution->rooms, plan->start))
        return false;
    for (;; solution->shortest = false) {
        wg_scope scope = wg_scope_open(context);
        if (!search_from(&job, at.room, at.keys) || !extend(&job, solution))
            return false;
        wg_scope_close(context, scope);
        at = job.states.items[job.best];
        if (at.room == plan->goal)
            return true;
        if (job.best == 0 || job.states.count <= MOST_STATES) {
            solution->rooms.count = 0;
            return true;
        }
    }
}
