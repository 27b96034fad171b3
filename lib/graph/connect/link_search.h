/* Finds a site's shortest new link that crosses nothing, and is as good as the rules ask. */
#ifndef WG_GRAPH_CONNECT_LINK_SEARCH_H
#define WG_GRAPH_CONNECT_LINK_SEARCH_H

#include "graph/prune/thinning.h"

/* What a new link keeps to where it can. Never crossing is not among them, since it always holds.
 */
enum {
    WG_RULE_GROUND = 1,
    WG_RULE_DEGREE = 2,
    WG_RULE_ANGLE = 4,
    WG_RULE_CLEARANCE = 8,
    WG_RULE_NARROW = 16, /* clearance of the automatic discs' cores; the rest is only for looks */
    WG_ALL_RULES = 31,
    WG_RULE_NO_SLIVER = 32 /* an extra: no narrow fork at either end, whatever the limits */
};

/* The rules are given up in this order, down to none. */
enum { WG_TIERS = 8 };
extern const unsigned wg_tiers[WG_TIERS];

typedef struct wg_linker {
    const wg_graph *graph;
    wg_link_index link_index; /* every link so far */
    size_t first_gate;        /* no earlier link joins two environments */
    wg_limits limits;
    unsigned rules; /* those that apply to this world at all */
    double finest;  /* a squared length to start searches from */
    bool mingled;   /* see mingled.h */
    bool mending;   /* the world is connected but for an edit, and gains as few links as it can */
    const uint32_t *lair; /* by row, or NULL: to keep the rule of ground, no link enters one */
} wg_linker;

/* Whether a tier's rules differ, in this world, from those of every tier before it. */
bool wg_is_new_tier(const wg_linker *linker, int tier);
/* The links that each of that many sites may try in one search, so that together they take
 * near-linear time. In a small world, or for a few sites, it is all of them. */
size_t wg_patience(const wg_linker *linker, size_t searchers);
bool wg_link_is_allowed(const wg_linker *linker, uint32_t a, uint32_t b, unsigned rules);

typedef struct wg_link_search {
    const wg_tree *tree;   /* the targets */
    uint32_t start;        /* a root, or the source's own leaf, from which the search climbs */
    uint32_t *sets;        /* if not NULL, sites in the source's own set are no targets */
    const uint32_t *label; /* from wg_label_branches(), at some time; sets only ever merge */
    double limit;          /* squared */
    unsigned rules;
    size_t patience; /* 0 takes the nearest target on trust */
} wg_link_search;

typedef struct wg_found_link {
    uint32_t target; /* or WG_NONE */
    double square;   /* of its distance; with no target, the least limit worth trying again */
    bool fussy;      /* some target failed just a rule */
    bool tired;      /* it ran out of patience */
} wg_found_link;

wg_found_link wg_search_link(const wg_linker *linker, const wg_link_search *search,
                             uint32_t source);
/* For a branch whose sites are all of one set, by fresh labels: no target is at a lesser squared
 * distance than this from any of them. It is within the limit if some target may be. */
double wg_search_from_branch(const wg_linker *linker, const wg_link_search *search,
                             uint32_t branch);
/* For each branch, a site of the set that holds all its members, or WG_NONE. */
void wg_label_branches(const wg_tree *tree, uint32_t *sets, uint32_t *label);

#endif
