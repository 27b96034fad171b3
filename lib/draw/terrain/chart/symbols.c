/* Each shape is given in half-widths from its foot, with y upwards, and no two are quite alike. */
#include "draw/terrain/chart/symbols.h"

#include "base/random.h"

enum { MOST_POINTS = 12 };

typedef struct sketch {
    wg_canvas *canvas;
    const wg_landmark *mark;
    const wg_inks *inks;
    wg_random random;
} sketch;

static float wobble(sketch *pad, float reach)
{
    return (float)wg_random_real(&pad->random, -reach, reach);
}

static void to_pixels(const sketch *pad, const wg_point *shape, size_t count, wg_point *points)
{
    for (size_t at = 0; at < count; at++)
        points[at] = (wg_point){pad->mark->foot.x + shape[at].x * pad->mark->size,
                                pad->mark->foot.y - shape[at].y * pad->mark->size};
}

static void fill(const sketch *pad, const wg_point *shape, size_t count, wg_colour colour)
{
    wg_point points[MOST_POINTS];
    to_pixels(pad, shape, count, points);
    wg_fill_polygon(pad->canvas, points, count, colour);
}

/* A stroke that swells in the middle, as a quill's does. */
static void ink(const sketch *pad, const wg_point *shape, size_t count, float weight)
{
    wg_point points[MOST_POINTS];
    float widths[MOST_POINTS];
    to_pixels(pad, shape, count, points);
    for (size_t at = 0; at < count; at++)
        widths[at] =
            pad->inks->line * weight * (at + 1 == count || (at == 0 && count > 2) ? 0.35f : 1);
    wg_stroke_tapered(pad->canvas, points, widths, count, pad->inks->ink);
}

static void draw_peak(sketch *pad)
{
    float tall = 1.25f + wobble(pad, 0.2f);
    float lean = wobble(pad, 0.14f);
    float west = wobble(pad, 0.1f);
    float east = wobble(pad, 0.1f);
    wg_point top = {lean, tall}, knee = {lean - 0.1f + west, 0.6f * tall};
    wg_point outline[] = {{-1.05f, 0},
                          {-0.62f + west, 0.38f * tall},
                          {-0.36f + lean + east, 0.62f * tall},
                          top,
                          {0.33f + lean - west, 0.68f * tall},
                          {0.58f + east, 0.36f * tall},
                          {1.05f, 0},
                          {0.1f, -0.12f}};
    wg_point ridge[] = {top, knee, {0.16f + east, 0.3f * tall}, {0.02f, -0.06f}};
    wg_point shaded[] = {ridge[3], ridge[2], knee, top, outline[4], outline[5], outline[6]};
    fill(pad, outline, WG_COUNT(outline), pad->inks->rock);
    fill(pad, shaded, WG_COUNT(shaded), pad->inks->shadow);
    int hachures = (int)WG_CLAMP(pad->mark->size / (2.2f * pad->inks->line), 2, 7);
    for (int at = 0; at < hachures; at++) {
        float share = ((float)at + 0.6f) / (float)hachures * 2.5f;
        wg_point from = wg_point_between(outline[3 + (int)share], outline[4 + (int)share],
                                         share - floorf(share));
        wg_point hachure[] = {from, {from.x - 0.2f, WG_MAX(from.y - 0.52f, 0.02f)}};
        ink(pad, hachure, WG_COUNT(hachure), 0.55f);
    }
    ink(pad, ridge, WG_COUNT(ridge), 0.7f);
    ink(pad, outline, WG_COUNT(outline) - 1, 1.15f);
}

static void draw_hill(sketch *pad)
{
    float tall = 0.62f + wobble(pad, 0.12f);
    wg_point outline[] = {{-1, 0},   {-0.68f, 0.5f * tall}, {-0.36f, 0.88f * tall},
                          {0, tall}, {0.36f, 0.86f * tall}, {0.68f, 0.46f * tall},
                          {1, 0}};
    wg_point shaded[] = {outline[3], outline[4], outline[5],
                         outline[6], {0.35f, 0}, {0.28f, 0.5f * tall}};
    fill(pad, outline, WG_COUNT(outline), wg_colour_fade(pad->inks->rock, 0.7f));
    fill(pad, shaded, WG_COUNT(shaded), wg_colour_fade(pad->inks->shadow, 0.7f));
    ink(pad, outline, WG_COUNT(outline), 0.85f);
}

static void draw_tree(sketch *pad)
{
    static const wg_point trunk[] = {{0, 0.7f}, {0, -0.15f}};
    const wg_landmark *mark = pad->mark;
    float radius = mark->size * (0.85f + wobble(pad, 0.12f));
    wg_point crown = {mark->foot.x, mark->foot.y - 1.35f * mark->size};
    ink(pad, trunk, WG_COUNT(trunk), 1.1f);
    wg_fill_disc(pad->canvas,
                 (wg_point){crown.x + 0.2f * pad->inks->line, crown.y + 0.2f * pad->inks->line},
                 radius + 0.55f * pad->inks->line, wg_colour_fade(pad->inks->ink, 0.85f));
    wg_fill_disc(pad->canvas, crown, radius, pad->inks->leaf);
}

static void draw_fir(sketch *pad)
{
    static const wg_point trunk[] = {{0, 0.5f}, {0, -0.2f}};
    float tall = 2.7f + wobble(pad, 0.3f);
    wg_point outline[] = {{-0.8f, 0.45f}, {0, tall}, {0.8f, 0.45f}, {-0.8f, 0.45f}};
    fill(pad, outline, 3, wg_colour_shade(pad->inks->leaf, 0.86f));
    ink(pad, trunk, WG_COUNT(trunk), 1);
    ink(pad, outline, WG_COUNT(outline), 0.75f);
}

static void draw_dune(sketch *pad)
{
    float tall = 0.26f + wobble(pad, 0.06f);
    wg_point crest[] = {
        {-1, 0}, {-0.45f, 0.35f * tall}, {0.1f, tall}, {0.5f, 0.4f * tall}, {1, 0.1f * tall}};
    ink(pad, crest, WG_COUNT(crest), 0.5f);
    for (int at = 0; at < 3; at++) {
        wg_point speck = {0.35f * (float)at - 0.05f, -0.12f + wobble(pad, 0.1f)};
        to_pixels(pad, &speck, 1, &speck);
        wg_fill_disc(pad->canvas, speck, 0.4f * pad->inks->line,
                     wg_colour_fade(pad->inks->ink, 0.7f));
    }
}

static void draw_tuft(sketch *pad)
{
    for (int side = -1; side <= 1; side++) {
        wg_point blade[] = {{0.4f * (float)side, 0}, {0.85f * (float)side, side ? 0.7f : 1.1f}};
        ink(pad, blade, WG_COUNT(blade), 0.5f);
    }
}

void wg_draw_landmark(wg_canvas *canvas, const wg_landmark *mark, const wg_inks *inks)
{
    static void (*const drawings[])(sketch *) = {
        [WG_PEAK] = draw_peak, [WG_HILL] = draw_hill, [WG_TREE] = draw_tree,
        [WG_FIR] = draw_fir,   [WG_DUNE] = draw_dune, [WG_TUFT] = draw_tuft};
    sketch pad = {canvas, mark, inks, wg_random_from(mark->seed)};
    drawings[mark->form](&pad);
}
