#include "base/grouping.h"

bool wg_group_rows(wg_context *context, const uint32_t *key, const uint32_t *order, size_t rows,
                   size_t keys, wg_grouping *grouping)
{
    uint32_t *first = grouping->first = WG_NEW(context, uint32_t, keys + 2);
    grouping->row = WG_NEW(context, uint32_t, rows);
    if (!first || !grouping->row)
        return false;
    for (size_t row = 0; row < rows; row++)
        if (key[row] < keys)
            first[key[row] + 2]++;
    for (size_t group = 0; group < keys; group++)
        first[group + 2] += first[group + 1];
    for (uint32_t index = 0; index < rows; index++) {
        uint32_t row = order ? order[index] : index;
        if (key[row] < keys)
            grouping->row[first[key[row] + 1]++] = row;
    }
    return true;
}
