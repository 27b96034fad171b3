/* Names for the nodes whose styles have no short ones left, which in a large world is nearly all.
 */
#ifndef WG_GRAPH_CONNECT_JOURNEY_LONG_NAMES_H
#define WG_GRAPH_CONNECT_JOURNEY_LONG_NAMES_H

#include "graph/syllables.h"

typedef struct wg_name_ticket {
    uint32_t node, style;
} wg_name_ticket;

typedef struct wg_name_queue {
    wg_world *world;
    const wg_syllables *table;
    const uint32_t *id; /* by node */
    uint64_t seed;
    WG_ARRAY(wg_name_ticket) tickets;
    /* False has the node draw again. Called by one thread at a time, in the tickets' order. */
    bool (*offer)(void *user, uint32_t node, wg_str name, uint32_t check);
    void *user;
} wg_name_queue;

/* Offers names until no ticket is left. */
bool wg_serve_long_names(wg_context *context, wg_name_queue *queue);

#endif
