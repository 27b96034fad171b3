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

enum { SKETCH_SIZE = 160, ROWS_A_TASK = 32, SINKINGS = 3 };

typedef struct painting {
    const wg_cube *sketch, *cube;
    const uint8_t *sketched;
    uint8_t *plate;
    const uint8_t *border, *fringe; /* of the sketch's plates, and of that */
} painting;

/* The first column or row of the planet whose middle lies in that of the sketch, or past it. */
static uint32_t first_within(const painting *job, uint32_t coarse)
{
    return (2 * coarse * (uint32_t)job->cube->size + SKETCH_SIZE - 1) / (2 * SKETCH_SIZE);
}

static void vote_on_cells(const wg_context *worker, const painting *job, size_t first, size_t end)
{
    float x[WG_BATCH], y[WG_BATCH], z[WG_BATCH];
    wg_stencils stencils;
    for (; first < end; first += WG_BATCH) {
        size_t count = WG_MIN(end - first, WG_BATCH);
        wg_cube_directions(worker, job->cube, first, count, x, y, z);
        wg_cube_stencils(worker, job->sketch, x, y, z, count, &stencils);
        wg_vote_plates(&stencils, job->sketched, job->plate + first);
    }
}

/* Takes a row of the sketch at a time, in runs. Only those near a border need a vote. */
static bool paint_plates(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const painting *job = argument;
    size_t size = (size_t)job->cube->size;
    for (uint32_t row = (uint32_t)begin; row < end; row++) {
        const uint8_t *border = job->border + row * SKETCH_SIZE;
        const uint8_t *fringe = job->fringe + row * SKETCH_SIZE;
        for (uint32_t left = 0, right = 0; left < SKETCH_SIZE; left = right) {
            bool near = border[left] | fringe[left];
            while (right < SKETCH_SIZE && (border[right] | fringe[right]) == near)
                right++;
            size_t from = first_within(job, left), to = first_within(job, right);
            for (size_t j = first_within(job, row); j < first_within(job, row + 1); j++)
                if (near)
                    vote_on_cells(worker, job, j * size + from, j * size + to);
                else
                    memset(job->plate + j * size + from, job->sketched[row * SKETCH_SIZE + left],
                           to - from);
        }
    }
    return true;
}

static bool write_plates(wg_context *context, wg_world *world, const wg_cube *cube,
                         const wg_sketch *sketch, const wg_tectonics *tectonics)
{
    painting job = {&sketch->cube, cube, tectonics->plate,
                    wg_layer_new(context, world, "plate", WG_U8)};
    job.border = wg_cube_borders(context, job.sketch, job.sketched);
    job.fringe = job.border ? wg_cube_borders(context, job.sketch, job.border) : NULL;
    wg_table *table = wg_table_new(context, world, "plate", WG_PLATE_SCHEMA, 0);
    if (!job.plate || !job.fringe || !table)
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
    return wg_parallel(context, WG_FACES * SKETCH_SIZE, ROWS_A_TASK, paint_plates, &job);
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

typedef struct sinking {
    const wg_cube *cube;
    const uint8_t *was_land;
    float *height;
    float *risen; /* the heights of the new islands alone */
    double old_land[WG_FACES];
} sinking;

static bool find_risen(wg_context *worker, void *argument, size_t face, size_t end)
{
    (void)worker, (void)end;
    sinking *job = argument;
    size_t cells = job->cube->face_cells, first = face * cells;
    const uint8_t *was_land = job->was_land + first;
    const float *height = job->height + first, *area = job->cube->area;
    float *risen = job->risen + first;
    double old_land = 0;
    for (size_t cell = 0; cell < cells; cell++) {
        risen[cell] = was_land[cell] || height[cell] <= 0 ? -HIGHEST_ISLAND_M : height[cell];
        if (was_land[cell])
            old_land += area[cell];
    }
    job->old_land[face] = old_land;
    return true;
}

/* Lowers the new islands until they cover at most `share`. */
static bool sink_islands(wg_context *context, const sinking *job, double share, wg_outline *outline)
{
    float level = 0;
    for (uint32_t cell = 0; share <= 0 && cell < job->cube->cells; cell++)
        level = WG_MAX(level, job->risen[cell]);
    return (share <= 0 ||
            wg_level_for_share(context, job->cube, job->risen, share, HIGHEST_ISLAND_M, &level)) &&
           wg_outline_lower(context, job->cube, job->height, WG_MAX(level, 0), job->was_land,
                            outline);
}

static bool keep_promises(wg_context *context, wg_world *world, const wg_cube *cube,
                          const uint8_t *was_land, float *height)
{
    wg_outline_promises promises, kept;
    double promised = -1, part = 1; /* of the room for new land */
    sinking job = {cube, was_land, height, WG_NEW(context, float, cube->cells)};
    if (!job.risen || !read_promises(context, world, &promises) ||
        !wg_get_number(context, world, "promise.land", 0, 100, &promised))
        return false;
    for (int round = 0; wg_parallel(context, WG_FACES, 1, find_risen, &job); round++) {
        wg_scope scope = wg_scope_open(context);
        wg_outline outline;
        double land = 0;
        for (int face = 0; face < WG_FACES; face++)
            land += job.old_land[face];
        double room = NEW_LAND - (promised < 0 ? 0 : WG_MAX(land - promised / 100, 0));
        if (round == SINKINGS)
            return sink_islands(context, &job, 0, &outline);
        if (!sink_islands(context, &job, part * room, &outline) ||
            !wg_outline_test(context, cube, &outline, &promises, ROUNDING_MARGIN, &kept))
            return false;
        wg_scope_close(context, scope);
        if (!wg_outline_shortfall(&promises, &kept) && outline.land - land < 1.1 * NEW_LAND)
            return true;
        part /= 3;
    }
    return false;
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
