/* A limit on length grows from round to round, and proposals are taken shortest
 * first. Only sites within the limit of the other environment propose, and they are found by
 * walking the two trees, so the work follows the border and not the territories behind it. */
#include "graph/connect/gates.h"

#include "base/sort.h"

enum {
    EXHAUSTIVE_SITES = 5000, /* in a larger world, a border gives up at FURTHEST */
    SPARE_SEARCHES = 1 << 17 /* but within these, not one whose last chance of a gate this is */
};

#define GROWTH 2.0    /* of the squared limit, in a round */
#define FURTHEST 64.0 /* times the squared limit at which the two environments first met */

typedef struct proposal {
    uint32_t border, source, target;
} proposal;

typedef struct opener {
    wg_linker *linker;
    wg_borders *borders;
    uint32_t quota;
    wg_link_search search;
    size_t patience, searches;
    double *furthest; /* by border: 0 until its sides meet, and below 0 once it has given up */
    WG_ARRAY(proposal) proposals;
    wg_heap heap;
} opener;

static bool propose(wg_context *context, opener *self, uint32_t index, bool on_trust)
{
    const wg_graph *graph = self->linker->graph;
    proposal *offer = &self->proposals.items[index];
    const wg_border *border = &self->borders->list.items[offer->border];
    self->search.start =
        graph->root[graph->env[offer->source] == border->a ? border->b : border->a];
    self->search.patience = on_trust ? 0 : self->patience;
    self->searches++;
    wg_found_link find = wg_search_link(self->linker, &self->search, offer->source);
    offer->target = find.target;
    return find.target == WG_NONE ||
           wg_heap_push(context, &self->heap, wg_double_key(find.square), index);
}

/* Has the branch's sites propose, if they may be within the limit of the tree at `other`. */
static bool canvass(wg_context *context, opener *self, uint32_t border, uint32_t index,
                    uint32_t other)
{
    const wg_tree *forest = &self->linker->graph->forest;
    const wg_branch *branch = &forest->branch[index];
    if (wg_box_square(&forest->box[index], &forest->box[other]) > self->search.limit)
        return true;
    wg_descent descent;
    wg_descent_start(&descent, other);
    if (wg_next_leaf(&descent, forest, &forest->box[index], self->search.limit) == WG_NONE)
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

/* Where one environment is much sparser, or they only happen to come close, look further. */
static double furthest_from(const opener *self, uint32_t site)
{
    const wg_sites *sites = &self->linker->graph->sites;
    const wg_box *near = &sites->tree.box[sites->leaf[site / WG_LEAF]];
    return FURTHEST * WG_MAX(self->search.limit, wg_square(near->low, near->high) / WG_LEAF);
}

static bool can_persist(const opener *self)
{
    bool last_chance = self->quota == 1 && !(self->search.rules & self->linker->rules);
    return self->linker->graph->sites.count <= EXHAUSTIVE_SITES ||
           (last_chance && self->searches < SPARE_SEARCHES);
}

/* Sets *open if the border is still worth another round. */
static bool canvass_border(wg_context *context, opener *self, uint32_t index, bool *open)
{
    const wg_graph *graph = self->linker->graph;
    const wg_border *border = &self->borders->list.items[index];
    double *furthest = &self->furthest[index], limit = self->search.limit;
    if (border->gates >= self->quota || *furthest < 0)
        return true;
    uint32_t a = graph->root[border->a], b = graph->root[border->b];
    const wg_branch *roots = graph->forest.branch;
    bool swap = roots[b].end - roots[b].first < roots[a].end - roots[a].first;
    size_t before = self->proposals.count;
    if (!canvass(context, self, index, swap ? b : a, swap ? a : b))
        return false;
    if (*furthest == 0 && self->proposals.count > before)
        *furthest = furthest_from(self, self->proposals.items[before].source);
    wg_box both = wg_box_join(graph->forest.box[a], graph->forest.box[b]);
    if (limit >= wg_square(both.low, both.high) ||
        (*furthest > 0 && limit >= *furthest && !can_persist(self)))
        *furthest = -1;
    *open |= *furthest >= 0;
    return true;
}

static bool take_proposals(wg_context *context, opener *self)
{
    while (self->heap.count) {
        uint32_t index = wg_heap_pop(&self->heap).item;
        proposal offer = self->proposals.items[index];
        const wg_border *border = &self->borders->list.items[offer.border];
        if (border->gates < self->quota &&
            wg_link_is_allowed(self->linker, offer.source, offer.target, self->search.rules) &&
            !(wg_link_index_add(context, &self->linker->link_index, offer.source, offer.target) &&
              wg_count_gates(context, self->linker->graph, &self->linker->link_index,
                             self->borders)))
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
    if (!wg_count_gates(context, linker->graph, &linker->link_index, borders))
        return false;
    wg_scope scope = wg_scope_open(context);
    opener self = {linker,
                   borders,
                   quota,
                   {.tree = &linker->graph->forest, .limit = linker->finest, .rules = rules},
                   wg_patience(linker, linker->graph->sites.count),
                   .furthest = WG_NEW(context, double, borders->list.count)};
    for (bool open = self.furthest; open;) {
        open = false;
        for (uint32_t i = 0; i < borders->list.count; i++)
            if (!canvass_border(context, &self, i, &open))
                return false;
        if (!take_proposals(context, &self))
            return false;
        self.search.limit *= GROWTH;
    }
    wg_scope_close(context, scope);
    return !wg_failed(context);
}
