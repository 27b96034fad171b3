/* The detail on a planet's landforms.
 *
 * Mountains start as ridges that follow the grain of the range. Each finer octave is a pattern of
 * stripes that run straight down the slope left by those before it, so spurs and valleys branch
 * from one another as if water had cut them. Size decides only how many octaves there are. */
#include "planet/relief/relief.h"

#include "planet/relief/lanes.h"

#define MASSIF_KM 700.0f /* wavelengths */
#define RIDGE_KM 1350.0f
#define VALLEY_KM 170.0f

#define RIDGE_ASPECT 2.4f /* how much longer ridges are than wide */
#define RIDGE_FOOT 0.42f  /* the noise's value at which a ridge ends */
#define CREST_ROUNDING 0.015f
#define MEAN_RIDGE 0.48f
#define BEND_KM 170.0f       /* how far ridges stray from the grain */
#define VALLEY_STRENGTH 0.2f /* of the ruggedness */
#define VALLEY_GAIN 0.68f
#define CARRY 0.4f /* of an octave into the next; more would shift the mean height with size */
#define STRIPES_PER_UNIT 1.0f /* of the noise's lattice */

#define CRUSHING_M 4600.0f /* above this, rock gives way: no peak reaches twice as high */
#define SHELF_EDGE_M 150.0f
#define SLOPE_KM 110.0f     /* from the shelf's edge to the deep floor, off a coast with no shelf */
#define INNER_WALL_KM 95.0f /* a trench's, on the arc's side */
#define OUTER_WALL_KM 150.0f
#define UNEVEN_KM 170.0f
#define OFFING_KM 130.0f /* the sea floor stays under water this near to land */
#define LEAST_HEIGHT_M 0.1f

/* Each use of noise takes its seeds from its own place on. */
enum { MASSIF_SEED = 0, RIDGE_SEED = 16, VALLEY_SEED = 32 };

enum { RUN = 256 / WG_LANES }; /* vectors that go through each step together */

typedef struct ground {
    uint32_t seed;
    wg_points up;
    const wg_spline_row *row;
    size_t column;
} ground;

/* Vectors of a row that hold land, or that hold sea. */
typedef struct run {
    size_t count, column[RUN];
    wg_points up[RUN];
    wg_floats inland[RUN], hills[RUN];
} run;

/* Mountains, as valleys are carved in them. The slope is in the shape's units a kilometre. */
typedef struct carving {
    wg_floats shape, depth;
    wg_points slope, across;
    wg_floats last, open;
} carving;

typedef struct wave {
    wg_floats cosine, sine;
} wave;

WG_INLINE wg_floats field(const ground *here, int which)
{
    return wg_row_field(here->row, which, here->column);
}

WG_INLINE wg_points scaled(wg_points vector, wg_floats factor)
{
    return (wg_points){vector.x * factor, vector.y * factor, vector.z * factor};
}

WG_INLINE wg_points add_scaled(wg_points to, wg_points more, wg_floats factor)
{
    return (wg_points){to.x + more.x * factor, to.y + more.y * factor, to.z + more.z * factor};
}

/* Adds the finer octaves to those that the row brings. */
static void find_hills(const wg_relief_job *job, const wg_spline_row *row, int kind, run *cells)
{
    const wg_hills *hills = &job->hills[kind];
    for (size_t i = 0; i < cells->count; i++)
        cells->hills[i] = wg_load(row->noise[kind] + cells->column[i]);
    int octave = hills->smooth.octaves;
    for (float wavelength = hills->wavelength / (float)(1 << octave); wavelength > hills->finest;
         octave++) {
        wg_add_octave(&hills->smooth, octave, wg_octave_fade(wavelength, hills->finest), cells->up,
                      cells->count, cells->hills);
        wavelength /= 2;
    }
}

/* Parabolas, close to the cosine and sine of so many turns. */
WG_INLINE wave wave_of(wg_floats turns)
{
    const float rounder = 0x1.8p23f; /* a sum this large has no fraction */
    turns -= turns + rounder - rounder;
    wg_floats rest = 0.25f - wg_abs(turns);
    return (wave){rest * (8 - 16 * wg_abs(rest)), turns * (4 + 16 * rest)};
}

/* A wave that travels along `across`, in a phase that each corner of the lattice sets nearby. */
WG_INLINE wave stripes(uint32_t seed, wg_points at, wg_points across)
{
    wg_simplex simplex = wg_simplex_round(seed, at);
    wave sum = {0};
#pragma GCC unroll 4
    for (int corner = 0; corner < 4; corner++) {
        wg_points from = simplex.from[corner];
        wg_floats near = wg_max(0.5f - wg_points_dot(from, from), wg_splat(0));
        wg_floats phase = wg_to_floats((wg_ints)wg_noise_scramble(simplex.hash[corner])) * 0x1p-33f;
        wave own = wave_of(STRIPES_PER_UNIT * wg_points_dot(from, across) + phase);
        sum.cosine += near * near * own.cosine;
        sum.sine += near * near * own.sine;
    }
    return sum;
}

/* Adds one octave of valleys. On crests and in hollows there is no downhill, so there it carries on
 * what the last one left. Each loop waits for a root, so short ones overlap best. */
static void carve(const run *land, uint32_t seed, float wavelength, float strength, float fade,
                  carving *carvings)
{
    float frequency = WG_KM_PER_RADIAN / STRIPES_PER_UNIT / wavelength;
    float opening = 0.8f * wavelength / strength, steepening = -6.3f * strength / wavelength;
    wave sums[RUN];
    for (size_t i = 0; i < land->count; i++) {
        wg_points across = wg_points_cross(land->up[i], carvings[i].slope);
        wg_floats steepness = wg_sqrt(wg_points_dot(across, across) + 1e-12f);
        carvings[i].across = scaled(across, 1 / steepness);
        carvings[i].open *= wg_unit_clamp(steepness * opening);
    }
    for (size_t i = 0; i < land->count; i++)
        sums[i] = stripes(seed, wg_points_scale(land->up[i], frequency), carvings[i].across);
    for (size_t i = 0; i < land->count; i++) {
        carving *here = &carvings[i];
        wg_floats inverse =
            1 / wg_sqrt(sums[i].cosine * sums[i].cosine + sums[i].sine * sums[i].sine + 0.0012f);
        wg_floats sine = sums[i].sine * inverse;
        wg_floats last = wg_between(here->last, sums[i].cosine * inverse, here->open);
        here->shape += here->depth * (strength * fade) * last;
        here->slope =
            add_scaled(here->slope, here->across, sine * here->open * here->depth * steepening);
        here->open = wg_unit_clamp(0.35f + here->open * 1.6f * wg_abs(sine));
        here->last = CARRY * last;
    }
}

WG_INLINE wg_points field_vector(const ground *here, int first)
{
    return (wg_points){field(here, first), field(here, first + 1), field(here, first + 2)};
}

/* 1 on crests that follow the grain, falling to 0 between them. The noise is read on a sphere
 * whose radius grows across the grain, so it changes faster that way. Slopes are by the kilometre.
 */
WG_INLINE wg_sloped ridges(const ground *here, uint32_t seed, float length_km, wg_sloped fold)
{
    float across = RIDGE_ASPECT * WG_FREQUENCY(length_km) / WG_KM_PER_RADIAN;
    wg_floats radius = WG_FREQUENCY(length_km) + across * fold.value;
    wg_sloped noise = wg_noise_sloped(here->seed + seed, scaled(here->up, radius));
    wg_points slope = add_scaled(scaled(noise.slope, radius * (1 / WG_KM_PER_RADIAN)), fold.slope,
                                 across * wg_points_dot(noise.slope, here->up));
    wg_floats off = wg_sqrt(noise.value * noise.value + CREST_ROUNDING * CREST_ROUNDING);
    wg_floats crest = wg_max(1 - off * (1 / RIDGE_FOOT), wg_splat(0));
    return (wg_sloped){crest * crest, scaled(slope, crest * noise.value / off * (-2 / RIDGE_FOOT))};
}

/* About 0 on average, -0.5 in the basins and 1 on the peaks. */
WG_INLINE carving mountains(const ground *here)
{
    wg_sloped massif = wg_noise_sloped(here->seed + MASSIF_SEED,
                                       wg_points_scale(here->up, WG_FREQUENCY(MASSIF_KM)));
    massif.slope = wg_points_scale(massif.slope, WG_FREQUENCY(MASSIF_KM) / WG_KM_PER_RADIAN);
    wg_sloped fold = {
        field(here, WG_RELIEF_FOLD) + BEND_KM * massif.value,
        add_scaled(field_vector(here, WG_RELIEF_GRAIN), massif.slope, wg_splat(BEND_KM))};
    wg_sloped major = ridges(here, RIDGE_SEED, RIDGE_KM, fold);
    wg_sloped minor = ridges(here, RIDGE_SEED + 1, RIDGE_KM * 0.45f, fold);
    wg_floats lofty = wg_max(1 + 2 * massif.value, wg_splat(0.15f));
    wg_floats spurs = 0.22f + 0.4f * major.value;
    wg_floats shape = lofty * (major.value + spurs * minor.value);
    wg_points slope =
        scaled(field_vector(here, WG_RELIEF_SLOPE), 1 / field(here, WG_RELIEF_RUGGED));
    slope = add_scaled(slope, massif.slope, wg_splat(0.8f));
    slope = add_scaled(slope, add_scaled(major.slope, minor.slope, spurs), lofty);
    return (carving){shape - MEAN_RIDGE, 0.35f + wg_min(shape, wg_splat(0.8f)), slope,
                     .last = wg_within(1.5f * (shape - MEAN_RIDGE), -1, 1), .open = wg_splat(1)};
}

/* A distance from the coast, made uneven so that nothing runs exactly parallel to it. */
WG_INLINE wg_floats roughen(wg_floats distance, wg_floats hills)
{
    return distance + wg_max(hills, wg_splat(-0.8f)) * wg_min(distance, wg_splat(UNEVEN_KM));
}

WG_INLINE wg_floats land_height(const ground *here, wg_floats inland, wg_floats hills,
                                wg_floats shape)
{
    wg_floats mean = field(here, WG_RELIEF_GROUND), rugged = field(here, WG_RELIEF_RUGGED);
    wg_floats height = mean + rugged * (shape + 0.3f * hills) + 40 * hills;
    wg_floats least = 0.3f * mean; /* valleys flatten out rather than reach the sea's level */
    height = 0.5f * (height + wg_sqrt(height * height + least * least));
    wg_floats excess = wg_max(height - CRUSHING_M, wg_splat(0));
    height -= excess * excess / (excess + CRUSHING_M);
    wg_floats rest = 1 - wg_unit_clamp(roughen(inland, hills) / field(here, WG_RELIEF_RAMP));
    return height * (1 - rest * rest);
}

WG_INLINE wg_floats sea_height(const ground *here, wg_floats offshore, wg_floats hills,
                               bool volcanic)
{
    wg_floats peak = wg_ease(2.6f * (hills - 0.4f));
    wg_floats floor =
        field(here, WG_RELIEF_FLOOR) + (2.5f * hills + 4 * peak) * field(here, WG_RELIEF_SEAMOUNT);
    wg_floats axis = field(here, WG_RELIEF_AXIS) + 25 * hills;
    wg_floats wall =
        1 - wg_unit_clamp(wg_max(axis * (1 / INNER_WALL_KM), axis * (-1 / OUTER_WALL_KM)));
    floor -= field(here, WG_RELIEF_TRENCH) * wall * wall * (1 + 0.5f * hills);
    wg_floats shelf = field(here, WG_RELIEF_SHELF), out = roughen(offshore, hills);
    wg_floats shallow = -SHELF_EDGE_M * 1.5f * out / (out + 0.5f * shelf);
    wg_floats drop = wg_unit_clamp((out - shelf) / (SLOPE_KM + 1.2f * shelf));
    wg_floats rest = (1 - drop) * (1 - drop) * (1 - drop) * (1 + 3 * drop);
    wg_floats ceiling = volcanic ? wg_max(shallow, (offshore - OFFING_KM) * 40) : shallow;
    return wg_min(floor + (shallow - floor) * rest, ceiling);
}

WG_INLINE void set_heights(float *height, size_t count, wg_ints where, wg_floats value)
{
    wg_store_some(height, wg_select(where, value, wg_load_some(height, count)), count);
}

static void raise_land(const wg_relief_job *job, const wg_spline_row *row, run *land, float *height)
{
    size_t size = (size_t)row->cube->size;
    float wavelength = VALLEY_KM, strength = VALLEY_STRENGTH,
          finest = 1.5f * wg_finest_km(row->cube);
    carving carvings[RUN];
    find_hills(job, row, WG_RELIEF_HILLS, land);
    for (size_t i = 0; i < land->count; i++)
        carvings[i] = mountains(&(ground){job->seed, land->up[i], row, land->column[i]});
    for (uint32_t seed = job->seed + VALLEY_SEED; wavelength > finest; seed++) {
        carve(land, seed, wavelength, strength, wg_octave_fade(wavelength, finest), carvings);
        strength *= VALLEY_GAIN;
        wavelength /= 2;
    }
    for (size_t i = 0; i < land->count; i++) {
        ground here = {job->seed, land->up[i], row, land->column[i]};
        wg_floats raised =
            job->scale * land_height(&here, land->inland[i], land->hills[i], carvings[i].shape);
        set_heights(height + here.column, size - here.column, land->inland[i] > 0,
                    wg_max(raised, wg_splat(LEAST_HEIGHT_M)));
    }
    land->count = 0;
}

static void sink_sea(const wg_relief_job *job, const wg_spline_row *row, run *sea, float *height)
{
    size_t size = (size_t)row->cube->size;
    find_hills(job, row, WG_RELIEF_ABYSS, sea);
    for (size_t i = 0; i < sea->count; i++) {
        ground here = {job->seed, sea->up[i], row, sea->column[i]};
        set_heights(height + here.column, size - here.column, ~(sea->inland[i] > 0),
                    sea_height(&here, wg_abs(sea->inland[i]), sea->hills[i], job->volcanic));
    }
    sea->count = 0;
}

WG_INLINE void add_to_run(run *cells, bool wanted, size_t column, wg_points up, wg_floats inland)
{
    cells->column[cells->count] = column;
    cells->up[cells->count] = up;
    cells->inland[cells->count] = inland;
    cells->count += wanted;
}

void WG_KERNEL(wg_relief_row)(const void *argument, const wg_spline_row *row)
{
    const wg_relief_job *job = argument;
    size_t size = (size_t)row->cube->size;
    float *height = job->height + row->row * size;
    run land, sea;
    land.count = sea.count = 0;
    for (size_t i = 0; i < size; i += WG_LANES) {
        wg_points up = wg_row_directions(row->cube, row->row, i);
        wg_floats inland = wg_load_some(height + i, size - i);
        add_to_run(&land, wg_any(inland > 0), i, up, inland);
        add_to_run(&sea, wg_any(~(inland > 0)), i, up, inland);
        if (land.count == RUN)
            raise_land(job, row, &land, height);
        if (sea.count == RUN)
            sink_sea(job, row, &sea, height);
    }
    if (land.count > 0)
        raise_land(job, row, &land, height);
    if (sea.count > 0)
        sink_sea(job, row, &sea, height);
}
