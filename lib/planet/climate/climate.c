/* The weather is worked out on a coarse grid that is the same for every size (climate/weather.h).
 * Each cell then reads it off a chart, and adds what its own height and a little chance do. */
#include "planet/climate/climate.h"

#include "base/parallel.h"
#include "planet/climate/cells.h"
#include "planet/climate/flat.h"
#include "planet/climate/sunken.h"
#include "space/face_noise.h"
#include "world/planet.h"

#define MOST_STRETCH 8.0 /* of lengths, either way; at more the grid resolves nothing */

enum { READ_ROWS = 170 }; /* the fewest of a face's rows that read the chart */

/* In the chart's order. */
static const char *const velocity_names[WG_VELOCITIES] = {
    "wind_east_jan",    "wind_north_jan",    "wind_east_jul",    "wind_north_jul",
    "current_east_jan", "current_north_jan", "current_east_jul", "current_north_jul"};
static const char *const ice_names[WG_SEASONS] = {"ice_jan", "ice_jul"};

typedef struct climate {
    wg_terrain terrain;
    wg_placement placement; /* of a flat map */
    wg_chart *chart;
    wg_fractal warm_patches, wet_patches;
    wg_climate_cells cells;
} climate;

static void sample_planet(const wg_context *context, const void *map, const float *x,
                          const float *y, const float *z, size_t count, float *height)
{
    const climate *job = map;
    wg_cube_sample_many(context, job->terrain.cube, job->cells.land, x, y, z, count, height);
}

static bool chart_weather(wg_context *context, const wg_world *world, climate *job,
                          const wg_climate_params *params, uint32_t seed)
{
    job->chart = WG_NEW(context, wg_chart, 1);
    wg_scope scope = wg_scope_open(context);
    wg_weather *weather = WG_NEW(context, wg_weather, 1);
    float *relief = WG_NEW(context, float, WG_RELIEF_CELLS);
    double radius;
    if (!job->chart || !weather || !relief || !wg_planet_radius(context, world, &radius))
        return false;
    bool flat = !job->terrain.cube;
    weather->stretch = (float)WG_CLAMP(WG_EARTH_RADIUS_KM / radius, 1 / MOST_STRETCH, MOST_STRETCH);
    weather->physics = job->cells.physics;
    weather->tilt = (float)params->tilt;
    weather->warmth = (float)params->warmth;
    weather->wetness = (float)params->wetness / 100;
    /* A flat map was given its latitude, and so no wave may move it to another. */
    weather->variety = flat ? 0 : (float)params->variety / 100;
    weather->has_other_land = flat;
    weather->seed = seed;
    bool done =
        (flat ? wg_chart_relief(context, wg_placement_sample, &job->placement, relief, weather)
              : wg_chart_relief(context, sample_planet, job, relief, weather)) &&
        wg_weather_run(context, weather) && wg_chart_draw(context, weather, relief, job->chart);
    wg_scope_close(context, scope);
    return done && (!flat || wg_placement_find_ridges(context, job->chart, &job->placement));
}

static bool add_tables(wg_context *context, wg_world *world, const wg_biomes *biomes)
{
    wg_table *table = wg_table_new(context, world, "koppen", WG_KOPPEN_SCHEMA, 0);
    for (int id = 0; table && id < WG_KOPPEN_CLASSES; id++)
        wg_table_append(context, table, 3, id, wg_koppen_classes[id].name,
                        wg_koppen_classes[id].colour);
    table = wg_table_new(context, world, "biome", WG_BIOME_SCHEMA, 0);
    for (size_t id = 0; table && id < biomes->count; id++)
        wg_table_append(context, table, 3, (int)id, biomes->name[id], biomes->colour[id]);
    return !wg_failed(context);
}

static bool add_layers(wg_context *context, wg_world *world, climate *job)
{
    job->cells.temperature = wg_layer_new(context, world, "temperature", WG_F32);
    job->cells.swing = wg_layer_new(context, world, "swing", WG_U8);
    job->cells.rain = wg_layer_new(context, world, "rain", WG_F32);
    job->cells.koppen = wg_layer_new(context, world, "koppen", WG_U8);
    job->cells.biome = wg_layer_new(context, world, "biome", WG_U8);
    for (int i = 0; i < WG_VELOCITIES; i++)
        job->cells.velocity[i] = wg_layer_new(context, world, velocity_names[i], WG_U8);
    for (int season = 0; season < WG_SEASONS; season++)
        job->cells.ice[season] = wg_layer_new(context, world, ice_names[season], WG_U8);
    return !wg_failed(context);
}

static void read_chart(const wg_context *worker, const climate *job, size_t first, size_t count,
                       wg_readings *at)
{
    wg_cube_directions(worker, job->terrain.cube, first, count, at->x, at->y, at->z);
    WG_DISPATCH(worker, wg_chart_read)(job->chart, count, at);
}

/* Some rows of a planet, and the patches on them. */
typedef struct band {
    size_t top, end;
    float *warm, *wet;
    wg_readings read[2], blended;
} band;

/* The chart is far coarser than a large planet, so it is read on every few rows of a face. */
static void describe_columns(const wg_context *worker, const climate *job, band *rows, size_t left)
{
    size_t size = job->terrain.columns, count = WG_MIN(size - left, (size_t)WG_BATCH);
    size_t step = WG_MAX(size / READ_ROWS, 1), upper = 0, lower = 0;
    wg_readings *above = &rows->read[0], *below = &rows->read[1];
    for (size_t row = rows->top; row < rows->end; row++) {
        size_t face_top = row - row % size;
        if (row == rows->top || row == face_top) {
            lower = row - (row - face_top) % step;
            read_chart(worker, job, lower * size + left, count, below);
        }
        if (row > lower) {
            wg_readings *spare = above;
            above = below;
            below = spare;
            upper = lower;
            lower = WG_MIN(upper + step, face_top + size - 1);
            read_chart(worker, job, lower * size + left, count, below);
        }
        if (row < lower) {
            WG_DISPATCH(worker, wg_blend_readings)
            (above, below, (float)(row - upper) / (float)(lower - upper), count, &rows->blended);
        }
        size_t within = (row - rows->top) * size + left;
        WG_DISPATCH(worker, wg_describe_cells)
        (&job->cells, row < lower ? &rows->blended : below, rows->warm + within, rows->wet + within,
         row * size + left, count);
    }
}

static bool describe_planet_rows(wg_context *worker, void *argument, size_t top, size_t end)
{
    const climate *job = argument;
    const wg_cube *cube = job->terrain.cube;
    size_t size = job->terrain.columns;
    band *rows = WG_NEW(worker, band, 1);
    float *patches = WG_NEW(worker, float, 2 * (end - top) * size);
    if (!rows || !patches)
        return false;
    rows->top = top;
    rows->end = end;
    rows->warm = patches;
    rows->wet = patches + (end - top) * size;
    __typeof__(wg_face_fractal_base) *find_patches = WG_DISPATCH(worker, wg_face_fractal);
    find_patches(cube, &job->warm_patches, (float)wg_cube_spacing(cube), top, end - top,
                 rows->warm);
    find_patches(cube, &job->wet_patches, (float)wg_cube_spacing(cube), top, end - top, rows->wet);
    for (size_t left = 0; left < size; left += WG_BATCH)
        describe_columns(worker, job, rows, left);
    return wg_progress(worker, "climate", end, job->terrain.rows);
}

static bool describe_flat_rows(wg_context *worker, void *argument, size_t top, size_t end)
{
    const climate *job = argument;
    size_t past = end * job->terrain.columns;
    wg_readings *at = WG_NEW(worker, wg_readings, 1);
    for (size_t first = top * job->terrain.columns; at && first < past; first += WG_BATCH) {
        size_t count = WG_MIN(past - first, (size_t)WG_BATCH);
        float warm[WG_BATCH], wet[WG_BATCH];
        wg_placement_read(worker, &job->placement, job->chart, first, count, at);
        wg_fractal_many(worker, &job->warm_patches, at->x, at->y, at->z, count, warm);
        wg_fractal_many(worker, &job->wet_patches, at->x, at->y, at->z, count, wet);
        WG_DISPATCH(worker, wg_describe_cells)(&job->cells, at, warm, wet, first, count);
    }
    return at && wg_progress(worker, "climate", end, job->terrain.rows);
}

/* The cell itself if it is land, else a neighbour that is, else WG_NONE. */
static uint32_t land_near(const climate *job, uint32_t cell)
{
    if (cell == WG_NONE || job->cells.land[cell] > 0)
        return cell;
    uint32_t around[WG_WAYS], columns = job->terrain.columns;
    wg_terrain_around(&job->terrain, cell % columns, cell / columns, around);
    for (int way = 0; way < WG_WAYS; way++)
        if (job->cells.land[around[way]] > 0)
            return around[way];
    return WG_NONE;
}

/* Levels are picked by their places' biomes, so those follow the new climate. A place that was
 * moved has a second, in the table `origin`. */
static bool renew_places(wg_context *context, wg_world *world, const climate *job, const char *name)
{
    const wg_table *places = wg_table_find(world, name);
    const wg_fix *x = wg_cells(places, "x", WG_FIX), *y = wg_cells(places, "y", WG_FIX);
    wg_str *biome = wg_cells(places, "biome", WG_STR);
    for (size_t row = 0; x && y && biome && row < places->rows; row++) {
        wg_vec3 place = job->terrain.cube ? wg_vec3_from_fix(x[row], y[row])
                                          : (wg_vec3){(double)x[row] / WG_FIX_ONE,
                                                      (double)y[row] / WG_FIX_ONE, 0};
        uint32_t cell = land_near(job, wg_terrain_cell_at(&job->terrain, place));
        if (cell != WG_NONE)
            biome[row] = wg_intern(context, world, job->cells.biomes->name[job->cells.biome[cell]]);
    }
    return !wg_failed(context);
}

/* Later stages read a flat map's scale and latitude from its settings. */
static bool locate_map(wg_context *context, wg_world *world, const wg_climate_params *params)
{
    if (wg_is_planet(world))
        return (!params->latitude.given && !params->span.given) ||
               wg_fail_usage(context,
                             "--latitude and --span are for flat maps, and this is a planet");
    if (params->latitude.given || !wg_get(world, "latitude"))
        wg_set_number(context, world, "latitude", WG_OR(params->latitude, WG_USUAL_LATITUDE));
    if (params->span.given || !wg_get(world, "span-km"))
        wg_set_number(context, world, "span-km", WG_OR(params->span, WG_USUAL_SPAN_KM));
    return !wg_failed(context);
}

/* The climate is that of the ground before any valleys, so that it is the same after rivers. */
static bool open_terrain(wg_context *context, const wg_world *world, wg_terrain *terrain)
{
    if (!wg_terrain_open(context, world, terrain))
        return false;
    if (!wg_layer(world, "cut", WG_F32))
        return true;
    terrain->height = WG_NEW(context, float, terrain->cells);
    if (terrain->height)
        wg_uncut_heights(world, terrain->height);
    return terrain->height != NULL;
}

static bool find_land(wg_context *context, wg_world *world, climate *job)
{
    if (!open_terrain(context, world, &job->terrain))
        return false;
    wg_drop(world, WG_SEA_PARTS);
    /* Where wgen-sphere or wgen-plates laid the sea floor, its inland seas are meant. */
    bool imported = !wg_layer_find(world, "continent") && !wg_layer_find(world, "plate");
    if (imported && !(wg_mark_sunken_land(context, world, &job->terrain) &&
                      wg_set(context, world, "promise.sea", "yes")))
        return false;
    job->cells.height = job->terrain.height;
    job->cells.land = wg_raise_sunken(context, world, job->terrain.height);
    if (!job->cells.land || job->terrain.cube)
        return job->cells.land != NULL;
    if (!wg_placement_open(context, world, job->cells.land, &job->placement))
        return false;
    job->cells.variety *= wg_placement_patchiness(&job->placement);
    return true;
}

bool wg_climate_run(wg_context *context, wg_world *world, const wg_climate_params *params)
{
    uint64_t seed = wg_world_seed(world, "climate");
    climate job = {
        .warm_patches = {(uint32_t)wg_seed_name(seed, "warm"), 4, .frequency = 6, .gain = 0.6f},
        .wet_patches = {(uint32_t)wg_seed_name(seed, "wet"), 5, .frequency = 5, .gain = 0.65f},
        .cells = {&wg_earth_physics, wg_biomes_read(context, &params->biomes),
                  (float)params->variety / 100}};
    return job.cells.biomes && locate_map(context, world, params) &&
           find_land(context, world, &job) &&
           chart_weather(context, world, &job, params, (uint32_t)wg_seed_name(seed, "waves")) &&
           add_tables(context, world, job.cells.biomes) && add_layers(context, world, &job) &&
           wg_parallel(context, job.terrain.rows, WG_NOISE_ROWS,
                       job.terrain.cube ? describe_planet_rows : describe_flat_rows, &job) &&
           renew_places(context, world, &job, "node") &&
           renew_places(context, world, &job, "origin") &&
           wg_set_number(context, world, "tilt", params->tilt) &&
           wg_set(context, world, "promise.climate", "yes");
}
