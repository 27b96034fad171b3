/* What each province yields, what lies at its seat, and how it is joined to the others. */
#include "graph/realms/land/land.h"

#include "graph/graph.h"
#include "world/overworld.h"

#include <float.h>

/* A shore or a river feeds as many as a strip of land this wide, in radii of a province. */
#define SHORE_STRIP 0.12f
#define RIVER_STRIP 0.2f
#define USUAL_MARCH 3.0f  /* radii between two seats, with their tolls */
#define ISLAND_PLACES 2.0 /* an island has room for at most so many */

typedef struct meeting {
    uint32_t a, b, sides;
    float march, barrier;
    uint8_t by;
} meeting;

typedef struct measuring {
    const wg_land *land;
    wg_provinces *provinces;
    wg_map index;
    WG_ARRAY(meeting) meetings;
} measuring;

static meeting *meet(wg_context *context, measuring *work, uint32_t a, uint32_t b)
{
    uint32_t index = wg_map_get(&work->index, wg_pair_key(a, b));
    if (index != WG_NONE)
        return &work->meetings.items[index];
    index = (uint32_t)work->meetings.count;
    bool added = wg_map_put(context, &work->index, wg_pair_key(a, b), index) &&
                 WG_PUSH(context, work->meetings, (meeting){a, b, .march = FLT_MAX});
    return added ? &work->meetings.items[index] : NULL;
}

static bool measure_cell(wg_context *context, measuring *work, const float *time, uint32_t cell)
{
    const wg_land *land = work->land;
    const uint32_t *owner = work->provinces->of_cell;
    wg_province *province = &work->provinces->at[owner[cell] - 1];
    uint32_t around[WG_WAYS];
    bool shore = false;
    wg_terrain_neighbours(&land->terrain, cell, around);
    for (int side = 0; side < WG_SIDE_WAYS; side++) {
        uint32_t next = around[side];
        shore |= !wg_land_is_dry(land, next);
        if (owner[next] <= owner[cell])
            continue;
        meeting *border = meet(context, work, owner[cell] - 1, owner[next] - 1);
        if (!border)
            return false;
        border->by = WG_BY_LAND;
        border->sides++;
        border->barrier += (float)WG_MAX(land->barrier[cell], land->barrier[next]) / WG_FULL;
        border->march = WG_MIN(border->march, (time[cell] + time[next]) / land->radius);
    }
    float area = wg_terrain_area(&land->terrain, cell), food = (float)land->food[cell] / WG_FULL;
    float river = wg_land_is_river(land, cell) ? wg_geography_river(land->ground, cell) : 0;
    float strips = (shore ? SHORE_STRIP * (0.3f + food) : 0) + RIVER_STRIP * river * food;
    province->area += area;
    province->food += area * (food + strips * land->radius);
    return true;
}

static bool add_links(wg_context *context, measuring *work)
{
    const wg_land *land = work->land;
    const wg_network *network = land->network;
    wg_str sea = wg_find_text(land->world, WG_KIND_SEA);
    for (size_t link = 0; link < network->link_count; link++) {
        uint32_t a = work->provinces->of_node[network->a[link]];
        uint32_t b = work->provinces->of_node[network->b[link]];
        if (a == b || a == WG_NONE || b == WG_NONE)
            continue;
        meeting *way = meet(context, work, a, b);
        if (!way || !wg_keep_going(context, link))
            return false;
        double length = wg_terrain_length(&land->terrain, wg_land_point(land, network->a[link]),
                                          wg_land_point(land, network->b[link]));
        float radii = (float)(length / wg_terrain_step(&land->terrain)) / land->radius;
        bool sailed = network->kind[link] == sea;
        if (!(way->by & WG_BY_LAND))
            way->march = sailed ? USUAL_MARCH + 0.5f * radii : 3 * radii;
        way->by |= WG_BY_LINK | (sailed ? WG_BY_SEA : 0);
    }
    return true;
}

static bool list_approaches(wg_context *context, const measuring *work)
{
    wg_provinces *provinces = work->provinces;
    uint32_t *first = provinces->first = WG_NEW(context, uint32_t, (size_t)provinces->count + 2);
    provinces->approaches = WG_NEW(context, wg_approach, 2 * work->meetings.count);
    if (!first || !provinces->approaches)
        return false;
    for (size_t index = 0; index < work->meetings.count; index++) {
        first[work->meetings.items[index].a + 2]++;
        first[work->meetings.items[index].b + 2]++;
    }
    for (uint32_t province = 0; province < provinces->count; province++)
        first[province + 2] += first[province + 1];
    for (size_t index = 0; index < work->meetings.count; index++) {
        const meeting *way = &work->meetings.items[index];
        wg_approach approach = {way->b, WG_MAX(way->march / USUAL_MARCH, 0.2f),
                                way->sides ? way->barrier / (float)way->sides : 0.4f, way->by};
        provinces->approaches[first[way->a + 1]++] = approach;
        approach.to = way->a;
        provinces->approaches[first[way->b + 1]++] = approach;
    }
    return true;
}

static void look_round_seat(const wg_land *land, wg_province *province)
{
    const uint8_t *port = wg_cells(land->network->nodes, "port", WG_U8);
    uint32_t around[WG_WAYS];
    wg_terrain_neighbours(&land->terrain, province->cell, around);
    province->cover = land->cover[province->cell];
    province->shore = province->port = port && port[province->node];
    province->on_river = wg_land_is_river(land, province->cell);
    for (int way = 0; way < WG_WAYS; way++) {
        province->shore |= land->cover[around[way]] == WG_COVER_SEA;
        province->by_lake |= land->cover[around[way]] == WG_COVER_LAKE;
        province->on_river |= wg_land_is_river(land, around[way]);
    }
    province->at_mouth = province->shore && province->on_river;
    if (!land->ground)
        return;
    const wg_cube_regions *masses = &land->ground->landmasses;
    double cells = masses->region[wg_region_at(masses, province->cell)].area * land->terrain.cells;
    province->island = province->shore && cells < ISLAND_PLACES * land->radius * land->radius;
}

bool wg_provinces_measure(wg_context *context, const wg_land *land, const float *time,
                          wg_provinces *provinces)
{
    measuring work = {land, provinces};
    for (uint32_t cell = 0; cell < land->terrain.cells; cell++)
        if (!wg_keep_going(context, cell) ||
            (provinces->of_cell[cell] && !measure_cell(context, &work, time, cell)))
            return false;
    double total = 0;
    for (uint32_t province = 0; province < provinces->count; province++)
        total += provinces->at[province].food;
    for (uint32_t index = 0; index < provinces->count; index++) {
        const float poorest = 0.03f;
        wg_province *province = &provinces->at[index];
        province->food = total > 0 ? (float)(province->food / total * provinces->count) : 1;
        province->food = WG_MAX(province->food, poorest);
        look_round_seat(land, province);
    }
    return add_links(context, &work) && list_approaches(context, &work);
}
