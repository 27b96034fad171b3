#include "world/progress.h"

#include "world/journey.h"
#include "world/optional.h"

#include <string.h>

static const char *role_of(const wg_table *nodes, uint32_t row)
{
    return wg_optional_text(nodes, "role", row);
}

uint64_t wg_lateness(const wg_table *nodes, uint32_t row)
{
    if (!strcmp(role_of(nodes, row), WG_ROLE_START))
        return 0;
    return (uint64_t)wg_optional_number(nodes, wg_depth_column(nodes), row, 1) << 32 |
           wg_optional_number(nodes, "difficulty", row, 1);
}

typedef struct step {
    uint32_t from, to, lock;
} step;
typedef WG_ARRAY(step) steps;

typedef struct player {
    wg_context *context;
    const wg_network *network;
    const wg_adjacency *links;
    bool *is_met;
    wg_map keys;
    steps locked, ahead, behind[2]; /* the last are into a field, and into a lair */
} player;

static bool consider(player *self, step move)
{
    const wg_table *nodes = self->network->nodes;
    if (self->is_met[move.to])
        return true;
    steps *list = move.lock && wg_map_get(&self->keys, move.lock) == WG_NONE ? &self->locked
                  : wg_lateness(nodes, move.from) <= wg_lateness(nodes, move.to)
                      ? &self->ahead
                      : &self->behind[wg_is_lair_role(role_of(nodes, move.to))];
    return WG_PUSH(self->context, *list, move);
}

static bool visit(player *self, uint32_t node)
{
    const wg_table *links = self->network->links;
    uint32_t key = wg_optional_number(self->network->nodes, "key", node, 0);
    size_t waiting = key ? self->locked.count : 0;
    self->is_met[node] = true;
    if (key && !wg_map_put(self->context, &self->keys, key, 0))
        return false;
    self->locked.count -= waiting;
    for (size_t i = 0; i < waiting; i++)
        consider(self, self->locked.items[i]);
    for (uint32_t end = self->links->first[node]; end < self->links->first[node + 1]; end++)
        consider(self, (step){node, self->links->node[end],
                              wg_optional_number(links, "lock", self->links->link[end], 0)});
    return wg_keep_going(self->context, node);
}

bool wg_find_back_ways(wg_context *context, const wg_network *network, const wg_adjacency *links,
                       wg_map *ways)
{
    player self = {context, network, links, WG_NEW(context, bool, network->node_count)};
    if (!self.is_met)
        return false;
    for (uint32_t node = 0; node < network->node_count; node++)
        if (!strcmp(role_of(network->nodes, node), WG_ROLE_START) && !visit(&self, node))
            return false;
    while (self.is_met && !wg_failed(context)) {
        steps *list = self.ahead.count ? &self.ahead : &self.behind[!self.behind[0].count];
        if (!list->count)
            return true;
        step move = list->items[--list->count];
        if (!self.is_met[move.to] && visit(&self, move.to) && list != &self.ahead)
            wg_map_put(context, ways, move.to, move.from);
    }
    return false;
}
