/* The environments that --envs asks for, and how many nodes each gets. */
#ifndef WG_GRAPH_NODES_ENVIRONMENTS_H
#define WG_GRAPH_NODES_ENVIRONMENTS_H

#include "base/memory.h"

enum { WG_MAX_ENVS = 1024 };

typedef struct wg_env {
    const char *name;
    size_t nodes;
    bool fixed;    /* the user gave its count */
    double weight; /* its share of the ground */
} wg_env;

typedef struct wg_env_plan {
    wg_env *env;
    size_t count, nodes;
    size_t rows; /* in a square layout */
    bool named_by_default;
} wg_env_plan;

/* `text` is CxR, a number, or names with optional counts. Unless `count_given`, names that all have
 * counts set the total. */
bool wg_plan_environments(wg_context *context, const char *text, size_t count, bool count_given,
                          wg_env_plan *plan);

/* Deals out the default names afresh, so that the forest is not always in the same corner. */
void wg_shuffle_default_names(wg_env_plan *plan, uint64_t seed);

/* The first environment of a row in a square layout, or their number after the last row. */
static inline size_t wg_env_row_start(const wg_env_plan *plan, size_t row)
{
    return (row * plan->count + plan->rows - 1) / plan->rows;
}

#endif
