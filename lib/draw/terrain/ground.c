/* Gathers what the ground's kernels need: textures from the layers, and colours from the palette.
 * A world without a climate is given a rough one, from latitude and height. */
#include "draw/terrain/ground.h"

#include "base/random.h"
#include "draw/terrain/terrain.h"

#include <string.h>

#define FINEST_TEXEL 0.6 /* pixels */
#define BROAD_TEXEL 7.0 /* line widths */
#define CUBIC_FROM 1.25   /* pixels a texel */
#define TYPICAL_TILT 0.34f /* of the shaded surface, on land */
#define BROAD_TILT 0.2f
#define LAPSE 0.006f      /* degrees a metre */
#define FLAT_LATITUDE 42  /* taken for a grid that is no crop of a planet */
#define LARGEST_CRAG 7.0  /* texels */
#define SMALLEST_CRAG 4.5 /* pixels */
enum { SLOPE_SAMPLES = 20000 };

typedef struct layers {
    const wg_world *world;
    wg_cube cube;
    float sine; /* of a grid's latitude */
    const float *height, *lake, *flow, *temperature, *rain;
    const uint8_t *swing, *ice[2];
    float stream; /* the flow that greens a valley */
} layers;

static void level_values(const wg_context *context, const void *source, size_t first, size_t count,
                         float *values)
{
    WG_DISPATCH(context, wg_find_levels)(((const layers *)source)->height + first, count, values);
}

static void land_values(const wg_context *context, const void *source, size_t first, size_t count,
                        float *values)
{
    level_values(context, source, first, count, values);
    for (size_t at = 0; at < count; at++)
        values[at] = WG_MAX(values[at], 0);
}

static void lake_values(const wg_context *context, const void *source, size_t first, size_t count,
                        float *values)
{
    (void)context;
    const float *depth = ((const layers *)source)->lake + first;
    for (size_t at = 0; at < count; at++)
        values[at] = depth[at] > 0 ? 0.7f + 0.8f * (depth[at] / (depth[at] + 15)) : -1;
}

/* The sine of the latitude, squared. */
static float poleward(const layers *from, size_t cell)
{
    float sine = from->world->space.kind == WG_CUBE
                     ? (float)wg_cube_direction(&from->cube, (uint32_t)cell).z
                     : from->sine;
    return sine * sine;
}

static float mean_temperature(const layers *from, size_t cell)
{
    if (from->temperature)
        return WG_CLAMP(from->temperature[cell], -200, 200);
    float pole = poleward(from, cell);
    return 27 - 24 * pole - 24 * pole * pole - LAPSE * WG_MAX(from->height[cell], 0);
}

static void warmth_values(const wg_context *context, const void *source, size_t first, size_t count,
                          float *values)
{
    (void)context;
    const layers *from = source;
    for (size_t cell = first; cell < first + count; cell++)
        values[cell - first] = mean_temperature(from, cell) +
                               (from->swing ? (float)from->swing[cell] / 2 : 16 * poleward(from, cell));
}

/* Wet at the equator and in the westerlies, and dry between them and on high ground. */
static float guessed_rain(const layers *from, size_t cell)
{
    float pole = poleward(from, cell);
    float belts = 150 + 2000 * wg_smoothstep(0.17f, 0, pole) + 650 * wg_smoothstep(0.2f, 0.5f, pole);
    return belts * (0.4f + 1.1f * wg_smoothstep(1400, 0, from->height[cell]));
}

/* Koppen's steppe begins at about 1, and his desert at 0.7. */
static void wetness_values(const wg_context *context, const void *source, size_t first,
                           size_t count, float *values)
{
    (void)context;
    const layers *from = source;
    for (size_t cell = first; cell < first + count; cell++) {
        float rain = from->rain ? WG_CLAMP(from->rain[cell], 0, 5000) : guessed_rain(from, cell);
        float warmth = mean_temperature(from, cell);
        float wetness = sqrtf(rain / (19 * WG_MAX(warmth, 0) + 170));
        if (from->flow && from->flow[cell] > 0)
            wetness += 0.3f * (from->flow[cell] / (from->flow[cell] + from->stream));
        values[cell - first] = wetness;
    }
}

/* The sea is shown between its winter and its summer. Land, which has no such layers, and a sea
 * without them, are frozen as far as their year is cold. */
static void ice_values(const wg_context *context, const void *source, size_t first, size_t count,
                       float *values)
{
    (void)context;
    const layers *from = source;
    for (size_t cell = first; cell < first + count; cell++) {
        float cold = wg_smoothstep(1, -17, mean_temperature(from, cell));
        if (from->ice[0] && from->ice[1] && from->height[cell] <= 0) {
            float winter = WG_MAX(from->ice[0][cell], from->ice[1][cell]);
            float summer = WG_MIN(from->ice[0][cell], from->ice[1][cell]);
            cold = (0.24f * winter + 0.34f * summer + 0.5f * cold * winter) / 100;
        }
        values[cell - first] = cold;
    }
}

static bool find_layers(wg_context *context, const wg_scene *scene, layers *from)
{
    const wg_world *world = scene->world;
    *from = (layers){world,
                     .height = wg_layer_need(context, world, "height", WG_F32, "wgen-sphere"),
                     .lake = wg_layer(world, "lake", WG_F32),
                     .flow = wg_layer(world, "flow", WG_F32),
                     .temperature = wg_layer(world, "temperature", WG_F32),
                     .rain = wg_layer(world, "rain", WG_F32),
                     .swing = wg_layer(world, "swing", WG_U8),
                     .ice = {wg_layer(world, "ice_jan", WG_U8), wg_layer(world, "ice_jul", WG_U8)}};
    double latitude = FLAT_LATITUDE;
    if (!from->height || !wg_get_number(context, world, "crop-lat", -90, 90, &latitude) ||
        !wg_least_river(context, scene, &from->stream))
        return false;
    from->sine = (float)wg_sin(latitude * WG_DEGREE);
    return true;
}

static bool add_climate(wg_context *context, layers *from, wg_ground *ground)
{
    if (ground->lattice.round && !wg_cube_open(context, from->world->space.columns, &from->cube))
        return false;
    ground->warmth = wg_texture_new(context, &ground->lattice, warmth_values, from);
    ground->wetness = wg_texture_new(context, &ground->lattice, wetness_values, from);
    ground->ice = wg_texture_new(context, &ground->lattice, ice_values, from);
    return ground->warmth && ground->wetness && ground->ice;
}

/* Noise from a twentieth of the map's width down to two or three pixels. */
static wg_fractal choose_mottle(const wg_scene *scene, bool round)
{
    wg_fractal mottle = {(uint32_t)wg_world_seed(scene->world, "render"), 3,
                         round ? 7 : 6.0f / (float)scene->world->space.columns, 0.68f};
    while (mottle.octaves < 9 && mottle.frequency * (float)(2 << mottle.octaves) < scene->view.scale)
        mottle.octaves++;
    return mottle;
}

/* The mean tilt of the land between texels, as the kernels reckon it. Shading is scaled by this,
 * so that a plain ten kilometres across shows its shape as a whole planet does. */
static float mean_tilt(const wg_lattice *lattice, const float *level)
{
    wg_random random = wg_random_from(0);
    float sum = 0, count = 0;
    for (int sample = 0; sample < SLOPE_SAMPLES; sample++) {
        int face = wg_random_between(&random, 0, lattice->faces - 1);
        int row = wg_random_between(&random, 0, lattice->rows - 1);
        int column = wg_random_between(&random, 0, lattice->columns - 1);
        const float *here = level + wg_texel(lattice, face, column, row);
        float right = here[1] - *here, down = here[lattice->stride] - *here;
        float weight = *here > 0 && here[1] > 0 && here[lattice->stride] > 0 ? 1 : 0.01f;
        sum += weight * sqrtf((right * right + down * down) * fabsf(*here));
        count += weight;
    }
    return sum / count;
}

static void compare_levels(const wg_context *context, const wg_ground *ground, bool signs, size_t first,
                           size_t count, float *values)
{
    const wg_lattice *lattice = &ground->lattice;
    int row = (int)(first / (size_t)lattice->columns);
    const float *levels = ground->level + wg_texel(lattice, row / lattice->rows, 0, row % lattice->rows);
    WG_DISPATCH(context, wg_compare_levels)(levels, lattice->stride, signs, count, values);
}

static void ridge_values(const wg_context *context, const void *ground, size_t first, size_t count,
                         float *values)
{
    compare_levels(context, ground, true, first, count, values);
}

static void rough_values(const wg_context *context, const void *ground, size_t first, size_t count,
                         float *values)
{
    compare_levels(context, ground, false, first, count, values);
}

static bool add_crags(wg_context *context, const wg_scene *scene, double texel_pixels, wg_ground *ground)
{
    wg_lattice own = ground->lattice;
    own.cell_columns = own.columns;
    own.cell_rows = own.rows;
    ground->ridge = wg_texture_new(context, &own, ridge_values, ground);
    ground->rough = wg_texture_new(context, &own, rough_values, ground);
    double pixels = LARGEST_CRAG * WG_MAX(texel_pixels, 1);
    ground->crags = (wg_fractal){ground->mottle.seed + 100, 0, (float)(scene->view.scale / pixels), 0.55f};
    while (ground->crags.octaves < 5 && pixels > SMALLEST_CRAG * (1 << ground->crags.octaves))
        ground->crags.octaves++;
    return ground->ridge && ground->rough;
}

static void set_shade(wg_shades *shades, int shade, wg_colour colour)
{
    /* The top byte makes it an ordinary number. */
    uint32_t bits = colour.red | (uint32_t)colour.green << 8 | (uint32_t)colour.blue << 16 | 63U << 24;
    memcpy(&shades->packed[shade], &bits, sizeof bits);
}

static void add_colours(const wg_scene *scene, wg_ground *ground)
{
    const wg_palette *palette = &scene->palette;
    wg_ramp land = wg_palette_ramp(palette, "land"), sea = wg_palette_ramp(palette, "sea");
    wg_ramp barren = wg_palette_ramp(palette, "barren"), grass = wg_palette_ramp(palette, "grass");
    wg_ramp forest = wg_palette_ramp(palette, "forest");
    for (int shade = 0; shade < WG_SHADES; shade++) {
        float share = ((float)shade + 0.5f) / (WG_SHADES / 2.0f) - 1, level = share * WG_TOP_LEVEL;
        set_shade(&ground->heights, shade, wg_ramp_at(level > 0 ? land : sea, level * fabsf(level)));
        set_shade(&ground->barren, shade, wg_ramp_at(barren, share * WG_TOP_WARMTH));
        set_shade(&ground->grass, shade, wg_ramp_at(grass, share * WG_TOP_WARMTH));
        set_shade(&ground->forest, shade, wg_ramp_at(forest, share * WG_TOP_WARMTH));
    }
    ground->shore = wg_ramp_at(land, 0);
    ground->shallows = wg_ramp_at(sea, 0);
    ground->lake_colour = wg_palette_colour(palette, "lake");
    ground->coast = wg_palette_colour(palette, "coast");
    ground->rock = wg_palette_colour(palette, "rock");
    ground->sand = wg_palette_colour(palette, "sand");
    ground->snow = wg_palette_colour(palette, "snow");
    ground->floe = wg_palette_colour(palette, "floe");
    ground->thin_ice = wg_palette_colour(palette, "thin-ice");
    ground->lagoon = wg_palette_colour(palette, "lagoon");
}

/* Shading the land's broad forms as well as its details lets a range read as one mass. */
static bool add_broad_forms(wg_context *context, const wg_scene *scene, const layers *from, wg_ground *ground)
{
    double cell_pixels = wg_cell_pixels(scene);
    double share = WG_MIN(cell_pixels / (BROAD_TEXEL * ground->unit), 0.5);
    if (!wg_lattice_open(context, &scene->world->space, share, &ground->coarse))
        return false;
    ground->broad = wg_texture_new(context, &ground->coarse, land_values, from);
    if (!ground->broad)
        return false;
    double texel_pixels = cell_pixels * ground->coarse.cell_columns / ground->coarse.columns;
    ground->broad_relief = BROAD_TILT * (float)texel_pixels / (mean_tilt(&ground->coarse, ground->broad) + 0.3f);
    return true;
}

bool wg_ground_open(wg_context *context, const wg_scene *scene, wg_ground *ground)
{
    layers from;
    wg_lattice *lattice = &ground->lattice;
    double cell_pixels = wg_cell_pixels(scene);
    if (!find_layers(context, scene, &from) ||
        !wg_lattice_open(context, &scene->world->space, cell_pixels < FINEST_TEXEL ? cell_pixels : 1, lattice))
        return false;
    double texel_pixels = cell_pixels * lattice->cell_columns / lattice->columns;
    ground->finish = scene->params.layer ? WG_FINISH_OVERLAY : (wg_finish)scene->params.style;
    ground->cubic = texel_pixels > CUBIC_FROM;
    ground->unit = wg_line_unit(&scene->view);
    ground->mottle = choose_mottle(scene, lattice->round);
    ground->level = wg_texture_new(context, lattice, level_values, &from);
    ground->lake = from.lake ? wg_texture_new(context, lattice, lake_values, &from) : NULL;
    if (!ground->level || wg_failed(context))
        return false;
    ground->relief = TYPICAL_TILT * (float)texel_pixels / (mean_tilt(lattice, ground->level) + 0.1f);
    ground->texel_relief = ground->relief / (float)texel_pixels;
    add_colours(scene, ground);
    bool natural = ground->finish == WG_FINISH_NATURAL;
    if ((natural && !add_crags(context, scene, texel_pixels, ground)) ||
        ((natural || !lattice->round) && !add_broad_forms(context, scene, &from, ground)))
        return false;
    return ground->finish == WG_FINISH_RELIEF || ground->finish == WG_FINISH_OVERLAY ||
           add_climate(context, &from, ground);
}
