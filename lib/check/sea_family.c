/* The promise `sea` of world/climate.h. */
#include "check/check.h"

#include "base/sets.h"
#include "space/terrain.h"
#include "world/climate.h"

typedef struct body {
    double area;
    bool open; /* to a flat map's edge, or as deep as a planet's ocean */
} body;

/* Joins the cells of the sea into sets. Gives a cell of sunken land beside the sea, or WG_NONE. */
static uint32_t join_sea(const wg_terrain *terrain, const float *land, uint32_t *sets)
{
    uint32_t around[WG_WAYS];
    for (uint32_t cell = 0; cell < terrain->cells; cell++) {
        if (land[cell] > 0)
            continue;
        wg_terrain_around(terrain, cell % terrain->columns, cell / terrain->columns, around);
        for (int way = 0; way < WG_WAYS; way++) {
            if (land[around[way]] > 0 && terrain->height[around[way]] <= 0)
                return around[way];
            if (land[around[way]] <= 0 && around[way] < cell)
                wg_sets_join(sets, cell, around[way]);
        }
    }
    return WG_NONE;
}

static bool verify_sea(wg_context *context, const wg_subject *subject)
{
    wg_terrain terrain;
    const float *land = wg_land_heights(context, subject->world);
    if (!land || !wg_terrain_open(context, subject->world, &terrain))
        return false;
    uint32_t *sets = wg_sets_new(context, terrain.cells);
    if (!sets)
        return false;
    uint32_t dry = join_sea(&terrain, land, sets), bodies = 0;
    if (dry != WG_NONE)
        return wg_broken(context, "land below 0 lies open to the sea, in cell %u", dry);

    /* A set's root is its first cell, so one pass turns the sets into numbers. */
    WG_ARRAY(body) found = {0};
    if (!WG_RESERVE(context, found, 1))
        return false;
    double whole = 0, largest = 0;
    for (uint32_t cell = 0; cell < terrain.cells; cell++) {
        float area = wg_terrain_area(&terrain, cell);
        whole += area;
        if (land[cell] > 0)
            continue;
        if (sets[cell] == cell && !WG_PUSH(context, found, (body){0}))
            return false;
        sets[cell] = sets[cell] == cell ? bodies++ : sets[sets[cell]];
        body *here = &found.items[sets[cell]];
        here->area += area;
        here->open |=
            terrain.cube ? land[cell] < WG_OCEAN_FLOOR : wg_terrain_is_edge(&terrain, cell);
        largest = fmax(largest, here->area);
    }
    double enough =
        terrain.cube ? fmin(WG_INLAND_SEA_SHARE * whole, largest) : WG_INLAND_SEA_SHARE * whole;
    for (uint32_t cell = 0; cell < terrain.cells; cell++)
        if (land[cell] <= 0 && !found.items[sets[cell]].open &&
            found.items[sets[cell]].area < enough)
            return wg_broken(context, "the sea fills a hollow that it cannot reach, in cell %u",
                             cell);
    return wg_held(subject, "%u %s of sea", bodies, bodies == 1 ? "body" : "bodies");
}

static const wg_check checks[] = {
    {"sea", "the sea fills no hollow that it cannot reach, and leaves none that it can",
     verify_sea},
    {0}};

const wg_family wg_sea_family = {checks, NULL};
