/* The layers of realms and cultures after an edit of the ground or of the sea links. */
#include "edit/fit/borders.h"

#include "space/terrain_points.h"
#include "world/overworld.h"
#include "world/realms.h"

typedef WG_ARRAY(uint32_t) cell_queue;

static uint8_t *dry_cells(wg_context *context, const wg_world *world, uint32_t cells)
{
    const float *height = wg_land_heights(context, world), *lake = wg_layer(world, "lake", WG_F32);
    uint8_t *dry = height ? WG_NEW(context, uint8_t, cells) : NULL;
    for (uint32_t cell = 0; dry && cell < cells; cell++)
        dry[cell] = height[cell] > 0 && !(lake && lake[cell] > 0);
    return dry;
}

bool wg_borders_follow_shores(wg_context *context, wg_world *world, const wg_terrain *terrain,
                              const wg_world *before)
{
    uint32_t *realm = wg_layer(world, "realm", WG_U32);
    uint16_t *culture = wg_layer(world, "culture", WG_U16);
    const uint8_t *dry = dry_cells(context, world, terrain->cells);
    uint8_t *settled = dry_cells(context, before, terrain->cells);
    cell_queue queue = {0};
    uint32_t around[WG_WAYS];
    if (!realm || !culture || !dry || !settled)
        return !wg_failed(context);
    for (uint32_t cell = 0; cell < terrain->cells && wg_keep_going(context, cell); cell++) {
        if (!dry[cell])
            realm[cell] = culture[cell] = 0;
        if (!dry[cell] || settled[cell])
            continue;
        wg_terrain_neighbours(terrain, cell, around);
        for (int side = 0; side < WG_SIDE_WAYS; side++)
            if (dry[around[side]] && settled[around[side]])
                (void)WG_PUSH(context, queue, around[side]);
    }
    for (size_t done = 0; done < queue.count && wg_keep_going(context, done); done++) {
        uint32_t from = queue.items[done];
        wg_terrain_neighbours(terrain, from, around);
        for (int side = 0; side < WG_SIDE_WAYS; side++) {
            uint32_t cell = around[side];
            if (!dry[cell] || settled[cell] || !WG_PUSH(context, queue, cell))
                continue;
            settled[cell] = true;
            realm[cell] = realm[from];
            culture[cell] = culture[from];
        }
    }
    return !wg_failed(context);
}

typedef struct reach {
    wg_context *context;
    const wg_terrain *terrain;
    const uint32_t *realm;
    uint8_t *reached;
    cell_queue open;
} reach;

/* Marks the piece of a realm that the cell lies in. False if there is nothing new to mark. */
static bool reach_piece(reach *work, uint32_t start)
{
    if (work->reached[start] || !work->realm[start] || !WG_PUSH(work->context, work->open, start))
        return false;
    work->reached[start] = true;
    for (size_t step = 0; work->open.count && wg_keep_going(work->context, step); step++) {
        uint32_t around[WG_WAYS];
        wg_terrain_neighbours(work->terrain, work->open.items[--work->open.count], around);
        for (int side = 0; side < WG_SIDE_WAYS; side++)
            if (!work->reached[around[side]] && work->realm[around[side]] == work->realm[start])
                work->reached[around[side]] = WG_PUSH(work->context, work->open, around[side]);
    }
    return !wg_failed(work->context);
}

static uint32_t cell_of_node(const wg_terrain *terrain, const wg_network *network, uint32_t node)
{
    return wg_terrain_cell_near(terrain,
                                wg_terrain_point(terrain, network->x[node], network->y[node]));
}

static bool reach_overseas(reach *work, const wg_network *network)
{
    wg_str by_sea = wg_find_text(network->nodes->world, WG_KIND_SEA);
    bool further = false;
    for (size_t link = 0; link < network->link_count && wg_keep_going(work->context, link);
         link++) {
        if (network->kind[link] != by_sea)
            continue;
        uint32_t a = cell_of_node(work->terrain, network, network->a[link]);
        uint32_t b = cell_of_node(work->terrain, network, network->b[link]);
        if (work->realm[a] == work->realm[b] && work->reached[a] != work->reached[b])
            further |= reach_piece(work, work->reached[a] ? b : a);
    }
    return further;
}

bool *wg_borders_free_stranded(wg_context *context, const wg_terrain *terrain,
                               const wg_network *network)
{
    const wg_world *world = network->nodes->world;
    uint32_t *realm = wg_layer(world, "realm", WG_U32);
    reach work = {context, terrain, realm, WG_NEW(context, uint8_t, terrain->cells)};
    bool *freed = WG_NEW(context, bool, network->node_count);
    wg_realm_rows realms;
    if (!realm || wg_failed(context) || !WG_READ_ROWS(context, world, "realm", REALM, &realms))
        return wg_failed(context) ? NULL : freed;
    for (size_t row = 0; row < realms.count; row++) {
        uint32_t capital = wg_id_row(&network->index, realms.capital[row]);
        if (capital != WG_NONE)
            reach_piece(&work, cell_of_node(terrain, network, capital));
    }
    while (reach_overseas(&work, network))
        continue;
    for (uint32_t node = 0; node < network->node_count; node++) {
        uint32_t cell = cell_of_node(terrain, network, node);
        freed[node] = realm[cell] && !work.reached[cell];
    }
    for (uint32_t cell = 0; cell < terrain->cells; cell++)
        realm[cell] = work.reached[cell] ? realm[cell] : 0;
    return wg_failed(context) ? NULL : freed;
}

bool wg_borders_measure(wg_context *context, wg_world *world, const wg_terrain *terrain,
                        const wg_world *before)
{
    const uint32_t *now = wg_layer(world, "realm", WG_U32),
                   *was = wg_layer(before, "realm", WG_U32);
    wg_table *realms = wg_table_find(world, "realm");
    wg_fix *area = wg_cells(realms, "area", WG_FIX);
    wg_id_index index;
    if (!now || !was || !area || now == was)
        return true;
    double *gained = WG_NEW(context, double, realms->rows); /* square kilometres */
    if (!gained || !wg_id_index_build(context, realms, &index))
        return false;
    for (uint32_t cell = 0; cell < terrain->cells && wg_keep_going(context, cell); cell++) {
        if (now[cell] == was[cell])
            continue;
        uint32_t winner = wg_id_row(&index, now[cell]), loser = wg_id_row(&index, was[cell]);
        if (winner != WG_NONE)
            gained[winner] += wg_terrain_area(terrain, cell);
        if (loser != WG_NONE)
            gained[loser] -= wg_terrain_area(terrain, cell);
    }
    for (size_t row = 0; row < realms->rows; row++)
        if (gained[row] != 0)
            area[row] = wg_fix_from_double(
                WG_MAX(round(wg_fix_to_double(area[row]) * 1000 + gained[row]), 0) / 1000);
    return !wg_failed(context);
}
