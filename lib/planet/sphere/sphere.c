/* A planet is laid out on a sketch, and tested there with room to spare, so that every size gets
 * the same one. It is then drawn at its own size and tested again, with other fine detail if
 * a channel or a spit has spoilt it. A layout that still fails gives way to the seed's next. */
#include "planet/sphere/sphere.h"

#include "planet/relief/cratons.h"
#include "planet/relief/relief.h"
#include "planet/sphere/shoreline.h"
#include "space/cube_sample.h"

#define LAND_TOLERANCE 0.099    /* points */
#define MOST_LAND_WITH_ROUTE 50 /* percent */
#define ROUNDING_MARGIN 1e-6
#define PAINTED_CONTINENT 0.025 /* the least share of a painted world's land in a continent */
#define FLAT_SHORE_SLOPE 10     /* metres a kilometre */
#define FLAT_LAND_M 300.0f
#define FLAT_SEA_M (-3000.0f)

enum { SKETCH_SIZE = 128, ATTEMPTS = 60, DETAILS = 8 };

typedef struct planet {
    wg_world *world;
    const wg_sphere_params *params;
    wg_character character;
    wg_cube cube;
    wg_sketch sketch;
    float *height; /* kilometres inland, until the relief is raised */
    uint8_t *continent;
} planet;

static bool promise(wg_context *context, const planet *globe, const wg_outline *outline,
                    const wg_outline_promises *kept)
{
    wg_world *world = globe->world;
    if (fabs(100 * outline->land - globe->params->land) < LAND_TOLERANCE)
        wg_set_number(context, world, "promise.land", globe->params->land);
    if (kept->continents > 0)
        wg_set_number(context, world, "promise.continents", kept->continents);
    if (kept->balance > 0)
        wg_set_number(context, world, "promise.balance", kept->balance);
    if (kept->ocean)
        wg_set(context, world, "promise.ocean", "yes");
    if (kept->route_latitude > 0)
        wg_set_number(context, world, "promise.sea-route", kept->route_latitude);
    if (globe->params->warp > 0)
        wg_set(context, world, "promise.seams", "yes");
    return !wg_failed(context);
}

/* The last offset is small: it makes up for the detail that the sketch had no room for. */
static bool meet_land_share(wg_context *context, const planet *globe, wg_outline *outline)
{
    const wg_cube *cube = &globe->cube;
    float reach = WG_MAX(wg_cell_km(cube), wg_cell_km(&globe->sketch.cube)) / 2;
    float level;
    return wg_level_for_share(context, cube, globe->height, globe->params->land / 100, reach,
                              &level) &&
           wg_outline_lower(context, cube, globe->height, level, NULL, outline);
}

/* Shows the layout as it stood after one of the first three steps, each region at its own level. */
static bool draw_early_step(wg_context *context, const planet *globe,
                            const wg_continent_layout *layout)
{
    int step = globe->params->stop_after;
    const wg_sketch *warped = &layout->warped;
    uint16_t *regions = wg_layer_new(context, globe->world, "region", WG_U16);
    if (!regions)
        return false;
    for (uint32_t cell = 0; cell < globe->cube.cells; cell++) {
        wg_vec3 at = wg_cube_direction(&globe->cube, cell);
        if (step == WG_SPHERE_WARP)
            at = (wg_vec3){wg_cube_sample(&warped->cube, warped->x, at),
                           wg_cube_sample(&warped->cube, warped->y, at),
                           wg_cube_sample(&warped->cube, warped->z, at)};
        uint32_t region = wg_plain_region_at(&globe->sketch, layout, at);
        float shade = 0.3f + 1.5f * (float)wg_unit_from_bits(wg_seed_item(0, region));
        regions[cell] = (uint16_t)region;
        globe->continent[cell] = step == WG_SPHERE_REGIONS ? 0 : layout->owner[region];
        globe->height[cell] = shade * (globe->continent[cell] ? FLAT_LAND_M : FLAT_SEA_M);
    }
    return true;
}

/* Draws the coast at the planet's own size. If the promises hold there, records them. */
static bool try_coast(wg_context *context, const planet *globe, const wg_shoreline *shoreline,
                      const wg_outline_promises *wanted, const char **shortfall)
{
    wg_outline outline;
    wg_outline_promises kept;
    if (!wg_shoreline_draw(context, &globe->sketch, shoreline, &globe->cube, globe->height) ||
        !meet_land_share(context, globe, &outline) ||
        !wg_outline_test(context, &globe->cube, &outline, wanted, ROUNDING_MARGIN, &kept))
        return false;
    if (globe->cube.size >= SKETCH_SIZE)
        *shortfall = fabs(100 * outline.land - globe->params->land) < LAND_TOLERANCE
                         ? wg_outline_shortfall(wanted, &kept)
                         : "that share of land";
    return *shortfall ||
           (wg_outline_label(context, &outline, wanted->continents, globe->continent) &&
            promise(context, globe, &outline, &kept));
}

/* Sets *shortfall to what this layout lacks, or to NULL if the planet now has its outline. */
static bool try_layout(wg_context *context, const planet *globe, const char **shortfall)
{
    const wg_sphere_params *params = globe->params;
    const wg_sketch *sketch = &globe->sketch;
    wg_outline_promises wanted = {globe->character.continents, globe->character.balance, true};
    wanted.route_latitude = params->land <= MOST_LAND_WITH_ROUTE ? WG_ROUTE_LATITUDE : 0;
    wg_continent_layout layout;
    wg_shoreline shoreline;
    if (!wg_lay_out_continents(context, sketch, params, &globe->character, &layout) ||
        !wg_shoreline_sketch(context, sketch, params, &layout, &shoreline) ||
        !wg_shoreline_fit(context, sketch, &layout, &wanted, &shoreline, shortfall))
        return false;
    if (*shortfall)
        return true;
    if (params->stop_after < WG_SPHERE_COAST)
        return draw_early_step(context, globe, &layout);
    for (int detail = 0; detail < DETAILS; detail++) {
        if (!try_coast(context, globe, &shoreline, &wanted, shortfall))
            return false;
        if (!*shortfall) {
            wg_cratons cratons;
            wg_find_cratons(sketch, shoreline.field[WG_SHORE_INLAND], &cratons);
            return wg_write_cratons(context, globe->world, &cratons);
        }
        shoreline.fine_seed = (uint32_t)wg_mix(shoreline.fine_seed);
    }
    return true;
}

static bool grow_outline(wg_context *context, planet *globe)
{
    const wg_sphere_params *params = globe->params;
    uint64_t seed = globe->sketch.seed;
    const char *shortfall = NULL;
    globe->character = wg_pick_character(params, seed);
    for (uint64_t attempt = 0; attempt < ATTEMPTS; attempt++) {
        wg_scope scope = wg_scope_open(context);
        globe->sketch.seed = wg_seed_item(seed, attempt);
        if (!try_layout(context, globe, &shortfall))
            return false;
        wg_scope_close(context, scope);
        if (!shortfall)
            return true;
    }
    return wg_fail_unmet(context,
                         "none of %d layouts with --land %g and --continents %d has %s; try "
                         "fewer continents, less land or warp, or a higher --balance",
                         ATTEMPTS, params->land, globe->character.continents, shortfall);
}

/* A painted outline stays as it is; its larger landmasses count as continents. */
static bool keep_outline(wg_context *context, const planet *globe, const float *level)
{
    wg_outline outline;
    uint8_t *land = wg_cube_land(context, &globe->cube, level);
    if (!land || !wg_outline_find(context, &globe->cube, land, &outline))
        return false;
    int count = 0;
    while (count < outline.listed &&
           outline.regions.region[outline.largest[count]].area >= PAINTED_CONTINENT * outline.land)
        count++;
    return wg_outline_label(context, &outline, count, globe->continent) &&
           wg_set_number(context, globe->world, "promise.land", round(1e4 * outline.land) / 100) &&
           wg_smooth_coast_distance(context, &globe->cube, level, globe->height);
}

/* Takes the painted outline out of the world, as a level that is above 0 on land. */
static float *take_outline(wg_context *context, wg_world *world)
{
    size_t cells = wg_cell_count(world);
    const uint8_t *mask = wg_layer(world, "mask", WG_U8);
    const float *height = wg_layer(world, "height", WG_F32);
    float *level = WG_NEW(context, float, cells);
    if (!level)
        return NULL;
    for (size_t cell = 0; cell < cells; cell++)
        level[cell] = mask ? (float)mask[cell] + 0.5f - WG_MASK_LAND : height[cell];
    wg_drop(world, "layer:mask " WG_OUTLINE_PARTS);
    return level;
}

static bool raise_heights(wg_context *context, const planet *globe)
{
    const wg_sketch *sketch = &globe->sketch;
    if (globe->params->stop_after == WG_SPHERE_COAST)
        for (uint32_t cell = 0; cell < globe->cube.cells; cell++)
            globe->height[cell] =
                WG_CLAMP(globe->height[cell] * FLAT_SHORE_SLOPE, FLAT_SEA_M, FLAT_LAND_M);
    if (globe->params->stop_after < WG_SPHERE_HEIGHTS)
        return true;
    wg_landforms landforms;
    float *inland = WG_NEW(context, float, sketch->cube.cells);
    return inland &&
           wg_cube_resample(context, &globe->cube, globe->height, &sketch->cube, inland) &&
           wg_landforms_from_noise(context, sketch, inland, &landforms) &&
           wg_raise_relief(context, sketch, &landforms, &globe->cube,
                           (float)globe->params->relief / 100, globe->height);
}

bool wg_sphere_run(wg_context *context, wg_world *world, const wg_sphere_params *params)
{
    bool painted = world->space.kind != WG_NO_SPACE;
    if (!painted)
        world->space = wg_cube_space(params->size);
    const float *level = painted ? take_outline(context, world) : NULL;
    planet globe = {world, params};
    globe.height = wg_layer_new(context, world, "height", WG_F32);
    globe.continent = wg_layer_new(context, world, "continent", WG_U8);
    if (params->radius.given || !wg_get(world, "radius-km"))
        wg_set_number(context, world, "radius-km", WG_OR(params->radius, WG_EARTH_RADIUS_KM));
    return !wg_failed(context) && wg_cube_open(context, world->space.columns, &globe.cube) &&
           wg_sketch_open(context, SKETCH_SIZE, wg_world_seed(world, "sphere"), &globe.sketch) &&
           (painted ? keep_outline(context, &globe, level) : grow_outline(context, &globe)) &&
           raise_heights(context, &globe);
}
