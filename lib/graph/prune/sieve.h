/* Sifts out the pairs of links that surely do not cross, in floats, near one leaf of a flat world.
 * The rest go on to an exact test. */
#ifndef WG_GRAPH_PRUNE_SIEVE_H
#define WG_GRAPH_PRUNE_SIEVE_H

#include "base/simd.h"

enum {
    WG_SIEVE_BATCH = 256, /* segments; a multiple of WG_MAX_LANES */
    WG_SIEVE_WIDTH = 32
};

/* Links, and sites as links to themselves. */
typedef struct wg_sieve_batch {
    float ax[WG_SIEVE_BATCH], ay[WG_SIEVE_BATCH], bx[WG_SIEVE_BATCH], by[WG_SIEVE_BATCH];
    uint32_t a[WG_SIEVE_BATCH], b[WG_SIEVE_BATCH];
    size_t count;
} wg_sieve_batch;

/* Sets bit j of suspects[i] unless segment i of `own` is surely clear of segment first + j of
 * `others`, or shares just one end with it. No area is wrong by more than `error`. Of `own`, only
 * the first `count` are tested. */
WG_DECLARE_KERNEL(void, wg_sieve,
                  (const wg_sieve_batch *own, size_t count, const wg_sieve_batch *others,
                   size_t first, float error, uint32_t suspects[WG_SIEVE_BATCH]));

#endif
