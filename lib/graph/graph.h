/* What the three overworld stages all need of a world: its nodes as sites, their environments,
 * the barriers between those, and a way to edit its links. */
#ifndef WG_GRAPH_GRAPH_H
#define WG_GRAPH_GRAPH_H

#include "graph/ground/geography.h"
#include "space/link_index.h"
#include "world/pin.h"

typedef struct wg_graph {
    wg_world *world;
    wg_network network;
    wg_sites sites;
    wg_discs discs;
    wg_network_pins pins;

    /* From wg_graph_find_environments(). Environments are numbered in order of their first rows. On
     * the ground they are the groups of wg_group_by_road(), so two may share a name. */
    size_t env_count;
    uint32_t *env;        /* by site */
    wg_str *env_name;     /* by environment */
    uint32_t *env_number; /* by wg_str, for the strings there were then; WG_NONE if no node's */
    wg_tree forest;
    uint32_t *root; /* by environment */

    wg_sites corners;           /* of the territories */
    wg_link_index barriers;     /* a link for each row of that table; none without it */
    uint32_t *inside, *beyond;  /* by barrier: environments, or WG_NONE */
    const wg_geography *ground; /* or NULL */
} wg_graph;

typedef struct wg_link {
    uint32_t a, b;
} wg_link;

/* The same either way round, and in order of the lower and then the higher. */
static inline uint64_t wg_pair_key(uint32_t a, uint32_t b)
{
    return (uint64_t)WG_MIN(a, b) << 32 | WG_MAX(a, b);
}

/* Refuses nodes that coincide. */
bool wg_graph_open(wg_context *context, wg_world *world, wg_graph *graph);
/* `ground` is NULL if the world has none. */
bool wg_graph_find_environments(wg_context *context, wg_graph *graph, wg_geography *ground);

static inline uint32_t wg_graph_id(const wg_graph *graph, uint32_t site)
{
    return graph->network.id[graph->sites.row[site]];
}

/* The pin that keeps the link between two sites, or WG_NONE. */
static inline uint32_t wg_graph_pin(const wg_graph *graph, uint32_t a, uint32_t b)
{
    return graph->pins.links.count
               ? wg_link_pin(&graph->pins, wg_graph_id(graph, a), wg_graph_id(graph, b))
               : WG_NONE;
}

/* Whether a user has removed it. */
static inline bool wg_graph_is_cut(const wg_graph *graph, uint32_t a, uint32_t b)
{
    return graph->pins.cuts.count &&
           wg_link_is_cut(&graph->pins, wg_graph_id(graph, a), wg_graph_id(graph, b));
}

/* Whether a link between two sites keeps to their territories or, on the ground, to open land. */
bool wg_graph_keeps_ground(const wg_graph *graph, uint32_t a, uint32_t b);

/* Sorts `order`, which lists some of the index's links: the pinned first, then by length, lower id
 * and higher id. */
bool wg_graph_rank(wg_context *context, const wg_graph *graph, const wg_link_index *link_index,
                   uint32_t *order, size_t count);

/* Makes the table `link` if there is none, and adds rows for links between sites. */
bool wg_graph_append(wg_context *context, const wg_graph *graph, const wg_link *links, size_t count,
                     const char *kind);
/* Removes the rows whose text in a column is one of `texts`, which ends with NULL. */
bool wg_remove_rows(wg_context *context, wg_table *table, const char *column,
                    const char *const *texts);
/* Adds a row to the table `waiver`. */
bool wg_graph_waive(wg_context *context, const wg_graph *graph, const char *promise, uint32_t site);

#endif
