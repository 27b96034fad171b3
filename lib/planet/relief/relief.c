#include "planet/relief/relief.h"

#include "base/parallel.h"

#define HILL_KM 420.0f /* wavelengths */
#define ABYSSAL_KM 260.0f
#define FINEST_ABYSSAL_KM 25.0f
#define HILL_GAIN 0.55f

/* Past those that the kernel takes. */
enum { HILL_SEED = 48, FLOOR_SEED = 64, MOST_OCTAVES = 16 };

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

static wg_hills plan_hills(const wg_cube *cube, uint32_t seed, float wavelength, float finest)
{
    wg_fractal smooth = {seed, MOST_OCTAVES, WG_FREQUENCY(wavelength), HILL_GAIN};
    smooth.octaves = wg_cube_smooth_octaves(cube, &smooth, WG_FINE_LATTICE);
    while (smooth.octaves > 0 &&
           wg_octave_fade(wavelength / (float)(1 << (smooth.octaves - 1)), finest) < 1)
        smooth.octaves--;
    return (wg_hills){smooth, wavelength, finest};
}

bool wg_raise_relief(wg_context *context, const wg_sketch *sketch, const wg_landforms *landforms,
                     const wg_cube *cube, float scale, float *height)
{
    float *fields[WG_RELIEF_GRAIN + 3], finest = wg_finest_km(cube);
    for (int field = 0; field < WG_RELIEF_FIELDS; field++)
        fields[field] = landforms->field[field];
    uint32_t seed = (uint32_t)wg_seed_name(sketch->seed, "relief");
    wg_relief_job job = {
        {plan_hills(cube, seed + HILL_SEED, HILL_KM, finest),
         plan_hills(cube, seed + FLOOR_SEED, ABYSSAL_KM, WG_MAX(1.5f * finest, FINEST_ABYSSAL_KM))},
        seed,
        scale,
        landforms->volcanic,
        height};
    const wg_fractal noises[] = {job.hills[0].smooth, job.hills[1].smooth};
    wg_row_contents contents = {(const float *const *)fields, WG_COUNT(fields), noises,
                                WG_RELIEF_NOISES};
    return wg_sketch_slope(context, sketch, fields[WG_RELIEF_GROUND], fields + WG_RELIEF_SLOPE) &&
           wg_sketch_slope(context, sketch, fields[WG_RELIEF_FOLD], fields + WG_RELIEF_GRAIN) &&
           wg_spline_rows(context, &sketch->cube, contents, cube,
                          WG_DISPATCH(context, wg_relief_row), &job);
}
