/* Which way a great river goes can hang on a few metres at one pass, and so on the planet's size.
 * They are therefore found on a smoothed cube of one fixed size, and then laid on the real one. */
#include "planet/rivers/drainage.h"
#include "space/cube_sample.h"

#include <float.h>

enum { GUIDE_SIZE = 128, GUIDE_BLURS = 2, PLACES_TRIED = 5, LEAST_CELLS = 4 /* that it drains */ };
#define SEA_DEPTH (-40.0f) /* metres: deeper water would drag the mean of a coast under */
#define PLACE_SPREAD 0.8   /* of a cell */

static bool shrink_heights(wg_context *context, const wg_drainage *drainage, const wg_cube *guide,
                           float *height)
{
    const wg_terrain *terrain = &drainage->terrain;
    float *shallow = drainage->spare;
    float *land = WG_NEW(context, float, guide->cells);
    if (!land)
        return false;
    for (uint32_t cell = 0; cell < terrain->cells; cell++)
        shallow[cell] = drainage->land[cell];
    if (!wg_cube_resample(context, terrain->cube, shallow, guide, land))
        return false;
    for (uint32_t cell = 0; cell < terrain->cells; cell++)
        shallow[cell] = WG_MAX(terrain->height[cell], SEA_DEPTH);
    if (!wg_cube_resample(context, terrain->cube, shallow, guide, height) ||
        !wg_cube_blur(context, guide, height, GUIDE_BLURS))
        return false;
    for (uint32_t cell = 0; cell < guide->cells; cell++)
        height[cell] = land[cell] > 0.6f ? WG_MAX(height[cell], 0.0f) + 1 : 0;
    return true;
}

/* Where the river passes through a cell of the guide: the lowest of a few places, and on land
 * unless the cell is its mouth. */
static wg_vec3 place_in(const wg_drainage *guide, const wg_drainage *drainage, uint32_t cell)
{
    const wg_terrain *terrain = &drainage->terrain;
    wg_random random = wg_random_from(wg_seed_item(~guide->seed, cell));
    uint32_t row = cell / GUIDE_SIZE;
    double angle = wg_cube_spacing(guide->terrain.cube);
    float u = guide->terrain.cube->tangent[cell % GUIDE_SIZE];
    float v = guide->terrain.cube->tangent[row % GUIDE_SIZE], lowest = FLT_MAX;
    wg_vec3 best = {0};
    for (int i = 0; i < PLACES_TRIED; i++) {
        double across = PLACE_SPREAD * angle * (wg_random_unit(&random) - 0.5);
        double down = PLACE_SPREAD * angle * (wg_random_unit(&random) - 0.5);
        wg_vec3 point = wg_cube_point((int)(row / GUIDE_SIZE), u + across * (1 + u * u),
                                      v + down * (1 + v * v));
        uint32_t below = wg_terrain_cell_at(terrain, point);
        float height =
            drainage->land[below] || !guide->land[cell] ? terrain->height[below] : FLT_MAX / 2;
        if (height < lowest) {
            lowest = height;
            best = point;
        }
    }
    return wg_vec3_unit(best);
}

static void lay_guide(const wg_drainage *guide, wg_drainage *drainage)
{
    float *drained = guide->flow;
    for (uint32_t i = 0; i < guide->land_cells; i++) {
        uint32_t cell = guide->order[i];
        drained[cell] += 1;
        drained[guide->drain[cell]] += drained[cell];
    }
    for (uint32_t i = guide->land_cells; i-- > 0;) {
        uint32_t cell = guide->order[i], next = guide->drain[cell];
        if (drained[cell] >= LEAST_CELLS && next != cell)
            wg_lay_reach(drainage,
                         &(wg_reach){place_in(guide, drainage, cell),
                                     place_in(guide, drainage, next),
                                     wg_seed_item(guide->seed, cell), .last = !guide->land[next]});
    }
    wg_ease_courses(drainage);
}

bool wg_lay_great_rivers(wg_context *context, wg_drainage *drainage)
{
    const wg_terrain *terrain = &drainage->terrain;
    if (!terrain->cube || terrain->columns <= GUIDE_SIZE)
        return true;
    double radius_km = terrain->spacing / wg_cube_spacing(terrain->cube);
    wg_scope scope = wg_scope_open(context);
    wg_cube cube;
    wg_drainage guide;
    if (!wg_cube_open(context, GUIDE_SIZE, &cube))
        return false;
    float *height = WG_NEW(context, float, cube.cells), *flow = WG_NEW(context, float, cube.cells);
    uint32_t *drain = WG_NEW(context, uint32_t, cube.cells);
    if (!height || !shrink_heights(context, drainage, &cube, height) ||
        !wg_drainage_open(context, wg_cube_terrain(&cube, radius_km, height),
                          wg_mark_land(context, height, cube.cells),
                          wg_seed_name(drainage->seed, "guide"), drain, flow, &guide) ||
        !wg_route(context, &guide))
        return false;
    lay_guide(&guide, drainage);
    wg_scope_close(context, scope);
    return true;
}
