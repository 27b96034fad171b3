/* Plays the world: walks everywhere that the keys in hand allow, picks up the next, and so on.
 * Then works out which area each lock shuts, and sees that every way into it is locked. */
#include "check/journey.h"

#include "base/sort.h"
#include "world/journey.h"
#include "world/network.h"
#include "world/pin.h"

#include <string.h>

typedef struct game {
    wg_network network;
    const uint32_t *key, *lock, *lair;
    uint32_t count;
    uint32_t *holder; /* by key: its node, plus 1 */
    uint32_t *needs;  /* by node: the keys in hand when it is first reached */
    wg_map areas;     /* their locks */
    wg_network_pins pins;
} game;

/* Such a link may be a short cut into what lies behind a locked area, and then has that one's lock.
 */
static bool is_pinned(const game *play, size_t link)
{
    const wg_network *network = &play->network;
    return wg_link_pin(&play->pins, network->id[network->a[link]], network->id[network->b[link]]) !=
           WG_NONE;
}

static bool find_keys(wg_context *context, game *play)
{
    const wg_network *network = &play->network;
    if (play->count > network->node_count)
        return wg_broken(context, "there are fewer nodes than %u keys need", play->count);
    play->holder = WG_NEW(context, uint32_t, (size_t)play->count + 1);
    if (!play->holder)
        return false;
    for (uint32_t node = 0; node < network->node_count; node++) {
        uint32_t key = play->key[node];
        if (key > play->count || (key && play->holder[key]))
            return wg_broken(context, "node %u holds key %u, which is one too many",
                             network->id[node], key);
        play->holder[key] = node + 1;
    }
    for (uint32_t key = 1; key <= play->count; key++)
        if (!play->holder[key])
            return wg_broken(context, "key %u is nowhere", key);
    for (size_t link = 0; link < network->link_count; link++)
        if (play->lock[link] > play->count)
            return wg_broken(context, "link %u-%u has lock %u, which has no key",
                             network->id[network->a[link]], network->id[network->b[link]],
                             play->lock[link]);
    return true;
}

static uint64_t env_area(const game *play, uint32_t node)
{
    return play->network.env[node];
}

static uint64_t lair_area(const game *play, uint32_t node)
{
    return (uint64_t)1 << 32 | play->lair[node];
}

/* The first step through a new lock shows what it shuts: another environment, or else a lair. */
static bool open_lock(wg_context *context, game *play, uint32_t lock, uint32_t link, uint32_t into)
{
    const wg_network *network = &play->network;
    uint32_t from = network->a[link] ^ network->b[link] ^ into;
    bool abroad = network->env[from] != network->env[into];
    if (play->needs[play->holder[lock] - 1] == WG_NONE)
        return wg_broken(context, "key %u, at node %u, lies behind its own lock or a later one",
                         lock, network->id[play->holder[lock] - 1]);
    if (!abroad && (!play->lair[into] || play->lair[into] == play->lair[from]))
        return wg_broken(context, "lock %u on link %u-%u shuts neither an environment nor a lair",
                         lock, network->id[from], network->id[into]);
    return wg_map_put(context, &play->areas, abroad ? env_area(play, into) : lair_area(play, into),
                      lock);
}

static bool play_through(wg_context *context, game *play, uint32_t start)
{
    const wg_network *network = &play->network;
    wg_adjacency around;
    wg_heap doors = {0}; /* entries of `around`, by their locks, the pinned last */
    uint32_t *queue = WG_NEW(context, uint32_t, network->node_count), held = 0;
    if (!queue || !wg_adjacency_build(context, network->node_count, network->a, network->b,
                                      network->link_count, &around))
        return false;
    memset(play->needs, 0xff, network->node_count * sizeof *play->needs);
    size_t count = 0;
    play->needs[queue[count++] = start] = 0;
    for (size_t next = 0; next < count || doors.count;) {
        if (next == count) {
            wg_heap_entry door = wg_heap_pop(&doors);
            uint32_t into = around.node[door.item];
            door.key /= 2;
            if (play->needs[into] != WG_NONE)
                continue;
            if (door.key > held + 1)
                break;
            if (door.key > held && !open_lock(context, play, ++held, around.link[door.item], into))
                return false;
            play->needs[queue[count++] = into] = held;
        }
        uint32_t node = queue[next++];
        for (uint32_t entry = around.first[node]; entry < around.first[node + 1]; entry++) {
            uint32_t other = around.node[entry], lock = play->lock[around.link[entry]];
            if (play->needs[other] == WG_NONE && lock <= held)
                play->needs[queue[count++] = other] = held;
            else if (play->needs[other] == WG_NONE &&
                     !wg_heap_push(context, &doors,
                                   2 * (uint64_t)lock + is_pinned(play, around.link[entry]), entry))
                return false;
        }
    }
    if (held < play->count)
        return wg_broken(context, "lock %u opens nothing in its turn: it can be walked round",
                         held + 1);
    for (size_t node = 0; node < network->node_count; node++)
        if (play->needs[node] == WG_NONE)
            return wg_broken(context, "node %u cannot be reached, even with every key",
                             network->id[node]);
    return true;
}

/* The lock of the innermost locked area that holds the node, or 0. */
static uint32_t guard_of(const game *play, uint32_t node)
{
    uint32_t lock = wg_map_get(&play->areas, lair_area(play, node));
    if (lock == WG_NONE)
        lock = wg_map_get(&play->areas, env_area(play, node));
    return lock == WG_NONE ? 0 : lock;
}

static bool verify_ways_in(wg_context *context, const game *play)
{
    const wg_network *network = &play->network;
    uint32_t *guard = WG_NEW(context, uint32_t, network->node_count);
    if (!guard)
        return false;
    for (uint32_t node = 0; node < network->node_count; node++) {
        guard[node] = guard_of(play, node);
        if (play->needs[node] < guard[node])
            return wg_broken(context, "lock %u can be walked round, to node %u", guard[node],
                             network->id[node]);
    }
    for (size_t link = 0; link < network->link_count; link++) {
        uint32_t a = network->a[link], b = network->b[link];
        uint32_t wanted = guard[a] == guard[b] ? 0 : WG_MAX(guard[a], guard[b]);
        if (play->lock[link] != wanted &&
            !(is_pinned(play, link) && play->lock[link] == WG_MAX(play->needs[a], play->needs[b])))
            return wg_broken(context, "link %u-%u has lock %u, where its two sides call for %u",
                             network->id[a], network->id[b], play->lock[link], wanted);
    }
    for (uint32_t key = 2; key <= play->count; key++)
        if (play->needs[play->holder[key] - 1] != key - 1)
            return wg_broken(context, "key %u can be had before lock %u opens", key, key - 1);
    return true;
}

/* `promised` is a number of locks, or "yes" for as many as there are keys. */
static bool play_world(wg_context *context, const wg_world *world, const char *promised, game *play)
{
    const wg_network *network = &play->network;
    if (!wg_network_open(context, world, &play->network) ||
        !wg_table_need(context, world, "link", "wgen-connect"))
        return false;
    const wg_str *role = wg_cells_need(context, network->nodes, "role", WG_STR);
    play->key = wg_cells_need(context, network->nodes, "key", WG_U32);
    play->lair = wg_cells_need(context, network->nodes, "lair", WG_U32);
    play->lock = wg_cells_need(context, network->links, "lock", WG_U32);
    play->needs = WG_NEW(context, uint32_t, network->node_count);
    if (wg_failed(context) || !wg_network_pins_open(context, world, &play->pins))
        return false;
    wg_str start_role = wg_find_text(world, WG_ROLE_START);
    uint32_t start = WG_NONE;
    for (uint32_t node = 0; node < network->node_count; node++) {
        play->count = WG_MAX(play->count, play->key[node]);
        start = role[node] == start_role ? node : start;
    }
    int count;
    if (wg_parse_int(promised, 0, INT32_MAX, &count))
        play->count = (uint32_t)count;
    else if (strcmp(promised, "yes") != 0)
        return wg_broken(context, "the number of locks is not a whole number");
    if (start == WG_NONE)
        return wg_broken(context, "no node is the start");
    return find_keys(context, play) && (play->count == 0 || play_through(context, play, start));
}

bool wg_verify_locks(wg_context *context, const wg_subject *subject)
{
    game play = {0};
    return play_world(context, subject->world, subject->value, &play) &&
           (play.count == 0 || verify_ways_in(context, &play)) &&
           wg_held(subject, "%u played through", play.count);
}

const uint32_t *wg_keys_needed(wg_context *context, const wg_world *world)
{
    game play = {0};
    return play_world(context, world, "yes", &play) ? play.needs : NULL;
}

bool wg_verify_lock_order(wg_context *context, const wg_subject *subject)
{
    game play = {0};
    if (!play_world(context, subject->world, "yes", &play))
        return false;
    const wg_network *network = &play.network;
    const uint32_t *difficulty = wg_cells_need(context, network->nodes, "difficulty", WG_U32);
    /* By keys: the hardest node that needs fewer. */
    uint32_t *before = WG_NEW(context, uint32_t, (size_t)play.count + 2);
    wg_map pinned;
    if (!difficulty || !before || !wg_pinned_cells(context, subject->world, "difficulty", &pinned))
        return false;
    for (size_t node = 0; node < network->node_count; node++)
        if (wg_map_get(&pinned, network->id[node]) == WG_NONE)
            before[play.needs[node] + 1] = WG_MAX(before[play.needs[node] + 1], difficulty[node]);
    for (uint32_t keys = 1; keys <= play.count; keys++)
        before[keys] = WG_MAX(before[keys], before[keys - 1]);
    for (size_t node = 0; node < network->node_count; node++)
        if (difficulty[node] < before[play.needs[node]] &&
            wg_map_get(&pinned, network->id[node]) == WG_NONE)
            return wg_broken(
                context, "node %u has difficulty %u behind lock %u, and there is %u before it",
                network->id[node], difficulty[node], play.needs[node], before[play.needs[node]]);
    return true;
}
