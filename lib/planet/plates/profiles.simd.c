#include "planet/plates/profiles.h"

#include "planet/relief/lanes.h"

#define FOLDED_KM 1300.0f /* how far behind a range the grain follows it */
#define UPLAND_LEVEL 0.5f /* of their noise, above which tablelands stand */

/* A young range, with shares of its full height. */
typedef struct belt {
    wg_floats crest, plateau, rim, foreland;
} belt;

/* The fields of land. */
typedef struct country {
    wg_floats ground, rugged, ramp, fold;
} country;

WG_INLINE belt belt_at(const wg_shaping *shape, size_t cell)
{
    const wg_front *closing = &shape->closing;
    wg_floats landlocked = wg_load(closing->landlocked + cell);
    wg_floats strength = wg_load(closing->upper + cell), wobble = wg_load(shape->wobble + cell);
    wg_floats distance = wg_load(closing->distance + cell) / shape->breadth * (1 + 0.16f * wobble);
    wg_floats lofty = 0.35f + 0.65f * wg_ease_between(-1.4f, 1.2f, wg_load(shape->lofty + cell));
    wg_floats broad = wg_ease_between(0, 1.9f, wg_load(shape->broad + cell) + 0.7f * landlocked);
    wg_floats front_km = 330 - 140 * landlocked, lumps = wg_load(shape->lumps + cell);
    wg_floats back_km = front_km + broad * strength * (800 + 130 * lumps);
    distance += 30 * lumps;
    return (belt){.crest = strength * lofty * wg_bumps((distance - front_km) / (220 + 70 * lofty)),
                  .plateau = strength * broad * (0.95f - 0.13f * wobble) *
                             wg_ease_between(-150, 60, distance - front_km) *
                             wg_ease_between(300, -140, distance - back_km),
                  .rim = strength * wg_unit_clamp(2.5f * broad) * (1.4f - lofty) *
                         wg_bumps((distance - back_km) / 190),
                  .foreland = wg_load(closing->lower + cell) * wg_bumps((distance - 200) / 420)};
}

void WG_KERNEL(wg_belt_cover)(const wg_shaping *shape, size_t first, size_t count, float *cover)
{
    for (size_t done = 0; done < count; done += WG_LANES) {
        belt range = belt_at(shape, first + done);
        wg_store(cover + done,
                 wg_unit_clamp(2.5f * wg_max(wg_max(range.crest, range.plateau), range.rim)));
    }
}

/* The land as it would be with no boundary near: plains, tablelands and old, worn ranges. */
WG_INLINE country old_land(const wg_shaping *shape, size_t cell)
{
    wg_floats inland = wg_load(shape->tectonics->inland + cell);
    wg_floats lift = wg_load(shape->upland + cell) - UPLAND_LEVEL;
    wg_floats table = wg_ease_between(-0.25f, 0.55f, lift), scarp = 4 * table * (1 - table);
    wg_floats worn = wg_bumps(wg_load(shape->old_line + cell) / 0.4f) *
                     wg_ease_between(0, 1.3f, wg_load(shape->old_patch + cell));
    wg_floats cliffs = wg_ease_between(-0.5f, 1.6f, wg_load(shape->quiet + cell) + 0.5f * table);
    wg_floats coast_range = cliffs * cliffs * wg_bumps((inland - 100) / 380);
    wg_floats hilly = wg_ease_between(-0.5f, 1.7f, wg_load(shape->lofty + cell));
    return (country){.ground = 90 + 190 * wg_ease_between(0, 1100, inland) +
                               110 * wg_ease_between(-2, 0, lift) + 330 * table +
                               520 * wg_ease_between(0.3f, 2, lift) + 520 * worn +
                               250 * coast_range,
                     .rugged = 34 + 45 * table + hilly * hilly * (40 + 150 * table + 260 * scarp) +
                               900 * worn + 480 * coast_range,
                     .ramp = 460 - 390 * cliffs};
}

/* How much a cell lies in the broken country behind a young range. */
WG_INLINE wg_floats hinterland(const wg_shaping *shape, size_t cell)
{
    const wg_front *closing = &shape->closing;
    wg_floats extent =
        1150 + 330 * wg_load(shape->broad + cell) + 350 * wg_load(closing->landlocked + cell);
    return wg_load(closing->upper + cell) *
           wg_bumps(wg_load(closing->distance + cell) /
                    (shape->breadth * wg_max(extent, wg_splat(500)) * 1.35f));
}

WG_INLINE wg_floats strength_of(const wg_front *front, size_t cell)
{
    return wg_load(front->upper + cell) + wg_load(front->lower + cell);
}

WG_INLINE country young_land(const wg_shaping *shape, size_t cell, country old)
{
    const wg_front *parting = &shape->parting;
    belt range = belt_at(shape, cell);
    wg_floats behind = hinterland(shape, cell), wobble = wg_load(shape->wobble + cell);
    wg_floats rifting = strength_of(parting, cell) * wg_load(parting->landlocked + cell);
    wg_floats from_rift = wg_load(parting->distance + cell) + 20 * wobble;
    wg_floats shoulder = rifting * wg_bumps((from_rift - 170) / 190);
    wg_floats graben = rifting * wg_bumps(from_rift / 130);
    wg_floats dome = rifting * wg_bumps(from_rift / 900);
    wg_floats plateau = 3000 * range.plateau, crest = 2900 * range.crest + 1300 * range.rim;
    wg_floats raised = wg_max(plateau, crest) + 0.25f * wg_min(plateau, crest) + 560 * behind +
                       700 * shoulder + 500 * dome;
    wg_floats broken = 1400 * behind * wg_sqrt(behind) * wg_ease_between(-1.2f, 0.9f, wobble);
    broken = wg_max(broken, 2700 * range.crest + 1500 * range.rim + 800 * range.plateau) +
             500 * shoulder;
    wg_floats settled = 1 - 0.7f * wg_max(range.foreland, wg_unit_clamp(2 * behind) / 2);
    wg_floats far = wg_unit_clamp(wg_load(shape->closing.distance + cell) / (2 * FOLDED_KM));
    return (country){
        .ground = (old.ground * settled + shape->activity * raised) * (1 - 0.7f * graben),
        .rugged = old.rugged * settled + shape->activity * broken,
        .ramp = wg_between(old.ramp, wg_splat(130), wg_unit_clamp(2 * (range.crest + behind))),
        .fold = FOLDED_KM * far * (2 - far) +
                wg_ease_between(0.3f, 0.9f, far) * wg_fold_along(wg_load(shape->old_line + cell))};
}

WG_INLINE void set_field(const wg_shaping *shape, int field, size_t cell, wg_ints where,
                         wg_floats value)
{
    wg_store(shape->field[field] + cell, wg_select(where, value, wg_splat(0)));
}

WG_INLINE void shape_sea(const wg_shaping *shape, size_t cell, wg_ints wet)
{
    const wg_front *closing = &shape->closing;
    wg_floats spreading = strength_of(&shape->parting, cell);
    wg_floats crust = wg_load(shape->tectonics->crust + cell);
    wg_floats age =
        wg_sqrt(wg_unit_clamp(wg_load(shape->from_ridge + cell) / (700 + 1500 * spreading)));
    wg_floats young = (1 - age) * (1 - 0.4f * age);
    young *= wg_unit_clamp(4 * spreading) * wg_ease_between(0, -500, crust);
    wg_floats floor = -5150 + 300 * wg_load(shape->basin + cell) + 3200 * young -
                      800 * wg_load(shape->scar + cell);
    wg_floats distance = wg_load(closing->distance + cell), upper = wg_load(closing->upper + cell);
    wg_floats active = wg_unit_clamp(2 * strength_of(closing, cell)) * wg_bumps(distance / 800);
    floor += 1200 * upper * wg_bumps((distance - 500) / 900);
    floor += 600 * (1 - active) * wg_ease_between(-800, 0, crust);
    wg_floats gentle = wg_ease_between(0.9f, -1.3f, wg_load(shape->quiet + cell)) * (1 - active);
    wg_floats flooded = wg_ease_between(-150, 200, crust);
    floor = wg_between(floor, -3200 + 3080 * wg_unit_clamp(1.4f * gentle), flooded);
    wg_floats arc =
        wg_unit_clamp(1.7f * upper * shape->activity) * wg_bumps((distance - 200) / 200);
    wg_floats summit =
        750 * wg_load(shape->lumps + cell) + 350 * wg_load(shape->lofty + cell) - 300;
    summit = wg_min(summit, 2.2f * summit); /* deep straits part an arc's volcanoes */
    wg_floats trench = strength_of(closing, cell) * wg_bumps(distance / 330) * (1 - flooded);
    wg_floats hills =
        45 + 130 * wg_ease_between(-0.5f, 1.5f, wg_load(shape->upland + cell)) + 200 * young;
    set_field(shape, WG_RELIEF_FLOOR, cell, wet, wg_between(floor, summit, arc));
    set_field(shape, WG_RELIEF_TRENCH, cell, wet,
              shape->activity * trench * (3600 + 700 * wg_load(shape->wobble + cell)));
    set_field(shape, WG_RELIEF_AXIS, cell, wet, wg_load(closing->across + cell));
    set_field(shape, WG_RELIEF_SEAMOUNT, cell, wet, hills * (1 - 0.8f * flooded) + 420 * arc);
    set_field(shape, WG_RELIEF_SHELF, cell, wet,
              16 + 28 * (1 - active) + 200 * gentle * gentle * gentle);
}

void WG_KERNEL(wg_shape_landforms)(const wg_shaping *shape, size_t first, size_t count)
{
    for (size_t cell = first; cell < first + count; cell += WG_LANES) {
        wg_floats inland = wg_load(shape->tectonics->inland + cell);
        wg_ints dry = inland > -WG_OVERLAP_KM, wet = inland < WG_OVERLAP_KM;
        if (wg_any(dry)) {
            country land = young_land(shape, cell, old_land(shape, cell));
            set_field(shape, WG_RELIEF_GROUND, cell, dry, land.ground);
            set_field(shape, WG_RELIEF_RUGGED, cell, dry, land.rugged);
            set_field(shape, WG_RELIEF_RAMP, cell, dry, land.ramp);
            set_field(shape, WG_RELIEF_FOLD, cell, dry, land.fold);
        }
        if (wg_any(wet))
            shape_sea(shape, cell, wet);
    }
}
