/* Designers' room graphs, from Graphviz's DOT. Only in a build with cgraph. */
#ifndef WG_EXCHANGE_DOT_DOT_READ_H
#define WG_EXCHANGE_DOT_DOT_READ_H

#include "base/source.h"

/* The attributes that mean something. A text is empty if it was not given. */
enum {
    WG_DOT_NUMBER,
    WG_DOT_NAME,
    WG_DOT_ROLE,
    WG_DOT_GROUP,
    WG_DOT_FLOOR,
    WG_DOT_KEY,
    WG_DOT_PACE,
    WG_DOT_KIND,
    WG_DOT_LOCK,
    WG_DOT_ATTRIBUTES
};

typedef struct wg_dot_item {
    const char *name;    /* of a node */
    uint32_t tail, head; /* of an edge: places among the nodes */
    const char *attribute[WG_DOT_ATTRIBUTES];
} wg_dot_item;

/* Nodes and edges are in the order of their first mention. */
typedef struct wg_dot_graph {
    const char *name, *seed;
    wg_dot_item *nodes, *edges;
    uint32_t node_count, edge_count;
} wg_dot_graph;

/* Every graph of the file, at least one, in scratch memory. Threads take turns here, and a host
 * must not use cgraph itself meanwhile. */
bool wg_dot_read(wg_context *context, const wg_source *source, wg_dot_graph **graphs,
                 size_t *count);

/* Makes a world with no space into the graph's plan. */
struct wg_world;
bool wg_dot_to_plan(wg_context *context, const wg_dot_graph *graph, struct wg_world *world);

#endif
