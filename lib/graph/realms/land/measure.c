/* What each province yields, what lies at its seat, and how it is joined to the others. */
#include "graph/realms/land/land.h"

#include "base/grouping.h"
#include "graph/graph.h"
#include "world/overworld.h"

#include <float.h>

/* A shore or a river feeds as many as a strip of land this wide, in radii of a province. */
#define SHORE_STRIP 0.12f
#define RIVER_STRIP 0.2f
#define USUAL_MARCH 3.0f  /* radii between two seats, with their tolls */
#define ISLAND_PLACES 2.0 /* an island has room for at most so many */

enum { STRIPS_PER_ROW = 16 };

typedef struct meeting {
    uint32_t a, b, sides;
    float march, barrier;
    uint8_t by;
} meeting;

typedef struct measuring {
    const wg_land *land;
    wg_provinces *provinces;
    const float *time;
    uint32_t strip; /* the most cells that are taken to be of one area */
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

/* Notes where it meets other provinces, and whether it lies on a shore. */
static bool look_round(wg_context *context, measuring *work, uint32_t cell, const uint32_t *around,
                       bool *shore)
{
    const wg_land *land = work->land;
    const uint32_t *owner = work->provinces->of_cell;
    for (int side = 0; side < WG_SIDE_WAYS; side++) {
        uint32_t next = around[side];
        *shore |= !wg_land_is_dry(land, next);
        if (owner[next] <= owner[cell])
            continue;
        meeting *border = meet(context, work, owner[cell] - 1, owner[next] - 1);
        if (!border)
            return false;
        border->by = WG_BY_LAND;
        border->sides++;
        border->barrier += (float)WG_MAX(land->barrier[cell], land->barrier[next]) / WG_FULL;
        border->march = WG_MIN(border->march, (work->time[cell] + work->time[next]) / land->radius);
    }
    return true;
}

/* Cells of one province, side by side in a row. They are all of much the same area. */
static bool measure_strip(wg_context *context, measuring *work, uint32_t row, uint32_t first,
                          uint32_t end)
{
    const wg_land *land = work->land;
    const uint32_t *owner = work->provinces->of_cell, own = owner[first];
    uint32_t harvest = 0, around[WG_WAYS];
    float waters = 0;
    for (uint32_t cell = first; cell < end; cell++) {
        bool shore = false;
        wg_terrain_around(&land->terrain, cell - row * land->terrain.columns, row, around);
        uint32_t foreign = (owner[around[0]] ^ own) | (owner[around[1]] ^ own) |
                           (owner[around[2]] ^ own) | (owner[around[3]] ^ own);
        if (foreign && !look_round(context, work, cell, around, &shore))
            return false;
        harvest += land->food[cell];
        if (shore)
            waters += SHORE_STRIP * (0.3f * WG_FULL + (float)land->food[cell]);
        if (land->barrier[cell] && wg_land_is_river(land, cell))
            waters +=
                RIVER_STRIP * wg_geography_river(land->ground, cell) * (float)land->food[cell];
    }
    wg_province *province = &work->provinces->at[own - 1];
    float area = wg_terrain_area(&land->terrain, first + (end - first) / 2);
    province->area += area * (float)(end - first);
    province->food += area * ((float)harvest + waters * land->radius) / WG_FULL;
    return true;
}

static bool measure_row(wg_context *context, measuring *work, uint32_t row)
{
    const uint32_t *owner = work->provinces->of_cell;
    WG_EACH_LAND_RUN (run, work->land, row, row + 1)
        for (uint32_t first = run->first, end = first; first < run[1].first; first = end) {
            while (end < run[1].first && owner[end] == owner[first] && end - first < work->strip)
                end++;
            if (owner[first] && !measure_strip(context, work, row, first, end))
                return false;
        }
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

/* Each meeting has two ends, at its provinces a and b. */
static bool list_approaches(wg_context *context, const measuring *work)
{
    wg_provinces *provinces = work->provinces;
    const meeting *meetings = work->meetings.items;
    size_t ends = 2 * work->meetings.count;
    uint32_t *province = WG_NEW(context, uint32_t, ends);
    wg_grouping by_province;
    provinces->approaches = WG_NEW(context, wg_approach, ends);
    for (size_t end = 0; province && end < ends; end++)
        province[end] = end % 2 ? meetings[end / 2].b : meetings[end / 2].a;
    if (!province || !provinces->approaches ||
        !wg_group_rows(context, province, NULL, ends, provinces->count, &by_province))
        return false;
    provinces->first = by_province.first;
    for (size_t index = 0; index < ends; index++) {
        uint32_t end = by_province.row[index];
        const meeting *way = &meetings[end / 2];
        provinces->approaches[index] =
            (wg_approach){province[end ^ 1], WG_MAX(way->march / USUAL_MARCH, 0.2f),
                          way->sides ? way->barrier / (float)way->sides : 0.4f, way->by};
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
    const wg_cube_regions *masses = &land->masses;
    double cells = masses->region[wg_region_at(masses, province->cell)].area * land->terrain.cells;
    province->island = province->shore && cells < ISLAND_PLACES * land->radius * land->radius;
}

bool wg_provinces_measure(wg_context *context, const wg_land *land, const float *time,
                          wg_provinces *provinces)
{
    measuring work = {land, provinces, time, land->terrain.columns / STRIPS_PER_ROW + 1};
    for (uint32_t row = 0; row < land->terrain.rows; row++)
        if (!wg_progress(context, NULL, 0, 0) || !measure_row(context, &work, row))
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
