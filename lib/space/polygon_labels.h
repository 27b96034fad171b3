/* Labels a grid's cells by the polygons that hold their centres. Each side leaves steps in cells
 * that start at 0, and these are then summed along the rows: so the labels of polygons that overlap
 * add up, and a hole, which runs the other way, takes its label off again. */
#ifndef WG_SPACE_POLYGON_LABELS_H
#define WG_SPACE_POLYGON_LABELS_H

#include "base/number.h"

#include <stdint.h>

typedef struct wg_labelling {
    int columns, rows;
    uint32_t *cells;
} wg_labelling;

/* Polygons run clockwise on the page. Ends are in cells from the grid's corner, and may lie off it.
 */
void wg_label_side(wg_labelling grid, wg_pair from, wg_pair to, uint32_t label);
/* After the last side. A sum of `labels` or more becomes 0. */
void wg_label_within(wg_labelling grid, uint32_t labels);

#endif
