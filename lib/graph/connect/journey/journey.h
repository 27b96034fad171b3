/* The journey through a connected network: its start, lairs, locks, keys and names. */
#ifndef WG_GRAPH_CONNECT_JOURNEY_JOURNEY_H
#define WG_GRAPH_CONNECT_JOURNEY_JOURNEY_H

#include "base/maybe.h"
#include "graph/connect/journey/coining.h"

enum { WG_MAX_DIFFICULTY = 1000000, WG_MAX_LAIRS = 1000000, WG_MAX_LAIR_SIZE = 64 };

typedef struct wg_journey_params {
    const char *start; /* a node's id or name, or an environment; NULL picks a remote node */
    struct {
        wg_maybe_range difficulty, lair_size;
        wg_maybe_int lairs, locks;
    } asked;
    wg_source names; /* a table of syllables; no file means the built-in one */
    bool rename;     /* replace the names that nodes have already */

    /* From wg_journey_recall(). */
    wg_range difficulty;
    int lairs;          /* in each environment, where there is room */
    wg_range lair_size; /* nodes */
    int locks;
    uint32_t earlier_start; /* an id, or WG_NONE */
    bool start_is_pinned;
    const char *seed;       /* the stage's own, given now or earlier; or NULL */
    bool reseed;            /* it is given now */
    bool names_must_differ; /* that promise stays, for the caller to verify */
    bool keeps_lairs;       /* nothing that shapes them is asked anew */

    wg_coining *coining; /* opened early, by wg_journey_coining(); or NULL */
} wg_journey_params;

/* Whether the world promises that no two nodes share a name. */
bool wg_has_unique_names(const wg_world *world);

/* Fills in the options that are not given, from an earlier run or else with their usual values.
 * The texts are in scratch memory. */
bool wg_journey_recall(wg_context *context, const wg_world *world, wg_journey_params *params);

wg_coining *wg_journey_coining(wg_context *context, wg_world *world,
                               const wg_journey_params *params);

/* Writes the columns and promises that world/journey.h lists. The links must be final, and must
 * connect all the nodes. */
bool wg_journey_run(wg_context *context, wg_world *world, const wg_journey_params *params);
/* For a world whose journey stays, though its network has changed: measures the depths again, and
 * gives a role, a seed and a name to each node that lacks them. */
bool wg_journey_extend(wg_context *context, wg_world *world);

#endif
