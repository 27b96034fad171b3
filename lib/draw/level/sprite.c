/* A shape is a signed distance, which gives both its smooth edge and its outline, and a light,
 * which falls from the upper left. */
#include "draw/level/sprite.h"

#include "base/random.h"
#include "draw/canvas/canvas.h"

#define SHADOW_OPACITY 0.36f
#define OUTLINE_TILES 0.04f
#define FAR_TILES (WG_SPRITE_REACH + 0.1f) /* leaves room for a thing's shift */
enum { LOBES = 9, FACETS = 7 };

typedef struct sample {
    float distance; /* in tiles; negative inside */
    float light;
} sample;

/* The state of one sprite's making. */
typedef struct easel {
    const wg_look *look;
    const wg_colour *colours;
    int tile_pixels, drawing, joins;
    float size, tint;
    uint64_t seed;
} easel;

/* Rises from 0 to 1 once round the circle, nearly in step with the angle. */
static float bearing(float x, float y)
{
    float share = y / (fabsf(x) + fabsf(y) + 1e-6f);
    share *= 0.6f + 0.4f * fabsf(share) * (3 - 2 * fabsf(share));
    return (x < 0 ? 2 - share : y < 0 ? 4 + share : share) / 4;
}

static float unit_of(uint64_t seed, int item)
{
    return (float)(wg_seed_item(seed, (uint64_t)item) >> 48) / 65536;
}

/* Which of `count` sectors holds a direction, and how far from its middle, -1 to 1. */
static int sector_of(float x, float y, int count, uint64_t seed, float *across)
{
    float at = (bearing(x, y) + unit_of(seed, -1)) * (float)count;
    *across = 2 * (at - (float)(int)at) - 1;
    return (int)at % count;
}

static float sphere_light(float u, float v)
{
    float up = sqrtf(WG_MAX(0, 1 - u * u - v * v));
    return 0.72f + 0.46f * (0.55f * up - 0.48f * u - 0.68f * v);
}

static sample sample_stone(float u, float v, uint64_t seed)
{
    static const float normal[FACETS][2] = {{0.1f, -0.99f}, {0.83f, -0.55f}, {0.95f, 0.31f},
                                            {0.35f, 0.94f}, {-0.5f, 0.87f},  {-0.99f, 0.15f},
                                            {-0.7f, -0.71f}};
    float outer = -1, inner = -1;
    int facet = 0;
    for (int i = 0; i < FACETS; i++) {
        float reach = 0.76f + 0.2f * unit_of(seed, i);
        outer = WG_MAX(outer, (u * normal[i][0] + v * normal[i][1]) / reach);
        float along = ((u + 0.1f) * normal[i][0] + (v + 0.28f) * normal[i][1]) / reach;
        facet = along > inner ? i : facet;
        inner = WG_MAX(inner, along);
    }
    float side = 0.9f - 0.17f * normal[facet][0] - 0.24f * normal[facet][1];
    return (sample){outer - 1, wg_lerp(1.13f, side, wg_smoothstep(0.45f, 0.6f, inner))};
}

/* X Y RADIUS_X RADIUS_Y, and for fronds COUNT. */
static sample sample_round(const wg_step *step, uint64_t seed, float x, float y)
{
    const float *value = step->value;
    float u = (x - value[0]) / value[2], v = (y - value[1]) / value[3], across;
    float radius = sqrtf(u * u + v * v);
    sample result = {radius - 1, 1};
    if (step->kind == WG_STEP_BALL) {
        result.light = sphere_light(u, v);
    } else if (step->kind == WG_STEP_TUFT) {
        float lobe = unit_of(seed, sector_of(u, v, LOBES, seed, &across));
        result.distance += 0.16f * across * across + 0.1f * lobe * (1 - across * across) - 0.05f;
        result.light =
            sphere_light(u, v) + (0.14f * lobe - 0.05f - 0.1f * across * across) * radius;
    } else if (step->kind == WG_STEP_STONE) {
        result = sample_stone(u, v, seed);
    } else if (step->kind == WG_STEP_FRONDS) {
        int count = (int)(value[4] * 100 + 0.5f);
        float length = 1 - 0.2f * unit_of(seed, sector_of(u, v, count, seed, &across));
        float half_width = 3.4f / (float)count * radius;
        float leaf = 1.25f * (1 - radius * radius / (length * length));
        result.distance = WG_MAX(radius - length, (fabsf(across) - leaf) * half_width);
        result.light = 0.86f + 0.2f * radius - 0.12f * u - 0.16f * v + (across < 0 ? 0.1f : -0.08f);
    }
    /* From a share of the radius to tiles, along this direction. */
    float slope = sqrtf(u * u / (value[2] * value[2]) + v * v / (value[3] * value[3]));
    result.distance *= slope > 1e-4f ? radius / slope : value[2];
    return result;
}

/* The distance to a chain of points, negative inside it if it is closed. */
static float chain_distance(const float *point, int count, bool closed, float x, float y)
{
    float nearest = 100;
    bool inside = false;
    for (int i = closed ? 0 : 1; i < count; i++) {
        const float *a = point + 2 * (i ? i - 1 : count - 1), *b = point + 2 * i;
        float dx = b[0] - a[0], dy = b[1] - a[1], px = x - a[0], py = y - a[1];
        float share = wg_saturate((px * dx + py * dy) / (dx * dx + dy * dy + 1e-9f));
        float ex = px - share * dx, ey = py - share * dy;
        nearest = WG_MIN(nearest, ex * ex + ey * ey);
        inside ^= (a[1] > y) != (b[1] > y) && (dx * py > dy * px) == (dy > 0);
    }
    return closed && inside ? -sqrtf(nearest) : sqrtf(nearest);
}

static sample sample_shape(const wg_step *step, uint64_t seed, float x, float y)
{
    const float *value = step->value;
    if (step->kind == WG_STEP_BOX) {
        float lit = WG_MAX(value[0] - x, value[1] - y), dark = WG_MAX(x - value[2], y - value[3]);
        return (sample){WG_MAX(lit, dark), 1};
    }
    if (step->kind == WG_STEP_LINE)
        return (sample){chain_distance(value + 1, step->count / 2, false, x, y) - value[0] / 2, 1};
    if (step->kind == WG_STEP_POLYGON)
        return (sample){chain_distance(value, step->count / 2, true, x, y), 1};
    return sample_round(step, seed, x, y);
}

static wg_rectangle bounds_of(const wg_step *step)
{
    const float *value = step->value;
    if (step->kind < WG_STEP_BOX) {
        float wide = value[2] * 1.1f, high = value[3] * 1.1f;
        return (wg_rectangle){value[0] - wide, value[1] - high, value[0] + wide, value[1] + high};
    }
    int first = step->kind == WG_STEP_LINE;
    float half = first ? value[0] / 2 : 0;
    wg_rectangle all = {FAR_TILES, FAR_TILES, -FAR_TILES, -FAR_TILES};
    for (int i = first; i < step->count; i += 2)
        all = wg_rectangle_join(all, (wg_rectangle){value[i] - half, value[i + 1] - half,
                                                    value[i] + half, value[i + 1] + half});
    return all;
}

/* A pixel's column or row, counted from the tile's corner, a little beyond a place. */
static int pixel_beyond(const easel *work, float place, float direction)
{
    float reach = place * work->size + direction * (OUTLINE_TILES + 1 / (float)work->tile_pixels);
    return (int)floorf((WG_CLAMP(reach, -FAR_TILES, FAR_TILES) + 0.5f) * (float)work->tile_pixels);
}

static void lay_colour(wg_colour *pixel, wg_colour colour, float light, float opacity, float hides)
{
    float keep = 1 - opacity * hides;
    pixel->red = wg_channel(WG_MIN(255, colour.red * light) * opacity + pixel->red * keep);
    pixel->green = wg_channel(WG_MIN(255, colour.green * light) * opacity + pixel->green * keep);
    pixel->blue = wg_channel(WG_MIN(255, colour.blue * light) * opacity + pixel->blue * keep);
    pixel->alpha = wg_channel(255 * opacity * hides + pixel->alpha * keep);
}

static void lay_sample(const easel *work, const wg_step *step, wg_colour colour, sample shape,
                       wg_colour *pixel)
{
    float scale = (float)work->tile_pixels, opacity = (float)colour.alpha / 255;
    float depth =
        wg_saturate(-shape.distance / WG_MAX(WG_MIN(step->value[2], step->value[3]), 0.01f));
    if (step->kind == WG_STEP_SHADOW) {
        lay_colour(pixel, wg_rgb(0x0a0c1c), 1, SHADOW_OPACITY * wg_smoothstep(0, 0.4f, depth), 1);
    } else if (step->kind == WG_STEP_GLOW) {
        lay_colour(pixel, colour, step->light, opacity * depth * depth, 0.35f);
    } else {
        float inside = 0.5f - shape.distance * scale, outline = work->look->trait[WG_TRAIT_OUTLINE];
        float rim = wg_saturate(inside + OUTLINE_TILES * scale);
        if (rim > 0 && inside < 1 && !step->plain)
            lay_colour(pixel, colour, 0.22f, rim * outline * opacity, 1);
        if (inside > 0)
            lay_colour(pixel, colour, shape.light * step->light, WG_MIN(inside, 1) * opacity, 1);
    }
}

static void paint_step(const easel *work, const wg_step *step, uint64_t seed, wg_cutout *cutout)
{
    wg_colour colour = step->swatch ? work->colours[step->swatch - 1] : step->colour;
    if (step->swatch == 1)
        colour = wg_colour_mix(colour, work->colours[1], work->tint);
    wg_rectangle box = bounds_of(step);
    int left = pixel_beyond(work, box.left, -1), right = pixel_beyond(work, box.right, 1);
    int top = pixel_beyond(work, box.top, -1), bottom = pixel_beyond(work, box.bottom, 1);
    float scale = (float)work->tile_pixels;
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            sample shape = sample_shape(step, seed, (((float)x + 0.5f) / scale - 0.5f) / work->size,
                                        (((float)y + 0.5f) / scale - 0.5f) / work->size);
            lay_sample(work, step, colour, shape,
                       wg_pixel(&cutout->image, x - cutout->left, y - cutout->top));
        }
    }
}

/* Lists the shapes of this drawing whose conditions hold, of the body or of what lies under it. */
static size_t choose_steps(const easel *work, bool under, const wg_step **chosen)
{
    size_t count = 0;
    int drawing = 0;
    bool holds = true;
    for (size_t i = 0; i < work->look->steps.count; i++) {
        const wg_step *step = &work->look->steps.items[i];
        if (step->kind == WG_STEP_OR || step->kind == WG_STEP_IF) {
            drawing += step->kind == WG_STEP_OR;
            holds = (work->joins & step->with) == step->with && !(work->joins & step->without);
        } else if (holds && drawing == work->drawing && under == (step->kind <= WG_STEP_GLOW)) {
            chosen[count++] = step;
        }
    }
    return count;
}

static bool paint_cutout(wg_context *context, const easel *work, bool under, wg_cutout *cutout)
{
    const wg_step *chosen[WG_MOST_STEPS];
    size_t count = choose_steps(work, under, chosen);
    *cutout = (wg_cutout){0};
    if (!count)
        return true;
    wg_rectangle all = bounds_of(chosen[0]);
    for (size_t i = 1; i < count; i++)
        all = wg_rectangle_join(all, bounds_of(chosen[i]));
    cutout->left = pixel_beyond(work, all.left, -1);
    cutout->top = pixel_beyond(work, all.top, -1);
    if (!wg_image_new(context, pixel_beyond(work, all.right, 1) + 1 - cutout->left,
                      pixel_beyond(work, all.bottom, 1) + 1 - cutout->top, &cutout->image))
        return false;
    for (size_t i = 0; i < count; i++)
        paint_step(work, chosen[i], wg_seed_item(work->seed, i), cutout);
    return true;
}

static int count_steps(const wg_look *look, wg_step_kind kind)
{
    int count = 0;
    for (size_t i = 0; i < look->steps.count; i++)
        count += look->steps.items[i].kind == kind;
    return count;
}

bool wg_look_joins(const wg_look *look)
{
    return count_steps(look, WG_STEP_IF) > 0;
}

bool wg_sprite_make(wg_context *context, const wg_look *look,
                    const wg_colour colours[WG_LOOK_COLOURS], int tile_pixels, int variant,
                    wg_sprite *sprite)
{
    easel work = {look, colours, tile_pixels, .size = 1};
    work.seed = wg_seed_item(wg_seed_name(0, look->name), (uint64_t)variant);
    if (wg_look_joins(look)) {
        work.joins = variant;
    } else if (variant) {
        work.drawing = variant % (count_steps(look, WG_STEP_OR) + 1);
        work.size += look->trait[WG_TRAIT_GROW] * (2 * unit_of(work.seed, -2) - 1);
        work.tint = look->trait[WG_TRAIT_TINT] * (float)(variant * 3 % 8) / 7;
    }
    return paint_cutout(context, &work, true, &sprite->under) &&
           paint_cutout(context, &work, false, &sprite->body);
}

static uint8_t paste_channel(unsigned over, unsigned under, unsigned keep)
{
    unsigned sum = over + ((under * keep + 128) * 257 >> 16);
    return (uint8_t)WG_MIN(sum, 255);
}

void wg_paste(const wg_image_window *window, const wg_cutout *cutout, int x, int y)
{
    x += cutout->left;
    y += cutout->top;
    int left = WG_MAX(x, window->left), right = WG_MIN(x + cutout->image.width, window->right);
    int top = WG_MAX(y, window->top), bottom = WG_MIN(y + cutout->image.height, window->bottom);
    for (int row = top; row < bottom && left < right; row++) {
        const wg_colour *from = wg_pixel(&cutout->image, left - x, row - y);
        wg_colour *to = wg_pixel(window->image, left, row);
        for (int i = 0; i < right - left; i++) {
            unsigned keep = 255U - from[i].alpha;
            to[i] = (wg_colour){paste_channel(from[i].red, to[i].red, keep),
                                paste_channel(from[i].green, to[i].green, keep),
                                paste_channel(from[i].blue, to[i].blue, keep), 255};
        }
    }
}
