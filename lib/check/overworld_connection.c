/* What an overworld's links join. */
#include "check/overworld.h"

#include "world/overworld.h"
#include "world/pin.h"

#include <string.h>

enum { PAIRS_TRIED = 4000000 }; /* in all, to confirm that borders without a gate can have none */

static uint32_t *find_clusters(wg_context *context, const wg_network *network, bool by_env)
{
    uint32_t *sets = wg_sets_new(context, network->node_count);
    for (size_t i = 0; sets && i < network->link_count; i++)
        if (!by_env || network->env[network->a[i]] == network->env[network->b[i]])
            wg_sets_join(sets, network->a[i], network->b[i]);
    return sets;
}

bool wg_verify_connected(wg_context *context, const wg_subject *subject)
{
    wg_network network;
    uint32_t *sets;
    if (!wg_network_open(context, subject->world, &network) ||
        !(sets = find_clusters(context, &network, false)))
        return false;
    for (size_t row = 1; row < network.node_count; row++)
        if (sets[row] == row)
            return wg_broken(context, "node %u cannot be reached from node %u", network.id[row],
                             network.id[0]);
    return wg_held(subject, "%zu nodes", network.node_count);
}

bool wg_verify_environments(wg_context *context, const wg_subject *subject)
{
    const wg_world *world = subject->world;
    wg_network network;
    if (!wg_network_open(context, world, &network))
        return false;
    uint32_t *sets = find_clusters(context, &network, true);
    uint32_t *first = WG_NEW(context, uint32_t, world->text_count); /* rows, from 1 */
    bool *excused = WG_NEW(context, bool, world->text_count);
    const bool *waived = wg_waived_nodes(context, &network, "environments");
    wg_network_pins pins;
    if (wg_failed(context) || !wg_network_pins_open(context, world, &pins))
        return false;
    /* Only imported points can interleave, and only a user's edits can cut a territory. */
    bool generated = (wg_get(world, "promise.territories") || wg_get(world, "promise.floor")) &&
                     pins.links.count + pins.cuts.count + pins.placed.count == 0;
    for (size_t row = 0; row < network.node_count; row++)
        excused[network.env[row]] |= waived[row] && !generated;
    size_t whole = 0, split = 0;
    for (uint32_t row = 0; row < network.node_count; row++) {
        wg_str env = network.env[row];
        if (sets[row] == row && first[env] && !excused[env])
            return wg_broken(context, "within '%s', node %u cannot be reached from node %u",
                             wg_text(world, env), network.id[row], network.id[first[env] - 1]);
        if (!first[env]) {
            first[env] = row + 1;
            whole += !excused[env];
            split += excused[env];
        }
    }
    return split ? wg_held(subject, "%zu connected, and %zu waived", whole, split)
                 : wg_held(subject, "%zu connected", whole);
}

/* Gates. */

typedef struct tally {
    uint32_t links, gates;
    bool listed;
} tally;

typedef struct frontier {
    const wg_world *world;
    wg_network network;
    wg_map index;
    WG_ARRAY(tally) tallies;
    wg_sites sites;
    wg_link_index link_index;
    size_t tried;
    wg_network_pins pins;
} frontier;

static tally *tally_of(wg_context *context, frontier *self, wg_str a, wg_str b)
{
    uint64_t key = (uint64_t)WG_MIN(a, b) << 32 | WG_MAX(a, b);
    if (wg_map_get(&self->index, key) == WG_NONE &&
        !(wg_map_put(context, &self->index, key, (uint32_t)self->tallies.count) &&
          WG_PUSH(context, self->tallies, (tally){0})))
        return NULL;
    return &self->tallies.items[wg_map_get(&self->index, key)];
}

static bool is_small(const wg_network *network)
{
    return network->node_count * network->node_count <= PAIRS_TRIED / 16;
}

static bool open_link_index(wg_context *context, frontier *self)
{
    return self->link_index.sites ||
           (wg_sites_of_nodes(context, &self->network, &self->sites) &&
            wg_link_index_of_links(context, &self->network, &self->sites, &self->link_index, NULL));
}

/* Tries every pair, for as long as the allowance lasts. */
static bool verify_no_room(wg_context *context, frontier *self, wg_str a, wg_str b)
{
    const wg_network *network = &self->network;
    if (!open_link_index(context, self))
        return false;
    for (size_t i = 0; i < network->node_count && self->tried++ < PAIRS_TRIED; i++)
        for (size_t j = 0;
             network->env[i] == a && j < network->node_count && self->tried++ < PAIRS_TRIED; j++) {
            wg_obstacle obstacle;
            if (network->env[j] == b &&
                !wg_link_is_cut(&self->pins, network->id[i], network->id[j]) &&
                !wg_link_index_refuses(&self->link_index, self->sites.site[i], self->sites.site[j],
                                       &obstacle))
                return wg_broken(context, "%s and %s have no gate, though %u-%u would fit",
                                 wg_text(self->world, a), wg_text(self->world, b), network->id[i],
                                 network->id[j]);
        }
    return true;
}

static bool verify_borders(wg_context *context, frontier *self, const wg_table *table, double most)
{
    const wg_str *a = wg_cells_need(context, table, "a", WG_STR),
                 *b = wg_cells_need(context, table, "b", WG_STR);
    const uint32_t *gates = wg_cells_need(context, table, "gates", WG_U32);
    for (size_t i = 0; !wg_failed(context) && i < table->rows; i++) {
        tally *count = tally_of(context, self, a[i], b[i]);
        if (!count)
            return false;
        count->listed = true;
        const char *one = wg_text(self->world, a[i]), *other = wg_text(self->world, b[i]);
        if (count->links != gates[i])
            return wg_broken(context, "%u links join %s and %s, not the %u of table `border`",
                             count->links, one, other, gates[i]);
        if (count->gates > most)
            return wg_broken(context, "%s and %s have %u gates, more than %g", one, other,
                             count->gates, most);
        if (!count->links && is_small(&self->network) && !verify_no_room(context, self, a[i], b[i]))
            return false;
    }
    return !wg_failed(context);
}

static bool verify_listed(wg_context *context, frontier *self, wg_str a, wg_str b)
{
    const tally *count = tally_of(context, self, a, b);
    return count && (count->listed || wg_broken(context, "table `border` lacks that of %s and %s",
                                                wg_text(self->world, a), wg_text(self->world, b)));
}

static bool verify_territories_listed(wg_context *context, frontier *self, const wg_table *table)
{
    const wg_str *env = wg_cells(table, "env", WG_STR), *across = wg_cells(table, "across", WG_STR);
    bool *settled = WG_NEW(context, bool, self->world->text_count);
    for (size_t row = 0; settled && row < self->network.node_count; row++)
        settled[self->network.env[row]] = true;
    for (size_t i = 0; settled && env && across && i < table->rows; i++)
        if (across[i] && env[i] != across[i] && settled[env[i]] && settled[across[i]] &&
            !verify_listed(context, self, env[i], across[i]))
            return false;
    return settled;
}

static bool has_empty_circle(const wg_sites *sites, uint32_t a, uint32_t b)
{
    for (uint32_t site = 0; site < sites->count; site++)
        if (site != a && site != b &&
            wg_is_in_circle(sites->point[a], sites->point[b], sites->point[site]))
            return false;
    return true;
}

/* Without territories, in a world small enough to try every pair. */
static bool verify_neighbours_listed(wg_context *context, frontier *self)
{
    const wg_network *network = &self->network;
    if (!is_small(network))
        return true;
    if (!open_link_index(context, self))
        return false;
    for (size_t i = 0; i < network->node_count; i++)
        for (size_t j = 0; j < i; j++)
            if (network->env[i] != network->env[j] &&
                has_empty_circle(&self->sites, self->sites.site[i], self->sites.site[j]) &&
                !verify_listed(context, self, network->env[i], network->env[j]))
                return false;
    return true;
}

bool wg_verify_gates(wg_context *context, const wg_subject *subject)
{
    frontier self = {subject->world};
    const wg_table *table = wg_table_need(context, self.world, "border", "wgen-connect");
    double most = INFINITY;
    if (!table || !wg_network_open(context, self.world, &self.network) ||
        !wg_network_pins_open(context, self.world, &self.pins) ||
        (strcmp(subject->value, "all") != 0 && strcmp(subject->value, "yes") != 0 &&
         !wg_promised_number(context, subject, 0, WG_MOST_PROMISED, &most)))
        return false;
    wg_str gate = wg_find_text(self.world, WG_KIND_GATE),
           sea = wg_find_text(self.world, WG_KIND_SEA);
    size_t gates = 0;
    for (size_t i = 0; i < self.network.link_count; i++) {
        uint32_t a = self.network.a[i], b = self.network.b[i];
        if (self.network.env[a] == self.network.env[b] || self.network.kind[i] == sea)
            continue;
        tally *count = tally_of(context, &self, self.network.env[a], self.network.env[b]);
        if (!count)
            return false;
        count->links++;
        count->gates += self.network.kind[i] == gate &&
                        wg_link_pin(&self.pins, self.network.id[a], self.network.id[b]) == WG_NONE;
        gates++;
    }
    /* Where an environment is in pieces, each piece may need a gate of its own. */
    const bool *split = wg_waived_nodes(context, &self.network, "environments");
    if (!split)
        return false;
    if (memchr(split, true, self.network.node_count))
        most = INFINITY;
    const wg_table *lands = wg_table_find(self.world, "territory");
    return verify_borders(context, &self, table, most) &&
           (lands ? verify_territories_listed(context, &self, lands)
                  : verify_neighbours_listed(context, &self)) &&
           wg_held(subject, "%zu across %zu borders", gates, table->rows);
}
