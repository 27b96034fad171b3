/* The rivers that get names: each runs from its end up by the greater branch at every fork. */
#include "graph/realms/land/land.h"

#include "base/sort.h"

#define SHORTEST_RIVER 1.6f /* radii of a province */
#define SOURCE_SHARE 0.35f  /* of the least river's flow, to which one is followed up */

enum { PLACES_PER_RIVER = 6, FEWEST_RIVERS = 12, MOST_RIVERS = 400, STEPS_PER_RADIUS = 6 };

typedef struct tracing {
    const wg_land *land;
    const uint32_t *drain;
    wg_provinces *provinces;
    WG_ARRAY(uint32_t) cells;
    wg_map named; /* from a cell to its feature */
} tracing;

/* WG_NONE at a source. */
static uint32_t upstream_of(const tracing *work, uint32_t cell)
{
    const float *flow = work->land->ground->flow;
    uint32_t around[WG_WAYS], best = WG_NONE;
    float most = SOURCE_SHARE * work->land->least_river;
    wg_terrain_neighbours(&work->land->terrain, cell, around);
    for (int way = 0; way < WG_WAYS; way++)
        if (around[way] != cell && work->drain[around[way]] == cell && flow[around[way]] > most) {
            best = around[way];
            most = flow[best];
        }
    return best;
}

/* At the sea, or where it joins a greater river. */
static bool is_end(const tracing *work, uint32_t cell)
{
    uint32_t next = work->drain[cell];
    return next == cell || work->land->cover[next] == WG_COVER_SEA ||
           upstream_of(work, next) != cell;
}

/* The greatest come first out of the heap. */
static bool find_ends(wg_context *context, const tracing *work, uint32_t row, wg_heap *ends)
{
    const wg_land *land = work->land;
    WG_EACH_LAND_RUN (run, land, row, row + 1)
        for (uint32_t cell = run->first; cell < run[1].first; cell++)
            if (wg_land_is_river(land, cell) && is_end(work, cell) &&
                !wg_heap_push(context, ends, wg_float_key(-land->ground->flow[cell]), cell))
                return false;
    return true;
}

static bool add_river(wg_context *context, tracing *work, uint32_t end, wg_landscapes *features)
{
    const wg_land *land = work->land;
    wg_named_feature river = {WG_LANDSCAPE_RIVER, .province = WG_NONE};
    work->cells.count = 0;
    for (uint32_t cell = end; cell != WG_NONE; cell = upstream_of(work, cell)) {
        if (!WG_PUSH(context, work->cells, cell))
            return false;
        if (river.province == WG_NONE)
            river.province = work->provinces->of_cell[cell] - 1;
    }
    size_t count = work->cells.count, stride = (size_t)(land->radius / STEPS_PER_RADIUS) + 1;
    if ((float)count < SHORTEST_RIVER * land->radius)
        return true;
    if (river.province == WG_NONE)
        river.province =
            wg_province_near(land, work->provinces, wg_terrain_centre(&land->terrain, end));
    for (size_t left = count; left-- > 0;) {
        uint32_t cell = work->cells.items[left];
        wg_vec3 point = wg_terrain_centre(&land->terrain, cell);
        if (left > 0)
            river.size += land->ground->kilometres *
                          wg_terrain_length(&land->terrain, point,
                                            wg_terrain_centre(&land->terrain, work->drain[cell]));
        if (!wg_map_put(context, &work->named, cell, (uint32_t)features->count) ||
            ((left % stride == 0 || left + 1 == count) && !WG_PUSH(context, river.spine, point)))
            return false;
    }
    return WG_PUSH(context, *features, river);
}

static void tell_provinces(const tracing *work)
{
    for (uint32_t index = 0; index < work->provinces->count; index++) {
        wg_province *province = &work->provinces->at[index];
        uint32_t around[WG_WAYS];
        wg_terrain_neighbours(&work->land->terrain, province->cell, around);
        province->river = wg_map_get(&work->named, province->cell);
        for (int way = 0; way < WG_WAYS; way++)
            province->river = WG_MIN(province->river, wg_map_get(&work->named, around[way]));
        province->on_river |= province->river != WG_NONE;
    }
}

bool wg_landscapes_add_rivers(wg_context *context, const wg_land *land, wg_provinces *provinces,
                              wg_landscapes *features)
{
    tracing work = {land, wg_layer(land->world, "drain", WG_U32), provinces};
    wg_heap ends = {0};
    for (uint32_t row = 0; work.drain && row < land->terrain.rows; row++)
        if (!wg_progress(context, NULL, 0, 0) || !find_ends(context, &work, row, &ends))
            return false;
    size_t most =
        features->count + WG_CLAMP(provinces->count / PLACES_PER_RIVER, FEWEST_RIVERS, MOST_RIVERS);
    while (ends.count && features->count < most)
        if (!add_river(context, &work, wg_heap_pop(&ends).item, features))
            return false;
    tell_provinces(&work);
    return true;
}
