/* A limit on length grows from round to round, and proposals are taken shortest
 * first. Only sites within the limit of the other environment propose, and they are found by
 * walking the two trees, so the work follows the border and not the territories behind it. */
#include "graph/gates.h"

#include "base/sort.h"

enum {
    NEIGHBOURLY_LEAVES = 4, /* round a site on a frontier, in which more neighbours are sought */
    EXHAUSTIVE_SITES = 5000 /* in a larger world, a border gives up at FURTHEST */
};

#define GROWTH 2.0    /* of the squared limit, in a round */
#define FURTHEST 64.0 /* times the squared limit at which the two environments first met */

static uint64_t pair_key(uint32_t a, uint32_t b)
{
    return (uint64_t)WG_MIN(a, b) << 32 | WG_MAX(a, b);
}

static bool is_known(const wg_borders *borders, uint32_t a, uint32_t b)
{
    return a == b || wg_map_get(&borders->index, pair_key(a, b)) != WG_NONE;
}

static bool add_border(wg_context *context, wg_borders *borders, uint32_t a, uint32_t b)
{
    return is_known(borders, a, b) ||
           (wg_map_put(context, &borders->index, pair_key(a, b), (uint32_t)borders->list.count) &&
            WG_PUSH(context, borders->list, (wg_border){WG_MIN(a, b), WG_MAX(a, b)}));
}

/* Gabriel's test: no third site is in or on the circle that has them at either side. */
static bool are_neighbours(const wg_sites *sites, uint32_t a, uint32_t b)
{
    const wg_tree *tree = &sites->tree;
    wg_vec3 from = sites->point[a], to = sites->point[b];
    wg_box middle = wg_box_padded(wg_box_at(wg_vec3_scale(wg_vec3_add(from, to), 0.5)), 1);
    double limit = wg_square(from, to) / 4;
    wg_descent descent;
    wg_descent_start(&descent, 0);
    for (uint32_t leaf; (leaf = wg_next_leaf(&descent, tree, &middle, limit)) != WG_NONE;)
        for (uint32_t site = tree->branch[leaf].first; site < tree->branch[leaf].end; site++)
            if (site != a && site != b &&
                wg_vec3_dot(wg_vec3_sub(from, sites->point[site]),
                            wg_vec3_sub(to, sites->point[site])) <= 0)
                return false;
    return true;
}

static bool meet(wg_context *context, const wg_board *board, wg_borders *borders, uint32_t a,
                 uint32_t b)
{
    return is_known(borders, board->env[a], board->env[b]) ||
           !are_neighbours(&board->sites, a, b) ||
           add_border(context, borders, board->env[a], board->env[b]);
}

/* Each site tries its nearest of another environment, and then the sites around it. */
static bool find_neighbours(wg_context *context, const wg_linker *linker, wg_borders *borders)
{
    const wg_board *board = linker->board;
    const wg_tree *tree = &board->sites.tree;
    uint32_t *sets = WG_NEW(context, uint32_t, board->sites.count);
    uint32_t *label = WG_NEW(context, uint32_t, tree->count);
    if (!sets || !label)
        return false;
    for (size_t site = 0; site < board->sites.count; site++)
        sets[site] =
            wg_tree_site(&board->forest, board->forest.branch[board->root[board->env[site]]].first);
    wg_label_branches(tree, sets, label);
    wg_quest quest = {tree, 0, sets, label, INFINITY};
    size_t all_pairs = board->env_count * (board->env_count - 1) / 2;
    for (uint32_t site = 0; site < board->sites.count && borders->list.count < all_pairs; site++) {
        quest.start = board->sites.leaf[site / WG_LEAF];
        if (!meet(context, board, borders, site, wg_seek(linker, &quest, site).target))
            return false;
        wg_box from = wg_box_at(board->sites.point[site]);
        wg_descent descent;
        wg_descent_start(&descent, 0);
        uint32_t leaf;
        for (int i = 0; i < NEIGHBOURLY_LEAVES &&
                        (leaf = wg_next_leaf(&descent, tree, &from, INFINITY)) != WG_NONE;
             i++)
            for (uint32_t other = tree->branch[leaf].first; other < tree->branch[leaf].end; other++)
                if (!meet(context, board, borders, site, other))
                    return false;
    }
    wg_release(context, sets);
    return true;
}

bool wg_find_borders(wg_context *context, const wg_linker *linker, wg_borders *borders)
{
    const wg_board *board = linker->board;
    for (size_t i = 0; i < board->barriers.links.count; i++)
        if (board->inside[i] != WG_NONE && board->beyond[i] != WG_NONE &&
            !add_border(context, borders, board->inside[i], board->beyond[i]))
            return false;
    return board->barriers.links.count || board->env_count == 1 ||
           find_neighbours(context, linker, borders);
}

bool wg_count_gates(wg_context *context, const wg_linker *linker, wg_borders *borders)
{
    const wg_board *board = linker->board;
    for (; borders->counted < linker->web.links.count; borders->counted++) {
        const wg_strand *link = &linker->web.links.items[borders->counted];
        uint32_t a = board->env[link->a], b = board->env[link->b];
        if (a == b)
            continue;
        if (!board->barriers.links.count && !add_border(context, borders, a, b))
            return false;
        if (is_known(borders, a, b))
            borders->list.items[wg_map_get(&borders->index, pair_key(a, b))].gates++;
    }
    return true;
}

/* Gates. */

typedef struct proposal {
    uint32_t border, source, target;
} proposal;

typedef struct opener {
    wg_linker *linker;
    wg_borders *borders;
    uint32_t quota;
    wg_quest quest;
    double *last; /* by border: the limit at which to give up, once it is known */
    WG_ARRAY(proposal) proposals;
    wg_heap heap;
} opener;

static bool propose(wg_context *context, opener *self, uint32_t index, bool on_trust)
{
    const wg_board *board = self->linker->board;
    proposal *offer = &self->proposals.items[index];
    const wg_border *border = &self->borders->list.items[offer->border];
    self->quest.start = board->root[board->env[offer->source] == border->a ? border->b : border->a];
    self->quest.patience = on_trust ? 0 : self->linker->patience;
    wg_find find = wg_seek(self->linker, &self->quest, offer->source);
    offer->target = find.target;
    return find.target == WG_NONE ||
           wg_heap_push(context, &self->heap, wg_double_key(find.square), index);
}

/* Has the branch's sites propose, if they may be within the limit of the tree at `other`. */
static bool canvass(wg_context *context, opener *self, uint32_t border, uint32_t index,
                    uint32_t other)
{
    const wg_tree *forest = &self->linker->board->forest;
    const wg_branch *branch = &forest->branch[index];
    if (wg_box_square(&forest->box[index], &forest->box[other]) > self->quest.limit)
        return true;
    wg_descent descent;
    wg_descent_start(&descent, other);
    if (wg_next_leaf(&descent, forest, &forest->box[index], self->quest.limit) == WG_NONE)
        return true;
    if (branch->second)
        return canvass(context, self, border, index + 1, other) &&
               canvass(context, self, border, branch->second, other);
    for (uint32_t member = branch->first; member < branch->end; member++) {
        if (!WG_PUSH(context, self->proposals, (proposal){border, wg_tree_site(forest, member)}) ||
            !propose(context, self, (uint32_t)self->proposals.count - 1, true))
            return false;
        self->proposals.count -= self->proposals.items[self->proposals.count - 1].target == WG_NONE;
    }
    return true;
}

/* Sets *open if the border is still worth another round. */
static bool canvass_border(wg_context *context, opener *self, uint32_t index, bool *open)
{
    const wg_board *board = self->linker->board;
    const wg_border *border = &self->borders->list.items[index];
    if (border->gates >= self->quota || self->last[index] < 0)
        return true;
    uint32_t a = board->root[border->a], b = board->root[border->b];
    const wg_branch *roots = board->forest.branch;
    bool swap = roots[b].end - roots[b].first < roots[a].end - roots[a].first;
    size_t before = self->proposals.count;
    if (!canvass(context, self, index, swap ? b : a, swap ? a : b))
        return false;
    if (self->last[index] == 0 && self->proposals.count > before) {
        wg_box both = wg_box_join(board->forest.box[a], board->forest.box[b]);
        self->last[index] = wg_square(both.low, both.high);
        /* Where one environment is much sparser, or they only happen to come close, look further.
         */
        const wg_box *near =
            &board->sites.tree
                 .box[board->sites.leaf[self->proposals.items[before].source / WG_LEAF]];
        double scale = WG_MAX(self->quest.limit, wg_square(near->low, near->high) / WG_LEAF);
        if (board->sites.count > EXHAUSTIVE_SITES)
            self->last[index] = WG_MIN(self->last[index], FURTHEST * scale);
    }
    if (self->last[index] > 0 && self->quest.limit >= self->last[index])
        self->last[index] = -1;
    *open |= self->last[index] >= 0;
    return true;
}

static bool take_proposals(wg_context *context, opener *self)
{
    while (self->heap.count) {
        uint32_t index = wg_heap_pop(&self->heap).item;
        proposal offer = self->proposals.items[index];
        const wg_border *border = &self->borders->list.items[offer.border];
        if (border->gates < self->quota &&
            wg_link_is_allowed(self->linker, offer.source, offer.target, self->quest.rules) &&
            !(wg_web_add(context, &self->linker->web, offer.source, offer.target) &&
              wg_count_gates(context, self->linker, self->borders)))
            return false;
        if (border->gates < self->quota && !propose(context, self, index, false))
            return false;
    }
    self->proposals.count = 0;
    return true;
}

bool wg_open_gates(wg_context *context, wg_linker *linker, wg_borders *borders, uint32_t quota,
                   unsigned rules)
{
    if (!wg_count_gates(context, linker, borders))
        return false;
    wg_scope scope = wg_scope_open(context);
    opener self = {linker,
                   borders,
                   quota,
                   {.tree = &linker->board->forest, .limit = linker->finest, .rules = rules},
                   WG_NEW(context, double, borders->list.count)};
    for (bool open = self.last; open;) {
        open = false;
        for (uint32_t i = 0; i < borders->list.count; i++)
            if (!canvass_border(context, &self, i, &open))
                return false;
        if (!take_proposals(context, &self))
            return false;
        self.quest.limit *= GROWTH;
    }
    wg_scope_close(context, scope);
    return !wg_failed(context);
}
