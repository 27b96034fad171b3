#include "planet/relief/relief.h"

#include "base/parallel.h"

#define MASSIF_KM 700.0f /* wavelengths */
#define SWELL_KM 440.0f
#define HILL_KM 230.0f
#define FINEST_HILL 1.5f /* cells */
#define BEND_KM 170.0f   /* how far ridges stray from the grain */
#define MASSIF_RISE 0.8f /* of the ruggedness, as far as it steers valleys */

/* The kernel takes those from 16 to 47. */
enum { MASSIF_SEED = 0, SWELL_SEED = 48, HILL_SEED = 64, MOST_OCTAVES = 16 };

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
    wg_noisy_landforms job = {inland, .field = landforms->field};
    job.line = wg_sketch_noise(context, sketch, "ranges", 8000, 3);
    job.lofty = wg_sketch_noise(context, sketch, "loftiness", 5000, 2);
    job.upland = wg_sketch_noise(context, sketch, "uplands", 3400, 4);
    job.steep = wg_sketch_noise(context, sketch, "cliffs", 2600, 2);
    job.basin = wg_sketch_noise(context, sketch, "basins", 6500, 3);
    bool done =
        !wg_failed(context) && wg_parallel(context, sketch->cube.cells, WG_SKETCH_CELLS_A_TASK,
                                           WG_DISPATCH(context, wg_shape_from_noise), &job);
    wg_scope_close(context, scope);
    return done;
}

/* Sets the fields that the kernel has beyond the landforms', and gives it a fold of its own. */
static bool add_massifs(wg_context *context, const wg_sketch *sketch, uint32_t seed, float **fields)
{
    const float *ground = fields[WG_RELIEF_GROUND], *rugged = fields[WG_RELIEF_RUGGED];
    float *massif = wg_sketch_octave(context, sketch, seed, MASSIF_KM);
    float *bent = WG_NEW(context, float, sketch->cube.cells);
    if (!massif || !bent)
        return false;
    for (uint32_t cell = 0; cell < sketch->cube.cells; cell++)
        bent[cell] = ground[cell] + MASSIF_RISE * rugged[cell] * massif[cell];
    if (!wg_sketch_slope(context, sketch, bent, fields + WG_RELIEF_SLOPE))
        return false;
    for (uint32_t cell = 0; cell < sketch->cube.cells; cell++)
        bent[cell] = fields[WG_RELIEF_FOLD][cell] + BEND_KM * massif[cell];
    fields[WG_RELIEF_MASSIF] = massif;
    fields[WG_RELIEF_FOLD] = bent;
    return wg_sketch_slope(context, sketch, bent, fields + WG_RELIEF_GRAIN);
}

bool wg_raise_relief(wg_context *context, const wg_sketch *sketch, const wg_landforms *landforms,
                     const wg_cube *cube, float scale, float *height)
{
    float *fields[WG_RELIEF_GRAIN + 3];
    for (int field = 0; field < WG_RELIEF_FIELDS; field++)
        fields[field] = landforms->field[field];
    uint32_t seed = (uint32_t)wg_seed_name(sketch->seed, "relief");
    wg_relief_job job = {seed, scale, landforms->volcanic, height};
    const wg_fractal noises[] = {
        [WG_RELIEF_HILLS] = {seed + HILL_SEED, MOST_OCTAVES, WG_FREQUENCY(HILL_KM), WG_HILL_GAIN},
        [WG_RELIEF_SWELLS] = {seed + SWELL_SEED, 1, WG_FREQUENCY(SWELL_KM)}};
    wg_row_contents contents = {(const float *const *)fields, WG_COUNT(fields), noises,
                                WG_RELIEF_NOISES, FINEST_HILL * (float)wg_cube_spacing(cube)};
    return add_massifs(context, sketch, seed + MASSIF_SEED, fields) &&
           wg_spline_rows(context, &sketch->cube, contents, cube,
                          WG_DISPATCH(context, wg_relief_row), &job);
}
