/* What the profiles of the landforms are drawn from.
 *
 * Every cell learns its distance to the nearest boundary that closes and to the nearest that
 * parts, with how hard they do so. The strengths are blurred, so that features taper at their ends
 * and show no crease where one boundary takes over from another. */
#include "base/parallel.h"
#include "planet/plates/profiles.h"
#include "space/cube_regions.h"

#define LEAST_CLOSING 0.6f /* centimetres a year; slower boundaries only slide */
#define FULL_CLOSING 5.0f
#define USUAL_BELT 0.19    /* the share of the land that young ranges cover */
#define SEGMENT_KM 560.0   /* of a mid-ocean ridge, between its faults */
#define FAULTED_KM 2000.0f /* from the ridge */

enum { STRENGTH_BLURS = 8, FRONT_FIELDS = 5 };

/* Continental crust rides over oceanic; otherwise the lower number does. */
static bool rides_over(const wg_tectonics *tectonics, const wg_boundary *boundary, uint32_t cell)
{
    return tectonics->plate[cell] < WG_MAX(tectonics->plate[boundary->cell], boundary->other);
}

static bool new_front(wg_context *context, size_t cells, wg_front *front)
{
    float *room = WG_NEW(context, float, FRONT_FIELDS *cells);
    uint32_t *boundary = WG_NEW(context, uint32_t, cells);
    if (room && boundary)
        *front = (wg_front){
            room, room + cells, room + 2 * cells, room + 3 * cells, room + 4 * cells, boundary};
    return room && boundary;
}

/* The closing front, or the parting one. */
static bool find_front(wg_context *context, void *argument, size_t parting, size_t end)
{
    (void)end;
    const wg_shaping *shape = argument;
    const wg_front *result = parting ? &shape->parting : &shape->closing;
    const wg_tectonics *tectonics = shape->tectonics;
    const wg_cube *cube = &shape->sketch->cube;
    float sign = parting ? -1 : 1, half = wg_cell_km(cube) / 2;
    uint32_t *nearest = result->boundary, *listed = WG_NEW(context, uint32_t, cube->cells);
    uint8_t *source = WG_NEW(context, uint8_t, cube->cells);
    if (!listed || !source)
        return false;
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
        result->across[cell] = (result->distance[cell] + half) * (upper ? 1.0f : -1.0f);
        result->landlocked[cell] = wg_smoothstep(-60, 260, tectonics->crust[boundary->cell]);
    }
    return wg_cube_blur(context, cube, result->distance, 1) &&
           (parting || wg_cube_blur(context, cube, result->across, 3)) &&
           wg_cube_blur(context, cube, result->upper, STRENGTH_BLURS) &&
           wg_cube_blur(context, cube, result->lower, STRENGTH_BLURS) &&
           wg_cube_blur(context, cube, result->landlocked, 2 * STRENGTH_BLURS);
}

/* A planet has about so much crust to pile up: few ranges grow broad, and many stay narrow. */
static void budget_belts(const wg_context *context, wg_shaping *shape)
{
    enum { SAMPLE = 2 * WG_MAX_LANES, SAMPLE_STEP = 7 * SAMPLE }; /* cells */
    shape->breadth = 1;
    for (int round = 0; round < 2; round++) {
        double land = 0, covered = 0;
        for (size_t first = 0; first + SAMPLE <= shape->sketch->cube.cells; first += SAMPLE_STEP) {
            float cover[SAMPLE];
            WG_DISPATCH(context, wg_belt_cover)(shape, first, SAMPLE, cover);
            for (size_t i = 0; i < SAMPLE; i++)
                if (shape->tectonics->inland[first + i] > 0) {
                    land += 1;
                    covered += cover[i];
                }
        }
        float wanted =
            shape->breadth * (float)(shape->activity * USUAL_BELT * land / (covered + 1));
        shape->breadth = WG_CLAMP(wanted, 0.6f, 1.7f);
    }
}

/* A ridge is cut into segments by faults, which are circles about the pole of the two plates'
 * relative motion. */
static void cut_by_fault(const wg_shaping *shape, uint32_t cell, const wg_boundary *ridge,
                         wg_vec3 pole)
{
    float distance = shape->parting.distance[cell];
    double along = (2 + wg_vec3_dot(pole, wg_sketch_at(shape->sketch, cell))) * WG_KM_PER_RADIAN;
    along = along / SEGMENT_KM + 0.05 * shape->basin[cell];
    uint64_t fault = (uint64_t)along;
    uint64_t bits = wg_seed_item(shape->sketch->seed, fault);
    float past = (float)(along - (double)fault - 0.3 - 0.4 * wg_unit_from_bits(wg_mix(bits)));
    float before = (float)wg_unit_from_bits(bits);
    float after = (float)wg_unit_from_bits(wg_seed_item(shape->sketch->seed, fault + 1));
    float shift = 330 * (wg_lerp(before, after, wg_smoothstep(-0.07f, 0.07f, past)) - 0.5f);
    float near = wg_bump(distance / FAULTED_KM);
    shape->scar[cell] = near * wg_bump(past / 0.14f) * (0.3f + fabsf(after - before));
    shape->from_ridge[cell] =
        fabsf(distance + near * (rides_over(shape->tectonics, ridge, cell) ? shift : -shift));
}

static wg_vec3 pole_of(const wg_tectonics *tectonics, const wg_boundary *ridge)
{
    uint8_t one = tectonics->plate[ridge->cell], two = ridge->other;
    return wg_vec3_unit(wg_vec3_sub(tectonics->plates[WG_MIN(one, two)].spin,
                                    tectonics->plates[WG_MAX(one, two)].spin));
}

static bool shape_cells(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const wg_shaping *shape = argument;
    const wg_tectonics *tectonics = shape->tectonics;
    const wg_boundary *last = NULL;
    wg_vec3 pole = {0};
    for (uint32_t cell = (uint32_t)begin; cell < end; cell++) {
        uint32_t place = shape->parting.boundary[cell];
        shape->from_ridge[cell] = shape->parting.distance[cell];
        if (place == WG_NONE || shape->from_ridge[cell] >= FAULTED_KM ||
            tectonics->inland[cell] >= WG_OVERLAP_KM)
            continue;
        const wg_boundary *ridge = &tectonics->boundaries.items[place];
        if (!last || ridge->other != last->other ||
            tectonics->plate[ridge->cell] != tectonics->plate[last->cell])
            pole = pole_of(tectonics, ridge);
        last = ridge;
        cut_by_fault(shape, cell, ridge, pole);
    }
    WG_DISPATCH(worker, wg_shape_landforms)(shape, begin, end - begin);
    return true;
}

static bool draw_noises(wg_context *context, wg_shaping *shape)
{
    const wg_sketch *sketch = shape->sketch;
    shape->lofty = wg_sketch_noise(context, sketch, "loftiness", 2400, 2);
    shape->broad = wg_sketch_noise(context, sketch, "breadth", 4600, 2);
    shape->upland = wg_sketch_noise(context, sketch, "uplands", 4600, 5);
    shape->old_line = wg_sketch_noise(context, sketch, "old ranges", 7500, 3);
    shape->old_patch = wg_sketch_noise(context, sketch, "old patches", 3600, 1);
    shape->quiet = wg_sketch_noise(context, sketch, "cliffs", 2600, 2);
    shape->basin = wg_sketch_noise(context, sketch, "basins", 3800, 3);
    shape->lumps = wg_sketch_noise(context, sketch, "volcanoes", 680, 2);
    shape->wobble = wg_sketch_noise(context, sketch, "wobble", 1300, 3);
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
    size_t cells = sketch->cube.cells;
    wg_shaping shape = {sketch, tectonics, .activity = sqrtf((float)params->activity / 100),
                        .field = landforms->field};
    shape.from_ridge = WG_NEW(context, float, cells);
    shape.scar = WG_NEW(context, float, cells);
    if (!shape.from_ridge || !shape.scar || !new_front(context, cells, &shape.closing) ||
        !new_front(context, cells, &shape.parting) ||
        !wg_parallel(context, 2, 1, find_front, &shape) || !draw_noises(context, &shape))
        return false;
    budget_belts(context, &shape);
    bool done = wg_parallel(context, cells, WG_SKETCH_CELLS_A_TASK, shape_cells, &shape);
    wg_scope_close(context, scope);
    return done;
}
