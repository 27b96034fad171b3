/* The detail on a planet's landforms.
 *
 * Mountains start as ridges that follow the grain of the range. Each finer octave is a pattern of
 * stripes that run straight down the slope left by those before it, so spurs and valleys branch
 * from one another as if water had cut them. Size decides only how many octaves there are. */
#include "planet/relief/relief.h"

#include "planet/relief/lanes.h"
#include "space/face_lanes.h"

/* Wavelengths: of the major and minor ridges along the grain, and of the widest valleys. */
static const float ridge_km[] = {1350, 607.5f};
#define VALLEY_KM 170.0f

#define RIDGE_ASPECT 2.4f /* how much longer ridges are than wide */
#define RIDGE_FOOT 0.42f  /* the noise's value at which a ridge ends */
#define CREST_ROUNDING 0.015f
#define MEAN_RIDGE 0.48f
#define VALLEY_STRENGTH 0.2f /* of the ruggedness */
#define VALLEY_GAIN 0.68f
#define CARRY 0.4f /* of an octave into the next; more would shift the mean height with size */

#define CRUSHING_M 4600.0f /* above this, rock gives way: no peak reaches twice as high */
#define SHELF_EDGE_M 150.0f
#define SLOPE_KM 110.0f     /* from the shelf's edge to the deep floor, off a coast with no shelf */
#define INNER_WALL_KM 95.0f /* a trench's, on the arc's side */
#define OUTER_WALL_KM 150.0f
#define UNEVEN_KM 170.0f
#define OFFING_KM 130.0f /* the sea floor stays under water this near to land */
#define LEAST_HEIGHT_M 0.1f

/* Each use of noise takes its seeds from its own place on. */
enum { RIDGE_SEED = 16, VALLEY_SEED = 32 };

enum { RUN = 256 / WG_LANES }; /* vectors that go through each step together */

typedef struct ground {
    const wg_spline_row *row;
    size_t column;
} ground;

/* Vectors of a row that hold land. */
typedef struct run {
    size_t count, column[RUN];
    wg_floats inland[RUN];
} run;

/* A vector on the ground: its parts along the row, and square to that towards the next row. */
typedef struct level_vector {
    wg_floats along, aside;
} level_vector;

/* The shape of the face's squares at some cells: the steps to the next corner along the row, and
 * down the column. Both are 1 long in the face's middle. */
typedef struct squares {
    wg_floats right;
    level_vector down;
} squares;

/* Mountains, as valleys are carved in them. The slope is in the shape's units a kilometre. */
typedef struct carving {
    wg_floats shape, depth, last, open;
    level_vector slope;
    squares steps;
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

/* A parabola, close to the sine times 2^60, where 2^32 is a whole turn. */
WG_INLINE wg_floats sine_of(wg_uints angle)
{
    wg_floats signed_angle = wg_to_floats((wg_ints)angle);
    return signed_angle * (0x1p31f - wg_abs(signed_angle));
}

/* Of no more than 8 turns. */
WG_INLINE wg_uints angle_of(wg_floats turns)
{
    return (wg_uints)wg_to_ints(turns * 0x1p28f) << 4;
}

/* Between the waves that two corners of a square send out. */
WG_INLINE wave blend_corners(wg_uints hash, uint32_t step, wg_uints angle, wg_uints turn,
                             wg_floats share)
{
    const uint32_t quarter = 1U << 30;
    wg_uints left = wg_noise_scramble(hash) + angle;
    wg_uints right = wg_noise_scramble(hash + step) + (angle - turn);
    return (wave){wg_between(sine_of(left + quarter), sine_of(right + quarter), share),
                  wg_between(sine_of(left), sine_of(right), share)};
}

/* A wave that travels along `across`, in a phase that each corner of a square sets nearby. */
WG_INLINE wave stripes(const wg_ruling *ruling, wg_ruled row, size_t column, const squares *steps,
                       level_vector across)
{
    wg_ruled at = wg_rule_cells(ruling, wg_lane_numbers() + (int32_t)column);
    wg_floats right = steps->right * across.along;
    wg_floats down = steps->down.along * across.along + steps->down.aside * across.aside;
    wg_uints hash =
        (wg_uints)at.square * ruling->right + ((wg_uints)row.square * ruling->down + ruling->hash);
    wg_uints angle = angle_of(at.share * right + row.share * down);
    wg_floats share = at.share * at.share * (3 - 2 * at.share);
    wave upper = blend_corners(hash, ruling->right, angle, angle_of(right), share);
    wave lower = blend_corners(hash + ruling->down, ruling->right, angle - angle_of(down),
                               angle_of(right), share);
    wg_floats below = wg_ease(row.share) * 0x1p-60f, above = 0x1p-60f - below;
    return (wave){above * upper.cosine + below * lower.cosine,
                  above * upper.sine + below * lower.sine};
}

/* Adds one octave of valleys. On crests and in hollows there is no downhill, so there it carries on
 * what the last one left. Each loop waits for a root, so short ones overlap best. */
static void carve(const wg_spline_row *row, const run *land, uint32_t seed, float wavelength,
                  float strength, float fade, carving *restrict carvings)
{
    const float faint_wave = 0.035f; /* squared; where the corners' waves cancel */
    size_t size = (size_t)row->cube->size;
    const wg_ruling ruling =
        wg_rule_face(row->cube, (int)(row->row / size), seed, wavelength / WG_KM_PER_RADIAN);
    wg_ruled ruled_row = wg_rule_cells(&ruling, (wg_ints){0} + (int32_t)(row->row % size));
    float opening = 0.8f * wavelength / strength, steepening = -6.3f * strength / wavelength;
    level_vector across[RUN];
    wave sums[RUN];
    for (size_t i = 0; i < land->count; i++) {
        level_vector slope = carvings[i].slope;
        wg_floats steepness =
            wg_sqrt(slope.along * slope.along + slope.aside * slope.aside + 1e-12f);
        wg_floats inverse = 1 / steepness;
        across[i] = (level_vector){-slope.aside * inverse, slope.along * inverse};
        carvings[i].open *= wg_min(steepness * opening, wg_splat(1));
    }
    for (size_t i = 0; i < land->count; i++)
        sums[i] = stripes(&ruling, ruled_row, land->column[i], &carvings[i].steps, across[i]);
    for (size_t i = 0; i < land->count; i++) {
        carving *here = &carvings[i];
        wg_floats inverse =
            1 / wg_sqrt(sums[i].cosine * sums[i].cosine + sums[i].sine * sums[i].sine + faint_wave);
        wg_floats sine = sums[i].sine * inverse;
        wg_floats last = wg_between(here->last, sums[i].cosine * inverse, here->open);
        wg_floats tilt = sine * here->open * here->depth * steepening;
        here->shape += here->depth * (strength * fade) * last;
        here->slope.along += tilt * across[i].along;
        here->slope.aside += tilt * across[i].aside;
        here->open = wg_min(0.35f + here->open * 1.6f * wg_abs(sine), wg_splat(1));
        here->last = CARRY * last;
    }
}

/* A row is a great circle, so the way aside is the same all along it: towards its pole. */
typedef struct row_frame {
    float v, secant;
    wg_points pole;
} row_frame;

WG_INLINE row_frame frame_of(const wg_spline_row *row)
{
    size_t size = (size_t)row->cube->size;
    int face = (int)(row->row / size);
    float v = row->cube->tangent[row->row % size];
    wg_vec3 pole =
        wg_vec3_unit(wg_vec3_cross(wg_cube_point(face, 0, v), wg_cube_point(face, 1, v)));
    return (row_frame){v,
                       sqrtf(1 + v * v),
                       {wg_splat((float)pole.x), wg_splat((float)pole.y), wg_splat((float)pole.z)}};
}

WG_INLINE squares squares_at(const row_frame *frame, wg_floats u)
{
    wg_floats near = 1 / wg_sqrt(1 + u * u + frame->v * frame->v), side = frame->secant * near;
    return (squares){side * near * (1 + u * u), {side * near * u * -frame->v, side}};
}

WG_INLINE wg_points field_vector(const ground *here, int first)
{
    return (wg_points){field(here, first), field(here, first + 1), field(here, first + 2)};
}

/* The ridges' noise is read on a sphere whose radius grows across the grain, so that it changes
 * faster that way. */
WG_INLINE wg_floats ridge_radius(float length_km, wg_floats fold)
{
    return WG_FREQUENCY(length_km) * (1 + RIDGE_ASPECT / WG_KM_PER_RADIAN * fold);
}

/* 1 on crests that follow the grain, falling to 0 between them. Slopes are by the kilometre. */
WG_INLINE wg_sloped ridges(wg_points up, wg_sloped noise, float length_km, wg_sloped fold)
{
    float across = RIDGE_ASPECT * WG_FREQUENCY(length_km) / WG_KM_PER_RADIAN;
    wg_floats radius = ridge_radius(length_km, fold.value);
    wg_points slope = add_scaled(scaled(noise.slope, radius * (1 / WG_KM_PER_RADIAN)), fold.slope,
                                 across * wg_points_dot(noise.slope, up));
    wg_floats off = wg_sqrt(noise.value * noise.value + CREST_ROUNDING * CREST_ROUNDING);
    wg_floats crest = wg_max(1 - off * (1 / RIDGE_FOOT), wg_splat(0));
    return (wg_sloped){crest * crest, scaled(slope, crest * noise.value / off * (-2 / RIDGE_FOOT))};
}

/* Where some cells lie, and the noises of their major and minor ridges. */
typedef struct range {
    wg_points up;
    wg_floats fold;
    wg_sloped noise[2];
} range;

/* About 0 on average, -0.5 in the basins and 1 on the peaks. */
WG_INLINE carving mountains(const ground *here, const row_frame *frame, const range *at)
{
    wg_sloped fold = {at->fold, field_vector(here, WG_RELIEF_GRAIN)};
    wg_sloped major = ridges(at->up, at->noise[0], ridge_km[0], fold);
    wg_sloped minor = ridges(at->up, at->noise[1], ridge_km[1], fold);
    wg_floats lofty = wg_max(1 + 2 * field(here, WG_RELIEF_MASSIF), wg_splat(0.15f));
    wg_floats spurs = 0.22f + 0.4f * major.value;
    wg_floats shape = lofty * (major.value + spurs * minor.value);
    wg_points slope =
        scaled(field_vector(here, WG_RELIEF_SLOPE), 1 / field(here, WG_RELIEF_RUGGED));
    slope = add_scaled(slope, add_scaled(major.slope, minor.slope, spurs), lofty);
    return (carving){shape - MEAN_RIDGE,
                     0.35f + wg_min(shape, wg_splat(0.8f)),
                     wg_within(1.5f * (shape - MEAN_RIDGE), -1, 1),
                     wg_splat(1),
                     {wg_points_dot(slope, wg_points_cross(frame->pole, at->up)),
                      wg_points_dot(slope, frame->pole)},
                     squares_at(frame, wg_load(here->row->cube->tangent + here->column))};
}

static void raise_ridges(const wg_spline_row *row, const run *land, uint32_t seed,
                         carving *restrict carvings)
{
    const row_frame frame = frame_of(row);
    range ranges[RUN];
    for (size_t i = 0; i < land->count; i++) {
        ranges[i].up = wg_row_directions(row->cube, row->row, land->column[i]);
        ranges[i].fold = wg_row_field(row, WG_RELIEF_FOLD, land->column[i]);
    }
    for (uint32_t kind = 0; kind < WG_COUNT(ridge_km); kind++)
        for (size_t i = 0; i < land->count; i++)
            ranges[i].noise[kind] = wg_noise_sloped(
                seed + kind, scaled(ranges[i].up, ridge_radius(ridge_km[kind], ranges[i].fold)));
    for (size_t i = 0; i < land->count; i++)
        carvings[i] = mountains(&(ground){row, land->column[i]}, &frame, &ranges[i]);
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
    /* Seamounts stand together on the swells, with plains between. */
    wg_floats swell = wg_load(here->row->noise[WG_RELIEF_SWELLS] + here->column);
    wg_floats peak = wg_ease(2.2f * (hills + swell - 0.62f));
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
    raise_ridges(row, land, job->seed + RIDGE_SEED, carvings);
    for (uint32_t seed = job->seed + VALLEY_SEED; wavelength > finest; seed++) {
        carve(row, land, seed, wavelength, strength, wg_octave_fade(wavelength, finest), carvings);
        strength *= VALLEY_GAIN;
        wavelength /= 2;
    }
    for (size_t i = 0; i < land->count; i++) {
        ground here = {row, land->column[i]};
        wg_floats hills = wg_load(row->noise[WG_RELIEF_SWELLS] + here.column) +
                          WG_HILL_GAIN * wg_load(row->noise[WG_RELIEF_HILLS] + here.column);
        wg_floats raised =
            job->scale * land_height(&here, land->inland[i], hills, carvings[i].shape);
        set_heights(height + here.column, size - here.column, land->inland[i] > 0,
                    wg_max(raised, wg_splat(LEAST_HEIGHT_M)));
    }
    land->count = 0;
}

void WG_KERNEL(wg_relief_row)(const void *argument, const wg_spline_row *row)
{
    const wg_relief_job *job = argument;
    const wg_spline_row own = *row; /* which no store can then change */
    size_t size = (size_t)row->cube->size;
    float *height = job->height + row->row * size;
    run land;
    land.count = 0;
    for (size_t i = 0; i < size; i += WG_LANES) {
        wg_floats inland = wg_load_some(height + i, size - i);
        if (wg_any(~(inland > 0)))
            wg_store_some(height + i,
                          sea_height(&(ground){&own, i}, wg_abs(inland),
                                     wg_load(own.noise[WG_RELIEF_HILLS] + i), job->volcanic),
                          size - i);
        land.column[land.count] = i;
        land.inland[land.count] = inland;
        land.count += wg_any(inland > 0);
        if (land.count == RUN || (land.count > 0 && i + WG_LANES >= size))
            raise_land(job, row, &land, height);
    }
}
