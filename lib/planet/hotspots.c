/* A hotspot stays still while its plate moves on, and so leaves a chain of volcanoes that are
 * older, and lower, the further they have been carried. */
#include "planet/tectonics.h"

#define SWELL_KM 650.0f /* radii */
#define VOLCANO_KM 135.0f
#define SWELL_M 700.0f
#define SUMMIT_M 2300.0f /* of the youngest, above the sea, before the spline rounds it */
#define SINKING_M 520.0f /* from one volcano to the next */

typedef struct stamping {
    const wg_sketch *sketch;
    wg_landforms *landforms;
    uint32_t *visited; /* the last stamp to reach each cell */
    uint32_t *queue;
    uint32_t stamp;
} stamping;

/* Lists the cells within the radius in the queue. */
static uint32_t cells_near(stamping *job, wg_vec3 centre, float radius_km)
{
    uint32_t count = 0, side[4];
    job->queue[count++] = wg_cube_cell_at(&job->sketch->cube, centre);
    job->visited[job->queue[0]] = ++job->stamp;
    for (uint32_t done = 0; done < count; done++) {
        wg_cube_sides(&job->sketch->cube, job->queue[done], side);
        for (int way = 0; way < 4; way++) {
            wg_vec3 away = wg_vec3_sub(wg_sketch_at(job->sketch, side[way]), centre);
            if (job->visited[side[way]] != job->stamp &&
                wg_vec3_length(away) * WG_KM_PER_RADIAN < radius_km) {
                job->visited[side[way]] = job->stamp;
                job->queue[count++] = side[way];
            }
        }
    }
    return count;
}

static float nearness(const stamping *job, uint32_t cell, wg_vec3 centre, float radius_km)
{
    wg_vec3 away = wg_vec3_sub(wg_sketch_at(job->sketch, cell), centre);
    return wg_bump((float)wg_vec3_length(away) * WG_KM_PER_RADIAN / radius_km);
}

static void raise_swell(stamping *job, wg_vec3 centre)
{
    float *const *field = job->landforms->field;
    for (uint32_t index = cells_near(job, centre, SWELL_KM); index-- > 0;) {
        uint32_t cell = job->queue[index];
        float share = nearness(job, cell, centre, SWELL_KM);
        field[WG_RELIEF_FLOOR][cell] +=
            SWELL_M * share * wg_smoothstep(-1500, -3500, field[WG_RELIEF_FLOOR][cell]);
        field[WG_RELIEF_GROUND][cell] += SWELL_M / 2 * share;
        field[WG_RELIEF_RUGGED][cell] += SWELL_M / 2 * share * share;
    }
}

static void raise_volcano(stamping *job, wg_vec3 centre, float radius_km, float summit)
{
    float *const *field = job->landforms->field;
    for (uint32_t index = cells_near(job, centre, radius_km); index-- > 0;) {
        uint32_t cell = job->queue[index];
        float share = nearness(job, cell, centre, radius_km), *floor = field[WG_RELIEF_FLOOR] + cell;
        *floor = wg_lerp(*floor, WG_MAX(*floor, summit), share);
        field[WG_RELIEF_SEAMOUNT][cell] = WG_MAX(field[WG_RELIEF_SEAMOUNT][cell], 800 * share);
    }
}

static void raise_chain(stamping *job, const wg_tectonics *tectonics, wg_random *random)
{
    wg_vec3 at = wg_vec3_random(random);
    uint8_t plate = tectonics->plate[wg_cube_cell_at(&job->sketch->cube, at)];
    wg_vec3 bend = wg_vec3_scale(wg_vec3_random(random), 0.09);
    wg_vec3 pole = wg_vec3_unit(tectonics->plates[plate].spin);
    int length = wg_random_between(random, 5, 16);
    raise_swell(job, at);
    for (int age = 0; age < length; age++) {
        float vigour = (float)wg_random_real(random, 0.6, 1.15);
        double step = wg_random_real(random, 110, 260) / WG_KM_PER_RADIAN;
        wg_vec3 stray = wg_vec3_scale(wg_vec3_random(random), 55 / WG_KM_PER_RADIAN);
        float summit = WG_MAX(SUMMIT_M * vigour - SINKING_M * (float)age, -900 / vigour);
        raise_volcano(job, wg_vec3_unit(wg_vec3_add(at, stray)), VOLCANO_KM * vigour, summit);
        at = wg_vec3_unit(
            wg_vec3_add(at, wg_vec3_scale(wg_vec3_unit(wg_vec3_cross(pole, at)), step)));
        pole = wg_vec3_unit(wg_vec3_add(pole, bend));
        if (tectonics->plate[wg_cube_cell_at(&job->sketch->cube, at)] != plate)
            return;
    }
}

bool wg_raise_hotspots(wg_context *context, const wg_sketch *sketch, const wg_tectonics *tectonics,
                       int count, wg_landforms *landforms)
{
    stamping job = {sketch, landforms};
    job.visited = WG_NEW(context, uint32_t, 2 * (size_t)sketch->cube.cells);
    if (!job.visited)
        return false;
    job.queue = job.visited + sketch->cube.cells;
    uint64_t seed = wg_seed_name(sketch->seed, "hotspots");
    for (int index = 0; index < count; index++) {
        wg_random random = wg_random_from(wg_seed_item(seed, (uint64_t)index));
        raise_chain(&job, tectonics, &random);
    }
    wg_release(context, job.visited);
    return true;
}
