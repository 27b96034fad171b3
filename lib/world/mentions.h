/* Finds names in the sentences of a history. Names are unique, so each run of words is looked up.
 */
#ifndef WG_WORLD_MENTIONS_H
#define WG_WORLD_MENTIONS_H

#include "base/sets.h"

/* Zeroed, it is empty. */
typedef struct wg_name_finder {
    wg_map by_name;
    size_t longest; /* bytes */
} wg_name_finder;

bool wg_name_finder_add(wg_context *context, wg_name_finder *finder, const char *name,
                        uint32_t value);
/* The value of the longest name that stands at `at` in the sentence as whole words, and its size.
 * With none, WG_NONE and 1. */
uint32_t wg_name_at(const wg_name_finder *finder, const char *sentence, const char *at,
                    size_t *size);

#endif
