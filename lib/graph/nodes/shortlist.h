/* Shortlists the nearest sites, in floats, near one leaf of a flat world. It only proposes:
 * whatever it cannot tell for certain goes on to an exact test. */
#ifndef WG_GRAPH_NODES_SHORTLIST_H
#define WG_GRAPH_NODES_SHORTLIST_H

#include "base/simd.h"

enum {
    WG_SHORTLIST = 8, /* a site itself, its nearest, and one more to show that there is no tie */
    WG_SHORTEST_LIST = 4,
    WG_CROWD = 256 /* sites in and around a leaf; a power of two */
};

typedef struct wg_crowd {
    float x[WG_CROWD], y[WG_CROWD];
    size_t count;
} wg_crowd;

/* For each of the first WG_MAX_LANES in the crowd, its least squared distances to them all, in
 * rising order, as the bits of floats whose last few are replaced by the other's place. Only the
 * first `wanted` are sure to be written. */
WG_DECLARE_KERNEL(void, wg_shortlist,
                  (const wg_crowd *crowd, size_t wanted,
                   uint32_t nearest[WG_SHORTLIST][WG_MAX_LANES]));

#endif
