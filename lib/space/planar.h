/* Whether a graph can be drawn with no crossing, and how. Time is linear in its size.
 *
 * Link i joins nodes a[i] and b[i], and has two darts: 2i leaves a[i], and 2i + 1 leaves b[i]. The
 * graph may be in several parts, and links may repeat, but none may join a node to itself. */
#ifndef WG_SPACE_PLANAR_H
#define WG_SPACE_PLANAR_H

#include "base/memory.h"

typedef struct wg_link_list {
    size_t node_count, link_count;
    const uint32_t *a, *b;
} wg_link_list;

/* If *flat comes out true, next[dart] is the dart that follows it clockwise round the node that it
 * leaves, so that dart, next[dart ^ 1], ... walk round a face. `next` may be NULL. */
bool wg_planar_embed(wg_context *context, wg_link_list graph, uint32_t *next, bool *flat);

enum { WG_MOST_AT_FAULT = 6 };

/* For a graph that is not flat: five nodes that all have separate ways to each other, or six of
 * which three have separate ways to the other three. They come in rising order. */
bool wg_planar_fault(wg_context *context, wg_link_list graph, uint32_t nodes[WG_MOST_AT_FAULT],
                     size_t *count);

#endif
