/* Rounds in which nodes draw names, in the order of their rows, until each has one that will do.
 *
 * In the first, every node draws as a plain place. That depends on no link and no role, so in a
 * large world another thread does it while the links are made. */
#ifndef WG_GRAPH_CONNECT_JOURNEY_COINING_H
#define WG_GRAPH_CONNECT_JOURNEY_COINING_H

#include "graph/syllables.h"

typedef struct wg_coining wg_coining;

typedef struct wg_name_source {
    uint32_t style;
    wg_word_list *patterns; /* NULL if they are spent, and a long name is wanted */
} wg_name_source;

typedef enum wg_name_verdict {
    WG_NAME_WILL_DO,
    WG_NAME_WAS_DRAWN, /* by another node */
    WG_NAME_IS_HELD    /* by a node that keeps its name */
} wg_name_verdict;

/* `check` is from wg_name_check(). */
typedef wg_name_verdict wg_name_offer(void *user, uint32_t node, wg_str name, uint32_t check);

typedef struct wg_name_round {
    const char *title; /* which seeds it */
    /* False if the node does not draw. */
    bool (*source)(void *user, uint32_t node, wg_name_source *source);
    wg_name_offer *offer;
    void *user;
} wg_name_round;

/* In scratch memory. The nodes' rows, ids, environments and ports must stay as they are. */
wg_coining *wg_coining_open(wg_context *context, wg_world *world, const wg_source *names,
                            uint64_t seed);
/* Starts the first round on another thread, if there is one. Then it must be closed. */
bool wg_coining_hurry(wg_context *context, wg_coining *coining);
/* NULL is allowed. */
void wg_coining_close(wg_context *context, wg_coining *coining);

/* NULL after a failure. It waits for the other thread to let go. */
wg_syllables *wg_coining_table(wg_context *context, wg_coining *coining);
wg_name_source wg_plain_source(const wg_coining *coining, uint32_t node);
/* Whether a user added the node, so that it draws only after all the others. */
bool wg_draws_last(const wg_coining *coining, uint32_t node);

/* Finishes the first round, and tells what each node drew. */
bool wg_coin_plain_names(wg_context *context, wg_coining *coining, wg_name_offer *tell, void *user);
bool wg_coin_round(wg_context *context, wg_coining *coining, wg_name_round round);

#endif
