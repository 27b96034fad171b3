/* Locks and keys, placed by playing the world through.
 *
 * An area is an environment or a lair. The player floods all that is open; the next lock goes on
 * an area that the flood has touched, and its key somewhere that the last lock opened. So each
 * key takes all the earlier ones to fetch, and a link that carries only the higher of two locks
 * gives nothing away. Environments open before lairs, and their keys lie outside lairs where
 * they can, so that a weak army can still see the whole world. */
#include "graph/connect/journey/passes.h"

#include "base/random.h"
#include "base/sort.h"

/* Hops further from the start than its lock that a key should lie, at most. */
enum { KEY_DETOUR = 2 };

#define SHUT WG_NONE /* an area's lock before it has a number */

typedef struct locksmith {
    wg_journey *journey;
    uint32_t *lock;    /* by area: the environments, then the lairs */
    uint32_t *waiting; /* by area: the last node that the flood touched there */
    uint32_t *earlier; /* by node: the one touched before it */
    bool *touched;
    uint32_t *queue;
    size_t flooded, queued;
    wg_heap doors; /* shut areas that the flood has touched */
} locksmith;

/* The locked lair that holds the node, or else its environment. */
static uint32_t area_of(const locksmith *smith, uint32_t node)
{
    const wg_journey *journey = smith->journey;
    uint32_t lair = journey->env_count + journey->lair[node] - 1;
    return journey->lair[node] && smith->lock[lair] ? lair : journey->env[node];
}

/* Environments and lairs by turns, while both last. */
static bool choose_areas(wg_context *context, locksmith *smith)
{
    const wg_journey *journey = smith->journey;
    uint32_t envs = journey->env_count - 1, lairs = journey->lair_count;
    uint32_t wanted = (uint32_t)journey->params->locks, home = journey->env[journey->start];
    if (wanted > envs + lairs)
        return wg_fail_unmet(
            context,
            "--locks %u is more than the %u areas that can be locked (environments "
            "besides the start's: %u; lairs: %u); ask for fewer locks or "
            "more lairs",
            wanted, envs + lairs, envs, lairs);
    uint32_t *areas = WG_NEW(context, uint32_t, envs + lairs);
    if (!areas)
        return false;
    for (uint32_t index = 0; index < envs + lairs; index++)
        areas[index] = index + (index >= home);
    wg_random random = wg_random_from(wg_seed_name(journey->seed, "locks"));
    wg_random_shuffle(&random, areas, envs);
    wg_random_shuffle(&random, areas + envs, lairs);
    uint32_t of_envs = WG_MIN(envs, wanted - WG_MIN(lairs, wanted / 2));
    for (uint32_t index = 0; index < wanted; index++)
        smith->lock[areas[index < of_envs ? index : envs + index - of_envs]] = SHUT;
    return true;
}

static bool touch(wg_context *context, locksmith *smith, uint32_t node)
{
    smith->touched[node] = true;
    uint32_t area = area_of(smith, node);
    if (smith->lock[area] != SHUT) {
        smith->queue[smith->queued++] = node;
        return true;
    }
    smith->earlier[node] = smith->waiting[area];
    smith->waiting[area] = node;
    uint64_t is_lair = area >= smith->journey->env_count;
    return smith->earlier[node] != WG_NONE ||
           wg_heap_push(context, &smith->doors, is_lair << 32 | smith->journey->depth[node], area);
}

/* Dead ends make the best hiding places, then nodes far from the start. But a key beyond
 * `deepest` would mean a long walk back to its lock. */
static uint64_t worth_as_hiding_place(const wg_journey *journey, uint32_t node, uint32_t deepest)
{
    static const uint64_t by_role[WG_ROLE_COUNT] = {[WG_BOSS] = 1, [WG_START] = 2, [WG_FIELD] = 3};
    uint64_t dead_end = wg_journey_degree(journey, node) == 1;
    uint32_t depth = journey->depth[node];
    uint64_t worth = depth > deepest ? UINT32_MAX - depth : (2 + dead_end) << 32 | depth;
    return by_role[journey->role[node]] << 34 | worth;
}

/* The best place for a key among the nodes flooded since `first`. */
static uint32_t hiding_place(const locksmith *smith, size_t first, uint32_t deepest)
{
    uint32_t best = smith->queue[first];
    for (size_t index = first + 1; index < smith->flooded; index++)
        if (worth_as_hiding_place(smith->journey, smith->queue[index], deepest) >
            worth_as_hiding_place(smith->journey, best, deepest))
            best = smith->queue[index];
    return best;
}

static bool flood(wg_context *context, locksmith *smith, uint32_t keys)
{
    const wg_journey *journey = smith->journey;
    while (smith->flooded < smith->queued) {
        uint32_t node = smith->queue[smith->flooded++];
        journey->keys_needed[node] = keys;
        for (uint32_t entry = journey->around.first[node]; entry < journey->around.first[node + 1];
             entry++) {
            uint32_t other = journey->around.node[entry];
            if (!smith->touched[other] && !touch(context, smith, other))
                return false;
        }
    }
    return true;
}

static bool play_through(wg_context *context, locksmith *smith)
{
    wg_journey *journey = smith->journey;
    if (!touch(context, smith, journey->start))
        return false;
    for (uint32_t lock = 1; lock <= (uint32_t)journey->params->locks; lock++) {
        size_t first = smith->flooded;
        if (!flood(context, smith, lock - 1))
            return false;
        wg_heap_entry door = wg_heap_pop(&smith->doors);
        uint32_t area = door.item, door_depth = (uint32_t)door.key;
        journey->key[hiding_place(smith, first, door_depth + KEY_DETOUR)] = lock;
        smith->lock[area] = lock;
        for (uint32_t node = smith->waiting[area]; node != WG_NONE; node = smith->earlier[node])
            smith->queue[smith->queued++] = node;
    }
    return flood(context, smith, (uint32_t)journey->params->locks);
}

bool wg_place_locks(wg_context *context, wg_journey *journey)
{
    const wg_network *network = &journey->network;
    uint32_t *lock = wg_column_new(context, network->links, "lock", WG_U32);
    if (!lock || journey->params->locks == 0)
        return lock != NULL;
    journey->keys_needed = WG_NEW(context, uint32_t, network->node_count);
    journey->by_keys = WG_NEW(context, uint32_t, network->node_count);
    size_t areas = (size_t)journey->env_count + journey->lair_count;
    wg_scope scope = wg_scope_open(context);
    locksmith smith = {.journey = journey};
    smith.lock = WG_NEW(context, uint32_t, areas);
    smith.waiting = WG_NEW(context, uint32_t, areas);
    smith.earlier = WG_NEW(context, uint32_t, network->node_count);
    smith.touched = WG_NEW(context, bool, network->node_count);
    smith.queue = journey->by_keys;
    if (wg_failed(context))
        return false;
    memset(smith.waiting, 0xff, areas * sizeof *smith.waiting);
    if (!choose_areas(context, &smith) || !play_through(context, &smith))
        return false;
    for (size_t link = 0; link < network->link_count; link++) {
        uint32_t a = area_of(&smith, network->a[link]), b = area_of(&smith, network->b[link]);
        lock[link] = a == b ? 0 : WG_MAX(smith.lock[a], smith.lock[b]);
    }
    wg_scope_close(context, scope);
    return true;
}
