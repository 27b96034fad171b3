/* The detail on a planet's landforms.
 *
 * Mountains start as ridges that follow the grain of the range. Each finer octave is a pattern of
 * stripes that run straight down the slope left by those before it, so spurs and valleys branch
 * from one another as if water had cut them. Size decides only how many octaves there are. */
#include "planet/relief.h"

#include "planet/terrain_lanes.h"

#define MASSIF_KM 620.0f /* wavelengths */
#define RIDGE_KM 520.0f
#define RIDGE_SPACING_KM 190.0f
#define VALLEY_KM 210.0f
#define HILL_KM 300.0f
#define ABYSSAL_KM 420.0f

#define VALLEY_STRENGTH 0.26f /* of the ruggedness */
#define VALLEY_GAIN 0.6f
#define HILL_GAIN 0.6f
#define STRIPES_PER_UNIT 1.0f /* of the noise's lattice */

#define SHELF_EDGE_M 150.0f
#define SLOPE_KM 110.0f    /* from the shelf's edge to the deep floor, off a coast with no shelf */
#define OFFING_KM 130.0f   /* the sea floor stays under water this near to land */
#define LEAST_HEIGHT_M 0.1f

/* Each use of noise takes its seeds from its own place on. */
enum { MASSIF_SEED = 0, RIDGE_SEED = 16, VALLEY_SEED = 32, HILL_SEED = 48, FLOOR_SEED = 64 };

typedef struct ground {
    uint32_t seed;
    float finest;
    wg_points up;
    const float *const *fields;
    size_t column;
} ground;

typedef struct wave {
    wg_floats cosine, sine;
} wave;

WG_INLINE wg_floats field(const ground *here, int which)
{
    return wg_load(here->fields[which] + here->column);
}

WG_INLINE wg_points add_scaled(wg_points to, wg_points more, wg_floats factor)
{
    return (wg_points){to.x + more.x * factor, to.y + more.y * factor, to.z + more.z * factor};
}

WG_INLINE wg_floats fractal(const ground *here, uint32_t seed, float wavelength, float finest)
{
    wg_floats sum = {0};
    wg_points at = wg_points_scale(here->up, WG_FREQUENCY(wavelength));
    for (float strength = 1; wavelength > finest; seed++) {
        sum += strength * wg_octave_fade(wavelength, finest) * wg_noise_lanes(here->seed + seed, at);
        at = wg_next_octave(at);
        strength *= HILL_GAIN;
        wavelength /= 2;
    }
    return sum;
}

/* Two parabolas, close to the sine of so many turns, for turns above -8. */
WG_INLINE wg_floats sine_of(wg_floats turns)
{
    turns -= wg_to_floats(wg_to_ints(turns + 8.5f)) - 8;
    return turns * (8 - 16 * wg_abs(turns));
}

/* A wave that travels along `across`, in a phase that each corner of the lattice sets nearby. */
WG_INLINE wave stripes(uint32_t seed, wg_points at, wg_points across)
{
    wg_simplex simplex = wg_simplex_round(seed, at);
    wave sum = {0};
    for (int corner = 0; corner < 4; corner++) {
        wg_points from = simplex.from[corner];
        wg_floats near = wg_max(0.5f - wg_points_dot(from, from), wg_splat(0));
        wg_floats phase = wg_to_floats((wg_ints)wg_noise_scramble(simplex.hash[corner])) * 0x1p-33f;
        wg_floats turns = STRIPES_PER_UNIT * wg_points_dot(from, across) + phase;
        sum.cosine += near * near * sine_of(turns + 0.25f);
        sum.sine += near * near * sine_of(turns);
    }
    wg_floats inverse = 1 / wg_sqrt(sum.cosine * sum.cosine + sum.sine * sum.sine + 0.0012f);
    return (wave){sum.cosine * inverse, sum.sine * inverse};
}

/* Adds valleys to a shape, whose slope is in the same units a kilometre. On crests and in hollows
 * there is no downhill, so there each octave carries on what the last one left. */
WG_INLINE wg_floats carve(const ground *here, wg_floats shape, wg_points slope)
{
    wg_points up = here->up;
    wg_floats last = wg_clamp(1.5f * shape, wg_splat(-1), wg_splat(1)), open = wg_splat(1);
    float wavelength = VALLEY_KM, strength = VALLEY_STRENGTH;
    for (uint32_t seed = VALLEY_SEED; wavelength > 1.5f * here->finest; seed++) {
        wg_points across = {up.y * slope.z - up.z * slope.y, up.z * slope.x - up.x * slope.z,
                            up.x * slope.y - up.y * slope.x};
        wg_floats steepness = wg_sqrt(wg_points_dot(across, across) + 1e-12f);
        across = add_scaled((wg_points){0}, across, 1 / steepness);
        float frequency = WG_KM_PER_RADIAN / STRIPES_PER_UNIT / wavelength;
        wave ripple = stripes(here->seed + seed, wg_points_scale(up, frequency), across);
        open *= wg_unit_clamp(steepness * (0.8f * wavelength / strength));
        last += (ripple.cosine - last) * open;
        shape += strength * wg_octave_fade(wavelength, 1.5f * here->finest) * last;
        slope = add_scaled(slope, across, ripple.sine * open * (-6.3f * strength / wavelength));
        open = wg_unit_clamp(0.35f + open * 1.6f * wg_abs(ripple.sine));
        strength *= VALLEY_GAIN;
        wavelength /= 2;
    }
    return shape;
}

/* About -1 in the valleys to 1 on the peaks. */
WG_INLINE wg_floats mountains(const ground *here, wg_floats rugged)
{
    wg_sloped massif = wg_noise_sloped(here->seed + MASSIF_SEED,
                                       wg_points_scale(here->up, WG_FREQUENCY(MASSIF_KM)));
    wg_floats fold = (field(here, WG_RELIEF_FOLD) + 130 * massif.value) * (0.7f / RIDGE_SPACING_KM);
    wg_points at = add_scaled(wg_points_scale(here->up, WG_FREQUENCY(RIDGE_KM) / 2), here->up, fold);
    wg_floats ridge = 0.55f - 3 * wg_abs(wg_noise_lanes(here->seed + RIDGE_SEED, at));
    wg_floats folded = wg_ease(rugged * (1.0f / 700));
    wg_points slope = {field(here, WG_RELIEF_SLOPE), field(here, WG_RELIEF_SLOPE + 1),
                       field(here, WG_RELIEF_SLOPE + 2)};
    slope = add_scaled((wg_points){0}, slope, 1 / rugged);
    slope = add_scaled(slope, massif.slope, wg_splat(1.1f * 1.2f / MASSIF_KM));
    return carve(here, 1.1f * massif.value + 0.42f * folded * ridge, slope);
}

WG_INLINE wg_floats land_height(const ground *here, wg_floats inland)
{
    wg_floats hills = fractal(here, HILL_SEED, HILL_KM, here->finest);
    wg_floats mean = field(here, WG_RELIEF_GROUND), rugged = field(here, WG_RELIEF_RUGGED);
    wg_floats height = mean + rugged * (mountains(here, rugged) + 0.5f * hills) + 60 * hills;
    wg_floats least = 0.3f * mean; /* valleys flatten out rather than reach the sea's level */
    height = 0.5f * (height + wg_sqrt(height * height + least * least));
    wg_floats rest = 1 - wg_unit_clamp(inland / field(here, WG_RELIEF_RAMP));
    return height * (1 - rest * rest);
}

WG_INLINE wg_floats sea_height(const ground *here, wg_floats offshore)
{
    wg_floats hills = fractal(here, FLOOR_SEED, ABYSSAL_KM, WG_MAX(2 * here->finest, 40));
    wg_floats floor = field(here, WG_RELIEF_FLOOR) + 3 * hills * field(here, WG_RELIEF_SEAMOUNT);
    wg_floats shelf = field(here, WG_RELIEF_SHELF), out = offshore * (1 + 0.7f * hills);
    wg_floats shallow = -SHELF_EDGE_M * 1.5f * out / (out + 0.5f * shelf);
    wg_floats drop = wg_unit_clamp((out - shelf) / (SLOPE_KM + 1.2f * shelf));
    wg_floats rest = (1 - drop) * (1 - drop) * (1 - drop) * (1 + 3 * drop);
    wg_floats ceiling = wg_max(shallow, (offshore - OFFING_KM) * 40);
    return wg_min(floor + (shallow - floor) * rest, ceiling);
}

void WG_KERNEL(wg_relief_row)(const void *argument, const wg_cube *cube, size_t row,
                              const float *const *fields)
{
    const wg_relief_job *job = argument;
    size_t size = (size_t)cube->size;
    float *height = job->height + row * size, finest = wg_finest_km(cube);
    for (size_t i = 0; i < size; i += WG_LANES) {
        ground here = {job->seed, finest, wg_row_directions(cube, row, i), fields, i};
        wg_floats inland = wg_load_some(height + i, size - i), land = {0}, sea = {0};
        wg_ints dry = inland > 0;
        if (wg_any(dry))
            land = wg_max(job->scale * land_height(&here, inland), wg_splat(LEAST_HEIGHT_M));
        if (wg_any(~dry))
            sea = sea_height(&here, wg_abs(inland));
        wg_store_some(height + i, wg_select(dry, land, sea), size - i);
    }
}
