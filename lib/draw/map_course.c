/* The line that a link takes: its route, or on a flat world a slight bend of its own. */
#include "draw/map.h"

#include "base/random.h"

#define SWAY 0.034       /* of a link's length, to the side: too little to meet another */
#define SHORTEST_BENT 30 /* pixels: a shorter link is straight */

enum { BENDS = 16 };

bool wg_map_index_routes(wg_context *context, wg_map_layout *map)
{
    const wg_network *network = &map->network;
    const wg_table *routes = wg_table_find(map->scene->world, "route");
    const uint32_t *a = wg_cells(routes, "a", WG_U32), *b = wg_cells(routes, "b", WG_U32);
    map->route_x = wg_cells(routes, "x", WG_FIX);
    map->route_y = wg_cells(routes, "y", WG_FIX);
    if (!a || !b || !map->route_x || !map->route_y)
        return true;
    wg_map first_row = {0};
    for (uint32_t row = 0; row < routes->rows; row++)
        if ((row == 0 || a[row] != a[row - 1] || b[row] != b[row - 1]) &&
            !wg_map_put(context, &first_row, (uint64_t)a[row] << 32 | b[row], row))
            return false;
    map->route_first = WG_NEW(context, uint32_t, network->link_count);
    map->route_end = WG_NEW(context, uint32_t, network->link_count);
    if (!map->route_first || !map->route_end)
        return false;
    for (size_t link = 0; link < network->link_count; link++) {
        uint32_t from = network->id[network->a[link]], to = network->id[network->b[link]];
        uint32_t row = wg_map_get(&first_row, (uint64_t)from << 32 | to);
        map->route_first[link] = row;
        while (row < routes->rows && a[row] == from && b[row] == to)
            row++;
        map->route_end[link] = row;
    }
    return true;
}

bool wg_map_course(wg_context *context, wg_map_layout *map, size_t link)
{
    const wg_network *network = &map->network;
    size_t first = map->route_first ? map->route_first[link] : 0;
    size_t rows = map->route_first ? map->route_end[link] - first : 0;
    if (!WG_RESERVE(context, map->course, WG_MAX(rows, BENDS + 1)))
        return false;
    wg_pair *course = map->course.items;
    map->course.count = rows;
    for (size_t step = 0; step < rows; step++)
        course[step] = (wg_pair){wg_fix_to_double(map->route_x[first + step]),
                                 wg_fix_to_double(map->route_y[first + step])};
    if (rows >= 2)
        return true;

    wg_pair from = wg_map_position(network, network->a[link]);
    wg_pair to = wg_map_position(network, network->b[link]), along = {to.x - from.x, to.y - from.y};
    float length = wg_map_link_length(map, link);
    bool bent = map->scene->view.projection == WG_FLAT && length > SHORTEST_BENT;
    size_t bends = bent ? BENDS : 1;
    wg_random random =
        wg_random_from(wg_seed_item(network->id[network->a[link]], network->id[network->b[link]]));
    double bow = wg_random_real(&random, -1, 1);
    double wave = wg_random_real(&random, -1, 1);
    double sway = bent ? SWAY * WG_MIN(1, map->spacing / length) : 0;
    for (size_t step = 0; step <= bends; step++) {
        double share = (double)step / (double)bends, arch = 4 * share * (1 - share);
        double aside = sway * arch * (bow + 3 * wave * arch * (2 * share - 1));
        course[step] = (wg_pair){from.x + along.x * share - along.y * aside,
                                 from.y + along.y * share + along.x * aside};
    }
    map->course.count = bends + 1;
    return true;
}
