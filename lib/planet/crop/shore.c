/* Finds a stretch of shore, on the same ground whatever the crop's span and size. */
#include "planet/crop/cropping.h"

#define PROBE_CELL 8.0     /* metres */
#define FURTHEST_SHORE 3.0 /* of the planet's cells, from the last on land */

enum { NARROWINGS = 3 };

/* A frozen river shows nothing, so it counts only if all are. */
static float merit_of(const wg_landscape *landscape, uint32_t cell)
{
    const float frozen = 1e-6f;
    float merit = (landscape->drain ? landscape->flow : landscape->height)[cell];
    return landscape->temperature && landscape->temperature[cell] < 0 ? frozen * merit : merit;
}

static bool find_coastal_cells(const wg_landscape *landscape, uint32_t *land, uint32_t *sea)
{
    float best = -HUGE_VALF;
    uint32_t around[4];
    *land = WG_NONE;
    for (uint32_t cell = 0; cell < landscape->cube.cells; cell++) {
        if (!wg_landscape_is_land(landscape, cell) || merit_of(landscape, cell) <= best)
            continue;
        if (landscape->drain)
            around[0] = landscape->drain[cell];
        else
            wg_cube_sides(&landscape->cube, cell, around);
        for (int way = 0; way < (landscape->drain ? 1 : 4); way++)
            if (!wg_landscape_is_land(landscape, around[way])) {
                best = merit_of(landscape, cell);
                *land = cell;
                *sea = around[way];
            }
    }
    return *land != WG_NONE;
}

/* Narrows the line to the stretch where it first leaves the land. */
static bool narrow(wg_context *context, wg_tract *tract, wg_ground_block *block, wg_vec3 ends[2])
{
    block->count = 0;
    for (int i = 0; i < WG_BLOCK; i++) {
        wg_vec3 at = wg_on_surface(tract->landscape,
                                   wg_vec3_between(ends[0], ends[1], i / (WG_BLOCK - 1.0)));
        wg_block_add(tract, at, wg_face_place_of(at), block);
    }
    if (!wg_block_uplands(context, tract, &tract->grain, block, NULL))
        return false;
    int sea = 1;
    while (sea < WG_BLOCK - 1 && block->shore[sea] > 0)
        sea++;
    wg_vec3 from = ends[0], to = ends[1];
    ends[0] = wg_vec3_between(from, to, (sea - 1) / (WG_BLOCK - 1.0));
    ends[1] = wg_vec3_between(from, to, sea / (WG_BLOCK - 1.0));
    return true;
}

bool wg_find_coast(wg_context *context, const wg_landscape *landscape, wg_vec3 *coast)
{
    uint32_t land, sea = 0;
    *coast = (wg_vec3){1, 0, 0};
    if (!find_coastal_cells(landscape, &land, &sea))
        return true;
    wg_landscape close = *landscape;
    close.cell = fmin(PROBE_CELL, close.spacing / WG_BLOCK);
    close.resolved = 1;
    close.shore_only = true;
    wg_vec3 from = wg_cube_direction(&close.cube, land);
    wg_vec3 ends[2] = {
        wg_on_surface(&close, from),
        wg_on_surface(&close,
                      wg_vec3_between(from, wg_cube_direction(&close.cube, sea), FURTHEST_SHORE))};
    wg_area area = wg_area_round(ends[0], ends[1], ends, 2);
    wg_tract tract;
    wg_scope scope = wg_scope_open(context);
    wg_ground_block *block = WG_NEW(context, wg_ground_block, 1);
    if (!block || !wg_tract_open_uplands(context, &close, &area, &tract))
        return false;
    for (int round = 0; round < NARROWINGS; round++)
        if (!narrow(context, &tract, block, ends))
            return false;
    wg_scope_close(context, scope);
    *coast = wg_vec3_unit(ends[0]);
    return true;
}
