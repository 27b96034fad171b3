#include "space/polygon_labels.h"

#include "base/maths.h"
#include "base/memory.h"

void wg_label_side(wg_labelling grid, wg_pair from, wg_pair to, uint32_t label)
{
    bool falls = from.y < to.y;
    wg_pair top = falls ? from : to, bottom = falls ? to : from;
    int end = (int)WG_CLAMP(bottom.y + 0.5, 0, grid.rows);
    for (int row = (int)WG_CLAMP(top.y + 0.5, 0, grid.rows); row < end; row++) {
        double x = top.x + (bottom.x - top.x) * (row + 0.5 - top.y) / (bottom.y - top.y);
        size_t column = (size_t)WG_CLAMP(x + 0.5, 0, grid.columns - 1);
        grid.cells[(size_t)row * (size_t)grid.columns + column] += falls ? -label : label;
    }
}

void wg_label_within(wg_labelling grid, uint32_t labels)
{
    uint32_t sum = 0;
    for (size_t cell = 0; cell < (size_t)grid.columns * (size_t)grid.rows; cell++) {
        sum += grid.cells[cell];
        grid.cells[cell] = sum < labels ? sum : 0;
    }
}
