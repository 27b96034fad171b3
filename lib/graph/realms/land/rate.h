/* What covers a stretch of land, what it yields, and what it costs to cross. */
#ifndef WG_GRAPH_REALMS_LAND_RATE_H
#define WG_GRAPH_REALMS_LAND_RATE_H

#include "base/simd.h"
#include "graph/realms/land/land.h"

/* The cells of one row, by column. Only those of the stretch need be filled. */
typedef struct wg_land_row {
    uint32_t first;             /* its cell in column 0 */
    const float *warmth, *rain; /* degrees Celsius and millimetres, over the year */
    const float *height;        /* with one more at either end */
    const float *above, *below; /* the heights of the rows beside it */
} wg_land_row;

/* Fills the land's cover, food and toll in columns `begin` to `end` - 1, which are not sea. */
WG_DECLARE_KERNEL(void, wg_land_rate,
                  (const wg_land *land, const wg_land_row *row, size_t begin, size_t end));

#endif
