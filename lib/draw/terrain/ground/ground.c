/* Gathers what the ground's kernels need: textures from the layers, and colours from the palette.
 */
#include "draw/terrain/ground/ground.h"

#include "base/random.h"
#include "draw/scene/scale.h"
#include "world/climate.h"
#include "world/planet.h"

#include <string.h>

#define FINEST_TEXEL 0.6   /* pixels */
#define BROAD_TEXEL 7.0    /* line widths */
#define CUBIC_FROM 1.25    /* pixels a texel */
#define TYPICAL_TILT 0.34f /* of the shaded surface, on land */
#define MIDDLING_LAKE 40   /* metres deep */
#define BROAD_TILT 0.2f
#define LARGEST_CRAG 7.0  /* texels */
#define SMALLEST_CRAG 4.5 /* pixels */
enum { SLOPE_SAMPLES = 20000 };

static void level_values(const wg_context *context, const void *source, size_t first, size_t count,
                         float *values)
{
    WG_DISPATCH(context, wg_find_levels)((const float *)source + first, count, values);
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
    const float *depth = (const float *)source + first;
    for (size_t at = 0; at < count; at++)
        values[at] = depth[at] > WG_FILM ? wg_lerp(WG_SHALLOW_LAKE, WG_DEEP_LAKE,
                                                   depth[at] / (depth[at] + MIDDLING_LAKE))
                                         : -1;
}

/* Each window on a planet has a pattern of its own. */
static uint32_t mottle_seed(const wg_world *world)
{
    static const char *const window[] = {"crop-lon", "crop-lat", "span-km"};
    uint64_t seed = wg_world_seed(world, "render");
    for (size_t at = 0; at < WG_COUNT(window); at++) {
        const char *value = wg_get(world, window[at]);
        if (value)
            seed = wg_seed_name(seed, value);
    }
    return (uint32_t)seed;
}

/* Noise from a twentieth of the map's width down to two or three pixels. */
static wg_fractal choose_mottle(const wg_scene *scene, bool round)
{
    wg_fractal mottle = {mottle_seed(scene->world), 4,
                         round ? 7 : 6.0f / (float)scene->world->space.columns, 0.68f};
    while (mottle.octaves < 9 &&
           mottle.frequency * (float)(2 << mottle.octaves) < scene->view.scale)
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

/* For a texture that is made from the levels: their lattice, with a cell for each texel. */
static wg_lattice texel_lattice(const wg_ground *ground)
{
    wg_lattice own = ground->lattice;
    own.cell_columns = own.columns;
    own.cell_rows = own.rows;
    return own;
}

static const float *level_row(const wg_ground *ground, size_t first)
{
    const wg_lattice *lattice = &ground->lattice;
    int row = (int)(first / (size_t)lattice->columns);
    return ground->level + wg_texel(lattice, row / lattice->rows, 0, row % lattice->rows);
}

static void eased_values(const wg_context *context, const void *source, size_t first, size_t count,
                         float *values)
{
    (void)context;
    const wg_ground *ground = source;
    const float *here = level_row(ground, first);
    for (size_t at = 0; at < count; at++, here++) {
        const float *up = here - ground->lattice.stride, *down = here + ground->lattice.stride;
        float sides = here[-1] + here[1] + *up + *down,
              corners = up[-1] + up[1] + down[-1] + down[1];
        float nearest =
            WG_MIN(WG_MIN(*here * here[-1], *here * here[1]), WG_MIN(*here * *up, *here * *down));
        float eased = nearest < 0 ? (4 * *here + 2 * sides + corners) / 16
                                  : *here - (4 * *here - 2 * sides + corners) / 12;
        float size = fabsf(*here), side = *here > 0 ? 1 : -1;
        values[at] = side * WG_CLAMP(side * eased, 0.35f * size, 1.5f * size);
    }
}

/* Wears the stairs off coasts by blurring them, and off slanting gorges and crests by taking out
 * the pattern of a chessboard. It never changes which texels are land. */
static const float *ease_stairs(wg_context *context, const wg_ground *ground)
{
    wg_lattice own = texel_lattice(ground);
    return wg_texture_new(context, &own, eased_values, ground);
}

static void compare_levels(const wg_context *context, const wg_ground *ground, bool signs,
                           size_t first, size_t count, float *values)
{
    WG_DISPATCH(context, wg_compare_levels)
    (level_row(ground, first), ground->lattice.stride, signs, count, values);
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

static bool add_crags(wg_context *context, const wg_scene *scene, double texel_pixels,
                      wg_ground *ground)
{
    wg_lattice own = texel_lattice(ground);
    ground->ridge = wg_texture_new(context, &own, ridge_values, ground);
    ground->rough = wg_texture_new(context, &own, rough_values, ground);
    double pixels = LARGEST_CRAG * WG_MAX(texel_pixels, 1);
    ground->crags =
        (wg_fractal){ground->mottle.seed + 100, 0, (float)(scene->view.scale / pixels), 0.55f};
    while (ground->crags.octaves < 5 && pixels > SMALLEST_CRAG * (1 << ground->crags.octaves))
        ground->crags.octaves++;
    return ground->ridge && ground->rough;
}

static void set_shade(wg_shades *shades, int shade, wg_colour colour)
{
    /* The top byte makes it an ordinary number. */
    uint32_t bits =
        colour.red | (uint32_t)colour.green << 8 | (uint32_t)colour.blue << 16 | 63U << 24;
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
        set_shade(&ground->heights, shade,
                  wg_ramp_at(level > 0 ? land : sea, level * fabsf(level)));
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

wg_colour wg_shallows_colour(const wg_ground *ground, uint32_t cell)
{
    if (ground->finish != WG_FINISH_NATURAL)
        return ground->shallows;
    const wg_lattice *lattice = &ground->lattice;
    int column = (int)(cell % (uint32_t)lattice->cell_columns),
        row = (int)(cell / (uint32_t)lattice->cell_columns);
    float summer = ground->warmth[wg_texel(
        lattice, row / lattice->cell_rows, column * lattice->columns / lattice->cell_columns,
        row % lattice->cell_rows * lattice->rows / lattice->cell_rows)];
    wg_colour lagoon = ground->lagoon;
    float share = wg_smoothstep(WG_LAGOON_COOL, WG_LAGOON_WARM, summer) * (float)lagoon.alpha / 255;
    lagoon.alpha = 255;
    return wg_colour_mix(ground->shallows, lagoon, share);
}

/* Shading the land's broad forms as well as its details lets a range read as one mass. */
static bool add_broad_forms(wg_context *context, const wg_scene *scene, const float *height,
                            wg_ground *ground)
{
    double cell_pixels = wg_cell_pixels(scene);
    double share = WG_MIN(cell_pixels / (BROAD_TEXEL * ground->unit), 0.5);
    if (!wg_lattice_open(context, &scene->world->space, share, &ground->coarse))
        return false;
    ground->broad = wg_texture_new(context, &ground->coarse, land_values, height);
    if (!ground->broad)
        return false;
    double texel_pixels = cell_pixels * ground->coarse.cell_columns / ground->coarse.columns;
    ground->broad_relief =
        BROAD_TILT * (float)texel_pixels / (mean_tilt(&ground->coarse, ground->broad) + 0.3f);
    return true;
}

bool wg_ground_open(wg_context *context, const wg_scene *scene, wg_ground *ground)
{
    const float *height = wg_land_heights(context, scene->world);
    const float *lake = wg_layer(scene->world, "lake", WG_F32);
    wg_lattice *lattice = &ground->lattice;
    double cell_pixels = wg_cell_pixels(scene), kilometres;
    if (!height || !wg_pixel_kilometres(context, scene, &kilometres) ||
        !wg_lattice_open(context, &scene->world->space,
                         cell_pixels < FINEST_TEXEL ? cell_pixels : 1, lattice))
        return false;
    double texel_pixels = cell_pixels * lattice->cell_columns / lattice->columns;
    ground->finish =
        scene->params.layer ? WG_FINISH_OVERLAY : (wg_finish)WG_MIN(scene->style, WG_CHART);
    ground->cubic = texel_pixels > CUBIC_FROM;
    ground->closeness = wg_smoothstep(2, 0, sqrtf((float)kilometres));
    ground->unit = wg_line_unit(&scene->view);
    ground->mottle = choose_mottle(scene, lattice->round);
    ground->level = wg_texture_new(context, lattice, level_values, height);
    if (ground->level && ground->cubic)
        ground->level = ease_stairs(context, ground);
    ground->lake = lake ? wg_texture_new(context, lattice, lake_values, lake) : NULL;
    if (!ground->level || wg_failed(context))
        return false;
    ground->relief =
        TYPICAL_TILT * (float)texel_pixels / (mean_tilt(lattice, ground->level) + 0.1f);
    ground->texel_relief = ground->relief / (float)texel_pixels;
    add_colours(scene, ground);
    bool natural = ground->finish == WG_FINISH_NATURAL;
    if ((natural && !add_crags(context, scene, texel_pixels, ground)) ||
        ((natural || !lattice->round) && !add_broad_forms(context, scene, height, ground)))
        return false;
    return ground->finish == WG_FINISH_RELIEF || ground->finish == WG_FINISH_OVERLAY ||
           wg_ground_add_climate(context, scene, ground);
}
