/* What is partly clear is painted twice, on black and on white. The difference is what shows
 * through, so shadows, foam and glows keep their look on any ground. */
#include "draw/level/parts.h"

#include <string.h>

/* In sixteenths of a tile: how far from land, or from the open, a part is painted as being. */
enum { SHALLOWS = 32, DEEPS = 88, THICK_WALL = 48 };
enum { PLAIN_CELLS = WG_PLAIN_TILES * WG_PLAIN_TILES, BLACK = 0, WHITE = 1 };

static wg_wardrobe *open_wardrobe(wg_context *context, const wg_scene *scene, const wg_tilemap *map,
                                  int pixels, int tiles)
{
    bool used[WG_GLYPHS];
    memset(used, true, sizeof used);
    wg_wardrobe *wardrobe = wg_wardrobe_open(context, scene, map);
    return wardrobe && wg_wardrobe_fill(context, wardrobe, used, pixels, tiles) ? wardrobe : NULL;
}

bool wg_parts_open(wg_context *context, const wg_scene *scene, int pixels, wg_parts *parts)
{
    wg_tilemap map;
    if (!wg_tilemap_open(context, scene->world, &map))
        return false;
    const wg_wardrobe *plain = open_wardrobe(context, scene, &map, pixels, WG_PLAIN_TILES);
    *parts = (wg_parts){pixels, {plain, map.width, map.height, map.tile}};
    parts->edging = plain ? open_wardrobe(context, scene, &map, pixels, 1) : NULL;
    if (!parts->edging)
        return false;
    parts->blank = WG_NEW(context, float, (size_t)parts->edging->weave.stride *pixels);
    size_t count[WG_GLYPHS] = {0};
    for (size_t cell = 0, cells = wg_cell_count(scene->world); cell < cells; cell++)
        count[map.tile[cell]]++;
    uint8_t usual = WG_BARE_GROUND;
    for (int glyph = 0; glyph < WG_GLYPHS; glyph++)
        if (plain->outfits[glyph].kind == WG_LOOK_GROUND && count[glyph] > count[usual])
            usual = (uint8_t)glyph;
    return parts->blank && wg_scenery_survey(context, &parts->scenery, usual);
}

static uint8_t depth_of(const wg_outfit *outfit)
{
    return outfit->tile_class == WG_SHALLOW ? SHALLOWS : DEEPS;
}

bool wg_paint_plain(wg_context *context, const wg_parts *parts, uint8_t glyph, wg_image *image,
                    int x, int y)
{
    const wg_wardrobe *wardrobe = parts->scenery.wardrobe;
    const wg_outfit *outfit = &wardrobe->outfits[glyph];
    uint8_t tile[PLAIN_CELLS], ground[PLAIN_CELLS], water[PLAIN_CELLS], wall[PLAIN_CELLS];
    memset(tile, glyph, sizeof tile);
    memset(ground, outfit->kind > WG_LOOK_GROUND ? WG_BARE_GROUND : glyph, sizeof ground);
    memset(water, depth_of(outfit), sizeof water);
    memset(wall, THICK_WALL, sizeof wall);
    wg_scenery field = {wardrobe,         WG_PLAIN_TILES,       WG_PLAIN_TILES,     tile,
                        .ground = ground, .water_depth = water, .wall_depth = wall, .alone = true};
    wg_window window = {image, x, y, x + wardrobe->weave.side, y + wardrobe->weave.side};
    if (!wg_paint_surfaces(context, &field, 0, 0, &window))
        return false;
    if (outfit->kind == WG_LOOK_THING)
        wg_paint_things(&field, 0, 0, &window);
    return true;
}

static bool open_backdrops(wg_context *context, int side, wg_image backdrops[2])
{
    for (int shade = BLACK; shade <= WHITE; shade++) {
        if (!wg_image_new(context, side, side, &backdrops[shade]))
            return false;
        wg_image_fill(&backdrops[shade], wg_rgb(shade == WHITE ? 0xffffff : 0));
    }
    return true;
}

static void lift(const wg_image backdrops[2], wg_image *image, int left, int top)
{
    for (int y = 0; y < backdrops->height; y++) {
        for (int x = 0; x < backdrops->width; x++) {
            wg_colour dark = *wg_pixel(&backdrops[BLACK], x, y);
            wg_colour light = *wg_pixel(&backdrops[WHITE], x, y);
            int through = WG_MIN(WG_MIN(light.red - dark.red, light.green - dark.green),
                                 light.blue - dark.blue);
            dark.alpha = (uint8_t)(255 - WG_MAX(through, 0));
            *wg_pixel(image, left + x, top + y) =
                dark.alpha ? wg_colour_shade(dark, 255.0F / (float)dark.alpha) : WG_CLEAR;
        }
    }
}

/* A wardrobe of one glyph, over a bare ground of one flat colour. */
static void dress(const wg_parts *parts, uint8_t glyph, const wg_look *backdrop, int shade,
                  wg_wardrobe *wardrobe)
{
    wg_outfit *bare = &wardrobe->outfits[WG_BARE_GROUND];
    *bare = (wg_outfit){backdrop, .kind = backdrop->kind, .rank = 1,
                        .texture = {parts->blank, parts->blank}};
    for (int i = 0; i < WG_LOOK_COLOURS; i++)
        bare->colours[i] = wg_rgb(shade == WHITE ? 0xffffff : 0);
    wardrobe->outfits[glyph].rank = 2;
    wardrobe->by_rank[1] = WG_BARE_GROUND;
    wardrobe->by_rank[2] = glyph;
    wardrobe->by_rank[3] = 0;
}

bool wg_paint_edge(wg_context *context, const wg_parts *parts, uint8_t glyph, const bool inside[9],
                   bool over_water, wg_image *image, int x, int y)
{
    enum { SIDE = 16, CORNER = 23 }; /* sixteenths of a tile to a neighbour */
    wg_wardrobe wardrobe = *parts->edging;
    const wg_outfit *outfit = &wardrobe.outfits[glyph];
    uint8_t tile[9], ground[9], water[9], wall[9];
    for (int i = 0; i < 9; i++) {
        tile[i] = inside[i] ? glyph : WG_BARE_GROUND;
        ground[i] = outfit->kind == WG_LOOK_WALL ? WG_BARE_GROUND : tile[i];
        water[i] = outfit->kind == WG_LOOK_WATER ? depth_of(outfit) : inside[i] ? 0 : SIDE;
        wall[i] = THICK_WALL;
        for (int j = 0; j < 9; j++) {
            int across = i % 3 - j % 3, down = i / 3 - j / 3,
                squared = across * across + down * down;
            if (!inside[j] && squared <= 2)
                wall[i] = (uint8_t)WG_MIN(wall[i], squared == 2 ? CORNER : squared * SIDE);
        }
    }
    wg_scenery nine = {
        &wardrobe,    3, 3, tile, .ground = ground, .water_depth = water, .wall_depth = wall,
        .alone = true};
    const wg_look backdrop = {"", over_water ? WG_LOOK_WATER : WG_LOOK_PIT};
    wg_image backdrops[2];
    if (!open_backdrops(context, parts->pixels, backdrops))
        return false;
    for (int shade = BLACK; shade <= WHITE; shade++) {
        dress(parts, glyph, &backdrop, shade, &wardrobe);
        if (!wg_paint_surfaces(context, &nine, 1, 1,
                               &(wg_window){&backdrops[shade], 0, 0, parts->pixels, parts->pixels}))
            return false;
    }
    lift(backdrops, image, x, y);
    return true;
}

bool wg_paint_lone_thing(wg_context *context, const wg_parts *parts, uint8_t glyph, int variant,
                         wg_image *image, int x, int y)
{
    const wg_outfit *outfit = &parts->edging->outfits[glyph];
    const wg_sprite *sprite = &outfit->sprites[variant];
    int side = WG_THING_TILES * parts->pixels;
    /* Each variant has its own place in the tile, so that a wood shows no rows. */
    float reach = outfit->joins ? 0 : outfit->look->trait[WG_TRAIT_SHIFT] * (float)parts->pixels;
    int left = parts->pixels + (int)(reach * (float)(variant % 3 - 1) * 1.5F);
    int top = parts->pixels + (int)(reach * (float)(variant / 3 % 3 - 1));
    wg_image backdrops[2];
    if (!open_backdrops(context, side, backdrops))
        return false;
    for (int shade = BLACK; shade <= WHITE; shade++) {
        wg_window window = {&backdrops[shade], 0, 0, side, side};
        wg_paste(&window, &sprite->under, left, top);
        wg_paste(&window, &sprite->body, left, top);
    }
    lift(backdrops, image, x, y);
    return true;
}
