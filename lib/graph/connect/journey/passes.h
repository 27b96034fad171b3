/* What the passes of the journey share. Nodes and links are rows of their tables. */
#ifndef WG_GRAPH_CONNECT_JOURNEY_PASSES_H
#define WG_GRAPH_CONNECT_JOURNEY_PASSES_H

#include "graph/connect/journey/journey.h"
#include "world/network.h"

typedef enum wg_role { WG_FIELD, WG_START, WG_LAIR, WG_BOSS, WG_ROLE_COUNT } wg_role;

typedef struct wg_journey {
    wg_world *world;
    const wg_journey_params *params;
    uint64_t seed;
    wg_network network;
    wg_adjacency around;

    uint32_t env_count;
    uint32_t *env;                 /* of each node, numbered as they first appear */
    uint32_t *env_size, *env_node; /* of each environment: its nodes, and the first of them */

    uint32_t start;
    bool start_by_name;
    uint32_t *by_depth; /* all nodes, nearest the start first */
    uint8_t *role;
    uint32_t lair_count, envs_short_of_lairs;
    bool sheltered;               /* no boss has a link out of its lair */
    bool start_has_lair;          /* in its environment */
    uint32_t *depth, *lair, *key; /* the world's columns */

    /* NULL without locks. */
    uint32_t *keys_needed; /* to reach each node */
    uint32_t *by_keys;     /* all nodes, those that need fewest first */
} wg_journey;

static inline uint32_t wg_journey_degree(const wg_journey *journey, uint32_t node)
{
    return journey->around.first[node + 1] - journey->around.first[node];
}

/* Keeps the start, and what differs from the usual, for wg_journey_recall(). */
bool wg_journey_remember(wg_context *context, const wg_journey *journey);

/* Those that are pinned come first, then those of an earlier run that are still sound. */
bool wg_place_lairs(wg_context *context, wg_journey *journey);
bool wg_place_locks(wg_context *context, wg_journey *journey);
bool wg_grade_difficulty(wg_context *context, const wg_journey *journey);
bool wg_name_nodes(wg_context *context, wg_journey *journey);

#endif
