/* The old heights give only the coast. All land stays land; the only new land is volcanic islands
 * well offshore, and those are sunk as far as it takes to keep the planet's promises. */
#include "planet/plates/plates.h"

#include "base/parallel.h"
#include "planet/plates/tectonics.h"
#include "planet/relief/outline.h"

#include <string.h>

#define LAND_TOLERANCE 0.5 /* points */
#define NEW_LAND 0.0036    /* the most, as a share of the globe */
#define HIGHEST_ISLAND_M 8000.0f
#define ROUNDING_MARGIN 1e-6

enum { SKETCH_SIZE = 160, CELLS_PER_TASK = 64 * WG_BATCH, SINKINGS = 3 };

typedef struct painting {
    const wg_sketch *sketch;
    const wg_cube *cube;
    const uint8_t *sketched;
    uint8_t *plate;
} painting;

static bool paint_plates(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const painting *job = argument;
    float x[WG_BATCH], y[WG_BATCH], z[WG_BATCH];
    wg_stencils stencils;
    for (size_t first = begin; first < end; first += WG_BATCH) {
        size_t count = WG_MIN(end - first, WG_BATCH);
        wg_cube_directions(worker, job->cube, first, count, x, y, z);
        wg_cube_stencils(worker, &job->sketch->cube, x, y, z, count, &stencils);
        wg_vote_plates(&stencils, job->sketched, job->plate + first);
    }
    return true;
}

static bool write_plates(wg_context *context, wg_world *world, const wg_cube *cube,
                         const wg_sketch *sketch, const wg_tectonics *tectonics)
{
    painting job = {sketch, cube, tectonics->plate, wg_layer_new(context, world, "plate", WG_U8)};
    wg_table *table = wg_table_new(context, world, "plate", WG_PLATE_SCHEMA, 0);
    if (!job.plate || !table)
        return false;
    for (int index = 0; index < tectonics->count; index++) {
        const wg_plate *plate = &tectonics->plates[index];
        double longitude, latitude;
        wg_vec3_to_lon_lat(plate->spin, &longitude, &latitude);
        if (!wg_table_append(context, table, 5, index,
                             plate->continental ? "continental" : "oceanic",
                             wg_fix_from_double(longitude), wg_fix_from_double(latitude),
                             wg_fix_from_double(wg_vec3_length(plate->spin))))
            return false;
    }
    return wg_parallel(context, cube->cells, CELLS_PER_TASK, paint_plates, &job);
}

static bool read_promises(wg_context *context, const wg_world *world, wg_outline_promises *promises)
{
    double continents = 0;
    *promises = (wg_outline_promises){.ocean = wg_get(world, "promise.ocean") != NULL};
    wg_get_number(context, world, "promise.continents", 1, WG_MOST_CONTINENTS, &continents);
    wg_get_number(context, world, "promise.balance", 1, 1000000, &promises->balance);
    wg_get_number(context, world, "promise.sea-route", 0, 90, &promises->route_latitude);
    promises->continents = (int)continents;
    return !wg_failed(context);
}

/* Lowers the new islands until they cover at most `share`. */
static bool sink_islands(wg_context *context, const wg_cube *cube, const uint8_t *was_land,
                         double share, float *height)
{
    float *risen = WG_NEW(context, float, cube->cells), level = 0;
    if (!risen)
        return false;
    for (uint32_t cell = 0; cell < cube->cells; cell++) {
        risen[cell] = was_land[cell] || height[cell] <= 0 ? -HIGHEST_ISLAND_M : height[cell];
        level = WG_MAX(level, risen[cell]);
    }
    if (share > 0)
        level = wg_level_for_share(cube, risen, share, HIGHEST_ISLAND_M);
    wg_release(context, risen);
    for (uint32_t cell = 0; cell < cube->cells && level > 0; cell++)
        if (!was_land[cell] && height[cell] > 0)
            height[cell] -= level;
    return true;
}

static bool keep_promises(wg_context *context, wg_world *world, const wg_cube *cube,
                          const uint8_t *was_land, float *height)
{
    wg_outline_promises promises, kept;
    double land = 0, promised = -1;
    for (size_t row = 0, size = (size_t)cube->size; row < WG_FACES * size; row++) {
        const float *area = wg_cube_row_areas(cube, row);
        for (size_t i = 0; i < size; i++)
            if (was_land[row * size + i])
                land += area[i];
    }
    if (!read_promises(context, world, &promises) ||
        !wg_get_number(context, world, "promise.land", 0, 100, &promised))
        return false;
    double room = NEW_LAND - (promised < 0 ? 0 : WG_MAX(land - promised / 100, 0));
    for (int sinking = 0; sinking < SINKINGS; sinking++) {
        wg_scope scope = wg_scope_open(context);
        wg_outline outline;
        if (!sink_islands(context, cube, was_land, room, height))
            return false;
        const uint8_t *is_land = wg_cube_land(context, cube, height);
        if (!is_land || !wg_outline_find(context, cube, is_land, &outline) ||
            !wg_outline_test(context, cube, &outline, &promises, ROUNDING_MARGIN, &kept))
            return false;
        wg_scope_close(context, scope);
        if (!wg_outline_shortfall(&promises, &kept) && outline.land - land < 1.1 * NEW_LAND)
            return true;
        room /= 3;
    }
    return sink_islands(context, cube, was_land, 0, height);
}

static bool raise_heights(wg_context *context, wg_world *world, const wg_cube *cube,
                          const wg_plates_params *params, float *height)
{
    wg_scope scope = wg_scope_open(context);
    wg_sketch sketch;
    wg_landforms landforms;
    float *fine = WG_NEW(context, float, cube->cells);
    if (!fine || !wg_smooth_coast_distance(context, cube, height, fine))
        return false;
    memcpy(height, fine, cube->cells * sizeof *height);
    wg_release(context, fine);
    if (!wg_sketch_open(context, SKETCH_SIZE, wg_world_seed(world, "plates"), &sketch))
        return false;
    float *inland = WG_NEW(context, float, sketch.cube.cells);
    wg_tectonics tectonics = {.count = params->plates, .inland = inland};
    if (!inland || !wg_cube_resample(context, cube, height, &sketch.cube, inland))
        return false;
    wg_read_cratons(world, &sketch, inland, &tectonics.cratons);
    if (!wg_fit_plates(context, &sketch, &tectonics) ||
        !wg_move_plates(context, &sketch, &tectonics) ||
        !wg_landforms_from_plates(context, &sketch, &tectonics, params, &landforms) ||
        !wg_raise_hotspots(context, &sketch, &tectonics, params->hotspots, &landforms) ||
        !wg_raise_relief(context, &sketch, &landforms, cube, (float)params->relief / 100, height) ||
        !write_plates(context, world, cube, &sketch, &tectonics))
        return false;
    wg_scope_close(context, scope);
    return true;
}

bool wg_plates_run(wg_context *context, wg_world *world, const wg_plates_params *params)
{
    float *height = wg_layer(world, "height", WG_F32);
    wg_cube cube;
    if (!wg_cube_open(context, world->space.columns, &cube))
        return false;
    const uint8_t *was_land = wg_cube_land(context, &cube, height);
    return was_land && raise_heights(context, world, &cube, params, height) &&
           keep_promises(context, world, &cube, was_land, height) &&
           (!wg_get(world, "promise.land") ||
            wg_set_number(context, world, "land-tolerance", LAND_TOLERANCE));
}
