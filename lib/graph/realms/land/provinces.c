/* Each place has a seat on dry land, and a province round it. What lies too long a march from
 * anywhere is waste. */
#include "graph/realms/land/land.h"

#include <string.h>

#define LEAST_WASTE 0.9f /* of a usual province's area; a smaller one is claimed after all */

enum { LANDING_SEARCH = 2000 }; /* cells round a place in the water */

/* The nearest dry cell, or WG_NONE. */
static uint32_t find_landing(wg_context *context, const wg_land *land, uint32_t start)
{
    if (wg_land_is_dry(land, start))
        return start;
    wg_scope scope = wg_scope_open(context);
    uint32_t *queue = WG_NEW(context, uint32_t, LANDING_SEARCH + WG_SIDE_WAYS), found = WG_NONE;
    wg_map seen = {0};
    if (queue)
        queue[0] = start;
    for (size_t done = 0, count = 1; queue && done < count && found == WG_NONE; done++) {
        uint32_t around[WG_WAYS];
        found = wg_land_is_dry(land, queue[done]) ? queue[done] : WG_NONE;
        wg_terrain_neighbours(&land->terrain, queue[done], around);
        for (int side = 0; side < WG_SIDE_WAYS && count < LANDING_SEARCH; side++)
            if (wg_map_get(&seen, around[side]) == WG_NONE &&
                wg_map_put(context, &seen, around[side], 1))
                queue[count++] = around[side];
    }
    wg_scope_close(context, scope);
    return found;
}

/* Places outside lairs come first, so that one of them is the seat of a cell that several share. */
static bool seat_provinces(wg_context *context, const wg_land *land, wg_provinces *provinces)
{
    const uint32_t *lair = wg_cells(land->network->nodes, "lair", WG_U32);
    for (int in_lair = 0; in_lair < 2; in_lair++)
        for (uint32_t node = 0; node < land->network->node_count; node++) {
            if ((lair && lair[node]) != in_lair)
                continue;
            uint32_t cell = wg_terrain_cell_near(&land->terrain, wg_land_point(land, node));
            cell = find_landing(context, land, cell);
            provinces->of_node[node] = provinces->next_node[node] = WG_NONE;
            if (!wg_keep_going(context, node) || wg_failed(context))
                return false;
            if (cell == WG_NONE)
                continue;
            if (provinces->of_cell[cell]) {
                uint32_t seat = provinces->at[provinces->of_cell[cell] - 1].node;
                provinces->next_node[node] = provinces->next_node[seat];
                provinces->next_node[seat] = node;
            } else {
                provinces->at[provinces->count] =
                    (wg_province){node, cell, .river = WG_NONE, .wild = WG_NONE};
                provinces->of_cell[cell] = ++provinces->count;
            }
            provinces->of_node[node] = provinces->of_cell[cell] - 1;
        }
    return provinces->count > 0 || wg_fail_unmet(context, "no place stands on or near dry land");
}

static bool leave_wastes(wg_context *context, const wg_land *land, const uint8_t *remote,
                         wg_provinces *provinces)
{
    wg_cube_regions regions;
    if (!wg_terrain_regions(context, &land->terrain, remote, &regions))
        return false;
    double least = LEAST_WASTE * WG_PI * land->radius * land->radius / land->terrain.cells;
    for (const wg_cube_run *run = regions.run; run < regions.run + regions.run_count; run++)
        if (regions.region[run->region].class && regions.region[run->region].area >= least)
            memset(provinces->of_cell + run->first, 0,
                   (run[1].first - run->first) * sizeof *provinces->of_cell);
    return true;
}

bool wg_provinces_find(wg_context *context, const wg_land *land, wg_provinces *provinces)
{
    size_t nodes = land->network->node_count, cells = land->terrain.cells;
    *provinces = (wg_provinces){WG_NEW(context, wg_province, nodes)};
    provinces->of_cell = land->label;
    provinces->of_node = WG_NEW(context, uint32_t, nodes);
    provinces->next_node = WG_NEW(context, uint32_t, nodes);
    float *time = WG_NEW(context, float, cells);
    uint8_t *remote = WG_NEW(context, uint8_t, cells);
    bool found = !wg_failed(context) && seat_provinces(context, land, provinces) &&
                 wg_provinces_march(context, land, provinces, time, remote) &&
                 leave_wastes(context, land, remote, provinces) &&
                 wg_provinces_measure(context, land, time, provinces);
    wg_release(context, time);
    wg_release(context, remote);
    return found;
}

uint32_t wg_province_near(const wg_land *land, const wg_provinces *provinces, wg_vec3 point)
{
    uint32_t best = 0;
    double least = INFINITY;
    for (uint32_t index = 0; index < provinces->count; index++) {
        wg_vec3 gap =
            wg_vec3_sub(wg_terrain_centre(&land->terrain, provinces->at[index].cell), point);
        if (wg_vec3_dot(gap, gap) < least) {
            least = wg_vec3_dot(gap, gap);
            best = index;
        }
    }
    return best;
}
