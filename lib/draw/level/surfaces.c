/* Paints a block's water, ground and walls, one texture over another.
 *
 * Each texture covers the pixels where the field of its tiles is positive. It also runs on beneath
 * its neighbours of higher rank, so that no gap opens between two smooth edges. A wall keeps to its
 * own tiles: its top is where there is still wall its height further south, and the rest is its
 * front. */
#include "draw/level/field.h"

#include "space/noise.h"

#include <string.h>

/* In tiles. */
#define LIP_DOWN 0.11f
#define LIP_RIGHT 0.05f
#define SHADOW_DOWN 0.6f  /* times a wall's height */
#define SHADOW_RIGHT 0.7f /* likewise */
#define PATCH_FREQUENCY 0.07f

typedef struct wg_easel {
    wg_context *context;
    const wg_scenery *scenery;
    const wg_materials *materials;
    int x, y, width, height; /* its first tile, and its size in pixels */
    wg_patch patch;
    size_t area;            /* of the patch */
    uint8_t *ground, *wall; /* by tile of the patch: ranks, and 0 where there is no wall */
    uint8_t *member;
    float *values;
    bool present[WG_GLYPHS]; /* by rank */
    float *planes;           /* red, green, blue and shadow */
    wg_tile_field body, support, walls, depth, patches;
} block;

static size_t scenery_cell(const block *work, size_t cell)
{
    int span = work->patch.span;
    return wg_scenery_cell(work->scenery, work->x - WG_BLOCK_MARGIN + (int)cell % span,
                           work->y - WG_BLOCK_MARGIN + (int)cell / span);
}

static void gather_tiles(block *work)
{
    const wg_material *materials = work->materials->of_glyph;
    for (size_t cell = 0; cell < work->area; cell++) {
        size_t from = scenery_cell(work, cell);
        const wg_material *own = &materials[work->scenery->tile[from]];
        work->ground[cell] = materials[work->scenery->ground[from]].rank;
        work->wall[cell] = own->kind == WG_LOOK_WALL ? own->rank : 0;
        work->present[work->ground[cell]] = work->present[work->wall[cell]] = true;
    }
}

static void spread_patches(block *work)
{
    float *x = work->values + work->area, *y = x + work->area, *z = y + work->area;
    for (size_t cell = 0; cell < work->area; cell++) {
        x[cell] = (float)(work->x + (int)cell % work->patch.span);
        y[cell] = (float)(work->y + (int)cell / work->patch.span);
    }
    wg_fractal noise = {(uint32_t)work->scenery->seed, 3, PATCH_FREQUENCY, 0.6f};
    if (!work->scenery->alone)
        wg_fractal_many(work->context, &noise, x, y, z, work->area, work->values);
    wg_field_spread(&work->patches, work->values, false);
}

static void spread_depth(block *work, const uint8_t *depth)
{
    for (size_t cell = 0; cell < work->area; cell++)
        work->values[cell] = (float)depth[scenery_cell(work, cell)] / 16;
    wg_field_spread(&work->depth, work->values, false);
}

/* The field of the tiles whose rank is at least `least`. */
static void spread_from(block *work, const uint8_t *ranks, int least, bool square,
                        wg_tile_field *field)
{
    for (size_t cell = 0; cell < work->area; cell++)
        work->member[cell] = ranks[cell] >= least;
    wg_field_of_set(field, work->member, square, work->values);
}

static bool is_square(const wg_material *material)
{
    return material->look->trait[WG_TRAIT_SQUARE] > 0;
}

static void spread_body(block *work, const uint8_t *ranks, const wg_material *material)
{
    int span = work->patch.span;
    memset(work->member, 0, work->area);
    for (int y = 1; y < span - 1; y++) {
        for (int cell = y * span + 1; cell < (y + 1) * span - 1; cell++) {
            if (ranks[cell] <= material->rank) {
                work->member[cell] = ranks[cell] == material->rank;
                continue;
            }
            for (int i = 0; i < 9; i++)
                if (ranks[cell + (i / 3 - 1) * span + i % 3 - 1] == material->rank)
                    work->member[cell] = 2;
        }
    }
    wg_field_of_set(&work->body, work->member, is_square(material), work->values);
}

static int pixels_of(const block *work, float tiles)
{
    return (int)(tiles * (float)work->patch.tile_pixels + 0.5f);
}

static wg_scanline scanline_of(const block *work, int y)
{
    size_t stride = (size_t)work->materials->weave.stride;
    float *red = work->planes + 4 * (size_t)y * stride;
    return (wg_scanline){work->width,
                         red,
                         red + stride,
                         red + 2 * stride,
                         red + 3 * stride,
                         work->materials->wobble + (size_t)y * stride,
                         wg_field_slice(&work->patches, 0, y)};
}

static wg_coat coat_of(const block *work, const wg_material *material, int y)
{
    const wg_weave *weave = &work->materials->weave;
    size_t row = (size_t)y * (size_t)weave->stride;
    float sharpness = (float)weave->tile_pixels * (is_square(material) ? WG_SQUARE_EDGE : 0.6f);
    float blur = material->look->trait[WG_TRAIT_BLUR];
    return (wg_coat){.material = material,
                     .mix = material->texture.mix + row,
                     .light = material->texture.light + row,
                     .face = material->texture.face ? material->texture.face + row : NULL,
                     .sharpness =
                         WG_MAX(blur > 0 ? WG_MIN(sharpness, 0.5f / blur) : sharpness, 1.5f - blur),
                     .body = wg_field_slice(&work->body, 0, y),
                     .depth = wg_field_slice(&work->depth, 0, y)};
}

static void paint_ground(block *work, const wg_material *material)
{
    spread_body(work, work->ground, material);
    int right = pixels_of(work, LIP_RIGHT), down = pixels_of(work, LIP_DOWN);
    for (int y = 0; y < work->height; y++) {
        if (!wg_field_reaches(&work->body, y))
            continue;
        wg_scanline line = scanline_of(work, y);
        wg_coat coat = coat_of(work, material, y);
        coat.raised = wg_field_slice(&work->body, -right, y - down);
        WG_DISPATCH(work->context, wg_shade_ground)(&line, &coat);
    }
}

static int first_rank_after(const wg_materials *materials, wg_look_kind kind)
{
    int rank = 1;
    while (materials->by_rank[rank] && materials->of_glyph[materials->by_rank[rank]].kind <= kind)
        rank++;
    return rank;
}

static void paint_pit(block *work, const wg_material *material)
{
    paint_ground(work, material);
    int height = pixels_of(work, material->look->trait[WG_TRAIT_HEIGHT]);
    spread_from(work, work->ground, first_rank_after(work->materials, WG_LOOK_PIT), false,
                &work->support);
    for (int y = 0; height && y < work->height; y++) {
        wg_scanline line = scanline_of(work, y);
        wg_coat coat = coat_of(work, material, y);
        coat.support = wg_field_slice(&work->support, 0, y - height);
        coat.footing = wg_field_slice(&work->support, 0, y - height / 2);
        WG_DISPATCH(work->context, wg_shade_brink)(&line, &coat);
    }
}

static void shed_light(block *work, const wg_material *material)
{
    if (material->look->trait[WG_TRAIT_SHINE] <= 0)
        return;
    for (size_t cell = 0; cell < work->area; cell++)
        work->member[cell] = work->ground[cell] == material->rank && !work->wall[cell];
    wg_field_of_set(&work->body, work->member, false, work->values);
    for (int y = 0; y < work->height; y++) {
        wg_scanline line = scanline_of(work, y);
        wg_coat coat = coat_of(work, material, y);
        WG_DISPATCH(work->context, wg_shade_shine)(&line, &coat);
    }
}

/* Foam gathers on natural shores, not against what is built. */
static void paint_foam(block *work)
{
    int land_rank = first_rank_after(work->materials, WG_LOOK_WATER);
    for (size_t cell = 0; cell < work->area; cell++) {
        int rank = work->ground[cell];
        work->member[cell] = rank >= land_rank && !work->wall[cell] &&
                             !is_square(&work->materials->of_glyph[work->materials->by_rank[rank]]);
    }
    wg_field_of_set(&work->body, work->member, false, work->values);
    for (int y = 0; y < work->height; y++) {
        wg_scanline line = scanline_of(work, y);
        wg_slice land = wg_field_slice(&work->body, 0, y),
                 depth = wg_field_slice(&work->depth, 0, y);
        WG_DISPATCH(work->context, wg_shade_foam)
        (&line, &land, &depth, work->materials->foam, (float)work->patch.tile_pixels);
    }
}

static void cast_shadow(block *work, const wg_material *material)
{
    float height = material->look->trait[WG_TRAIT_HEIGHT];
    int right = pixels_of(work, height * SHADOW_RIGHT),
        down = pixels_of(work, height * SHADOW_DOWN);
    spread_body(work, work->wall, material);
    for (int y = 0; y < work->height; y++) {
        wg_scanline line = scanline_of(work, y);
        wg_slice wall = wg_field_slice(&work->body, -right, y - down);
        WG_DISPATCH(work->context, wg_shade_cast)(&line, &wall, is_square(material) ? 0.6f : 1.4f);
    }
}

static void paint_wall(block *work, const wg_material *material)
{
    const wg_weave *weave = &work->materials->weave;
    int height = pixels_of(work, material->look->trait[WG_TRAIT_HEIGHT]);
    spread_body(work, work->wall, material);
    spread_from(work, work->wall, 1, is_square(material), &work->support);
    for (int y = 0; y < work->height; y++) {
        if (!wg_field_reaches(&work->body, y))
            continue;
        wg_scanline line = scanline_of(work, y);
        wg_coat coat = coat_of(work, material, y);
        coat.support = wg_field_slice(&work->support, 0, y + height);
        coat.footing = wg_field_slice(&work->walls, 0, y);
        coat.lower_wobble = work->materials->wobble + (y + height) % weave->side * weave->stride;
        WG_DISPATCH(work->context, wg_shade_wall)(&line, &coat);
    }
}

/* Paints every texture of a kind that the block has, and says whether there was one. */
static bool paint_kind(block *work, wg_look_kind kind, void (*paint)(block *, const wg_material *))
{
    bool any = false;
    for (int rank = 1; work->materials->by_rank[rank]; rank++) {
        const wg_material *material = &work->materials->of_glyph[work->materials->by_rank[rank]];
        if (work->present[rank] && material->kind == kind) {
            paint(work, material);
            any = true;
        }
    }
    return any;
}

/* A plain coat of each tile's own colour, which shows only where three edges meet. */
static void prime(block *work)
{
    int pixels = work->patch.tile_pixels;
    size_t stride = (size_t)work->materials->weave.stride;
    for (int y = 0; y < work->height; y++) {
        wg_scanline line = scanline_of(work, y);
        if (y % pixels) {
            memcpy(line.red, line.red - 4 * stride, 3 * stride * sizeof(float));
            continue;
        }
        for (int x = 0; x < work->width; x++) {
            size_t cell =
                wg_scenery_cell(work->scenery, work->x + x / pixels, work->y + y / pixels);
            wg_colour colour = work->materials->of_glyph[work->scenery->ground[cell]].colours[0];
            line.red[x] = colour.red;
            line.green[x] = colour.green;
            line.blue[x] = colour.blue;
        }
    }
}

static void paint_walls(block *work)
{
    if (!paint_kind(work, WG_LOOK_WALL, cast_shadow))
        return;
    spread_from(work, work->wall, 1, false, &work->walls);
    for (int y = 0; y < work->height; y++) {
        wg_scanline line = scanline_of(work, y);
        wg_slice walls = wg_field_slice(&work->walls, 0, y);
        WG_DISPATCH(work->context, wg_shade_darken)(&line, &walls);
    }
    spread_depth(work, work->scenery->wall_depth);
    paint_kind(work, WG_LOOK_WALL, paint_wall);
}

wg_easel *wg_easel_new(wg_context *context, const wg_weave *weave)
{
    block *work = WG_NEW(context, block, 1);
    if (!work || !wg_patch_open(context, weave, &work->patch))
        return NULL;
    work->context = context;
    work->area = (size_t)work->patch.span * (size_t)work->patch.span;
    work->ground = WG_NEW(context, uint8_t, work->area);
    work->wall = WG_NEW(context, uint8_t, work->area);
    work->member = WG_NEW(context, uint8_t, work->area);
    work->values = WG_NEW(context, float, 4 * work->area);
    work->planes = WG_NEW(context, float, 4 * (size_t)weave->side * (size_t)weave->stride);
    wg_tile_field *fields[] = {&work->body, &work->support, &work->walls, &work->depth,
                               &work->patches};
    for (size_t i = 0; i < WG_COUNT(fields); i++)
        wg_field_new(context, &work->patch, fields[i]);
    return wg_failed(context) ? NULL : work;
}

void wg_paint_surfaces(wg_easel *easel, const wg_scenery *scenery, int x, int y,
                       const wg_image_window *window)
{
    block work = *easel;
    work.scenery = scenery;
    work.materials = scenery->materials;
    work.x = x;
    work.y = y;
    work.width = window->right - window->left;
    work.height = window->bottom - window->top;
    memset(work.planes, 0,
           4 * (size_t)work.height * (size_t)work.materials->weave.stride * sizeof *work.planes);
    memset(work.values, 0, work.area * sizeof *work.values);
    gather_tiles(&work);
    spread_patches(&work);
    spread_depth(&work, scenery->water_depth);
    prime(&work);
    if (paint_kind(&work, WG_LOOK_WATER, paint_ground))
        paint_foam(&work);
    paint_kind(&work, WG_LOOK_PIT, paint_pit);
    paint_kind(&work, WG_LOOK_GROUND, paint_ground);
    paint_walls(&work);
    paint_kind(&work, WG_LOOK_PIT, shed_light);
    for (int row = 0; row < work.height; row++) {
        wg_scanline line = scanline_of(&work, row);
        wg_colour *pixels = wg_pixel(window->image, window->left, window->top + row);
        WG_DISPATCH(work.context, wg_shade_store)(&line, work.width, pixels);
    }
}
