/* The sea routes that an edit of the ground has not come near, and that can therefore stay. */
#include "edit/fit/fit.h"
#include "graph/graph.h"
#include "space/terrain_points.h"
#include "world/network.h"
#include "world/overworld.h"

enum { SAMPLES_PER_CELL = 2 };

typedef struct chart {
    wg_terrain terrain;
    const float *now, *was; /* heights */
} chart;

static bool shore_has_moved(const chart *map, wg_vec3 point)
{
    uint32_t near[WG_WAYS + 1];
    near[WG_WAYS] = wg_terrain_cell_near(&map->terrain, point);
    wg_terrain_neighbours(&map->terrain, near[WG_WAYS], near);
    for (size_t i = 0; i < WG_COUNT(near); i++)
        if ((map->now[near[i]] > 0) != (map->was[near[i]] > 0))
            return true;
    return false;
}

static bool leg_is_touched(const chart *map, wg_vec3 from, wg_vec3 to)
{
    const wg_terrain *terrain = &map->terrain;
    double cells = wg_terrain_length(terrain, from, to) / wg_terrain_step(terrain);
    int samples = (int)WG_MIN(cells, 4.0 * WG_MAX_GRID) * SAMPLES_PER_CELL + SAMPLES_PER_CELL;
    for (int i = 0; i <= samples; i++)
        if (shore_has_moved(map, wg_terrain_between(terrain, from, to, (double)i / samples)))
            return true;
    return false;
}

bool wg_keep_far_lanes(wg_context *context, const wg_world *world, wg_world *earlier)
{
    chart map = {.now = wg_land_heights(context, world), wg_land_heights(context, earlier)};
    wg_table *routes = wg_table_find(earlier, "route");
    wg_network network;
    wg_map lanes = {0};
    if (!routes || wg_failed(context) || !wg_own_parts(context, earlier, "table:route") ||
        !wg_terrain_open(context, world, &map.terrain) ||
        !wg_network_open(context, earlier, &network))
        return !wg_failed(context);
    const uint32_t *a = wg_cells_need(context, routes, "a", WG_U32);
    const uint32_t *b = wg_cells_need(context, routes, "b", WG_U32);
    const wg_fix *x = wg_cells_need(context, routes, "x", WG_FIX);
    const wg_fix *y = wg_cells_need(context, routes, "y", WG_FIX);
    bool *lost = WG_NEW(context, bool, routes->rows);
    if (wg_failed(context))
        return false;
    wg_str by_sea = wg_find_text(earlier, WG_KIND_SEA);
    for (size_t link = 0; link < network.link_count; link++)
        if (network.kind[link] == by_sea)
            wg_map_put(context, &lanes,
                       wg_pair_key(network.id[network.a[link]], network.id[network.b[link]]), 1);
    for (size_t first = 0, end; first < routes->rows && wg_progress(context, NULL, 0, 0);
         first = end) {
        bool goes = wg_map_get(&lanes, wg_pair_key(a[first], b[first])) == WG_NONE;
        for (end = first + 1; end < routes->rows && a[end] == a[first] && b[end] == b[first]; end++)
            goes =
                goes || leg_is_touched(&map, wg_terrain_point(&map.terrain, x[end - 1], y[end - 1]),
                                       wg_terrain_point(&map.terrain, x[end], y[end]));
        memset(lost + first, goes, end - first);
    }
    return !wg_failed(context) && wg_delete_rows(context, routes, lost);
}
