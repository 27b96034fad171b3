/* A hotspot stays still while its plate moves on, and so leaves a chain of volcanoes that are
 * older, and lower, the further they have been carried. */
#include "planet/plates/tectonics.h"

#include "planet/relief/brush.h"

#define SWELL_KM 650.0f /* radii */
#define VOLCANO_KM 135.0f
#define SWELL_M 700.0f
#define SUMMIT_M 2300.0f   /* of the youngest, above the sea, before the spline rounds it */
#define SINKING_M 650.0f   /* from one volcano to the next */
#define GUYOT_M (-1200.0f) /* where the old ones come to rest */

static void raise_swell(wg_brush *brush, float *const *field, wg_vec3 centre)
{
    wg_brush_dab(brush, centre, SWELL_KM);
    for (uint32_t index = 0; index < brush->count; index++) {
        uint32_t cell = brush->cell[index];
        float share = wg_bump(brush->distance[index] / SWELL_KM);
        field[WG_RELIEF_FLOOR][cell] +=
            SWELL_M * share * wg_smoothstep(-1500, -3500, field[WG_RELIEF_FLOOR][cell]);
        field[WG_RELIEF_GROUND][cell] += SWELL_M / 2 * share;
        field[WG_RELIEF_RUGGED][cell] += SWELL_M / 2 * share * share;
    }
}

static void raise_volcano(wg_brush *brush, float *const *field, wg_vec3 centre, float radius_km,
                          float summit)
{
    wg_brush_dab(brush, centre, radius_km);
    for (uint32_t index = 0; index < brush->count; index++) {
        float share = wg_bump(brush->distance[index] / radius_km);
        float *floor = field[WG_RELIEF_FLOOR] + brush->cell[index];
        float *seamount = field[WG_RELIEF_SEAMOUNT] + brush->cell[index];
        *floor = wg_lerp(*floor, WG_MAX(*floor, summit), share);
        *seamount = WG_MAX(*seamount, 450 * share);
    }
}

static void raise_chain(wg_brush *brush, float *const *field, const wg_tectonics *tectonics,
                        wg_random *random)
{
    const wg_cube *cube = &brush->sketch->cube;
    wg_walker walker = {wg_vec3_random(random)};
    uint8_t plate = tectonics->plate[wg_cube_cell_at(cube, walker.at)];
    walker.heading = wg_vec3_cross(tectonics->plates[plate].spin, walker.at);
    double bend = wg_random_real(random, -0.08, 0.08);
    int length = wg_random_between(random, 5, 16);
    raise_swell(brush, field, walker.at);
    for (int age = 0; age < length && tectonics->plate[wg_cube_cell_at(cube, walker.at)] == plate;
         age++) {
        float vigour = (float)wg_random_real(random, 0.6, 1.15);
        wg_vec3 stray = wg_vec3_scale(wg_vec3_random(random), 70 / WG_KM_PER_RADIAN);
        raise_volcano(brush, field, wg_vec3_unit(wg_vec3_add(walker.at, stray)),
                      VOLCANO_KM * vigour,
                      WG_MAX(SUMMIT_M * vigour - SINKING_M * (float)age, GUYOT_M / vigour));
        wg_walker_go(&walker, bend, wg_random_real(random, 80, 260));
    }
}

bool wg_raise_hotspots(wg_context *context, const wg_sketch *sketch, const wg_tectonics *tectonics,
                       int count, wg_landforms *landforms)
{
    wg_brush brush;
    if (!wg_brush_open(context, sketch, &brush))
        return false;
    uint64_t seed = wg_seed_name(sketch->seed, "hotspots");
    for (int index = 0; index < count; index++) {
        wg_random random = wg_random_from(wg_seed_item(seed, (uint64_t)index));
        raise_chain(&brush, landforms->field, tectonics, &random);
    }
    return true;
}
