/* Boruvka's method, under a limit on length that grows from round to round. Each site outside its
 * group's largest cluster proposes its nearest site of another cluster, and each cluster takes the
 * shortest of its proposals. They are made on trust, and tested only when taken, until one fails:
 * from then on that cluster tests first. A site with nothing in reach sleeps until something could
 * be, and whole branches deep inside a cluster are put to sleep by one search.
 *
 * Uncrossed links can always be completed to a triangulation, so while there are two clusters
 * some pair of their sites can see each other, and a search without rules finds it. */
#include "graph/connect/repairs.h"

#include <string.h>

#define GROWTH 4.0 /* of the squared limit, in a round */

enum {
    FUSSY = 1,   /* fewer rules might serve the site */
    BLOCKED = 2, /* its nearest was no use, so it no longer proposes on trust */
    CHOSEN = 4,  /* its proposal is its cluster's best */
    CAREFUL = 8, /* on a cluster's root: it tests proposals first */
    TIRED = 16   /* more patience might serve the site */
};

typedef struct bidder {
    double square;   /* of its proposal; without one, the least limit worth a search */
    uint32_t target; /* or WG_NONE */
    uint32_t best;   /* on a cluster's root: the site with its best proposal so far, from 1 */
} bidder;

typedef struct repairer {
    wg_linker *linker;
    bool by_env;
    wg_link_search search;
    uint32_t *sets, *label;
    uint32_t *largest; /* by group: a site of that cluster */
    size_t apart;      /* clusters, beyond one for each group */
    size_t stranded;   /* sites outside the largest clusters, at first */
    bidder *bidders;   /* by site */
    uint8_t *flags;    /* by site */
    double *wake;      /* by branch: no site in it has a lesser `square` */
    uint32_t *home;    /* by site: its leaf */
    WG_ARRAY(uint32_t) active;
} repairer;

static uint32_t cluster_of(const repairer *self, uint32_t site)
{
    return wg_sets_find(self->sets, site);
}

static uint32_t group_of(const repairer *self, uint32_t site)
{
    return self->by_env ? self->linker->graph->env[site] : 0;
}

static bool count_clusters(wg_context *context, repairer *self, size_t groups)
{
    size_t sites = self->linker->graph->sites.count;
    uint32_t *size = WG_NEW(context, uint32_t, sites), *most = WG_NEW(context, uint32_t, groups);
    if (!size || !most)
        return false;
    uint32_t *sets = self->sets, root = 0, run = 0;
    for (uint32_t site = 0; site < sites; site++, run++) {
        sets[site] = sets[sets[site]]; /* a parent is an earlier site */
        if (sets[site] != root) {
            size[root] += run;
            root = sets[site];
            run = 0;
        }
    }
    size[root] += run;
    for (uint32_t site = 0; site < sites; site++) {
        if (sets[site] != site)
            continue;
        uint32_t group = group_of(self, site);
        self->apart += most[group] > 0;
        self->stranded += WG_MIN(most[group], size[site]);
        self->largest[group] = size[site] > most[group] ? site : self->largest[group];
        most[group] = WG_MAX(most[group], size[site]);
    }
    wg_release(context, size);
    return true;
}

/* Every link between clusters has an end outside the largest, so that one need not search. */
static bool is_stranded(const repairer *self, uint32_t site)
{
    return cluster_of(self, site) != cluster_of(self, self->largest[group_of(self, site)]);
}

/* It need not look past `beat`, its cluster's best so far. */
static void propose(repairer *self, uint32_t site, double beat)
{
    wg_link_search search = self->search;
    search.limit = WG_MIN(search.limit, beat);
    search.start = self->home[site];
    if (!(self->flags[site] & BLOCKED))
        search.patience = 0;
    else if (search.patience != SIZE_MAX || self->linker->mingled)
        search.limit =
            INFINITY; /* patience or near walls bound it, and it saves a search a round */
    wg_found_link find = wg_search_link(self->linker, &search, site);
    self->bidders[site].square = find.square;
    self->bidders[site].target = find.target;
    self->flags[site] |= (find.fussy ? FUSSY : 0) | (find.tired ? TIRED : 0);
}

/* Lists the branch's sites that may have proposals within the limit. */
static bool canvass(wg_context *context, repairer *self, uint32_t index)
{
    const wg_tree *tree = self->search.tree;
    const wg_branch *branch = &tree->branch[index];
    double *wake = &self->wake[index];
    if (*wake <= self->search.limit && self->label[index] != WG_NONE)
        *wake = is_stranded(self, self->label[index])
                    ? wg_search_from_branch(self->linker, &self->search, index)
                    : INFINITY;
    if (*wake > self->search.limit)
        return true;
    if (branch->second) {
        bool done = canvass(context, self, index + 1) && canvass(context, self, branch->second);
        *wake = WG_MIN(self->wake[index + 1], self->wake[branch->second]);
        return done;
    }
    *wake = INFINITY;
    for (uint32_t member = branch->first; member < branch->end; member++) {
        uint32_t site = wg_tree_site(tree, member);
        self->home[site] = index;
        if (self->bidders[site].square <= self->search.limit &&
            !WG_PUSH(context, self->active, site))
            return false;
        *wake = WG_MIN(*wake, self->bidders[site].square);
    }
    return true;
}

static bool is_allowed(const repairer *self, uint32_t site)
{
    return wg_link_is_allowed(self->linker, site, self->bidders[site].target, self->search.rules);
}

/* If the site might have its cluster's best proposal, brings that up to date. */
static void bid(repairer *self, uint32_t site)
{
    uint32_t root = cluster_of(self, site), *best = &self->bidders[root].best;
    double beat = *best ? self->bidders[*best - 1].square : INFINITY;
    const bidder *own = &self->bidders[site];
    if (own->square >= beat)
        return;
    if (own->target == WG_NONE || cluster_of(self, own->target) == root)
        propose(self, site, beat);
    if (own->square < beat && own->square <= self->search.limit && (self->flags[root] & CAREFUL) &&
        !is_allowed(self, site)) {
        self->flags[site] |= BLOCKED;
        propose(self, site, beat);
    }
    if (own->square < beat && own->square <= self->search.limit)
        *best = site + 1;
}

/* Drops the sites with nothing more to offer in this round, and marks each cluster's best. */
static void choose(repairer *self)
{
    size_t count = 0;
    for (size_t i = 0; i < self->active.count; i++) {
        uint32_t site = self->active.items[i];
        if (is_stranded(self, site))
            bid(self, site);
        else
            self->bidders[site].square = INFINITY;
        self->active.items[count] = site;
        count += self->bidders[site].square <= self->search.limit;
    }
    self->active.count = count;
    for (size_t i = 0; i < count; i++) {
        uint32_t *best = &self->bidders[cluster_of(self, self->active.items[i])].best;
        if (*best)
            self->flags[*best - 1] |= CHOSEN;
        *best = 0;
    }
}

static bool take_chosen(wg_context *context, repairer *self)
{
    for (size_t i = 0; i < self->active.count; i++) {
        uint32_t site = self->active.items[i], target = self->bidders[site].target;
        if (!(self->flags[site] & CHOSEN))
            continue;
        self->flags[site] &= (uint8_t)~CHOSEN;
        uint32_t root = cluster_of(self, site), other = cluster_of(self, target);
        if (root == other)
            continue;
        if (!is_allowed(self, site)) {
            self->flags[root] |= CAREFUL;
            continue;
        }
        if (!wg_link_index_add(context, &self->linker->link_index, site, target))
            return false;
        wg_sets_join(self->sets, root, other);
        self->flags[WG_MIN(root, other)] |= self->flags[WG_MAX(root, other)] & CAREFUL;
        self->apart--;
    }
    return true;
}

static bool repair_by_rules(wg_context *context, repairer *self)
{
    const wg_graph *graph = self->linker->graph;
    size_t groups = self->by_env ? graph->env_count : 1, at_first = self->apart;
    self->search.limit = self->linker->finest;
    while (self->apart && self->search.limit < INFINITY) {
        wg_label_branches(self->search.tree, self->sets, self->label);
        double next = INFINITY;
        for (size_t group = 0; group < groups; group++) {
            uint32_t root = self->by_env ? graph->root[group] : 0;
            if (!canvass(context, self, root))
                return false;
            next = WG_MIN(next, self->wake[root]);
        }
        for (choose(self); self->active.count; choose(self))
            if (!wg_progress(context, NULL, 0, 0) || !take_chosen(context, self))
                return false;
        self->search.limit = WG_MAX(next, self->search.limit * GROWTH);
        wg_progress(context, "joining clusters", at_first - self->apart, at_first);
    }
    return true;
}

/* Has the stranded sites with any of the flags, or with none given all of them, search afresh.
 * Gives their number. */
static size_t rouse(repairer *self, uint8_t flags)
{
    size_t count = 0;
    memset(self->wake, 0, self->search.tree->count * sizeof *self->wake);
    for (uint32_t site = 0; site < self->linker->graph->sites.count; site++)
        if (!flags || ((self->flags[site] & flags) && is_stranded(self, site))) {
            self->bidders[site] = (bidder){0, WG_NONE};
            self->flags[site] &= (uint8_t)~FUSSY;
            count++;
        }
    return flags ? count : self->stranded;
}

static bool repair_by_tiers(wg_context *context, repairer *self, const wg_tree *tree)
{
    size_t sites = self->linker->graph->sites.count;
    self->label = WG_NEW(context, uint32_t, tree->count);
    self->wake = WG_NEW(context, double, tree->count);
    self->bidders = WG_NEW(context, bidder, sites);
    self->flags = WG_NEW(context, uint8_t, sites);
    self->home = WG_NEW(context, uint32_t, sites);
    self->search = (wg_link_search){tree, 0, self->sets, self->label};
    /* What is left of a mingled environment has no link to spare. */
    int first = self->by_env && self->linker->mingled ? WG_TIERS - 1 : 0;
    for (int tier = first; tier < WG_TIERS && self->apart && !wg_failed(context); tier++) {
        bool last = tier == WG_TIERS - 1;
        if (!last && !wg_is_new_tier(self->linker, tier))
            continue;
        /* The last search, with no rules, never gives up. */
        size_t searchers = rouse(self, tier == first || (last && !self->by_env) ? 0
                                       : last                                   ? FUSSY | TIRED
                                                                                : FUSSY);
        self->search.rules = wg_tiers[tier];
        self->search.patience = last ? SIZE_MAX : wg_patience(self->linker, searchers);
        repair_by_rules(context, self);
    }
    return !wg_failed(context);
}

bool wg_repair(wg_context *context, wg_linker *linker, uint32_t *sets, bool by_env)
{
    const wg_graph *graph = linker->graph;
    size_t groups = by_env ? graph->env_count : 1;
    wg_scope scope = wg_scope_open(context);
    repairer self = {linker, by_env, .sets = sets, .largest = WG_NEW(context, uint32_t, groups)};
    if (!self.largest || !count_clusters(context, &self, groups) ||
        (self.apart &&
         !repair_by_tiers(context, &self, by_env ? &graph->forest : &graph->sites.tree)))
        return false;
    wg_scope_close(context, scope);
    return true;
}
