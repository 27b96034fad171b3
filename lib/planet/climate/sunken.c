#include "planet/climate/sunken.h"

#include "base/sets.h"
#include "world/climate.h"

#define LONGEST_STRAIT_KM 100.0f

/* Cells at or below 0 that are joined through sides or corners. */
typedef struct basin {
    double area; /* square kilometres */
    bool deep, sea;
} basin;

typedef struct basins {
    const wg_terrain *terrain;
    uint8_t *low;
    uint32_t *of, count; /* by low cell, its basin */
    basin *all;
} basins;

static bool find_basins(wg_context *context, basins *found)
{
    const wg_terrain *terrain = found->terrain;
    found->low = WG_NEW(context, uint8_t, terrain->cells);
    found->of = WG_NEW(context, uint32_t, terrain->cells);
    if (!found->low || !found->of)
        return false;
    for (uint32_t cell = 0; cell < terrain->cells; cell++)
        found->low[cell] = terrain->height[cell] <= 0;
    if (!wg_terrain_parts(context, terrain, found->low, found->of, &found->count))
        return false;
    uint32_t *sets = wg_sets_new(context, found->count), around[WG_WAYS];
    found->all = WG_NEW(context, basin, found->count);
    if (!sets || !found->all)
        return false;
    for (uint32_t cell = 0; cell < terrain->cells; cell++) {
        if (!found->low[cell])
            continue;
        wg_terrain_around(terrain, cell % terrain->columns, cell / terrain->columns, around);
        for (int way = WG_SIDE_WAYS; way < WG_WAYS; way++)
            if (found->low[around[way]] && found->of[around[way]] != found->of[cell])
                wg_sets_join(sets, found->of[cell], found->of[around[way]]);
    }
    for (uint32_t cell = 0; cell < terrain->cells; cell++)
        found->of[cell] = wg_sets_find(sets, found->of[cell]);
    return true;
}

static void find_open_sea(const basins *found)
{
    const wg_terrain *terrain = found->terrain;
    double whole = 0;
    for (uint32_t cell = 0; cell < terrain->cells; cell++) {
        float area = wg_terrain_area(terrain, cell);
        whole += area;
        if (!found->low[cell])
            continue;
        basin *here = &found->all[found->of[cell]];
        here->area += area;
        here->deep |= terrain->height[cell] < WG_OCEAN_FLOOR;
        here->sea |= wg_terrain_is_edge(terrain, cell);
    }
    basin *largest = found->all;
    for (basin *here = found->all; here < found->all + found->count; here++) {
        here->sea |= here->area >= WG_INLAND_SEA_SHARE * whole;
        largest = here->area > largest->area ? here : largest;
    }
    largest->sea |= terrain->cube != NULL;
}

/* A planet's cells are wider than the Bosporus. Where ocean floor lies close behind a shore, the
 * map has lost a strait, and the sea is let in. */
static bool open_straits(wg_context *context, const basins *found)
{
    const wg_terrain *terrain = found->terrain;
    bool any = false;
    for (uint32_t index = 0; index < found->count; index++)
        any |= found->all[index].deep && !found->all[index].sea;
    if (!any || !terrain->cube)
        return true;
    uint8_t *near = WG_NEW(context, uint8_t, terrain->cells);
    uint32_t *part = WG_NEW(context, uint32_t, terrain->cells), parts;
    const float *distance = wg_terrain_distances(context, terrain, found->low);
    if (!near || !part || !distance)
        return false;
    for (uint32_t cell = 0; cell < terrain->cells; cell++)
        near[cell] = distance[cell] <= LONGEST_STRAIT_KM / 2 + terrain->spacing;
    if (!wg_terrain_parts(context, terrain, near, part, &parts))
        return false;
    bool *has_sea = WG_NEW(context, bool, parts);
    if (!has_sea)
        return false;
    for (uint32_t cell = 0; cell < terrain->cells; cell++)
        has_sea[part[cell]] |= found->low[cell] && found->all[found->of[cell]].sea;
    for (uint32_t cell = 0; cell < terrain->cells; cell++)
        if (found->low[cell] && found->all[found->of[cell]].deep)
            found->all[found->of[cell]].sea |= has_sea[part[cell]];
    return true;
}

bool wg_mark_sunken_land(wg_context *context, wg_world *world, const wg_terrain *terrain)
{
    wg_scope scope = wg_scope_open(context);
    basins found = {.terrain = terrain};
    if (!find_basins(context, &found))
        return false;
    find_open_sea(&found);
    if (!open_straits(context, &found))
        return false;
    uint8_t *sunken = NULL;
    for (uint32_t cell = 0; cell < terrain->cells; cell++) {
        if (!found.low[cell] || found.all[found.of[cell]].sea)
            continue;
        sunken = sunken ? sunken : wg_layer_new(context, world, "sunken", WG_U8);
        if (!sunken)
            return false;
        sunken[cell] = 1;
    }
    wg_scope_close(context, scope);
    return true;
}
