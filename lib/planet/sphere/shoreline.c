/* The coast starts as the distance to the edge of the grown regions. Noise that is rough in some
 * parts and calm in others roughens it; strokes add peninsulas, gulfs and islands; and offshore
 * banks are lifted to just under the surface, where the fine detail breaks them into islands.
 *
 * A strait runs along every border between two continents' territories, and nothing may fill it.
 * The straits keep the continents apart and join up into one ocean. */
#include "planet/sphere/shoreline.h"

#include "base/parallel.h"
#include "space/cube_sample.h"

#include <string.h>

#define USUAL_RADIUS_KM 2800.0f /* of a continent; smaller ones get gentler features */
#define STRAIT_KM 105.0f        /* from its middle to the nearest land, at the least */
#define BULGE_KM 120.0f
#define CALM_KM 88.0f
#define ROUGH_KM 290.0f
#define BANK_KM 1500.0f  /* how far offshore islands lie */
#define BLEND_KM 400.0f  /* over which a continent's offset fades out towards a strait */
#define FURTHEST_KM 4000 /* that a coast is moved at once */
#define WOBBLE_KM 14.0f  /* about how far finer detail may move a coast */
#define SAFETY_MARGIN 0.1

enum { FITTINGS = 8, PLAIN_BLURS = 5, ROUNDING_BLURS = 12 };

static float feature_scale(const wg_continent_layout *layout)
{
    return WG_MIN(layout->radius_km / USUAL_RADIUS_KM, 1);
}

static bool find_territories(wg_context *context, const wg_sketch *sketch, const uint8_t *owner,
                             wg_shoreline *shoreline)
{
    const wg_cube *cube = &sketch->cube;
    float *strait = shoreline->field[WG_SHORE_STRAIT];
    uint8_t *territory = shoreline->territory;
    uint32_t *nearest = WG_NEW(context, uint32_t, cube->cells);
    if (!nearest || !wg_cube_distance(context, cube, owner, 1, strait, nearest))
        return false;
    for (uint32_t cell = 0; cell < cube->cells; cell++)
        territory[cell] = nearest[cell] == WG_NONE ? 1 : owner[nearest[cell]];
    const uint8_t *border = wg_cube_borders(context, cube, territory);
    if (!border || !wg_cube_distance(context, cube, border, WG_KM_PER_RADIAN, strait, NULL))
        return false;
    for (uint32_t cell = 0; cell < cube->cells; cell++)
        strait[cell] += wg_cell_km(cube) / 2 - STRAIT_KM;
    return true;
}

typedef struct shaping {
    const wg_sketch *sketch;
    const wg_sphere_params *params;
    wg_shoreline *shoreline;
    float scale;
    const float *bulge, *rough, *bank;
} shaping;

static bool shape_cells(wg_context *worker, void *argument, size_t begin, size_t end)
{
    (void)worker;
    const shaping *job = argument;
    float warp = (float)job->params->warp / 100, reach = warp * job->scale;
    float islands = (float)job->params->islands / 100 * WG_MIN(warp, 1);
    float room = wg_saturate(1.6f - (float)job->params->land / 50); /* for wide straits */
    float roughness = warp * sqrtf(job->scale), *const *field = job->shoreline->field;
    float *inland = field[WG_SHORE_INLAND], *strait = field[WG_SHORE_STRAIT];
    const float *bulge = job->bulge, *rough = job->rough, *bank = job->bank, *z = job->sketch->z;
    for (size_t cell = begin; cell < end; cell++) {
        float polar = z[cell] * z[cell]; /* ice has gnawed at high latitudes */
        float ragged = wg_smoothstep(0.1f, 1.9f, rough[cell] + 1.2f * polar);
        float coast = inland[cell] + reach * BULGE_KM * bulge[cell] * (0.45f + 0.8f * ragged);
        float offshore = wg_bump(coast / (BANK_KM * (0.6f + 0.4f * islands)));
        float strewn =
            wg_smoothstep(1.45f, 2.4f, bank[cell] + 0.6f * ragged + 0.5f * islands - 0.5f);
        strewn *= wg_saturate(3 * offshore) * wg_saturate(4 * islands);
        float shoal = 70 * bulge[cell] - 45;
        inland[cell] = coast < shoal ? wg_lerp(coast, shoal, strewn * (2 - strewn)) : coast;
        ragged = WG_MAX(ragged, strewn * wg_smoothstep(100, -200, coast));
        field[WG_SHORE_ROUGHNESS][cell] = roughness * wg_lerp(CALM_KM, ROUGH_KM, ragged);
        strait[cell] -= reach * room * 2 * BULGE_KM * wg_smoothstep(1.5f, -1.5f, bulge[cell]);
    }
    return true;
}

static bool shape_coast(wg_context *context, const wg_sketch *sketch,
                        const wg_sphere_params *params, const wg_continent_layout *layout,
                        wg_shoreline *shoreline)
{
    shaping job = {sketch, params, shoreline, feature_scale(layout)};
    float *inland = shoreline->field[WG_SHORE_INLAND], *strait = shoreline->field[WG_SHORE_STRAIT];
    job.bulge = wg_sketch_noise(context, sketch, "bulges", 1300 * sqrtf(job.scale), 2);
    job.rough = wg_sketch_noise(context, sketch, "roughness", 6000, 2);
    job.bank = wg_sketch_noise(context, sketch, "banks", 4200, 2);
    for (uint32_t cell = 0; cell < sketch->cube.cells; cell++)
        inland[cell] = WG_MIN(inland[cell], strait[cell] + BLEND_KM);
    return !wg_failed(context) &&
           wg_draw_coast_features(context, sketch, params, layout->continents, job.scale, inland) &&
           wg_parallel(context, sketch->cube.cells, WG_SKETCH_CELLS_A_TASK, shape_cells, &job);
}

bool wg_shoreline_sketch(wg_context *context, const wg_sketch *sketch,
                         const wg_sphere_params *params, const wg_continent_layout *layout,
                         wg_shoreline *shoreline)
{
    const wg_cube *cube = &sketch->cube;
    int blurs = PLAIN_BLURS + (int)(ROUNDING_BLURS * params->warp / 100 * feature_scale(layout) *
                                    feature_scale(layout));
    shoreline->seed = shoreline->fine_seed = (uint32_t)wg_seed_name(sketch->seed, "shore");
    shoreline->territory = WG_NEW(context, uint8_t, cube->cells);
    for (int field = 0; field < WG_SHORE_DETAIL; field++)
        shoreline->field[field] = WG_NEW(context, float, cube->cells);
    shoreline->field[WG_SHORE_DETAIL] =
        wg_sketch_octave(context, sketch, shoreline->seed, WG_WIDEST_DETAIL_KM);
    wg_scope scope = wg_scope_open(context);
    uint8_t *owner = WG_NEW(context, uint8_t, cube->cells);
    uint8_t *land = WG_NEW(context, uint8_t, cube->cells);
    if (wg_failed(context))
        return false;
    for (uint32_t cell = 0; cell < cube->cells; cell++) {
        owner[cell] = layout->owner[layout->region[cell]];
        land[cell] = owner[cell] != 0;
    }
    if (!find_territories(context, sketch, owner, shoreline) ||
        !wg_coast_distance(context, cube, land, shoreline->field[WG_SHORE_INLAND]) ||
        !wg_cube_blur(context, cube, shoreline->field[WG_SHORE_INLAND], blurs) ||
        !shape_coast(context, sketch, params, layout, shoreline))
        return false;
    wg_scope_close(context, scope);
    return true;
}

bool wg_shoreline_draw(wg_context *context, const wg_sketch *sketch, const wg_shoreline *shoreline,
                       const wg_cube *cube, float *inland)
{
    wg_shore_job job = {shoreline->seed, shoreline->fine_seed, &sketch->cube, inland};
    wg_row_contents contents = {(const float *const *)shoreline->field, WG_SHORE_FIELDS};
    return wg_spline_rows(context, &sketch->cube, contents, cube,
                          WG_DISPATCH(context, wg_shore_row), &job);
}

/* Moves each territory's coast to the level above which it has its quota of land. */
static bool offset_coasts(wg_context *context, const wg_cube *cube, const float *inland,
                          const double *quota, int count, wg_shoreline *shoreline)
{
    enum { BINS = 1000, BIN_KM = 2 * FURTHEST_KM / BINS };
    const float *strait = shoreline->field[WG_SHORE_STRAIT];
    float offset[WG_MOST_CONTINENTS + 1] = {0};
    double *area = WG_NEW(context, double, (size_t)(count + 1) * BINS);
    if (!area)
        return false;
    for (uint32_t cell = 0; cell < cube->cells; cell++) {
        int bin = (int)((inland[cell] + FURTHEST_KM) / BIN_KM);
        if (strait[cell] > 0)
            area[shoreline->territory[cell] * BINS + WG_CLAMP(bin, 0, BINS - 1)] +=
                wg_cube_area(cube, cell);
    }
    for (int number = 1; number <= count; number++) {
        const double *bins = area + number * BINS;
        double wanted = quota[number];
        int bin = BINS - 1;
        for (; bin > 0 && bins[bin] <= wanted; bin--)
            wanted -= bins[bin];
        double part = bins[bin] > wanted ? wanted / bins[bin] : 1;
        offset[number] = (float)(FURTHEST_KM - (bin + 1 - part) * BIN_KM);
    }
    for (uint32_t cell = 0; cell < cube->cells; cell++) {
        float share = wg_saturate((strait[cell] + BLEND_KM) / BLEND_KM);
        shoreline->field[WG_SHORE_INLAND][cell] += offset[shoreline->territory[cell]] * share;
    }
    return true;
}

static bool outline_at(wg_context *context, const wg_cube *cube, const float *inland, float level,
                       wg_outline *outline)
{
    uint8_t *land = WG_NEW(context, uint8_t, cube->cells);
    if (!land)
        return false;
    for (uint32_t cell = 0; cell < cube->cells; cell++)
        land[cell] = inland[cell] > level;
    return wg_outline_find(context, cube, land, outline);
}

/* Promises that hold with the coast moved a little each way will hold at any size. */
static bool test_coast(wg_context *context, const wg_cube *cube, const float *inland,
                       const wg_outline_promises *promises, const char **shortfall)
{
    *shortfall = NULL;
    for (int way = -1; way <= 1 && !*shortfall; way += 2) {
        wg_outline outline;
        wg_outline_promises kept;
        if (!outline_at(context, cube, inland, (float)way * WOBBLE_KM, &outline) ||
            !wg_outline_test(context, cube, &outline, promises, SAFETY_MARGIN, &kept))
            return false;
        *shortfall = wg_outline_shortfall(promises, &kept);
    }
    return true;
}

/* Gives more land to the territories that have lost most of theirs to islands and straits. */
static bool rebalance(wg_context *context, const wg_cube *cube, const float *inland,
                      const wg_continent_layout *layout, const uint8_t *territory, int count,
                      double *quota)
{
    double mainland[WG_MOST_CONTINENTS + 1] = {0}, wanted = 0, total = 0;
    wg_outline outline;
    if (!outline_at(context, cube, inland, 0, &outline))
        return false;
    for (uint32_t index = 0; index < outline.regions.count; index++) {
        const wg_cube_region *region = &outline.regions.region[index];
        double *largest = &mainland[territory[region->first]];
        *largest = WG_MAX(*largest, region->class ? region->area : 0);
    }
    for (int number = 1; number <= count; number++) {
        double lack = layout->quota[number] / WG_MAX(mainland[number], layout->quota[number] / 2);
        quota[number] *= sqrt(lack);
        wanted += layout->quota[number];
        total += quota[number];
    }
    for (int number = 1; number <= count; number++)
        quota[number] *= wanted / total;
    return true;
}

bool wg_shoreline_fit(wg_context *context, const wg_sketch *sketch,
                      const wg_continent_layout *layout, const wg_outline_promises *promises,
                      wg_shoreline *shoreline, const char **shortfall)
{
    static const char no_room[] = "room for that much land between the straits";
    const wg_cube *cube = &sketch->cube;
    int count = promises->continents;
    double quota[WG_MOST_CONTINENTS + 1], land = 0;
    memcpy(quota, layout->quota, sizeof quota);
    for (int number = 1; number <= count; number++)
        land += quota[number];
    *shortfall = no_room;
    float level;
    if (!wg_level_for_share(context, cube, shoreline->field[WG_SHORE_STRAIT], land, WOBBLE_KM,
                            &level))
        return false;
    if (level < 0)
        return true;
    float *inland = WG_NEW(context, float, cube->cells);
    if (!inland || !wg_shoreline_draw(context, sketch, shoreline, cube, inland))
        return false;
    for (int fitting = 0; fitting < FITTINGS && *shortfall; fitting++) {
        wg_scope scope = wg_scope_open(context);
        if ((fitting > 1 &&
             !rebalance(context, cube, inland, layout, shoreline->territory, count, quota)) ||
            !offset_coasts(context, cube, inland, quota, count, shoreline) ||
            !wg_shoreline_draw(context, sketch, shoreline, cube, inland) ||
            !wg_level_for_share(context, cube, inland, land, WOBBLE_KM, &level))
            return false;
        if (fabsf(level) > WOBBLE_KM / 2)
            *shortfall = no_room;
        else if (!test_coast(context, cube, inland, promises, shortfall))
            return false;
        wg_scope_close(context, scope);
    }
    return true;
}
