/* Where each moved place first stood, so that its level keeps its river, shore and biome. */
#include "edit/fit/fit.h"
#include "graph/ground/geography.h"
#include "space/terrain_points.h"
#include "world/origin.h"

typedef struct origin {
    uint32_t id;
    wg_origin at;
} origin;

/* Whether the node is less than half way from that spot to the nearest other. */
static bool is_still_near(const wg_terrain *terrain, const wg_network *network, uint32_t node,
                          wg_fix x, wg_fix y)
{
    wg_vec3 spot = wg_terrain_point(terrain, x, y);
    double nearest = INFINITY, own = 0;
    for (uint32_t other = 0; other < network->node_count; other++) {
        double length = wg_terrain_length(
            terrain, spot, wg_terrain_point(terrain, network->x[other], network->y[other]));
        own = other == node ? length : own;
        nearest = other == node ? nearest : WG_MIN(nearest, length);
    }
    return 2 * own <= nearest;
}

bool wg_fit_origins(wg_context *context, wg_world *world, const wg_world *before)
{
    const wg_table *old = wg_table_find(world, "origin");
    const uint32_t *id = wg_cells(old, "node", WG_U32);
    const wg_fix *x = wg_cells(old, "x", WG_FIX), *y = wg_cells(old, "y", WG_FIX);
    WG_ARRAY(origin) kept = {0};
    wg_network now, was;
    wg_terrain terrain;
    wg_map rows = {0};
    if (!wg_has_nodes(world) || !wg_has_ground(world) || !wg_get(world, "promise.places"))
        return true;
    if (old && !(id && x && y))
        return true; /* the user's own table */
    if (!wg_network_open(context, world, &now) || !wg_network_open(context, before, &was) ||
        !wg_terrain_open(context, world, &terrain))
        return false;
    for (uint32_t row = 0; old && row < old->rows; row++)
        wg_map_put(context, &rows, id[row], row);
    for (uint32_t node = 0; node < now.node_count && !wg_failed(context); node++) {
        uint32_t row = wg_map_get(&rows, now.id[node]), then = wg_id_row(&was.index, now.id[node]);
        bool moved = wg_has_moved(&now, &was, node);
        if (!moved && row == WG_NONE)
            continue;
        origin first = {now.id[node],
                        row != WG_NONE ? wg_origin_of(&now, node) : wg_present_origin(&was, then)};
        if (wg_progress(context, NULL, 0, 0) &&
            (!moved || is_still_near(&terrain, &now, node, first.at.x, first.at.y)))
            (void)WG_PUSH(context, kept, first);
    }
    wg_drop(world, "table:origin");
    wg_table *table =
        kept.count ? wg_table_new(context, world, "origin", WG_ORIGIN_SCHEMA, 0) : NULL;
    for (size_t i = 0; table && i < kept.count; i++)
        wg_table_append(context, table, 5, kept.items[i].id, kept.items[i].at.x, kept.items[i].at.y,
                        kept.items[i].at.biome, kept.items[i].at.is_port);
    return !wg_failed(context);
}
