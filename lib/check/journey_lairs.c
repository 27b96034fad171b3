#include "check/journey.h"

#include "check/overworld.h"
#include "world/journey.h"
#include "world/overworld.h"
#include "world/pin.h"

#include "base/format.h"
#include <string.h>

typedef struct den {
    uint32_t first, boss; /* nodes, plus 1 */
} den;

typedef struct lair_table {
    wg_network network;
    const wg_str *role;
    const uint32_t *lair, *depth, *difficulty;
    den *dens; /* by lair */
    size_t count;
    wg_map pinned; /* difficulties */
} lair_table;

/* The column `lair`, with 0 for those whose shape has given way to an edit. */
static const uint32_t *bound_lairs(wg_context *context, const wg_network *network)
{
    const uint32_t *lair = wg_cells_need(context, network->nodes, "lair", WG_U32);
    if (!lair || !wg_pin_count(network->nodes->world))
        return lair;
    const bool *waived = wg_waived_nodes(context, network, "lairs");
    uint32_t *bound = WG_NEW(context, uint32_t, network->node_count);
    wg_map freed = {0};
    for (size_t node = 0; !wg_failed(context) && node < network->node_count; node++)
        if (waived[node])
            wg_map_put(context, &freed, lair[node], 1);
    for (size_t node = 0; !wg_failed(context) && node < network->node_count; node++)
        bound[node] = wg_map_get(&freed, lair[node]) == WG_NONE ? lair[node] : 0;
    return wg_failed(context) ? NULL : bound;
}

static bool find_dens(wg_context *context, const wg_world *world, lair_table *all)
{
    const wg_network *network = &all->network;
    wg_str lair = wg_find_text(world, WG_ROLE_LAIR), boss = wg_find_text(world, WG_ROLE_BOSS);
    for (uint32_t node = 0; node < network->node_count; node++) {
        uint32_t number = all->lair[node];
        if ((all->role[node] == lair || all->role[node] == boss) != (number != 0) ||
            number > network->node_count)
            return wg_broken(context, "the role of node %u does not fit its lair, %u",
                             network->id[node], number);
        den *own = &all->dens[number];
        if (!number)
            continue;
        own->first = own->first ? own->first : node + 1;
        if (network->env[node] != network->env[own->first - 1])
            return wg_broken(context, "lair %u lies in two environments", number);
        if (all->role[node] == boss && own->boss)
            return wg_broken(context, "lair %u has two bosses", number);
        own->boss = all->role[node] == boss ? node + 1 : own->boss;
    }
    return true;
}

static bool verify_counts(wg_context *context, const wg_subject *subject, lair_table *all)
{
    int most = INT32_MAX;
    if (strcmp(subject->value, "yes") != 0 && !wg_parse_int(subject->value, 0, INT32_MAX, &most))
        return wg_broken(context, "the number of lairs is not a whole number");
    int *in_env = WG_NEW(context, int, subject->world->text_count);
    if (!in_env)
        return false;
    for (size_t number = 1; number <= all->network.node_count; number++) {
        const den *own = &all->dens[number];
        if (!own->first)
            continue;
        if (!own->boss)
            return wg_broken(context, "lair %zu has no boss", number);
        wg_str env = all->network.env[own->first - 1];
        if (++in_env[env] > most)
            return wg_broken(context, "environment %.80s has more than %d lairs",
                             wg_text(subject->world, env), most);
        all->count++;
    }
    return true;
}

/* Each lair must be one piece, and so must all that lies outside them. */
static bool verify_pieces(wg_context *context, const wg_world *world, const lair_table *all)
{
    const wg_network *network = &all->network;
    uint32_t *parent = wg_sets_new(context, network->node_count), outside = WG_NONE;
    wg_str gate = wg_find_text(world, WG_KIND_GATE), sea = wg_find_text(world, WG_KIND_SEA);
    if (!parent)
        return false;
    for (size_t link = 0; link < network->link_count; link++) {
        uint32_t a = network->a[link], b = network->b[link];
        if ((all->lair[a] || all->lair[b]) &&
            (network->kind[link] == gate || network->kind[link] == sea ||
             network->env[a] != network->env[b]))
            return wg_broken(context, "gate %u-%u ends in a lair", network->id[a], network->id[b]);
        if (all->lair[a] == all->lair[b])
            wg_sets_join(parent, a, b);
    }
    for (uint32_t node = 0; node < network->node_count; node++) {
        uint32_t number = all->lair[node];
        outside = number || outside != WG_NONE ? outside : node;
        uint32_t first = number ? all->dens[number].first - 1 : outside;
        if (wg_sets_find(parent, node) == first)
            continue;
        if (number)
            return wg_broken(context, "lair %u is in pieces: node %u does not adjoin the rest",
                             number, network->id[node]);
        return wg_broken(context, "every way from node %u to node %u goes through a lair",
                         network->id[first], network->id[node]);
    }
    return true;
}

/* Of each node in a lair: 1 if it has a link out, 2 beside such a one, and so on. */
static uint32_t *measure_inwards(wg_context *context, const lair_table *all)
{
    const wg_network *network = &all->network;
    WG_ARRAY(uint32_t) a = {0}, b = {0}, queue = {0};
    uint32_t *steps = WG_NEW(context, uint32_t, network->node_count);
    for (size_t link = 0; steps && link < network->link_count; link++) {
        const uint32_t ends[2] = {network->a[link], network->b[link]};
        bool within = all->lair[ends[0]] == all->lair[ends[1]];
        if (within && all->lair[ends[0]] &&
            !(WG_PUSH(context, a, ends[0]) && WG_PUSH(context, b, ends[1])))
            return NULL;
        for (int end = 0; !within && end < 2; end++) {
            if (all->lair[ends[end]] && !steps[ends[end]] && !WG_PUSH(context, queue, ends[end]))
                return NULL;
            steps[ends[end]] = 1;
        }
    }
    wg_adjacency around;
    if (!steps ||
        !wg_adjacency_build(context, network->node_count, a.items, b.items, a.count, &around))
        return NULL;
    for (size_t next = 0; next < queue.count; next++) {
        uint32_t node = queue.items[next];
        for (uint32_t entry = around.first[node]; entry < around.first[node + 1]; entry++) {
            uint32_t other = around.node[entry];
            if (!steps[other] && !WG_PUSH(context, queue, other))
                return NULL;
            steps[other] = steps[other] ? steps[other] : steps[node] + 1;
        }
    }
    return steps;
}

static bool verify_far_ends(wg_context *context, const lair_table *all)
{
    const uint32_t *steps = measure_inwards(context, all), *id = all->network.id;
    for (size_t node = 0; steps && node < all->network.node_count; node++) {
        if (!all->lair[node])
            continue;
        uint32_t boss = all->dens[all->lair[node]].boss - 1;
        if (steps[node] > steps[boss] ||
            (steps[node] == steps[boss] && all->depth[node] > all->depth[boss]))
            return wg_broken(context, "node %u is further into lair %u than its boss, node %u",
                             id[node], all->lair[node], id[boss]);
        if (all->difficulty[node] > all->difficulty[boss] &&
            wg_map_get(&all->pinned, id[node]) == WG_NONE &&
            wg_map_get(&all->pinned, id[boss]) == WG_NONE)
            return wg_broken(context, "node %u is harder than its boss", id[node]);
    }
    return steps != NULL;
}

bool wg_verify_lairs(wg_context *context, const wg_subject *subject)
{
    lair_table all = {0};
    if (!wg_network_open(context, subject->world, &all.network))
        return false;
    all.role = wg_cells_need(context, all.network.nodes, "role", WG_STR);
    all.lair = wg_cells_need(context, all.network.nodes, "lair", WG_U32);
    all.depth =
        wg_cells_need(context, all.network.nodes, wg_depth_column(all.network.nodes), WG_U32);
    wg_pinned_cells(context, subject->world, "difficulty", &all.pinned);
    all.difficulty = wg_cells_need(context, all.network.nodes, "difficulty", WG_U32);
    all.dens = WG_NEW(context, den, all.network.node_count + 1);
    if (wg_failed(context) || !find_dens(context, subject->world, &all) ||
        !verify_counts(context, subject, &all) ||
        !(all.lair = bound_lairs(context, &all.network)) ||
        !verify_pieces(context, subject->world, &all) || !verify_far_ends(context, &all))
        return false;
    wg_print(subject->detail, WG_MESSAGE_SIZE, "%zu in all", all.count);
    return true;
}

bool wg_verify_bosses(wg_context *context, const wg_subject *subject)
{
    wg_network network;
    if (!wg_network_open(context, subject->world, &network))
        return false;
    const wg_str *role = wg_cells_need(context, network.nodes, "role", WG_STR);
    const uint32_t *lair = bound_lairs(context, &network);
    wg_str boss = wg_find_text(subject->world, WG_ROLE_BOSS);
    for (size_t link = 0; role && lair && link < network.link_count; link++) {
        uint32_t a = network.a[link], b = network.b[link];
        if (lair[a] != lair[b] && ((role[a] == boss && lair[a]) || (role[b] == boss && lair[b])))
            return wg_broken(context, "link %u-%u leads from a boss straight out of its lair",
                             network.id[a], network.id[b]);
    }
    return role && lair;
}
