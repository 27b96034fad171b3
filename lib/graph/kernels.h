/* The vector kernels of the overworld stages. Both work in floats, near one leaf of a flat world,
 * and only propose: whatever they cannot tell for certain goes on to an exact test. */
#ifndef WG_GRAPH_KERNELS_H
#define WG_GRAPH_KERNELS_H

#include "base/simd.h"

enum {
    WG_SHORTLIST = 8, /* a site itself, its nearest, and one more to show that there is no tie */
    WG_CROWD = 256,   /* sites in and around a leaf; a power of two */
    WG_SIEVE_BATCH = 256, /* segments; a multiple of WG_MAX_LANES */
    WG_SIEVE_WIDTH = 32
};

typedef struct wg_crowd {
    float x[WG_CROWD], y[WG_CROWD];
    size_t count;
} wg_crowd;

/* For each of the first WG_MAX_LANES in the crowd, its least squared distances to them all, in
 * rising order, as the bits of floats whose last few are replaced by the other's place. */
WG_DECLARE_KERNEL(void, wg_shortlist,
                  (const wg_crowd *crowd, uint32_t nearest[WG_SHORTLIST][WG_MAX_LANES]));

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
