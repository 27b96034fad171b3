/* Sorting and priority queues on integer keys, in a total order. */
#ifndef WG_BASE_SORT_H
#define WG_BASE_SORT_H

#include "base/memory.h"

#include <string.h>

/* A key that orders as the value does. */
static inline uint32_t wg_float_key(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? ~bits : bits | UINT32_C(1) << 31;
}

static inline uint64_t wg_double_key(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 63 ? ~bits : bits | UINT64_C(1) << 63;
}

/* A stable radix sort, rising. `items` may be NULL, or moves with the keys. */
bool wg_sort(wg_context *context, uint64_t *keys, uint32_t *items, size_t count);

typedef struct wg_heap_entry {
    uint64_t key;
    uint32_t item;
} wg_heap_entry;

/* Gives the least key first, and of equal keys the least item. Zeroed, it is empty. */
typedef WG_ARRAY(wg_heap_entry) wg_heap;

bool wg_heap_push(wg_context *context, wg_heap *heap, uint64_t key, uint32_t item);
/* The heap must not be empty. */
wg_heap_entry wg_heap_pop(wg_heap *heap);

#endif
