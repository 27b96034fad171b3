/* Landforms, as profiles across the plates' boundaries.
 *
 * Every cell learns its distance to the nearest boundary that closes and to the nearest that
 * parts, with how hard they do so. The strengths are blurred, so that features taper at their ends
 * and show no crease where one boundary takes over from another. Widths are in kilometres, and
 * heights in metres. */
#include "planet/plates/tectonics.h"

#include "space/cube_regions.h"

#define LEAST_CLOSING 0.6f /* centimetres a year; slower boundaries only slide */
#define FULL_CLOSING 5.0f
#define USUAL_BELT 0.19   /* the share of the land that young ranges cover */
#define FOLDED_KM 1300.0f /* how far behind a range the grain follows it */
#define OVERLAP_KM 450.0f /* past the coast, that splines and slopes of either side may read */
#define SEGMENT_KM 560.0  /* of a mid-ocean ridge, between its faults */

enum { STRENGTH_BLURS = 8 };

/* The nearest boundary of one kind. */
typedef struct front {
    float *distance;
    float *across;        /* the same, but below 0 on the plate that goes under */
    float *upper, *lower; /* its strength, on the plate that rides over and on the other */
    float *landlocked;    /* 1 where it has continental crust on both sides */
    uint32_t *boundary;   /* its place in the list, or WG_NONE */
} front;

enum { LOFTY, BROAD, UPLAND, OLD_LINE, OLD_PATCH, QUIET, BASIN, LUMPS, WOBBLE, NOISES };

typedef struct shaping {
    const wg_sketch *sketch;
    const wg_tectonics *tectonics;
    front closing, parting;
    const float *noise[NOISES];
    float breadth;      /* of ranges, against the usual */
    float upland_level; /* of their noise, above which tablelands stand */
    float *const *field;
} shaping;

/* Continental crust rides over oceanic; otherwise the lower number does. */
static bool rides_over(const wg_tectonics *tectonics, const wg_boundary *boundary, uint32_t cell)
{
    return tectonics->plate[cell] < WG_MAX(tectonics->plate[boundary->cell], boundary->other);
}

static bool find_front(wg_context *context, const shaping *shape, float sign, front *result)
{
    const wg_tectonics *tectonics = shape->tectonics;
    const wg_cube *cube = &shape->sketch->cube;
    float *room = WG_NEW(context, float, 5 * (size_t)cube->cells);
    uint32_t *nearest = WG_NEW(context, uint32_t, cube->cells);
    uint32_t *listed = WG_NEW(context, uint32_t, cube->cells);
    uint8_t *source = WG_NEW(context, uint8_t, cube->cells);
    if (wg_failed(context))
        return false;
    *result = (front){room,
                      room + cube->cells,
                      room + 2 * cube->cells,
                      room + 3 * cube->cells,
                      room + 4 * cube->cells,
                      nearest};
    for (uint32_t index = 0; index < tectonics->boundaries.count; index++) {
        const wg_boundary *boundary = &tectonics->boundaries.items[index];
        source[boundary->cell] = sign * boundary->closing > LEAST_CLOSING;
        listed[boundary->cell] = index;
    }
    if (!wg_cube_distance(context, cube, source, WG_KM_PER_RADIAN, result->distance, nearest))
        return false;
    for (uint32_t cell = 0; cell < cube->cells && nearest[cell] != WG_NONE; cell++) {
        nearest[cell] = listed[nearest[cell]];
        const wg_boundary *boundary = &tectonics->boundaries.items[nearest[cell]];
        float share = wg_saturate((sign * boundary->closing - LEAST_CLOSING) / FULL_CLOSING);
        bool upper = rides_over(tectonics, boundary, cell);
        (upper ? result->upper : result->lower)[cell] = 0.15f + 0.85f * share * (2 - share);
        result->across[cell] =
            (result->distance[cell] + wg_cell_km(cube) / 2) * (upper ? 1.0f : -1.0f);
        result->landlocked[cell] = wg_smoothstep(-60, 260, tectonics->crust[boundary->cell]);
    }
    return wg_cube_blur(context, cube, result->distance, 1) &&
           wg_cube_blur(context, cube, result->across, 3) &&
           wg_cube_blur(context, cube, result->upper, STRENGTH_BLURS) &&
           wg_cube_blur(context, cube, result->lower, STRENGTH_BLURS) &&
           wg_cube_blur(context, cube, result->landlocked, 2 * STRENGTH_BLURS);
}

/* A young range, with shares of its full height. */
typedef struct belt {
    float crest, plateau, rim, foreland;
} belt;

static belt belt_at(const shaping *shape, uint32_t cell)
{
    const front *closing = &shape->closing;
    float landlocked = closing->landlocked[cell], strength = closing->upper[cell];
    float distance =
        closing->distance[cell] / shape->breadth * (1 + 0.16f * shape->noise[WOBBLE][cell]);
    float lofty = 0.35f + 0.65f * wg_smoothstep(-1.4f, 1.2f, shape->noise[LOFTY][cell]);
    float broad = wg_smoothstep(0, 1.9f, shape->noise[BROAD][cell] + 0.7f * landlocked);
    float front_km = wg_lerp(330, 190, landlocked), lumps = shape->noise[LUMPS][cell];
    float back_km = front_km + broad * strength * (800 + 130 * lumps);
    distance += 30 * lumps;
    return (belt){.crest = strength * lofty * wg_bump((distance - front_km) / (220 + 70 * lofty)),
                  .plateau = strength * broad * (0.95f - 0.13f * shape->noise[WOBBLE][cell]) *
                             wg_smoothstep(front_km - 150, front_km + 60, distance) *
                             wg_smoothstep(back_km + 300, back_km - 140, distance),
                  .rim = strength * wg_saturate(2.5f * broad) * (1.4f - lofty) *
                         wg_bump((distance - back_km) / 190),
                  .foreland = closing->lower[cell] * wg_bump((distance - 200) / 420)};
}

/* A planet has about so much crust to pile up: few ranges grow broad, and many stay narrow. */
static void budget_belts(shaping *shape, double activity)
{
    const wg_cube *cube = &shape->sketch->cube;
    shape->breadth = 1;
    shape->upland_level = 0.5f;
    for (int round = 0; round < 2; round++) {
        double land = 0, covered = 0;
        for (uint32_t cell = 0; cell < cube->cells; cell += 7) {
            if (shape->tectonics->inland[cell] <= 0)
                continue;
            belt range = belt_at(shape, cell);
            land += 1;
            covered += wg_saturate(2.5f * WG_MAX(WG_MAX(range.crest, range.plateau), range.rim));
        }
        float wanted = shape->breadth * (float)(activity * USUAL_BELT * land / (covered + 1));
        shape->breadth = WG_CLAMP(wanted, 0.6f, 1.7f);
    }
}

/* The land as it would be with no boundary near: plains, tablelands and old, worn ranges. */
static void shape_old_land(const shaping *shape, uint32_t cell)
{
    const float *const *noise = shape->noise;
    float inland = shape->tectonics->inland[cell];
    float lift = noise[UPLAND][cell] - shape->upland_level;
    float table = wg_smoothstep(-0.25f, 0.55f, lift), scarp = 4 * table * (1 - table);
    float worn =
        wg_bump(noise[OLD_LINE][cell] / 0.4f) * wg_smoothstep(0, 1.3f, noise[OLD_PATCH][cell]);
    float cliffs = wg_smoothstep(-0.5f, 1.6f, noise[QUIET][cell] + 0.5f * table);
    float coast_range = cliffs * cliffs * wg_bump((inland - 100) / 380);
    float hilly = wg_smoothstep(-0.5f, 1.7f, noise[LOFTY][cell]);
    shape->field[WG_RELIEF_GROUND][cell] =
        90 + 190 * wg_smoothstep(0, 1100, inland) + 110 * wg_smoothstep(-2, 0, lift) + 330 * table +
        520 * wg_smoothstep(0.3f, 2, lift) + 520 * worn + 250 * coast_range;
    shape->field[WG_RELIEF_RUGGED][cell] = 34 + 45 * table +
                                           hilly * hilly * (40 + 150 * table + 260 * scarp) +
                                           900 * worn + 480 * coast_range;
    shape->field[WG_RELIEF_RAMP][cell] = wg_lerp(460, 70, cliffs);
}

/* How much a cell lies in the broken country behind a young range. */
static float hinterland(const shaping *shape, uint32_t cell)
{
    float extent = 1150 + 330 * shape->noise[BROAD][cell] + 350 * shape->closing.landlocked[cell];
    return shape->closing.upper[cell] *
           wg_bump(shape->closing.distance[cell] / (shape->breadth * WG_MAX(extent, 500) * 1.35f));
}

static void shape_young_land(const shaping *shape, uint32_t cell, float activity)
{
    const front *parting = &shape->parting;
    float *const *field = shape->field;
    belt range = belt_at(shape, cell);
    float behind = hinterland(shape, cell);
    float rifting = (parting->upper[cell] + parting->lower[cell]) * parting->landlocked[cell];
    float from_rift = parting->distance[cell] + 20 * shape->noise[WOBBLE][cell];
    float shoulder = rifting * wg_bump((from_rift - 170) / 190);
    float graben = rifting * wg_bump(from_rift / 130), dome = rifting * wg_bump(from_rift / 900);
    float plateau = 3000 * range.plateau, crest = 2900 * range.crest + 1300 * range.rim;
    float raised = WG_MAX(plateau, crest) + 0.25f * WG_MIN(plateau, crest) + 560 * behind +
                   700 * shoulder + 500 * dome;
    float broken =
        1400 * behind * sqrtf(behind) * wg_smoothstep(-1.2f, 0.9f, shape->noise[WOBBLE][cell]);
    broken = WG_MAX(broken, 2700 * range.crest + 1500 * range.rim + 800 * range.plateau) +
             500 * shoulder;
    float settled = 1 - 0.7f * WG_MAX(range.foreland, wg_saturate(2 * behind) / 2);
    field[WG_RELIEF_GROUND][cell] =
        (field[WG_RELIEF_GROUND][cell] * settled + activity * raised) * (1 - 0.7f * graben);
    field[WG_RELIEF_RUGGED][cell] = field[WG_RELIEF_RUGGED][cell] * settled + activity * broken;
    field[WG_RELIEF_RAMP][cell] =
        wg_lerp(field[WG_RELIEF_RAMP][cell], 130, wg_saturate(2 * (range.crest + behind)));
    float far = wg_saturate(shape->closing.distance[cell] / (2 * FOLDED_KM));
    field[WG_RELIEF_FOLD][cell] =
        FOLDED_KM * far * (2 - far) +
        wg_smoothstep(0.3f, 0.9f, far) * wg_fold_along(shape->noise[OLD_LINE][cell]);
}

/* A ridge is cut into segments by faults, which are circles about the pole of the two plates'
 * relative motion. Gives the distance to the segment, and sets how much a fault scars the cell. */
static float ridge_distance(const shaping *shape, uint32_t cell, float *scar)
{
    const wg_tectonics *tectonics = shape->tectonics;
    float distance = shape->parting.distance[cell];
    *scar = 0;
    if (shape->parting.boundary[cell] == WG_NONE)
        return distance;
    const wg_boundary *ridge = &tectonics->boundaries.items[shape->parting.boundary[cell]];
    uint8_t one = tectonics->plate[ridge->cell], two = ridge->other;
    wg_vec3 pole = wg_vec3_unit(wg_vec3_sub(tectonics->plates[WG_MIN(one, two)].spin,
                                            tectonics->plates[WG_MAX(one, two)].spin));
    double along = (2 + wg_vec3_dot(pole, wg_sketch_at(shape->sketch, cell))) * WG_KM_PER_RADIAN;
    along = along / SEGMENT_KM + 0.05 * shape->noise[BASIN][cell];
    uint64_t fault = (uint64_t)along;
    uint64_t bits = wg_seed_item(shape->sketch->seed, fault);
    float past = (float)(along - (double)fault - 0.3 - 0.4 * wg_unit_from_bits(wg_mix(bits)));
    float before = (float)wg_unit_from_bits(bits);
    float after = (float)wg_unit_from_bits(wg_seed_item(shape->sketch->seed, fault + 1));
    float shift = 330 * (wg_lerp(before, after, wg_smoothstep(-0.07f, 0.07f, past)) - 0.5f);
    float near = wg_bump(distance / 2000);
    *scar = near * wg_bump(past / 0.14f) * (0.3f + fabsf(after - before));
    return fabsf(distance + near * (rides_over(tectonics, ridge, cell) ? shift : -shift));
}

static void shape_sea(const shaping *shape, uint32_t cell, float activity)
{
    const float *const *noise = shape->noise;
    const front *closing = &shape->closing;
    float scar, spreading = shape->parting.upper[cell] + shape->parting.lower[cell];
    float from_ridge = ridge_distance(shape, cell, &scar), crust = shape->tectonics->crust[cell];
    float age = sqrtf(wg_saturate(from_ridge / (700 + 1500 * spreading))),
          young = (1 - age) * (1 - 0.4f * age);
    young *= wg_saturate(4 * spreading) * wg_smoothstep(0, -500, crust);
    float floor = -5150 + 300 * noise[BASIN][cell] + 3200 * young - 800 * scar;
    float distance = closing->distance[cell], upper = closing->upper[cell];
    float active = wg_saturate(2 * (upper + closing->lower[cell])) * wg_bump(distance / 800);
    floor += 1200 * upper * wg_bump((distance - 500) / 900);
    floor += 600 * (1 - active) * wg_smoothstep(-800, 0, crust);
    float gentle = wg_smoothstep(0.9f, -1.3f, noise[QUIET][cell]) * (1 - active);
    float flooded = wg_smoothstep(-150, 200, crust);
    floor = wg_lerp(floor, wg_lerp(-3200, -120, wg_saturate(1.4f * gentle)), flooded);
    float arc = wg_saturate(1.7f * upper * activity) * wg_bump((distance - 200) / 200);
    float summit = 750 * noise[LUMPS][cell] + 350 * noise[LOFTY][cell] - 300;
    float trench = (upper + closing->lower[cell]) * wg_bump(distance / 330) * (1 - flooded);
    shape->field[WG_RELIEF_FLOOR][cell] = wg_lerp(floor, summit, arc);
    shape->field[WG_RELIEF_TRENCH][cell] = activity * trench * (3600 + 700 * noise[WOBBLE][cell]);
    shape->field[WG_RELIEF_AXIS][cell] = closing->across[cell];
    shape->field[WG_RELIEF_SEAMOUNT][cell] =
        (45 + 130 * wg_smoothstep(-0.5f, 1.5f, noise[UPLAND][cell]) + 200 * young) *
            (1 - 0.8f * flooded) +
        420 * arc;
    shape->field[WG_RELIEF_SHELF][cell] = 16 + 28 * (1 - active) + 200 * gentle * gentle * gentle;
}

static bool draw_noises(wg_context *context, shaping *shape)
{
    static const struct {
        const char *name;
        float wavelength_km;
        int octaves;
    } recipes[NOISES] = {
        [LOFTY] = {"loftiness", 2400, 2},       [BROAD] = {"breadth", 4600, 2},
        [UPLAND] = {"uplands", 4600, 5},        [OLD_LINE] = {"old ranges", 7500, 3},
        [OLD_PATCH] = {"old patches", 3600, 1}, [QUIET] = {"cliffs", 2600, 2},
        [BASIN] = {"basins", 3800, 3},          [LUMPS] = {"volcanoes", 680, 2},
        [WOBBLE] = {"wobble", 1300, 3}};
    for (int index = 0; index < NOISES; index++)
        shape->noise[index] = wg_sketch_noise(context, shape->sketch, recipes[index].name,
                                              recipes[index].wavelength_km, recipes[index].octaves);
    return !wg_failed(context);
}

bool wg_landforms_from_plates(wg_context *context, const wg_sketch *sketch,
                              const wg_tectonics *tectonics, const wg_plates_params *params,
                              wg_landforms *landforms)
{
    if (!wg_landforms_new(context, sketch, landforms))
        return false;
    landforms->volcanic = true;
    wg_scope scope = wg_scope_open(context);
    shaping shape = {sketch, tectonics, .field = landforms->field};
    if (!find_front(context, &shape, 1, &shape.closing) ||
        !find_front(context, &shape, -1, &shape.parting) || !draw_noises(context, &shape))
        return false;
    float activity = sqrtf((float)params->activity / 100);
    budget_belts(&shape, activity);
    for (uint32_t cell = 0; cell < sketch->cube.cells; cell++) {
        if (tectonics->inland[cell] > -OVERLAP_KM) {
            shape_old_land(&shape, cell);
            shape_young_land(&shape, cell, activity);
        }
        if (tectonics->inland[cell] < OVERLAP_KM)
            shape_sea(&shape, cell, activity);
    }
    wg_scope_close(context, scope);
    return true;
}
