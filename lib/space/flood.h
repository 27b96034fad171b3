/* The flood fill: a walk over a grid, through the cells' sides, that reaches the nearest first. */
#ifndef WG_SPACE_FLOOD_H
#define WG_SPACE_FLOOD_H

#include "base/memory.h"

#include <string.h>

typedef struct wg_flooded {
    uint16_t x, y;
    uint32_t steps; /* from the nearest source */
} wg_flooded;

/* Give it a size, of at most 65535 a side, and leave the rest zero. It holds only the flood's
 * front, in scratch memory, and may be used again at another size. */
typedef struct wg_flood {
    int width, height;
    WG_ARRAY(wg_flooded) front;
} wg_flood;

/* Whether the flood goes on from one cell to its neighbour. If so, it must mark that neighbour so
 * as never to say so again. */
typedef bool wg_flood_enters(void *argument, wg_flooded from, wg_flooded to);

static inline size_t wg_flood_cell(const wg_flood *flood, wg_flooded at)
{
    return (size_t)at.y * (size_t)flood->width + at.x;
}

/* Adds a source, which the caller has marked. */
static inline bool wg_flood_source(wg_context *context, wg_flood *flood, int x, int y)
{
    return WG_PUSH(context, flood->front, (wg_flooded){(uint16_t)x, (uint16_t)y, 0});
}

/* Spreads from the sources, trying east, south, west and north in turn. It is inline so that
 * `enters` can be. */
static inline bool wg_flood_spread(wg_context *context, wg_flood *flood, wg_flood_enters *enters,
                                   void *argument)
{
    enum { SIDES = 4, LEAST_TO_DISCARD = 1024 };
    static const int east[SIDES] = {1, 0, -1, 0}, south[SIDES] = {0, 1, 0, -1};
    for (size_t done = 0; done < flood->front.count;) {
        if (!WG_RESERVE(context, flood->front, flood->front.count + SIDES))
            return false;
        wg_flooded *front = flood->front.items, from = front[done++];
        size_t count = flood->front.count;
        for (int side = 0; side < SIDES; side++) {
            wg_flooded to = {(uint16_t)(from.x + east[side]), (uint16_t)(from.y + south[side]),
                             from.steps + 1};
            if (to.x < flood->width && to.y < flood->height && enters(argument, from, to))
                front[count++] = to;
        }
        if (done >= LEAST_TO_DISCARD && 2 * done >= count) {
            count -= done;
            memmove(front, front + done, count * sizeof *front);
            done = 0;
        }
        flood->front.count = count;
    }
    flood->front.count = 0;
    return true;
}

/* The plainest flood: paints the cell `start`, and all of the same value that are joined to it,
 * with another value. Gives their number, or 0 if memory runs out. */
size_t wg_flood_paint(wg_context *context, int width, int height, uint8_t *cells, size_t start,
                      uint8_t paint);
/* Gives each cell that holds `none` the label of the nearest that does not. */
bool wg_flood_labels(wg_context *context, int width, int height, uint32_t *labels, uint32_t none);

#endif
