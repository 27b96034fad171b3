/* Pastes a block's sprites: what lies flat, then all shadows, then what stands, from the north. */
#include "draw/level/block.h"

#include "base/random.h"

#define SCATTER_SHIFT 0.22f /* tiles */

typedef enum pass { FLAT_SHADOWS, FLAT_BODIES, SHADOWS, BODIES, PASSES } pass;

static uint8_t glyph_at(const wg_scenery *scenery, int x, int y)
{
    return scenery->tile[wg_scenery_cell(scenery, x, y)];
}

/* A deck joins any floor; another thing joins its like, and walls. */
static bool joins(const wg_scenery *scenery, uint8_t glyph, uint8_t other)
{
    const wg_material *materials = scenery->materials->of_glyph;
    if (materials[glyph].look->trait[WG_TRAIT_DECK] > 0)
        return materials[other].tile_class == WG_FLOOR;
    return other == glyph || materials[other].kind == WG_LOOK_WALL;
}

/* How far a thing runs on in one direction. What it ends against counts for more than its like. */
static int run_of(const wg_scenery *scenery, int x, int y, int dx, int dy)
{
    enum { FURTHEST = 5 };
    uint8_t glyph = glyph_at(scenery, x, y);
    for (int length = 0; length < FURTHEST; length++) {
        uint8_t next = glyph_at(scenery, x + dx * (length + 1), y + dy * (length + 1));
        if (next != glyph)
            return length + 2 * joins(scenery, glyph, next);
    }
    return FURTHEST;
}

int wg_thing_joins(const wg_scenery *scenery, int x, int y)
{
    static const int step_x[] = {0, 1, 0, -1}, step_y[] = {-1, 0, 1, 0};
    int sides = 0, across = 0;
    for (int side = 0; side < 4; side++) {
        uint8_t other = glyph_at(scenery, x + step_x[side], y + step_y[side]);
        sides |= joins(scenery, glyph_at(scenery, x, y), other) << side;
        across += run_of(scenery, x, y, step_x[side], step_y[side]) * (step_x[side] ? 1 : -1);
    }
    return sides | (across >= 0 ? WG_JOINS_ACROSS : 0);
}

/* `bits` picks the variant's shift, of at most `tiles` each way. */
static void paste_shifted(const wg_scenery *scenery, const wg_image_window *window,
                          const wg_cutout *cutout, int left, int top, uint64_t bits, float tiles)
{
    float reach = tiles * (float)scenery->materials->weave.tile_pixels / 127.5f;
    int dx = (int)floorf(((float)(bits >> 8 & 255) - 127.5f) * reach + 0.5f);
    int dy = (int)floorf(((float)(bits >> 16 & 255) - 127.5f) * reach + 0.5f);
    wg_paste(window, cutout, left + dx, top + dy);
}

/* Only a tile amid its like is strewn, so that nothing lands on a neighbour. */
static void strew(const wg_scenery *scenery, const wg_image_window *window, int x, int y, int left,
                  int top)
{
    uint8_t glyph = glyph_at(scenery, x, y);
    const wg_material *material = &scenery->materials->of_glyph[glyph];
    uint64_t bits = wg_seed_item(scenery->seed, wg_scenery_cell(scenery, x, y));
    float draw = (float)(bits >> 48) / 65536;
    for (int i = 0; i < material->scatter_count; i++) {
        draw -= material->scatters[i].chance;
        if (draw >= 0)
            continue;
        if (glyph_at(scenery, x - 1, y) != glyph || glyph_at(scenery, x + 1, y) != glyph ||
            glyph_at(scenery, x, y - 1) != glyph || glyph_at(scenery, x, y + 1) != glyph)
            return;
        const wg_sprite *sprite = &material->scatters[i].sprites[bits % WG_SPRITE_VARIANTS];
        paste_shifted(scenery, window, &sprite->under, left, top, bits, SCATTER_SHIFT);
        paste_shifted(scenery, window, &sprite->body, left, top, bits, SCATTER_SHIFT);
        return;
    }
}

static void paste_thing(const wg_scenery *scenery, const wg_image_window *window, pass stage, int x,
                        int y, int left, int top)
{
    const wg_material *material = &scenery->materials->of_glyph[glyph_at(scenery, x, y)];
    if ((material->look->trait[WG_TRAIT_FLAT] > 0) != (stage < SHADOWS))
        return;
    uint64_t bits =
        scenery->alone ? 0 : wg_seed_item(scenery->seed, wg_scenery_cell(scenery, x, y));
    int variant =
        material->joins ? wg_thing_joins(scenery, x, y) : (int)(bits % WG_SPRITE_VARIANTS);
    const wg_sprite *sprite = &material->sprites[variant];
    bool under = stage == FLAT_SHADOWS || stage == SHADOWS;
    float shift = scenery->alone ? 0 : material->look->trait[WG_TRAIT_SHIFT];
    /* Rows lean opposite ways, so that a wood shows no columns. */
    int lean =
        (int)(shift * (float)scenery->materials->weave.tile_pixels + 0.3f) * (y % 2 ? 1 : -1);
    paste_shifted(scenery, window, under ? &sprite->under : &sprite->body, left + lean, top, bits,
                  shift);
}

void wg_paint_things(const wg_scenery *scenery, int x, int y, const wg_image_window *window)
{
    const wg_weave *weave = &scenery->materials->weave;
    int first_x = WG_MAX(0, x - WG_SPRITE_REACH), first_y = WG_MAX(0, y - WG_SPRITE_REACH);
    int end_x = WG_MIN(scenery->width, x + weave->tiles + WG_SPRITE_REACH);
    int end_y = WG_MIN(scenery->height, y + weave->tiles + WG_SPRITE_REACH);
    for (int stage = 0; stage < PASSES; stage++) {
        for (int row = first_y; row < end_y; row++) {
            int top = window->top + (row - y) * weave->tile_pixels;
            const uint8_t *tile = scenery->tile + wg_scenery_cell(scenery, 0, row);
            for (int column = first_x; column < end_x; column++) {
                const wg_material *material = &scenery->materials->of_glyph[tile[column]];
                int left = window->left + (column - x) * weave->tile_pixels;
                if (material->kind == WG_LOOK_THING)
                    paste_thing(scenery, window, (pass)stage, column, row, left, top);
                else if (stage == FLAT_SHADOWS && material->scatter_count &&
                         (!scenery->alone || (column == x && row == y)))
                    strew(scenery, window, column, row, left, top);
            }
        }
    }
}
