/* Rows gathered by a small key, in one pass. */
#ifndef WG_BASE_GROUPING_H
#define WG_BASE_GROUPING_H

#include "base/memory.h"

/* Those of key k are row[first[k]] to row[first[k + 1] - 1], in order. */
typedef struct wg_grouping {
    uint32_t *first, *row;
} wg_grouping;

/* In scratch memory. A key that is `keys` or more puts its row in no group. `order` lists the rows,
 * or is NULL. */
bool wg_group_rows(wg_context *context, const uint32_t *key, const uint32_t *order, size_t rows,
                   size_t keys, wg_grouping *grouping);

#endif
