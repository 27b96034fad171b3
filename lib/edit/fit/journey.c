/* The journey after an edit to the network. Roles, keys and difficulties stay, and with them the
 * levels: a new link gets the lock that keeps every place as hard to reach as it was, and a new
 * node follows its neighbour. Only if that breaks a promise is the journey laid out again. */
#include "check/journey.h"
#include "base/sets.h"
#include "edit/fit/fit.h"
#include "graph/connect/connect.h"
#include "graph/graph.h"
#include "world/overworld.h"

#include <string.h>

typedef struct fitter {
    wg_context *context;
    wg_world *world;
    wg_network now, was;
    wg_network_pins pins;
    const uint32_t *lair;
    uint32_t *difficulty, *lock;
    uint32_t *graded, *keys; /* by row; WG_NONE for a new node, until it is fitted */
    wg_map guards;           /* the lock of each locked environment and lair */
    wg_map old_links;
} fitter;

static uint64_t link_key(const wg_network *network, size_t link)
{
    return wg_pair_key(network->id[network->a[link]], network->id[network->b[link]]);
}

static uint64_t lair_area(uint32_t lair)
{
    return (uint64_t)1 << 32 | lair;
}

/* A locked link on which the keys needed rise to its lock leads into that lock's area. */
static bool recall_locks(fitter *self, const wg_world *before, const uint32_t **keys)
{
    const wg_network *was = &self->was;
    const uint32_t *lock = wg_cells_need(self->context, was->links, "lock", WG_U32);
    const uint32_t *lair = wg_cells_need(self->context, was->nodes, "lair", WG_U32);
    if (!lock || !lair || !(*keys = wg_keys_needed(self->context, before)))
        return false;
    for (size_t link = 0; link < was->link_count; link++) {
        uint32_t a = was->a[link], b = was->b[link], into = (*keys)[a] > (*keys)[b] ? a : b;
        wg_map_put(self->context, &self->old_links, link_key(was, link), 1);
        if ((*keys)[a] != (*keys)[b] && wg_link_pin(&self->pins, was->id[a], was->id[b]) == WG_NONE)
            wg_map_put(self->context, &self->guards,
                       was->env[a] != was->env[b] ? was->env[into] : lair_area(lair[into]),
                       lock[link]);
    }
    return !wg_failed(self->context);
}

static uint32_t guard_of(const fitter *self, uint32_t node)
{
    uint32_t lock =
        self->lair[node] ? wg_map_get(&self->guards, lair_area(self->lair[node])) : WG_NONE;
    lock = lock == WG_NONE ? wg_map_get(&self->guards, self->now.env[node]) : lock;
    return lock == WG_NONE ? 0 : lock;
}

static uint32_t border_lock(const fitter *self, uint32_t a, uint32_t b)
{
    uint32_t here = guard_of(self, a), there = guard_of(self, b);
    return here == there ? 0 : WG_MAX(here, there);
}

static bool open_fitter(fitter *self, const wg_world *before)
{
    wg_context *context = self->context;
    const wg_network *now = &self->now, *was = &self->was;
    const uint32_t *keys;
    if (!wg_network_open(context, self->world, &self->now) ||
        !wg_network_open(context, before, &self->was) ||
        !wg_network_pins_open(context, self->world, &self->pins) ||
        !recall_locks(self, before, &keys))
        return false;
    const uint32_t *graded =
        wg_cells_need(context, was->nodes, wg_depth_column(was->nodes), WG_U32);
    self->lair = wg_cells_need(context, now->nodes, "lair", WG_U32);
    self->difficulty = wg_cells_need(context, now->nodes, "difficulty", WG_U32);
    self->lock = wg_cells_need(context, now->links, "lock", WG_U32);
    self->graded = WG_NEW(context, uint32_t, now->node_count);
    self->keys = WG_NEW(context, uint32_t, now->node_count);
    for (uint32_t node = 0; !wg_failed(context) && node < now->node_count; node++) {
        uint32_t row = wg_id_row(&was->index, now->id[node]);
        row = row != WG_NONE && was->env[row] != now->env[node] && !self->lair[node] && graded[row]
                  ? WG_NONE
                  : row;
        self->graded[node] = row == WG_NONE ? WG_NONE : graded[row];
        self->keys[node] = row == WG_NONE ? WG_NONE : keys[row];
    }
    return !wg_failed(context);
}

static uint64_t turn_of(const fitter *self, uint32_t node)
{
    return (uint64_t)self->keys[node] << 32 | self->graded[node];
}

/* As hard as the hardest field that is met no later, and as all that needs fewer keys. */
static void grade(const fitter *self, uint32_t node, const wg_map *pinned)
{
    self->difficulty[node] = 0;
    for (uint32_t other = 0; other < self->now.node_count; other++)
        if (turn_of(self, other) <= turn_of(self, node) &&
            wg_map_get(pinned, self->now.id[other]) == WG_NONE &&
            (!self->lair[other] || self->keys[other] < self->keys[node]))
            self->difficulty[node] = WG_MAX(self->difficulty[node], self->difficulty[other]);
}

/* The new node that is met soonest comes a step after its neighbour, and so on. */
static bool fit_new_nodes(const fitter *self)
{
    const wg_network *now = &self->now;
    wg_map pinned;
    if (!wg_pinned_cells(self->context, self->world, "difficulty", &pinned))
        return false;
    while (wg_progress(self->context, NULL, 0, 0)) {
        uint64_t soonest = UINT64_MAX;
        uint32_t next = WG_NONE;
        for (size_t link = 0; link < now->link_count; link++) {
            uint32_t from = self->graded[now->a[link]] == WG_NONE ? now->b[link] : now->a[link];
            uint32_t to = now->a[link] ^ now->b[link] ^ from;
            if (self->graded[from] == WG_NONE || self->graded[to] != WG_NONE)
                continue;
            uint64_t keys = WG_MAX(self->keys[from], border_lock(self, from, to));
            if ((keys << 32 | (self->graded[from] + 1)) < soonest)
                soonest = keys << 32 | (self->graded[from] + 1), next = to;
        }
        if (next == WG_NONE)
            return true;
        self->keys[next] = (uint32_t)(soonest >> 32);
        self->graded[next] = (uint32_t)soonest;
        grade(self, next, &pinned);
    }
    return false;
}

static bool is_new(const fitter *self, size_t link)
{
    return wg_map_get(&self->old_links, link_key(&self->now, link)) == WG_NONE;
}

static void lock_new_links(const fitter *self)
{
    for (size_t link = 0; link < self->now.link_count; link++) {
        uint32_t a = self->now.a[link], b = self->now.b[link];
        if (is_new(self, link))
            self->lock[link] = self->keys[a] == self->keys[b]
                                   ? border_lock(self, a, b)
                                   : WG_MAX(self->keys[a], self->keys[b]);
    }
}

static bool write_graded(const fitter *self)
{
    wg_table *nodes = self->now.nodes;
    size_t bytes = nodes->rows * sizeof *self->graded;
    if (memcmp(self->graded, wg_cells(nodes, "depth", WG_U32), bytes) == 0) {
        wg_drop(self->world, "column:node.graded");
        return true;
    }
    uint32_t *cells = wg_column_new(self->context, nodes, "graded", WG_U32);
    return cells && memcpy(cells, self->graded, bytes);
}

/* Marks the lairs of the nodes that gained or lost a link. */
static bool find_touched_lairs(const fitter *self, wg_map *touched)
{
    const wg_network *now = &self->now, *was = &self->was;
    wg_map new_links = {0};
    for (size_t link = 0; link < now->link_count; link++) {
        wg_map_put(self->context, &new_links, link_key(now, link), 1);
        if (is_new(self, link) && wg_map_put(self->context, touched, self->lair[now->a[link]], 1))
            wg_map_put(self->context, touched, self->lair[now->b[link]], 1);
    }
    const uint32_t *lair = wg_cells(was->nodes, "lair", WG_U32);
    for (size_t link = 0; link < was->link_count; link++)
        if (wg_map_get(&new_links, link_key(was, link)) == WG_NONE &&
            wg_map_put(self->context, touched, lair[was->a[link]], 1))
            wg_map_put(self->context, touched, lair[was->b[link]], 1);
    return !wg_failed(self->context);
}

/* Marks the lairs that the only way between two parts of the open country now runs through. Lairs
 * and those parts are joined in a tree, and the lairs at its tips are dropped until none is left.
 */
static bool find_crossed_lairs(const fitter *self, wg_map *crossed)
{
    const wg_network *now = &self->now;
    uint32_t *part = wg_sets_new(self->context, now->node_count);
    uint32_t *tree = wg_sets_new(self->context, now->node_count);
    uint32_t *degree = WG_NEW(self->context, uint32_t, now->node_count);
    uint32_t *others = WG_NEW(self->context, uint32_t, now->node_count); /* its neighbours, xored */
    if (!part || !tree || !degree || !others)
        return false;
    for (size_t link = 0; link < now->link_count; link++)
        if (self->lair[now->a[link]] == self->lair[now->b[link]])
            wg_sets_join(part, now->a[link], now->b[link]);
    for (size_t link = 0; link < now->link_count; link++) {
        uint32_t a = wg_sets_find(part, now->a[link]), b = wg_sets_find(part, now->b[link]);
        if (wg_sets_join(tree, a, b))
            degree[a]++, degree[b]++, others[a] ^= b, others[b] ^= a;
    }
    for (uint32_t node = 0; node < now->node_count; node++)
        for (uint32_t tip = node; self->lair[tip] && degree[tip] == 1; tip = others[tip])
            degree[tip] = 0, degree[others[tip]]--, others[others[tip]] ^= tip;
    for (uint32_t node = 0; node < now->node_count; node++)
        if (self->lair[node] && degree[node])
            wg_map_put(self->context, crossed, self->lair[node], 1);
    return !wg_failed(self->context);
}

static bool lairs_hold(const fitter *self)
{
    return wg_promise_holds(self->context, self->world, "lairs") &&
           wg_promise_holds(self->context, self->world, "bosses");
}

/* A back door that the user has drawn, or has made the only way, outranks a lair's shape. Gives the
 * bosses' ids. */
static const char *waive_touched_lairs(const fitter *self)
{
    wg_context *context = self->context;
    const wg_str *role = wg_cells(self->now.nodes, "role", WG_STR),
                 boss = wg_find_text(self->world, WG_ROLE_BOSS);
    wg_sink ids = wg_sink_to_memory(context);
    wg_map touched = {0};
    wg_graph graph;
    if (!find_touched_lairs(self, &touched) || !find_crossed_lairs(self, &touched) ||
        !wg_graph_open(context, self->world, &graph))
        return NULL;
    for (uint32_t node = 0; node < self->now.node_count; node++)
        if (role[node] == boss && wg_map_get(&touched, self->lair[node]) != WG_NONE &&
            wg_graph_waive(context, &graph, "lairs", graph.sites.site[node]))
            wg_put_format(&ids, "%s%u", ids.size ? ", " : "", self->now.id[node]);
    return wg_sink_text(&ids);
}

static bool keep_journey(wg_context *context, wg_world *world, const wg_world *before)
{
    fitter self = {context, world};
    if (!wg_journey_extend(context, world) || !open_fitter(&self, before) || !fit_new_nodes(&self))
        return false;
    lock_new_links(&self);
    if (!write_graded(&self) || !wg_restore_pins(context, world, NULL) ||
        !wg_promise_holds(context, world, "locks") ||
        !wg_promise_holds(context, world, "lock-order") ||
        !wg_promise_holds(context, world, "journey"))
        return false;
    if (lairs_hold(&self))
        return true;
    const char *bosses = waive_touched_lairs(&self);
    if (!bosses || !lairs_hold(&self))
        return false;
    wg_warn(context,
            "the lair of node %s stays, though the edits change the ways into or through it; "
            "wgen-connect would "
            "dig it again",
            bosses);
    return true;
}

bool wg_fit_journey(const wg_editor *editor, const wg_world *before)
{
    wg_context *context = editor->context;
    if (!wg_get(editor->world, "promise.journey") ||
        (!editor->roles && keep_journey(context, editor->world, before)))
        return true;
    wg_clear_error(context);
    if (wg_failed(context) || !wg_journey_renew(context, editor->world))
        return false;
    if (!editor->roles)
        wg_warn(context, "the journey cannot stay as it was, so difficulties, keys and lairs are "
                         "laid out again");
    return true;
}
