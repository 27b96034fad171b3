#include "world/optional.h"

const char *wg_optional_text(const wg_table *table, const char *column, size_t row)
{
    const wg_str *cells = wg_cells(table, column, WG_STR);
    return cells ? wg_text(table->world, cells[row]) : "";
}

uint32_t wg_optional_number(const wg_table *table, const char *column, size_t row, uint32_t absent)
{
    const wg_column *found = wg_column_find(table, column);
    if (!found || found->type == WG_STR)
        return absent;
    double value = wg_cell_number(found, row);
    return (uint32_t)WG_CLAMP(value, 0, UINT32_MAX);
}
