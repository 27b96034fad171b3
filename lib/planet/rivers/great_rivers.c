/* Which way a great river goes can hang on a few metres at one pass, and so on the planet's size.
 * They are therefore found on a smoothed cube of one fixed size, and then laid on the real one. */
#include "base/parallel.h"
#include "planet/rivers/kernels.h"
#include "space/cube_sample.h"

#include <float.h>

enum { GUIDE_SIZE = 128, GUIDE_BLURS = 2, PLACES_TRIED = 5, LEAST_CELLS = 4 /* that it drains */ };
#define PLACE_SPREAD 0.8 /* of a cell */

static bool shrink_heights(wg_context *context, const wg_drainage *drainage, const wg_cube *guide,
                           float *height)
{
    const wg_terrain *terrain = &drainage->terrain;
    wg_sweep sweep = {drainage, drainage->spare};
    float *land = WG_NEW(context, float, guide->cells);
    if (!land ||
        !wg_parallel(context, terrain->cells, WG_DRAINAGE_CELLS_A_TASK,
                     WG_DISPATCH(context, wg_land_as_ones), &sweep) ||
        !wg_cube_resample(context, terrain->cube, sweep.values, guide, land) ||
        !wg_parallel(context, terrain->cells, WG_DRAINAGE_CELLS_A_TASK,
                     WG_DISPATCH(context, wg_raise_deeps), &sweep) ||
        !wg_cube_resample(context, terrain->cube, sweep.values, guide, height) ||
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

typedef struct tracing {
    const wg_drainage *guide, *drainage;
    wg_vec3 *place; /* by cell of the guide */
} tracing;

/* A catchment of the guide at a time, so that a reach finds its lower end already placed. */
static bool trace_reaches(wg_context *worker, void *argument, size_t number, size_t end,
                          wg_number_list *cells)
{
    const tracing *job = argument;
    const wg_drainage *guide = job->guide;
    const uint32_t *order = guide->order.items + guide->order.first[number];
    size_t count = guide->order.first[end] - guide->order.first[number];
    float *drained = guide->flow;
    for (size_t i = count; i-- > 0;) {
        uint32_t cell = order[i], next = guide->drain[cell];
        drained[cell] += 1;
        if (guide->land[next])
            drained[next] += drained[cell];
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t cell = order[i], next = guide->drain[cell];
        if (drained[cell] < LEAST_CELLS)
            continue;
        job->place[cell] = place_in(guide, job->drainage, cell);
        bool last = !guide->land[next];
        wg_reach reach = {job->place[cell],
                          last ? place_in(guide, job->drainage, next) : job->place[next],
                          wg_seed_item(guide->seed, cell), last};
        if (!wg_progress(worker, NULL, 0, 0) ||
            (next != cell && !wg_trace_reach(worker, job->drainage, &reach, cells)))
            return false;
    }
    return true;
}

static bool lay_guide(wg_context *context, const wg_drainage *guide, wg_drainage *drainage)
{
    tracing job = {guide, drainage, WG_NEW(context, wg_vec3, guide->terrain.cells)};
    wg_joined_lists cells = {0};
    if (!job.place || !wg_gather_lists(context, guide->order.lists, 1, trace_reaches, &job, &cells))
        return false;
    wg_lay_reaches(drainage, cells.items, cells.first[cells.lists]);
    return true;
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
        !wg_drainage_open(context, wg_cube_terrain(&cube, radius_km, height), height,
                          wg_seed_name(drainage->seed, "guide"), drain, flow, &guide) ||
        !wg_route(context, &guide) || !lay_guide(context, &guide, drainage))
        return false;
    wg_scope_close(context, scope);
    return wg_progress(context, NULL, 0, 0);
}
