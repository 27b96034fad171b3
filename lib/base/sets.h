/* Disjoint sets of numbers, and a map from numbers to numbers. Both use scratch memory. */
#ifndef WG_BASE_SETS_H
#define WG_BASE_SETS_H

#include "base/memory.h"

/* The parents of `count` sets of one member each. A set's root is its least member. */
uint32_t *wg_sets_new(wg_context *context, size_t count);

static inline uint32_t wg_sets_find(uint32_t *parent, uint32_t member)
{
    while (parent[member] != member) {
        parent[member] = parent[parent[member]];
        member = parent[member];
    }
    return member;
}

/* True if the two were apart. */
static inline bool wg_sets_join(uint32_t *parent, uint32_t a, uint32_t b)
{
    a = wg_sets_find(parent, a);
    b = wg_sets_find(parent, b);
    parent[WG_MAX(a, b)] = WG_MIN(a, b);
    return a != b;
}

/* Zeroed, it is empty. Growing it allocates in the scope that is open at the time. */
typedef struct wg_map {
    struct wg_map_slot *slots;
    size_t count, capacity;
} wg_map;

/* The key's value, or WG_NONE. */
uint32_t wg_map_get(const wg_map *map, uint64_t key);
/* `value` must not be WG_NONE. */
bool wg_map_put(wg_context *context, wg_map *map, uint64_t key, uint32_t value);

#endif
