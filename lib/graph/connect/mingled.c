#include "graph/connect/mingled.h"

#include "base/sort.h"

enum {
    LEAST_SITES = 512,
    STRANGER_SHARE = 4, /* mingled if one site in this many follows a stranger in the tree */
    NEIGHBOURS = 10
};

typedef struct pairs {
    wg_link *links;
    uint32_t *order; /* shortest first */
    size_t count;
} pairs;

bool wg_is_mingled(const wg_graph *graph)
{
    if (graph->ground || graph->barriers.links.count || graph->sites.count <= LEAST_SITES)
        return false;
    size_t strangers = 0;
    for (size_t site = 1; site < graph->sites.count; site++)
        strangers += graph->env[site] != graph->env[site - 1];
    return strangers > graph->sites.count / STRANGER_SHARE;
}

/* Nearest first. The site's own links have `a` set to it. */
static void find_neighbours(const wg_sites *sites, uint32_t site, wg_link *links)
{
    const wg_tree *tree = &sites->tree;
    wg_box from = wg_box_at(sites->point[site]);
    double squares[NEIGHBOURS];
    for (int index = 0; index < NEIGHBOURS; index++)
        squares[index] = INFINITY;
    wg_descent descent;
    wg_descent_start(&descent, 0);
    for (uint32_t leaf;
         (leaf = wg_next_leaf(&descent, tree, &from, squares[NEIGHBOURS - 1])) != WG_NONE;)
        for (uint32_t other = tree->branch[leaf].first; other < tree->branch[leaf].end; other++) {
            double square = wg_square(from.low, sites->point[other]);
            if (other == site || square >= squares[NEIGHBOURS - 1])
                continue;
            int place = NEIGHBOURS - 1;
            for (; place > 0 && squares[place - 1] > square; place--) {
                squares[place] = squares[place - 1];
                links[place] = links[place - 1];
            }
            squares[place] = square;
            links[place] = (wg_link){site, other};
        }
}

static bool is_listed(const wg_link *links, uint32_t site, uint32_t other)
{
    for (size_t index = 0; index < NEIGHBOURS; index++)
        if (links[(size_t)site * NEIGHBOURS + index].b == other)
            return true;
    return false;
}

static bool list_pairs(wg_context *context, const wg_sites *sites, pairs *near)
{
    size_t most = sites->count * NEIGHBOURS;
    *near = (pairs){WG_NEW(context, wg_link, most), WG_NEW(context, uint32_t, most)};
    uint64_t *keys = WG_NEW(context, uint64_t, most);
    if (wg_failed(context))
        return false;
    for (uint32_t site = 0; site < sites->count; site++) {
        if (!wg_keep_going(context, site))
            return false;
        find_neighbours(sites, site, &near->links[(size_t)site * NEIGHBOURS]);
    }
    for (uint32_t index = 0; index < most; index++) {
        wg_link link = near->links[index];
        if (link.a > link.b && is_listed(near->links, link.b, link.a))
            continue;
        keys[near->count] = wg_double_key(wg_square(sites->point[link.a], sites->point[link.b]));
        near->order[near->count++] = index;
    }
    return wg_sort(context, keys, near->order, near->count);
}

static bool lay_repairs(wg_context *context, wg_linker *linker, const pairs *near, uint32_t *sets,
                        unsigned rules)
{
    const uint32_t *env = linker->graph->env;
    for (size_t rank = 0; rank < near->count && wg_keep_going(context, rank); rank++) {
        wg_link link = near->links[near->order[rank]];
        if (env[link.a] == env[link.b] &&
            wg_sets_find(sets, link.a) != wg_sets_find(sets, link.b) &&
            wg_link_is_allowed(linker, link.a, link.b, rules) &&
            wg_link_index_add(context, &linker->link_index, link.a, link.b))
            wg_sets_join(sets, link.a, link.b);
    }
    return !wg_failed(context);
}

static bool lay_gates(wg_context *context, wg_linker *linker, const pairs *near,
                      wg_borders *borders, uint32_t quota, unsigned rules)
{
    const wg_graph *graph = linker->graph;
    for (size_t rank = 0; rank < near->count; rank++) {
        if (!wg_keep_going(context, rank) ||
            !wg_count_gates(context, graph, &linker->link_index, borders))
            return false;
        wg_link link = near->links[near->order[rank]];
        uint32_t border =
            wg_map_get(&borders->index, wg_pair_key(graph->env[link.a], graph->env[link.b]));
        if (border != WG_NONE && borders->list.items[border].gates < quota &&
            wg_link_is_allowed(linker, link.a, link.b, rules) &&
            !wg_link_index_add(context, &linker->link_index, link.a, link.b))
            return false;
    }
    return true;
}

bool wg_link_neighbours(wg_context *context, wg_linker *linker, uint32_t *sets, wg_borders *borders,
                        uint32_t quota)
{
    pairs near;
    if (!list_pairs(context, &linker->graph->sites, &near))
        return false;
    for (int tier = 0; tier < WG_TIERS; tier++)
        if (wg_is_new_tier(linker, tier) &&
            !lay_repairs(context, linker, &near, sets, wg_tiers[tier]))
            return false;
    for (int tier = 0; tier < WG_TIERS; tier++)
        if (wg_is_new_tier(linker, tier) &&
            !lay_gates(context, linker, &near, borders, 1, wg_tiers[tier]))
            return false;
    return lay_gates(context, linker, &near, borders, quota, WG_ALL_RULES);
}
