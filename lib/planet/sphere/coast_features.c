/* Noise alone gives coasts that are lumpy everywhere. Earth's are marked by long, narrow things:
 * peninsulas that run on as chains of islands, gulfs that split the land, and great islands that
 * lie along the shore. Each is drawn here as a curved stroke, which starts at a coast. */
#include "planet/sphere/shoreline.h"

#include "planet/relief/brush.h"
#include "space/noise.h"

#include <string.h>

#define HALO_KM 420.0f /* beyond its edge, over which a stroke fades */

typedef struct span {
    double low, high;
} span;

typedef struct stroke_kind {
    float sign; /* 1 adds land, and -1 water */
    bool islands;
    double count;     /* for each continent */
    span offshore_km; /* of its start */
    span slant;       /* from straight out to sea, in degrees */
    span length_km;
    span radius_km;
    double beading; /* how much its width swells and pinches */
} stroke_kind;

static const stroke_kind kinds[] = {
    /* broad capes */ {1, false, 1.0, {-500, -300}, {0, 35}, {1400, 2600}, {450, 750}, 0.15},
    /* peninsulas */ {1, false, 1.7, {-150, -50}, {15, 65}, {900, 2100}, {130, 260}, 0.45},
    /* inland seas */ {-1, false, 0.5, {0, 100}, {140, 180}, {1200, 2400}, {220, 400}, 0.75},
    /* gulfs */ {-1, false, 1.6, {50, 200}, {115, 160}, {900, 2100}, {90, 190}, 0.35},
    /* island chains */ {1, true, 1.0, {-50, 150}, {10, 70}, {2200, 4400}, {50, 110}, 2.0},
    /* great islands */ {1, true, 1.6, {350, 800}, {55, 110}, {800, 1800}, {130, 300}, 0.7}};

typedef struct drawing {
    wg_brush brush;
    float *inland;
    const float *before; /* the coast without any strokes */
    double scale;
} drawing;

static double draw_from(wg_random *random, span range)
{
    return wg_random_real(random, range.low, range.high);
}

/* A random place on the coast, facing the sea; false if there seems to be no coast. */
static bool find_coast(const drawing *job, wg_random *random, wg_walker *walker)
{
    enum { TRIES = 2000, SPOKES = 8 };
    const wg_sketch *sketch = job->brush.sketch;
    for (int attempt = 0; attempt < TRIES; attempt++) {
        uint32_t cell = wg_random_below(random, sketch->cube.cells);
        if (fabsf(job->before[cell]) > wg_cell_km(&sketch->cube))
            continue;
        *walker = (wg_walker){wg_sketch_at(sketch, cell)};
        for (int spoke = 0; spoke < SPOKES; spoke++) {
            wg_walker probe = {walker->at, {0, 0, 1}};
            wg_walker_go(&probe, 2 * WG_PI * spoke / SPOKES, 500 * job->scale);
            float inland = job->before[wg_cube_cell_at(&sketch->cube, probe.at)];
            walker->heading = wg_vec3_sub(walker->heading, wg_vec3_scale(probe.heading, inland));
        }
        return true;
    }
    return false;
}

static void dab(drawing *job, wg_vec3 centre, float radius_km, float sign)
{
    float edge = WG_MAX(radius_km, 0);
    wg_brush_dab(&job->brush, centre, edge + HALO_KM);
    for (uint32_t index = 0; index < job->brush.count; index++) {
        float *inland = &job->inland[job->brush.cell[index]], distance = job->brush.distance[index];
        float gain = WG_MAX(radius_km - distance - sign * *inland, 0);
        *inland += sign * gain * wg_smoothstep(edge + HALO_KM, edge + HALO_KM / 5, distance);
    }
}

static void draw_stroke(drawing *job, const stroke_kind *kind, wg_random *random)
{
    wg_walker walker;
    if (!find_coast(job, random, &walker))
        return;
    double side = wg_random_chance(random, 50) ? 1 : -1;
    double length =
        draw_from(random, kind->length_km) * (kind->islands ? sqrt(job->scale) : job->scale);
    double radius = job->scale * draw_from(random, kind->radius_km);
    double curl = side * wg_random_real(random, -0.5, 1.2); /* radians over its length */
    uint32_t seed = (uint32_t)wg_random_bits(random);
    wg_walker_go(&walker, 0, job->scale * draw_from(random, kind->offshore_km));
    wg_walker_go(&walker, side * WG_DEGREE * draw_from(random, kind->slant), 0);
    int steps = (int)(length / (40 + 0.3 * radius)) + 1;
    for (int step = 0; step <= steps; step++) {
        double share = (double)step / steps;
        float along = (float)(share * length / (250 + 2.5 * radius));
        double swell = 1 + kind->beading * wg_noise(seed, along, 0.3f, 0.6f) / WG_NOISE_SPREAD / 2;
        double taper = kind->islands ? 0.3 + 2.8 * share * (1 - share) : 1.1 - 0.85 * share * share;
        double width = radius * taper * swell - (kind->beading > 1 ? radius / 2 : 0);
        dab(job, walker.at, (float)width, kind->sign);
        wg_walker_go(&walker, (curl + 3.5 * wg_noise(seed + 1, along, 0.6f, 0.3f)) / steps,
                     length / steps);
    }
}

bool wg_draw_coast_features(wg_context *context, const wg_sketch *sketch,
                            const wg_sphere_params *params, int continents, float scale,
                            float *inland)
{
    float *before = WG_NEW(context, float, sketch->cube.cells);
    drawing job = {.inland = inland, .before = before, .scale = scale};
    if (!before || !wg_brush_open(context, sketch, &job.brush))
        return false;
    memcpy(before, inland, sketch->cube.cells * sizeof *before);
    double coasts = WG_MAX(continents, (continents + WG_USUAL_CONTINENTS) / 2.0);
    for (size_t kind = 0; kind < WG_COUNT(kinds); kind++) {
        uint64_t seed = wg_seed_item(wg_seed_name(sketch->seed, "features"), kind);
        double count = kinds[kind].count * coasts * params->warp / 100;
        count *= kinds[kind].islands ? params->islands / 100 * sqrtf(scale) : 1;
        for (uint64_t index = 0; (double)index + 0.5 < count; index++) {
            wg_random random = wg_random_from(wg_seed_item(seed, index));
            draw_stroke(&job, &kinds[kind], &random);
        }
    }
    return true;
}
