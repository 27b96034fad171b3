/* Keeps a closed level closed, and its gates the only way through, while its tiles change. */
#ifndef WG_LEVEL_BORDER_H
#define WG_LEVEL_BORDER_H

#include "world/tilemap.h"

/* The border's tiles, a side at a time, with each corner twice. */
static inline int wg_border_length(int width, int height)
{
    return 2 * (width + height);
}

static inline size_t wg_border_cell(int width, int height, int number)
{
    int beyond_rows = number - 2 * width;
    int x = beyond_rows < 0 ? number % width : beyond_rows / height * (width - 1);
    int y = beyond_rows < 0 ? number / width * (height - 1) : beyond_rows % height;
    return (size_t)y * (size_t)width + (size_t)x;
}

/* Where a closed level's travel can cross shallows, makes those of its border deep. It may add to
 * the legend. */
bool wg_deepen_border(wg_context *context, wg_world *world);
/* In a byte for each tile, clears all bits but `kept` on a closed border and round each gate. */
void wg_spare_border(const wg_world *world, uint8_t *bits, uint8_t kept);

#endif
