/* Kruskal's method, without the list of all pairs. In each round the limit on length grows, and
 * every site outside its group's largest cluster proposes its nearest site of another cluster.
 * Proposals are taken shortest first. One that turns out to be blocked is replaced by the best
 * that its site can really reach. A site with nothing in reach sleeps until something could be.
 *
 * Uncrossed links can always be completed to a triangulation, so while there are two clusters
 * some pair of their sites can see each other, and a search without rules finds it. */
#include "graph/repairs.h"

#include "base/sort.h"

#define GROWTH 2.0 /* of the squared limit, in a round */

typedef struct repairer {
    wg_linker *linker;
    bool by_env;
    wg_quest quest;
    uint32_t *sets, *label;
    uint32_t *clusters; /* by group: how many */
    uint32_t *largest;  /* by group: a site of that cluster */
    size_t apart;       /* clusters, beyond one for each group */
    uint32_t *target;   /* by site */
    double *wake;       /* by site: the least limit worth a search */
    bool *fussy;        /* by site: fewer rules might serve it */
    wg_heap proposals;
} repairer;

static uint32_t group_of(const repairer *self, uint32_t site)
{
    return self->by_env ? self->linker->board->env[site] : 0;
}

static bool count_clusters(wg_context *context, repairer *self)
{
    size_t sites = self->linker->board->sites.count;
    uint32_t *size = WG_NEW(context, uint32_t, sites);
    if (!size)
        return false;
    for (uint32_t site = 0; site < sites; site++)
        size[wg_sets_find(self->sets, site)]++;
    for (uint32_t site = 0; site < sites; site++) {
        uint32_t group = size[site] ? group_of(self, site) : WG_NONE;
        if (group == WG_NONE)
            continue;
        if (!self->clusters[group] || size[site] > size[self->largest[group]])
            self->largest[group] = site;
        self->apart += self->clusters[group]++ > 0;
    }
    wg_release(context, size);
    return true;
}

/* Every link between clusters has an end outside the largest, so that one need not search. */
static bool is_stranded(const repairer *self, uint32_t site)
{
    return wg_sets_find(self->sets, site) !=
           wg_sets_find(self->sets, self->largest[group_of(self, site)]);
}

static bool propose(wg_context *context, repairer *self, uint32_t site, bool on_trust)
{
    wg_quest quest = self->quest;
    quest.root = self->by_env ? self->linker->board->root[group_of(self, site)] : 0;
    quest.patience = on_trust ? 0 : quest.patience;
    wg_find find = wg_seek(self->linker, &quest, site);
    self->target[site] = find.target;
    self->wake[site] = find.square;
    self->fussy[site] |= find.fussy;
    return find.target == WG_NONE ||
           wg_heap_push(context, &self->proposals, wg_double_key(find.square), site);
}

static bool take_proposals(wg_context *context, repairer *self)
{
    while (self->proposals.count && self->apart) {
        uint32_t site = wg_heap_pop(&self->proposals).item, target = self->target[site];
        bool wanted = wg_sets_find(self->sets, site) != wg_sets_find(self->sets, target);
        bool blocked = wanted && !wg_link_is_allowed(self->linker, site, target, self->quest.rules);
        if (wanted && !blocked) {
            if (!wg_web_add(context, &self->linker->web, site, target))
                return false;
            wg_sets_join(self->sets, site, target);
            self->apart--;
        }
        if (is_stranded(self, site) && !propose(context, self, site, !blocked))
            return false;
    }
    return true;
}

static bool repair_by_rules(wg_context *context, repairer *self)
{
    size_t sites = self->linker->board->sites.count, at_first = self->apart;
    for (double limit = self->linker->finest; self->apart && limit < INFINITY;) {
        self->quest.limit = limit;
        wg_label_branches(self->quest.tree, self->sets, self->label);
        for (uint32_t site = 0; site < sites; site++)
            if (self->wake[site] <= limit) {
                if (!is_stranded(self, site))
                    self->wake[site] = INFINITY;
                else if (!propose(context, self, site, true))
                    return false;
            }
        if (!take_proposals(context, self))
            return false;
        double next = INFINITY;
        for (size_t site = 0; site < sites && self->apart; site++)
            next = WG_MIN(next, self->wake[site]);
        limit = WG_MAX(next, limit * GROWTH);
        wg_progress(context, "joining clusters", at_first - self->apart, at_first);
    }
    return true;
}

bool wg_repair(wg_context *context, wg_linker *linker, uint32_t *sets, bool by_env)
{
    const wg_board *board = linker->board;
    const wg_tree *tree = by_env ? &board->forest : &board->sites.tree;
    size_t groups = by_env ? board->env_count : 1, sites = board->sites.count;
    wg_scope scope = wg_scope_open(context);
    repairer self = {linker, by_env, .sets = sets, .clusters = WG_NEW(context, uint32_t, groups),
                     .largest = WG_NEW(context, uint32_t, groups)};
    if (wg_failed(context) || !count_clusters(context, &self))
        return false;
    size_t room = self.apart ? sites : 0;
    self.label = WG_NEW(context, uint32_t, tree->count);
    self.target = WG_NEW(context, uint32_t, room);
    self.wake = WG_NEW(context, double, room);
    self.fussy = WG_NEW(context, bool, room);
    for (int tier = 0; tier < WG_TIERS && self.apart && !wg_failed(context); tier++) {
        bool must = !by_env && tier == WG_TIERS - 1;
        if (!must && !wg_is_new_tier(linker, tier))
            continue;
        self.quest = (wg_quest){
            tree, 0, sets, self.label, 0, wg_tiers[tier], must ? SIZE_MAX : linker->patience};
        for (size_t site = 0; site < sites && tier > 0; site++)
            self.wake[site] = self.fussy[site] || must ? 0 : self.wake[site];
        repair_by_rules(context, &self);
    }
    wg_scope_close(context, scope);
    if (!wg_failed(context) && self.apart && !by_env)
        return wg_fail(
            context, "no arc joins two nodes that are exactly opposite; move one, or add a third");
    return !wg_failed(context);
}
