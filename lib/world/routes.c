#include "world/routes.h"

static uint64_t pair_key(uint32_t a, uint32_t b)
{
    return (uint64_t)a << 32 | b;
}

bool wg_route_index_build(wg_context *context, const wg_world *world, const wg_network *network,
                          wg_route_index *index)
{
    const wg_table *table = wg_table_find(world, "route");
    const uint32_t *a = wg_cells(table, "a", WG_U32), *b = wg_cells(table, "b", WG_U32);
    *index = (wg_route_index){wg_cells(table, "x", WG_FIX), wg_cells(table, "y", WG_FIX), NULL};
    if (!a || !b || !index->x || !index->y)
        return true;
    wg_map first_row = {0};
    for (uint32_t row = 0; row < table->rows; row++)
        if ((row == 0 || a[row] != a[row - 1] || b[row] != b[row - 1]) &&
            !wg_map_put(context, &first_row, pair_key(a[row], b[row]), row))
            return false;
    index->of_link = WG_NEW(context, wg_route_rows, network->link_count);
    for (size_t link = 0; index->of_link && link < network->link_count; link++) {
        uint64_t key = pair_key(network->id[network->a[link]], network->id[network->b[link]]);
        uint32_t first = wg_map_get(&first_row, key), end = first;
        while (end < table->rows && pair_key(a[end], b[end]) == key)
            end++;
        index->of_link[link] = (wg_route_rows){first, end - first};
    }
    return index->of_link != NULL;
}
