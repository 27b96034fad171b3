#include "planet/relief/relief.h"

bool wg_landforms_new(wg_context *context, const wg_sketch *sketch, wg_landforms *landforms)
{
    landforms->volcanic = false;
    for (int field = 0; field < WG_RELIEF_FIELDS; field++)
        landforms->field[field] = WG_NEW(context, float, sketch->cube.cells);
    return !wg_failed(context);
}

bool wg_landforms_from_noise(wg_context *context, const wg_sketch *sketch, const float *inland,
                             wg_landforms *landforms)
{
    if (!wg_landforms_new(context, sketch, landforms))
        return false;
    wg_scope scope = wg_scope_open(context);
    const float *line = wg_sketch_noise(context, sketch, "ranges", 8000, 3);
    const float *lofty = wg_sketch_noise(context, sketch, "loftiness", 5000, 2);
    const float *upland = wg_sketch_noise(context, sketch, "uplands", 3400, 4);
    const float *steep = wg_sketch_noise(context, sketch, "cliffs", 2600, 2);
    const float *basin = wg_sketch_noise(context, sketch, "basins", 6500, 3);
    if (wg_failed(context))
        return false;
    float *const *field = landforms->field;
    for (uint32_t cell = 0; cell < sketch->cube.cells; cell++) {
        float strength = wg_smoothstep(-0.9f, 1.3f, lofty[cell]);
        float range = strength * wg_bump(line[cell] / (0.35f + 0.35f * strength));
        float high = wg_smoothstep(-0.2f, 1.8f, upland[cell] + 0.9f * wg_bump(line[cell] / 1.2f));
        float cliff = wg_smoothstep(-1, 1.5f, steep[cell] + 2.5f * range + high);
        float rise = wg_bump(line[cell] / 1.1f), trough = wg_smoothstep(-2, 2, basin[cell]);
        field[WG_RELIEF_GROUND][cell] =
            130 + 170 * wg_smoothstep(0, 1200, inland[cell]) + 620 * high + 2100 * range;
        field[WG_RELIEF_RUGGED][cell] = 70 + 480 * high + 2200 * sqrtf(range) * strength;
        field[WG_RELIEF_RAMP][cell] = wg_lerp(520, 70, cliff);
        field[WG_RELIEF_FOLD][cell] = 1100 + wg_fold_along(line[cell]);
        field[WG_RELIEF_FLOOR][cell] = -4000 - 1400 * trough + 1300 * rise * rise;
        field[WG_RELIEF_SEAMOUNT][cell] = 80 + 200 * rise;
        field[WG_RELIEF_SHELF][cell] = 25 + 210 * (1 - cliff) * (1 - cliff);
    }
    wg_scope_close(context, scope);
    return true;
}

bool wg_raise_relief(wg_context *context, const wg_sketch *sketch, const wg_landforms *landforms,
                     const wg_cube *cube, float scale, float *height)
{
    float *fields[WG_RELIEF_GRAIN + 3];
    for (int field = 0; field < WG_RELIEF_FIELDS; field++)
        fields[field] = landforms->field[field];
    wg_relief_job job = {(uint32_t)wg_seed_name(sketch->seed, "relief"), scale, landforms->volcanic,
                         height};
    return wg_sketch_slope(context, sketch, fields[WG_RELIEF_GROUND], fields + WG_RELIEF_SLOPE) &&
           wg_sketch_slope(context, sketch, fields[WG_RELIEF_FOLD], fields + WG_RELIEF_GRAIN) &&
           wg_spline_rows(context, &sketch->cube, (const float *const *)fields, WG_COUNT(fields),
                          cube, WG_DISPATCH(context, wg_relief_row), &job);
}
