/* Plates are fitted to the land that is there.
 *
 * Continental plates start deep inland and race each other outwards, slowly over water, so they
 * meet in straits where they can, and within a continent only where it holds two. Each has a
 * drift. Ahead of it the plate ends at the coast; behind, it trails sea floor out to mid-ocean.
 * Oceanic plates share out the rest. Every choice rests on the cratons or on well blurred fields,
 * so a planet gets the same plates at any size. */
#include "planet/plates/tectonics.h"

#include "base/parallel.h"
#include "base/sort.h"
#include "planet/relief/outline.h"

#include <string.h>

#define CONTINENTAL_SHARE 0.62 /* of the plates */
#define CRUST_LEVEL 0.42f      /* the blurred share of land at the crust's edge */
#define HEARTLAND_KM 800.0     /* inland, beyond which every craton is as good */
#define OPEN_SEA 0.55          /* radii from the nearest craton */
#define SEA_COST 3.5f          /* of a step, against 1 over land */
#define LEADING_KM 60.0f       /* how far a plate reaches past its crust, ahead of it */
#define BACK_ARC_KM 900.0f     /* further, where it has a sea behind an arc */
#define TRAILING_KM 3400.0f
#define WANDER_KM 480.0f /* of borders from the straight, at sea */
#define WIGGLE_KM 270.0f /* and on land */

enum { RACE_SIZE = 64, CRUST_BLURS = 18, TREND_BLURS = 80 };

typedef struct fitting {
    const wg_sketch *sketch;
    wg_sketch coarse;
    wg_tectonics *tectonics;
    float *near_land; /* the share of land round each coarse cell */
    int continental;
    wg_random random;
} fitting;

void wg_vote_plates(const wg_stencils *stencils, const uint8_t *plate, uint8_t *winner)
{
    for (size_t index = 0; index < stencils->count; index++) {
        uint8_t choice[4];
        for (int corner = 0; corner < 4; corner++)
            choice[corner] = plate[stencils->cell[corner][index]];
        winner[index] = choice[0];
        if (choice[0] == choice[1] && choice[0] == choice[2] && choice[0] == choice[3])
            continue;
        float most = 0;
        for (int corner = 0; corner < 4; corner++) {
            float votes = 0;
            for (int other = 0; other < 4; other++)
                votes += choice[other] == choice[corner] ? stencils->weight[other][index] : 0;
            if (votes > most) {
                most = votes;
                winner[index] = choice[corner];
            }
        }
    }
}

static bool outline_crust(wg_context *context, fitting *fit)
{
    const wg_cube *cube = &fit->sketch->cube, *coarse = &fit->coarse.cube;
    float *share = WG_NEW(context, float, cube->cells);
    fit->near_land = WG_NEW(context, float, coarse->cells);
    if (wg_failed(context))
        return false;
    for (uint32_t cell = 0; cell < cube->cells; cell++)
        share[cell] = wg_saturate(0.5f + fit->tectonics->inland[cell] / wg_cell_km(cube));
    if (!wg_cube_resample(context, cube, share, coarse, fit->near_land) ||
        !wg_cube_blur(context, coarse, fit->near_land, CRUST_BLURS))
        return false;
    float *level = WG_NEW(context, float, 2 * coarse->cells);
    if (!level)
        return false;
    for (uint32_t cell = 0; cell < coarse->cells; cell++)
        level[cell] = fit->near_land[cell] - CRUST_LEVEL;
    return wg_smooth_coast_distance(context, coarse, level, level + coarse->cells) &&
           wg_cube_resample(context, coarse, level + coarse->cells, cube, fit->tectonics->crust);
}

/* The chord to the nearest craton, up to the point where the sea counts as open. */
static double offing(const wg_cratons *cratons, wg_vec3 at)
{
    double nearest = OPEN_SEA;
    for (int index = 0; index < cratons->count; index++)
        nearest = WG_MIN(nearest, wg_vec3_length(wg_vec3_sub(at, cratons->at[index])));
    return nearest;
}

/* The place that best suits the plate's crust and is furthest from its like: a craton, or for an
 * oceanic plate a random place far from all of them. */
static void place_plate(fitting *fit, int index)
{
    const wg_cratons *cratons = &fit->tectonics->cratons;
    wg_plate *plates = fit->tectonics->plates, *plate = &plates[index];
    wg_random random = wg_random_from(wg_seed_item(fit->random.state, (uint64_t)index));
    plate->continental = index < fit->continental;
    wg_vec3 heading = wg_vec3_random(&random);
    double best = -1;
    for (int candidate = 0; candidate < WG_MOST_CRATONS; candidate++) {
        bool on_craton = plate->continental && candidate < cratons->count;
        wg_vec3 at = on_craton ? cratons->at[candidate] : wg_vec3_random(&random);
        double luck = wg_random_real(&random, 0.5, 1), room = 1;
        for (int other = plate->continental ? 0 : fit->continental; other < index; other++)
            room = WG_MIN(room, wg_vec3_length(wg_vec3_sub(at, plates[other].centre)));
        double suits = on_craton            ? WG_MIN(cratons->inland[candidate], HEARTLAND_KM) + 200
                       : plate->continental ? 1
                                            : offing(cratons, at) * offing(cratons, at);
        double score = suits * room * room * luck;
        if (score > best) {
            best = score;
            plate->centre = at;
        }
    }
    plate->spin = wg_vec3_unit(wg_vec3_cross(plate->centre, heading));
}

static bool race_over_land(wg_context *context, const fitting *fit, uint8_t *winner)
{
    const wg_sketch *coarse = &fit->coarse;
    const float *going = wg_sketch_noise(context, coarse, "going", 3000, 2);
    float *time = WG_NEW(context, float, coarse->cube.cells);
    wg_heap heap = {0};
    if (!going || !time)
        return false;
    for (uint32_t cell = 0; cell < coarse->cube.cells; cell++)
        time[cell] = HUGE_VALF;
    for (int index = 0; index < fit->continental; index++) {
        uint32_t cell = wg_cube_cell_at(&coarse->cube, fit->tectonics->plates[index].centre);
        time[cell] = 0;
        winner[cell] = (uint8_t)index;
        if (!wg_heap_push(context, &heap, wg_float_key(0), cell))
            return false;
    }
    while (heap.count > 0) {
        wg_heap_entry first = wg_heap_pop(&heap);
        uint32_t cell = first.item, around[8];
        if (first.key != wg_float_key(time[cell]))
            continue;
        float cost = wg_lerp(SEA_COST, 1, wg_smoothstep(0.3f, 0.8f, fit->near_land[cell])) *
                     (0.6f + wg_smoothstep(-2, 2, going[cell]));
        for (int way = wg_cube_neighbours(&coarse->cube, cell, around); way-- > 0;) {
            uint32_t next = around[way];
            wg_vec3 step = wg_vec3_sub(wg_sketch_at(coarse, next), wg_sketch_at(coarse, cell));
            float arrival = time[cell] + cost * (float)wg_vec3_length(step);
            if (arrival >= time[next])
                continue;
            time[next] = arrival;
            winner[next] = winner[cell];
            if (!wg_heap_push(context, &heap, wg_float_key(arrival), next))
                return false;
        }
    }
    return true;
}

static uint8_t nearest_oceanic(const fitting *fit, wg_vec3 at)
{
    const wg_plate *plates = fit->tectonics->plates;
    int best = fit->continental;
    double nearest = -HUGE_VAL;
    for (int index = best; index < fit->tectonics->count; index++) {
        double nearness = wg_vec3_dot(at, plates[index].centre);
        if (nearness > nearest) {
            nearest = nearness;
            best = index;
        }
    }
    return (uint8_t)best;
}

/* How far each coarse cell lies within the reach of its continental plate. */
static float *measure_reach(wg_context *context, const fitting *fit, const uint8_t *winner)
{
    const wg_sketch *coarse = &fit->coarse;
    float *reach = WG_NEW(context, float, coarse->cube.cells), *inward[3];
    float *crust = WG_NEW(context, float, coarse->cube.cells);
    const float *arc = wg_sketch_noise(context, coarse, "back-arcs", 5000, 1);
    const float *festoon = wg_sketch_noise(context, coarse, "festoons", 4200, 1);
    if (wg_failed(context) ||
        !wg_cube_resample(context, &fit->sketch->cube, fit->tectonics->crust, &coarse->cube,
                          crust) ||
        !wg_cube_blur(context, &coarse->cube, crust, TREND_BLURS) ||
        !wg_sketch_slope(context, coarse, crust, inward))
        return NULL;
    for (uint32_t cell = 0; cell < coarse->cube.cells; cell++) {
        wg_vec3 drift =
            wg_vec3_cross(fit->tectonics->plates[winner[cell]].spin, wg_sketch_at(coarse, cell));
        wg_vec3 in = {inward[0][cell], inward[1][cell], inward[2][cell]};
        float behind = wg_smoothstep(-0.15f, 0.55f, (float)wg_vec3_dot(drift, in));
        float bow = wg_smoothstep(0, 1.1f, arc[cell]) * (0.45f + 0.5f * fabsf(festoon[cell]));
        reach[cell] = LEADING_KM + BACK_ARC_KM * bow + TRAILING_KM * behind * behind;
    }
    return wg_cube_blur(context, &coarse->cube, reach, 2) ? reach : NULL;
}

typedef struct assigning {
    const fitting *fit;
    const uint8_t *winner;
    const float *reach; /* on the sketch */
    wg_sketch warped, wiggled;
} assigning;

static bool assign_some(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const assigning *job = argument;
    const wg_sketch *wiggled = &job->wiggled;
    wg_tectonics *tectonics = job->fit->tectonics;
    wg_stencils stencils;
    for (uint32_t first = (uint32_t)begin; first < end; first += WG_BATCH) {
        wg_cube_stencils(worker, &job->fit->coarse.cube, wiggled->x + first, wiggled->y + first,
                         wiggled->z + first, WG_MIN(end - first, WG_BATCH), &stencils);
        wg_vote_plates(&stencils, job->winner, tectonics->plate + first);
        for (uint32_t cell = first; cell < first + stencils.count; cell++)
            if (-tectonics->crust[cell] > job->reach[cell])
                tectonics->plate[cell] =
                    nearest_oceanic(job->fit, wg_sketch_at(&job->warped, cell));
    }
    return true;
}

static bool assign_cells(wg_context *context, const fitting *fit, const uint8_t *winner,
                         const float *coarse_reach)
{
    const wg_sketch *sketch = fit->sketch;
    float *reach = WG_NEW(context, float, sketch->cube.cells);
    assigning job = {fit, winner, reach};
    return reach &&
           wg_cube_resample(context, &fit->coarse.cube, coarse_reach, &sketch->cube, reach) &&
           wg_sketch_warp(context, sketch, WANDER_KM, 6000, 2, &job.warped) &&
           wg_sketch_warp(context, sketch, WIGGLE_KM, 4400, 2, &job.wiggled) &&
           wg_parallel(context, sketch->cube.cells, WG_SKETCH_CELLS_A_TASK, assign_some, &job);
}

/* Leaves each plate its largest piece, and gives the others to whichever plate is nearest. */
static bool absorb_fragments(wg_context *context, const wg_cube *cube, wg_tectonics *tectonics)
{
    wg_cube_regions regions;
    uint32_t largest[WG_MOST_PLATES], *cells = WG_NEW(context, uint32_t, cube->cells);
    uint8_t *kept = WG_NEW(context, uint8_t, cube->cells), *plate = tectonics->plate;
    float *distance = WG_NEW(context, float, cube->cells);
    if (!cells || !kept || !distance || !wg_cube_find_regions(context, cube, plate, &regions))
        return false;
    for (int index = 0; index < tectonics->count; index++)
        largest[index] = wg_cube_largest_region(&regions, (uint8_t)index);
    wg_cube_label_regions(&regions, cells);
    for (uint32_t cell = 0; cell < cube->cells; cell++)
        kept[cell] = cells[cell] == largest[plate[cell]];
    if (!memchr(kept, 0, cube->cells))
        return true;
    if (!wg_cube_distance(context, cube, kept, 1, distance, cells))
        return false;
    for (uint32_t cell = 0; cell < cube->cells; cell++)
        plate[cell] = plate[cells[cell]];
    return true;
}

bool wg_fit_plates(wg_context *context, const wg_sketch *sketch, wg_tectonics *tectonics)
{
    tectonics->crust = WG_NEW(context, float, sketch->cube.cells);
    tectonics->plate = WG_NEW(context, uint8_t, sketch->cube.cells);
    wg_scope scope = wg_scope_open(context);
    fitting fit = {sketch, .tectonics = tectonics};
    fit.continental =
        WG_MIN((int)round(CONTINENTAL_SHARE * tectonics->count), tectonics->count - 1);
    fit.random = wg_random_from(wg_seed_name(sketch->seed, "centres"));
    if (wg_failed(context) || !wg_sketch_open(context, RACE_SIZE, sketch->seed, &fit.coarse) ||
        !outline_crust(context, &fit))
        return false;
    for (int index = 0; index < tectonics->count; index++)
        place_plate(&fit, index);
    uint8_t *winner = WG_NEW(context, uint8_t, fit.coarse.cube.cells);
    if (!winner || !race_over_land(context, &fit, winner))
        return false;
    const float *reach = measure_reach(context, &fit, winner);
    if (!reach || !assign_cells(context, &fit, winner, reach) ||
        !absorb_fragments(context, &sketch->cube, tectonics))
        return false;
    wg_scope_close(context, scope);
    return true;
}
