/* A world's nodes and links, with the links' ends as rows of the node table. */
#ifndef WG_WORLD_NETWORK_H
#define WG_WORLD_NETWORK_H

#include "base/sets.h"
#include "world/world.h"

#define WG_NODE_SCHEMA "id:u32 x:fix y:fix env:str"
#define WG_LINK_SCHEMA "a:u32 b:u32 kind:str"

/* Finds a row by its id. */
typedef struct wg_id_index {
    size_t rows;
    bool identity; /* every id is its own row's number */
    wg_map map;
} wg_id_index;

/* Fails on a repeated id. */
bool wg_id_index_build(wg_context *context, const wg_table *table, wg_id_index *index);

/* WG_NONE if no row has the id. */
static inline uint32_t wg_id_row(const wg_id_index *index, uint32_t id)
{
    if (index->identity)
        return id < index->rows ? id : WG_NONE;
    return wg_map_get(&index->map, id);
}

/* Valid until either table changes. The same pair may be linked more than once. */
typedef struct wg_network {
    wg_table *nodes, *links; /* `links` is NULL if there is no such table */
    size_t node_count, link_count;
    const uint32_t *id;
    const wg_fix *x, *y;
    const wg_str *env;     /* all empty if there is no such column */
    const uint32_t *a, *b; /* rows */
    const wg_str *kind;    /* all empty if there is no such column */
    wg_id_index index;
} wg_network;

bool wg_has_nodes(const wg_world *world);
bool wg_network_open(wg_context *context, const wg_world *world, wg_network *network);
/* The row of the node with that id, or else of the first with that name. Fails if there is none. */
bool wg_network_find(wg_context *context, const wg_world *world, const wg_network *network,
                     const char *wanted, uint32_t *row);

/* Node n's links are entries first[n] to first[n + 1] - 1, in the links' order. */
typedef struct wg_adjacency {
    uint32_t *first, *node, *link;
} wg_adjacency;

bool wg_adjacency_build(wg_context *context, size_t node_count, const uint32_t *a,
                        const uint32_t *b, size_t link_count, wg_adjacency *adjacency);
/* The same with `link` NULL, in half the memory. */
bool wg_neighbours_build(wg_context *context, size_t node_count, const uint32_t *a,
                         const uint32_t *b, size_t link_count, wg_adjacency *adjacency);

#endif
