/* The weather is worked out on a coarse grid that is the same for every size (climate/weather.h).
 * Each cell then reads it off a chart, and adds what its own height and a little chance do. */
#include "planet/climate/climate.h"

#include "base/parallel.h"
#include "planet/climate/biomes.h"
#include "planet/climate/flat.h"
#include "planet/climate/sunken.h"
#include "space/noise.h"
#include "world/planet.h"

enum { CELLS_A_TASK = 64 * WG_BATCH, VELOCITIES = 4 * WG_SEASONS };
#define PATCH_DEGREES 2.3f  /* of temperature, for each unit of noise */
#define PATCH_RAIN 0.3f     /* of the rain's logarithm */
#define ICE_RAGGEDNESS 3.0f /* floes drift, so their edge strays further than the heat does */
#define EQUATORIAL 0.15f    /* the sine of a latitude */
#define COLDEST (-270.0f)
#define DEEPEST_LAND (-2000.0f) /* metres; the air grows no warmer below this */
#define MOST_STRETCH 8.0        /* of lengths, either way; at more the grid resolves nothing */

/* In the chart's order. */
static const char *const velocity_names[VELOCITIES] = {
    "wind_east_jan",    "wind_north_jan",    "wind_east_jul",    "wind_north_jul",
    "current_east_jan", "current_north_jan", "current_east_jul", "current_north_jul"};
static const char *const ice_names[WG_SEASONS] = {"ice_jan", "ice_jul"};

typedef struct climate {
    wg_terrain terrain;
    wg_placement placement; /* of a flat map */
    const float *land;      /* from wg_land_heights() */
    const wg_biomes *biomes;
    wg_chart *chart;
    wg_fractal warm_patches, wet_patches;
    float variety;
    float *temperature, *rain;
    uint8_t *swing, *koppen, *biome, *velocity[VELOCITIES], *ice[WG_SEASONS];
} climate;

static void sample_planet(const wg_context *context, const void *map, const float *x,
                          const float *y, const float *z, size_t count, float *height)
{
    const climate *job = map;
    wg_cube_sample_many(context, job->terrain.cube, job->land, x, y, z, count, height);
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
    weather->physics = &wg_earth_physics;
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
    job->temperature = wg_layer_new(context, world, "temperature", WG_F32);
    job->swing = wg_layer_new(context, world, "swing", WG_U8);
    job->rain = wg_layer_new(context, world, "rain", WG_F32);
    job->koppen = wg_layer_new(context, world, "koppen", WG_U8);
    job->biome = wg_layer_new(context, world, "biome", WG_U8);
    for (int i = 0; i < VELOCITIES; i++)
        job->velocity[i] = wg_layer_new(context, world, velocity_names[i], WG_U8);
    for (int season = 0; season < WG_SEASONS; season++)
        job->ice[season] = wg_layer_new(context, world, ice_names[season], WG_U8);
    return !wg_failed(context);
}

/* Near the equator it is the wetter solstice, or else classes would change along a ruled line. */
static int summer_of(const wg_year *year, float north)
{
    bool july =
        fabsf(north) < EQUATORIAL ? year->rain[WG_JULY] > year->rain[WG_JANUARY] : north > 0;
    return july ? WG_JULY : WG_JANUARY;
}

static void describe_cell(const climate *job, const wg_readings *readings, size_t place,
                          size_t cell, float warmer, float wetter)
{
    const float *entry = readings->entry[place];
    float height = job->terrain.height[cell];
    bool land = job->land[cell] > 0;
    wg_year year = wg_chart_year(job->chart->physics, readings, place,
                                 land ? WG_MAX(height, DEEPEST_LAND) / 1000 : 0, warmer, wetter);
    float measure[] = {WG_MAX(wg_year_heat(&year), COLDEST), wg_year_rain(&year), height};
    float swing = fabsf(year.heat[WG_JULY] - year.heat[WG_JANUARY]);
    uint8_t koppen = land ? wg_koppen_of(&year, summer_of(&year, readings->z[place])) : 0;
    job->temperature[cell] = measure[WG_BIOME_HEAT];
    job->rain[cell] = measure[WG_BIOME_RAIN];
    job->swing[cell] = (uint8_t)WG_MIN(swing + 0.5f, (float)UINT8_MAX);
    job->koppen[cell] = koppen;
    job->biome[cell] = wg_biome_of(job->biomes, koppen, measure);
    for (int season = 0; !land && season < WG_SEASONS; season++)
        job->ice[season][cell] =
            (uint8_t)(100 * wg_sea_ice(entry[WG_CHART_SEA + season] + ICE_RAGGEDNESS * warmer) +
                      0.5f);
}

static void store_velocities(const climate *job, const wg_readings *readings, size_t first,
                             size_t count)
{
    for (int i = 0; i < VELOCITIES; i++) {
        uint8_t *stored = job->velocity[i] + first;
        const float *height = job->land + first;
        bool is_current = WG_CHART_WIND + i >= WG_CHART_CURRENT;
        for (size_t place = 0; place < count; place++)
            stored[place] = is_current && height[place] > 0
                                ? WG_STILL
                                : (uint8_t)readings->entry[place][WG_CHART_WIND + i];
    }
}

static void read_chart(const wg_context *worker, const climate *job, size_t first, size_t count,
                       wg_readings *at)
{
    if (!job->terrain.cube) {
        wg_placement_read(worker, &job->placement, job->chart, first, count, at);
        return;
    }
    wg_cube_directions(worker, job->terrain.cube, first, count, at->x, at->y, at->z);
    WG_DISPATCH(worker, wg_chart_read)(job->chart, count, at);
}

static bool describe_cells(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const climate *job = argument;
    wg_readings *at = WG_NEW(worker, wg_readings, 1);
    for (size_t first = begin; at && first < end; first += WG_BATCH) {
        size_t count = WG_MIN(end - first, (size_t)WG_BATCH);
        float warmer[WG_BATCH], wetter[WG_BATCH];
        read_chart(worker, job, first, count, at);
        wg_fractal_many(worker, &job->warm_patches, at->x, at->y, at->z, count, warmer);
        wg_fractal_many(worker, &job->wet_patches, at->x, at->y, at->z, count, wetter);
        for (size_t place = 0; place < count; place++)
            describe_cell(job, at, place, first + place,
                          job->variety * PATCH_DEGREES * warmer[place],
                          job->variety * PATCH_RAIN * wetter[place]);
        store_velocities(job, at, first, count);
    }
    wg_progress(worker, "climate", end, job->terrain.cells);
    return at != NULL;
}

/* The cell itself if it is land, else a neighbour that is, else WG_NONE. */
static uint32_t land_near(const climate *job, uint32_t cell)
{
    if (cell == WG_NONE || job->land[cell] > 0)
        return cell;
    uint32_t around[WG_WAYS], columns = job->terrain.columns;
    wg_terrain_around(&job->terrain, cell % columns, cell / columns, around);
    for (int way = 0; way < WG_WAYS; way++)
        if (job->land[around[way]] > 0)
            return around[way];
    return WG_NONE;
}

/* Levels are picked by their places' biomes, so those follow the new climate. */
static bool renew_places(wg_context *context, wg_world *world, const climate *job)
{
    const wg_table *nodes = wg_table_find(world, "node");
    const wg_fix *x = wg_cells(nodes, "x", WG_FIX), *y = wg_cells(nodes, "y", WG_FIX);
    wg_str *biome = wg_cells(nodes, "biome", WG_STR);
    for (size_t row = 0; x && y && biome && row < nodes->rows; row++) {
        wg_vec3 place = job->terrain.cube ? wg_vec3_from_fix(x[row], y[row])
                                          : (wg_vec3){(double)x[row] / WG_FIX_ONE,
                                                      (double)y[row] / WG_FIX_ONE, 0};
        uint32_t cell = land_near(job, wg_terrain_cell_at(&job->terrain, place));
        if (cell != WG_NONE)
            biome[row] = wg_intern(context, world, job->biomes->name[job->biome[cell]]);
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
    job->land = wg_raise_sunken(context, world, job->terrain.height);
    if (!job->land || job->terrain.cube)
        return job->land != NULL;
    if (!wg_placement_open(context, world, job->land, &job->placement))
        return false;
    job->variety *= wg_placement_patchiness(&job->placement);
    return true;
}

bool wg_climate_run(wg_context *context, wg_world *world, const wg_climate_params *params)
{
    uint64_t seed = wg_world_seed(world, "climate");
    climate job = {
        .biomes = wg_biomes_read(context, &params->biomes),
        .warm_patches = {(uint32_t)wg_seed_name(seed, "warm"), 4, .frequency = 6, .gain = 0.6f},
        .wet_patches = {(uint32_t)wg_seed_name(seed, "wet"), 5, .frequency = 5, .gain = 0.65f},
        .variety = (float)params->variety / 100};
    return job.biomes && locate_map(context, world, params) && find_land(context, world, &job) &&
           chart_weather(context, world, &job, params, (uint32_t)wg_seed_name(seed, "waves")) &&
           add_tables(context, world, job.biomes) && add_layers(context, world, &job) &&
           wg_parallel(context, job.terrain.cells, CELLS_A_TASK, describe_cells, &job) &&
           renew_places(context, world, &job) &&
           wg_set_number(context, world, "tilt", params->tilt) &&
           wg_set(context, world, "promise.climate", "yes");
}
