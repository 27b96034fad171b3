/* The line that a link takes: its route, or on a flat world a slight bend of its own. */
#include "draw/network/layout.h"

#include "base/random.h"

#define SWAY 0.034       /* of a link's length, to the side: too little to meet another */
#define SHORTEST_BENT 30 /* pixels: a shorter link is straight */

enum { BENDS = 16 };

bool wg_map_course(wg_context *context, wg_map_layout *map, size_t link)
{
    const wg_network *network = &map->network;
    wg_route_rows route = wg_route_of(&map->routes, link);
    size_t first = route.first, rows = route.count;
    if (!WG_RESERVE(context, map->course, WG_MAX(rows, BENDS + 1)))
        return false;
    wg_pair *course = map->course.items;
    map->course.count = rows;
    for (size_t step = 0; step < rows; step++)
        course[step] = (wg_pair){wg_fix_to_double(map->routes.x[first + step]),
                                 wg_fix_to_double(map->routes.y[first + step])};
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
