/* Lists of numbers that are gathered on all threads, and come out in the same order on any. */
#ifndef WG_PLANET_RIVERS_LISTS_H
#define WG_PLANET_RIVERS_LISTS_H

#include "base/memory.h"

typedef WG_ARRAY(uint32_t) wg_number_list;

/* As a wg_task, and adds to a list that starts empty. */
typedef bool wg_lister(wg_context *worker, void *argument, size_t begin, size_t end,
                       wg_number_list *list);

typedef struct wg_joined_lists {
    uint32_t *items;
    size_t lists;
    size_t *first; /* where each list starts, and the last ends */
} wg_joined_lists;

/* Runs as wg_parallel() does, and joins the chunks' lists in scratch memory. `joined` is zeroed,
 * or else its arrays have room enough already. */
bool wg_gather_lists(wg_context *context, size_t count, size_t grain, wg_lister *lister,
                     void *argument, wg_joined_lists *joined);

#endif
