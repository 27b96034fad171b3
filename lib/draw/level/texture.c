/* Every step lays a lattice with a whole number of cells over the square, so that it repeats. */
#include "draw/level/texture.h"

#include "base/random.h"

#include <string.h>

#define JOINT_TILES 0.035f /* half the width of the joint between stones */
#define BEVEL_TILES 0.11f
#define CELL_BEND 0.15f    /* of a cell, by which noise bends its sides */
#define FINEST_PIXELS 1.5f /* smaller features would only flicker, so they fade */

typedef struct loom {
    wg_context *context;
    const wg_weave *weave;
    uint64_t seed;
    const float *value; /* the step's numbers */
    float *mix, *light;
    float *spare[2];
} loom;

typedef struct lattice {
    int columns, rows;
    float width, height; /* of a cell, in tiles */
} lattice;

static size_t area_of(const wg_weave *weave)
{
    return (size_t)weave->side * (size_t)weave->stride;
}

static lattice lattice_of(const wg_weave *weave, float width, float height)
{
    float tiles = (float)weave->tiles;
    int columns = WG_CLAMP((int)(tiles / width + 0.5f), 1, weave->side);
    int rows = WG_CLAMP((int)(tiles / height + 0.5f), 1, weave->side);
    return (lattice){columns, rows, tiles / (float)columns, tiles / (float)rows};
}

/* -1 to 1, from sixteen of the bits. */
static float signed_part(uint64_t bits, int part)
{
    return (float)(bits >> 16 * part & 0xffff) / 32767.5f - 1;
}

static uint64_t cell_bits(uint64_t seed, const lattice *grid, int column, int row)
{
    int x = (column + grid->columns) % grid->columns, y = (row + grid->rows) % grid->rows;
    return wg_seed_item(seed, (uint64_t)y * (uint64_t)grid->columns + (uint64_t)x);
}

/* Where a pixel's centre falls among `count` cells. */
static float position_of(const wg_weave *weave, int pixel, int count)
{
    return ((float)pixel + 0.5f) * (float)count / (float)weave->side;
}

/* `count` is a multiple of 4, which lets any compiler use vectors. */
static void add_scaled(const float *restrict from, float scale, size_t count, float *restrict sum)
{
    for (size_t x = 0; x < count; x += 4)
        for (size_t i = 0; i < 4; i++)
            sum[x + i] += from[x + i] * scale;
}

bool wg_add_clouds(wg_context *context, const wg_weave *weave, uint64_t seed, float width,
                   float height, float strength, float *plane)
{
    lattice grid = lattice_of(weave, width, height);
    if (grid.columns == 1 && grid.rows == 1)
        return true;
    strength *= WG_MIN(1, WG_MIN(width, height) * (float)weave->tile_pixels / FINEST_PIXELS);
    int stride = weave->stride;
    float *rows = WG_NEW(context, float, (size_t)grid.rows *(size_t)stride);
    if (!rows)
        return false;
    for (int row = 0; row < grid.rows; row++) {
        /* Sliding each row along hides the lattice. */
        float slide = signed_part(cell_bits(seed, &grid, 0, row), 1) / 2 + 0.5f, from = 0, to = 0;
        for (int x = 0, column = -1; x < weave->side; x++) {
            float at = position_of(weave, x, grid.columns) + slide;
            if ((int)at != column) {
                column = (int)at;
                from = signed_part(cell_bits(seed, &grid, column, row), 0) * strength;
                to = signed_part(cell_bits(seed, &grid, column + 1, row), 0) * strength;
            }
            rows[row * stride + x] = wg_lerp(from, to, wg_smoothstep(0, 1, at - (float)column));
        }
    }
    for (int y = 0; y < weave->side; y++) {
        float at = position_of(weave, y, grid.rows);
        int row = (int)at;
        float share = wg_smoothstep(0, 1, at - (float)row), *sum = plane + y * stride;
        add_scaled(rows + row * stride, 1 - share, (size_t)stride, sum);
        add_scaled(rows + (row + 1) % grid.rows * stride, share, (size_t)stride, sum);
    }
    wg_release(context, rows);
    return true;
}

static bool fresh_clouds(const loom *work, int which, float width, float height)
{
    memset(work->spare[which], 0, area_of(work->weave) * sizeof(float));
    return wg_add_clouds(work->context, work->weave, work->seed + (uint64_t)which, width, height, 1,
                         work->spare[which]);
}

static void add_spare(const loom *work, float mix, float light)
{
    add_scaled(work->spare[0], mix, area_of(work->weave), work->mix);
    add_scaled(work->spare[0], light, area_of(work->weave), work->light);
}

/* WIDTH HEIGHT MIX LIGHT */
static bool lay_clouds(const loom *work)
{
    if (!fresh_clouds(work, 0, work->value[0], work->value[1]))
        return false;
    add_spare(work, work->value[2], work->value[3]);
    return true;
}

/* WIDTH HEIGHT THICKNESS MIX LIGHT: one noise's contour, where a second lets it show. */
static bool lay_veins(const loom *work)
{
    const float *value = work->value;
    if (!fresh_clouds(work, 0, value[0], value[1]) ||
        !fresh_clouds(work, 1, value[0], WG_MAX(value[0] / 2, value[1])))
        return false;
    float thickness = WG_MAX(value[2], 1 / (float)work->weave->tile_pixels);
    float slope = WG_MIN(value[0], value[1]) / thickness, strength = value[2] / thickness;
    for (size_t i = 0, area = area_of(work->weave); i < area; i++) {
        float line = WG_MAX(0, 1 - fabsf(work->spare[0][i]) * slope);
        work->spare[0][i] = line * wg_saturate(work->spare[1][i] * 2.5f) * strength;
    }
    add_spare(work, value[3], value[4]);
    return true;
}

/* Shades a pixel of a stone that lies `inside` tiles from its nearest side, which faces the light
 * by -1 to 1. `finish` is JOINT BEVEL MIX LIGHT. */
static inline void shade_stone(const loom *work, const float *finish, size_t pixel, uint64_t bits,
                               float inside, float facing)
{
    float scale = (float)work->weave->tile_pixels, fade = WG_MIN(1, scale / 12);
    float joint = wg_saturate((JOINT_TILES - inside) * scale + 0.75f);
    float bevel = wg_saturate(1 - (inside - JOINT_TILES) * (1 / BEVEL_TILES));
    float own = signed_part(bits, 3) * finish[3] + bevel * facing * finish[1] * fade;
    work->mix[pixel] += signed_part(bits, 2) * finish[2];
    work->light[pixel] += wg_lerp(own, -finish[0], joint * fade);
}

typedef struct site {
    float x, y;
    uint64_t bits;
} site;

static void shade_cell_pixel(const loom *work, const site near[9], int x, int y)
{
    float scale = 1 / (float)work->weave->tile_pixels;
    size_t pixel = (size_t)y * (size_t)work->weave->stride + (size_t)x;
    float u = ((float)x + 0.5f) * scale + work->spare[0][pixel] * CELL_BEND * work->value[0];
    float v = ((float)y + 0.5f) * scale + work->spare[1][pixel] * CELL_BEND * work->value[1];
    /* The site's number rides in the low bits of its distance, so that sorting needs no branch. */
    uint32_t first = UINT32_MAX, second = UINT32_MAX;
    float squared[9];
    for (uint32_t i = 0; i < 9; i++) {
        squared[i] = (near[i].x - u) * (near[i].x - u) + (near[i].y - v) * (near[i].y - v);
        uint32_t key;
        memcpy(&key, &squared[i], sizeof key);
        key = (key & ~15U) | i;
        second = WG_MIN(second, WG_MAX(first, key));
        first = WG_MIN(first, key);
    }
    const site *own = &near[first & 15], *next = &near[second & 15];
    float dx = next->x - own->x, dy = next->y - own->y, per_gap = 1 / sqrtf(dx * dx + dy * dy);
    float inside = (squared[second & 15] - squared[first & 15]) * per_gap / 2;
    shade_stone(work, work->value + 2, pixel, own->bits, inside,
                -(0.5f * dx + 0.85f * dy) * per_gap);
    work->light[pixel] += work->value[6] * ((own->x - u) * 0.6f + (own->y - v)) / work->value[1];
}

/* The first pixel of a cell, of `count` in all. */
static int first_pixel(const wg_weave *weave, int cell, int count)
{
    return (cell * weave->side + count / 2) / count;
}

/* WIDTH HEIGHT JOINT BEVEL MIX LIGHT SLOPE: the Voronoi cells of a jittered lattice. */
static bool lay_cells(const loom *work)
{
    const wg_weave *weave = work->weave;
    lattice grid = lattice_of(weave, work->value[0], work->value[1]);
    for (int axis = 0; axis < 2; axis++)
        if (!fresh_clouds(work, axis, grid.width * 0.6f, grid.height * 0.6f))
            return false;
    for (int row = 0; row < grid.rows; row++) {
        int top = first_pixel(weave, row, grid.rows), end = first_pixel(weave, row + 1, grid.rows);
        for (int column = 0; column < grid.columns; column++) {
            site near[9];
            for (int i = 0; i < 9; i++) {
                int x = column + i % 3 - 1, y = row + i / 3 - 1;
                uint64_t bits = cell_bits(work->seed, &grid, x, y);
                near[i] =
                    (site){((float)x + 0.5f + 0.4f * signed_part(bits, 0)) * grid.width,
                           ((float)y + 0.5f + 0.4f * signed_part(bits, 1)) * grid.height, bits};
            }
            int left = first_pixel(weave, column, grid.columns);
            int right = first_pixel(weave, column + 1, grid.columns);
            for (int y = top; y < end; y++)
                for (int x = left; x < right; x++)
                    shade_cell_pixel(work, near, x, y);
        }
    }
    return true;
}

/* Joints lie on a brick's last pixels, so that they stay one sharp line at small sizes. */
static void lay_brick(const loom *work, uint64_t bits, int left, int top, int right, int bottom)
{
    const wg_weave *weave = work->weave;
    float scale = 1 / (float)weave->tile_pixels;
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            int lit = WG_MIN(x - left, y - top) + 1, dark = WG_MIN(right - 1 - x, bottom - 1 - y);
            shade_stone(work, work->value + 4, (size_t)(y * weave->stride + x % weave->side), bits,
                        (float)WG_MIN(lit, dark) * scale, lit <= dark ? 1 : -1);
        }
    }
}

/* WIDTH HEIGHT STAGGER MERGE JOINT BEVEL MIX LIGHT */
static bool lay_bricks(const loom *work)
{
    const wg_weave *weave = work->weave;
    lattice grid = lattice_of(weave, work->value[0], work->value[1]);
    for (int row = 0; row < grid.rows; row++) {
        int top = first_pixel(weave, row, grid.rows), end = first_pixel(weave, row + 1, grid.rows);
        float stagger = fmodf(fabsf(work->value[2]) * (float)row, 1);
        int shift = (int)(stagger * (float)weave->side / (float)grid.columns);
        for (int column = 0, span; column < grid.columns; column += span) {
            uint64_t bits = cell_bits(work->seed, &grid, column, row);
            span =
                column + 1 < grid.columns && signed_part(bits, 0) < 2 * work->value[3] - 1 ? 2 : 1;
            lay_brick(work, bits, shift + first_pixel(weave, column, grid.columns), top,
                      shift + first_pixel(weave, column + span, grid.columns), end);
        }
    }
    return true;
}

/* WIDTH HEIGHT MIX LIGHT: diamonds. */
static bool lay_checks(const loom *work)
{
    const wg_weave *weave = work->weave;
    lattice grid = lattice_of(weave, work->value[0], work->value[1]);
    float sharpness = grid.width * (float)weave->tile_pixels * 1.4f;
    for (int y = 0; y < weave->side; y++) {
        float v = position_of(weave, y, grid.rows);
        for (int x = 0; x < weave->side; x++) {
            float u = position_of(weave, x, grid.columns);
            float edge = fabsf(u - (float)(int)u - 0.5f) + fabsf(v - (float)(int)v - 0.5f) - 0.5f;
            work->spare[0][y * weave->stride + x] = WG_CLAMP(edge * sharpness, -1, 1);
        }
    }
    add_spare(work, work->value[2], work->value[3]);
    return true;
}

static void lay_speck(const loom *work, float x, float y, float wide, float high, float strength)
{
    int side = work->weave->side;
    for (int row = (int)(y - high); row <= (int)(y + high) + 1; row++) {
        for (int column = (int)(x - wide); column <= (int)(x + wide) + 1; column++) {
            float u = ((float)column - x) / wide, v = ((float)row - y) / high;
            float cover = wg_saturate((1 - u * u - v * v) * WG_MAX(1, wide / 2)) * strength;
            size_t pixel = (size_t)(row % side * work->weave->stride + column % side);
            work->mix[pixel] += cover * work->value[3];
            work->light[pixel] += cover * (work->value[4] - fabsf(work->value[4]) * v);
        }
    }
}

/* WIDTH HEIGHT SPACING MIX LIGHT */
static bool lay_specks(const loom *work)
{
    const wg_weave *weave = work->weave;
    float wide = WG_MIN(work->value[0], 1), high = WG_MIN(work->value[1], 1);
    float spacing = WG_MAX(work->value[2], WG_MAX(wide, high) / 2);
    float scale = (float)weave->tile_pixels, side = (float)weave->side;
    lattice grid = lattice_of(weave, spacing, spacing);
    float strength = WG_MIN(1, wide * scale);
    for (int i = 0; i < grid.columns * grid.rows; i++) {
        uint64_t bits = wg_seed_item(work->seed, (uint64_t)i);
        float size = scale * (0.5f + 0.15f * signed_part(bits, 2));
        lay_speck(work, side * (2.5f + signed_part(bits, 0) / 2),
                  side * (2.5f + signed_part(bits, 1) / 2), WG_MAX(0.8f, wide * size),
                  WG_MAX(0.8f, high * size), strength);
    }
    return true;
}

bool wg_fabric_new(wg_context *context, const wg_weave *weave, const wg_look *look,
                   wg_fabric *texture)
{
    size_t area = area_of(weave);
    bool has_face = look->kind == WG_LOOK_WALL || look->kind == WG_LOOK_PIT;
    float *planes = WG_NEW(context, float, area *(2 + has_face));
    if (planes)
        *texture = (wg_fabric){planes, planes + area, has_face ? planes + 2 * area : NULL};
    return planes;
}

bool wg_fabric_fill(wg_context *context, const wg_weave *weave, const wg_look *look,
                    const wg_fabric *texture)
{
    static bool (*const lay[])(const loom *) = {
        [WG_STEP_CLOUDS] = lay_clouds, [WG_STEP_VEINS] = lay_veins,
        [WG_STEP_CELLS] = lay_cells,   [WG_STEP_BRICKS] = lay_bricks,
        [WG_STEP_CHECKS] = lay_checks, [WG_STEP_SPECKS] = lay_specks};
    size_t area = area_of(weave);
    float *spare = WG_NEW(context, float, 3 * area);
    if (!spare)
        return false;
    loom work = {context, weave, 0, NULL, texture->mix, texture->light, {spare, spare + area}};
    for (size_t i = 0; i < look->steps.count; i++) {
        const wg_step *step = &look->steps.items[i];
        work.seed = wg_seed_item(wg_seed_name(0, look->name), i);
        work.value = step->value;
        if (step->kind == WG_STEP_FACE) {
            work.mix = spare + 2 * area; /* a face has one colour */
            work.light = texture->face ? texture->face : work.mix;
        } else if (step->kind < WG_COUNT(lay) && !lay[step->kind](&work)) {
            return false;
        }
    }
    wg_release(context, spare);
    return true;
}
