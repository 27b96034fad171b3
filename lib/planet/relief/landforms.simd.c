/* Plains, uplands, ranges and basins that come from noise alone. */
#include "planet/relief/lanes.h"
#include "planet/relief/relief.h"

bool WG_KERNEL(wg_shape_from_noise)(wg_context *worker, void *argument, size_t begin, size_t end)
{
    (void)worker;
    const wg_noisy_landforms *job = argument;
    float *const *field = job->field;
    for (size_t cell = begin; cell < end; cell += WG_LANES) {
        wg_floats line = wg_load(job->line + cell), rise = wg_bumps(line / 1.1f);
        wg_floats strength = wg_ease_between(-0.9f, 1.3f, wg_load(job->lofty + cell));
        wg_floats crest = strength * wg_max(1 - wg_abs(line) / 0.6f, wg_splat(0)); /* at sea */
        wg_floats range = strength * wg_bumps(line / (0.35f + 0.35f * strength));
        wg_floats high = wg_ease_between(
            -0.2f, 1.8f, wg_load(job->upland + cell) + 0.9f * wg_bumps(line / 1.2f));
        wg_floats cliff =
            wg_ease_between(-1, 1.5f, wg_load(job->steep + cell) + 2.5f * range + high);
        wg_floats trough = wg_ease_between(-2, 2, wg_load(job->basin + cell));
        wg_floats interior = wg_ease_between(0, 1200, wg_load(job->inland + cell));
        wg_store(field[WG_RELIEF_GROUND] + cell, 130 + 170 * interior + 620 * high + 2100 * range);
        wg_store(field[WG_RELIEF_RUGGED] + cell,
                 70 + 480 * high + 2200 * wg_sqrt(range) * strength);
        wg_store(field[WG_RELIEF_RAMP] + cell, 520 - 450 * cliff);
        wg_store(field[WG_RELIEF_FOLD] + cell, 1100 + wg_fold_along(line));
        wg_store(field[WG_RELIEF_FLOOR] + cell,
                 -3950 - 1300 * trough + 400 * rise * rise + 1400 * crest * crest);
        wg_store(field[WG_RELIEF_SEAMOUNT] + cell, 55 + 170 * rise * rise + 130 * crest);
        wg_store(field[WG_RELIEF_SHELF] + cell, 25 + 210 * (1 - cliff) * (1 - cliff));
    }
    return true;
}
