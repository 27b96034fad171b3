#include "base/sort.h"

enum { INSERTION_BELOW = 48, NARROW_BITS = 8, WIDE_BITS = 11, WIDE_FROM = 4096, HEAP_ARITY = 4 };

static void insertion_sort(uint64_t *keys, uint32_t *items, size_t count)
{
    for (size_t next = 1; next < count; next++) {
        uint64_t key = keys[next];
        uint32_t item = items ? items[next] : 0;
        size_t place = next;
        for (; place > 0 && keys[place - 1] > key; place--) {
            keys[place] = keys[place - 1];
            if (items)
                items[place] = items[place - 1];
        }
        keys[place] = key;
        if (items)
            items[place] = item;
    }
}

typedef struct run {
    uint64_t *keys;
    uint32_t *items;
} run;

static void radix_pass(run from, run to, size_t count, int shift, int bits)
{
    size_t start[1 << WIDE_BITS], digits = (size_t)1 << bits, total = 0;
    memset(start, 0, digits * sizeof start[0]);
    for (size_t i = 0; i < count; i++)
        start[from.keys[i] >> shift & (digits - 1)]++;
    for (size_t digit = 0; digit < digits; digit++) {
        total += start[digit];
        start[digit] = total - start[digit];
    }
    for (size_t i = 0; i < count; i++) {
        size_t place = start[from.keys[i] >> shift & (digits - 1)]++;
        to.keys[place] = from.keys[i];
        if (from.items && to.items)
            to.items[place] = from.items[i];
    }
}

bool wg_sort(wg_context *context, uint64_t *keys, uint32_t *items, size_t count)
{
    if (count < INSERTION_BELOW) {
        insertion_sort(keys, items, count);
        return true;
    }
    wg_scope scope = wg_scope_open(context);
    run from = {keys, items}, to = {WG_NEW(context, uint64_t, count), NULL};
    if (!to.keys || (items && !(to.items = WG_NEW(context, uint32_t, count))))
        return false;

    /* Bits on which all keys agree need no pass. */
    uint64_t unsorted = 0;
    for (size_t i = 1; i < count; i++)
        unsorted |= keys[i] ^ keys[0];
    int bits = count < WIDE_FROM ? NARROW_BITS : WIDE_BITS;
    while (unsorted) {
        int shift = __builtin_ctzll(unsorted);
        radix_pass(from, to, count, shift, bits);
        unsorted &= ~(((UINT64_C(1) << bits) - 1) << shift);
        run sorted = to;
        to = from;
        from = sorted;
    }
    if (from.keys != keys) {
        memcpy(keys, from.keys, count * sizeof *keys);
        if (items && from.items)
            memcpy(items, from.items, count * sizeof *items);
    }
    wg_scope_close(context, scope);
    return true;
}

static inline bool comes_first(wg_heap_entry a, wg_heap_entry b)
{
    return (a.key < b.key) | ((a.key == b.key) & (a.item < b.item));
}

bool wg_heap_push(wg_context *context, wg_heap *heap, uint64_t key, uint32_t item)
{
    if (!WG_RESERVE(context, *heap, heap->count + 1))
        return false;
    wg_heap_entry entry = {key, item};
    size_t place = heap->count++;
    for (; place > 0 && comes_first(entry, heap->items[(place - 1) / HEAP_ARITY]);
         place = (place - 1) / HEAP_ARITY)
        heap->items[place] = heap->items[(place - 1) / HEAP_ARITY];
    heap->items[place] = entry;
    return true;
}

wg_heap_entry wg_heap_pop(wg_heap *heap)
{
    wg_heap_entry *entries = heap->items, least = entries[0], last = entries[--heap->count];
    size_t place = 0, count = heap->count;
    for (size_t first; (first = place * HEAP_ARITY + 1) < count;) {
        size_t best = first, end = WG_MIN(first + HEAP_ARITY, count);
        for (size_t child = first + 1; child < end; child++)
            best = comes_first(entries[child], entries[best]) ? child : best;
        if (!comes_first(entries[best], last))
            break;
        entries[place] = entries[best];
        place = best;
    }
    entries[place] = last;
    return least;
}
