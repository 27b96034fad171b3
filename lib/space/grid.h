/* Sets of a grid's cells: exact distances to them, and their connected parts. */
#ifndef WG_SPACE_GRID_H
#define WG_SPACE_GRID_H

#include "base/memory.h"

#include <string.h>

/* The cells whose byte is not zero, row by row. Sides are 1 to 65535, or for distances to 16384. */
typedef struct wg_mask {
    int width, height;
    const uint8_t *cell;
} wg_mask;

/* to[i] = table[from[i]], as for making a mask from tiles. */
bool wg_grid_translate(wg_context *context, const uint8_t *from, const uint8_t table[256],
                       size_t count, uint8_t *to);

/* The next place from x on whose byte is not 0, or `count`. */
static inline int wg_next_set(const uint8_t *bytes, int x, int count)
{
    for (uint64_t eight; x + 8 <= count && (memcpy(&eight, bytes + x, 8), !eight);)
        x += 8;
    while (x < count && !bytes[x])
        x++;
    return x;
}

/* Further than any two cells lie apart. */
enum { WG_NO_LIMIT = 1 << 15 };

/* Gives each cell the square of its exact Euclidean distance to the nearest cell of the mask, or
 * the square of `limit` if that is less or the mask is empty. A low limit saves time. */
bool wg_distance_field(wg_context *context, wg_mask mask, int limit, uint32_t *squared);

/* The same, a row at a time, on any thread and in any order, with no array for the whole.
 * `visit` may change that row of the mask without changing any distance. */
typedef bool wg_distance_visit(wg_context *worker, void *argument, int y, const uint32_t *squared);
bool wg_distance_rows(wg_context *context, wg_mask mask, int limit, wg_distance_visit *visit,
                      void *argument);

/* Numbers the parts of the mask that are connected through cells' sides, from 1, in the order of
 * their first cells. Cells outside the mask get 0. `label` may be NULL, just to count. */
bool wg_grid_components(wg_context *context, wg_mask mask, uint32_t *label, uint32_t *count);

#endif
