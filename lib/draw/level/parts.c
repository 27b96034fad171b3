/* What is partly clear is painted twice, on black and on white. The difference is what shows
 * through, so shadows, foam and glows keep their look on any ground. */
#include "draw/level/parts.h"

#include <string.h>

/* In sixteenths of a tile: how far from land, or from the open, a part is painted as being. */
enum { SIDE_AWAY = 16, CORNER_AWAY = 23, SHALLOWS = 32, DEEPS = 88, THICK_WALL = 48 };
enum { PLAIN_CELLS = WG_PLAIN_TILES * WG_PLAIN_TILES, BLACK = 0, WHITE = 1 };

static wg_materials *open_materials(wg_context *context, const wg_scene *scene,
                                    const wg_tilemap *map, int pixels, int tiles)
{
    bool used[WG_GLYPHS];
    memset(used, true, sizeof used);
    wg_materials *materials = wg_materials_open(context, scene, map);
    return materials && wg_materials_fill(context, materials, used, pixels, tiles) ? materials
                                                                                   : NULL;
}

bool wg_parts_open(wg_context *context, const wg_scene *scene, int pixels, wg_parts *parts)
{
    wg_tilemap map;
    if (!wg_tilemap_open(context, scene->world, &map))
        return false;
    const wg_materials *plain = open_materials(context, scene, &map, pixels, WG_PLAIN_TILES);
    *parts = (wg_parts){pixels, {plain, map.width, map.height, map.tile}};
    parts->edging = plain ? open_materials(context, scene, &map, pixels, 1) : NULL;
    if (!parts->edging)
        return false;
    parts->blank = WG_NEW(context, float, (size_t)parts->edging->weave.stride *pixels);
    bool used[WG_GLYPHS];
    uint8_t usual = wg_scenery_count(&parts->scenery, used);
    return parts->blank && wg_scenery_measure(context, &parts->scenery, usual);
}

static uint8_t depth_of(const wg_material *material)
{
    return material->tile_class == WG_SHALLOW ? SHALLOWS : DEEPS;
}

bool wg_paint_plain(wg_context *context, const wg_parts *parts, uint8_t glyph, wg_image *image,
                    int x, int y)
{
    const wg_materials *materials = parts->scenery.materials;
    const wg_material *material = &materials->of_glyph[glyph];
    uint8_t tile[PLAIN_CELLS], ground[PLAIN_CELLS], water[PLAIN_CELLS], wall[PLAIN_CELLS];
    memset(tile, glyph, sizeof tile);
    memset(ground, material->kind > WG_LOOK_GROUND ? WG_BARE_GROUND : glyph, sizeof ground);
    memset(water, depth_of(material), sizeof water);
    memset(wall, THICK_WALL, sizeof wall);
    wg_scenery field = {materials,        WG_PLAIN_TILES,       WG_PLAIN_TILES,     tile,
                        .ground = ground, .water_depth = water, .wall_depth = wall, .alone = true};
    wg_image_window window = {image, x, y, x + materials->weave.side, y + materials->weave.side};
    wg_scope scope = wg_scope_open(context);
    wg_easel *easel = wg_easel_new(context, &materials->weave);
    if (!easel)
        return false;
    wg_paint_surfaces(easel, &field, 0, 0, &window);
    wg_scope_close(context, scope);
    if (material->kind == WG_LOOK_THING)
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

/* The materials of one glyph, over a bare ground of one flat colour. */
static void isolate_glyph(const wg_parts *parts, uint8_t glyph, const wg_look *backdrop, int shade,
                          wg_materials *materials)
{
    wg_material *bare = &materials->of_glyph[WG_BARE_GROUND];
    *bare = (wg_material){backdrop, .kind = backdrop->kind, .rank = 1,
                          .texture = {parts->blank, parts->blank}};
    for (int i = 0; i < WG_LOOK_COLOURS; i++)
        bare->colours[i] = wg_rgb(shade == WHITE ? 0xffffff : 0);
    materials->of_glyph[glyph].rank = 2;
    materials->by_rank[1] = WG_BARE_GROUND;
    materials->by_rank[2] = glyph;
    materials->by_rank[3] = 0;
}

/* Carries an edge on outwards in a straight line, so that a slope stays a slope. */
static bool is_inside(const bool nine[9], int dx, int dy)
{
    bool corner = nine[4 + 3 * WG_CLAMP(dy, -1, 1) + WG_CLAMP(dx, -1, 1)];
    bool side = nine[4 + 3 * (dy / 2) + dx / 2];
    return corner != nine[4] ? corner : side;
}

static uint8_t wall_depth_at(const bool nine[9], int dx, int dy)
{
    uint8_t depth = THICK_WALL;
    for (int i = 0; i < 9; i++) {
        int across = i % 3 - 1, down = i / 3 - 1;
        uint8_t step = across && down ? CORNER_AWAY : across || down ? SIDE_AWAY : 0;
        if (!is_inside(nine, WG_CLAMP(dx + across, -2, 2), WG_CLAMP(dy + down, -2, 2)))
            depth = WG_MIN(depth, step);
    }
    return depth;
}

bool wg_edger_open(wg_context *context, const wg_parts *parts, wg_edger *edger)
{
    *edger = (wg_edger){parts, wg_easel_new(context, &parts->edging->weave)};
    return edger->easel && open_backdrops(context, parts->pixels, edger->backdrops);
}

void wg_paint_edge(wg_edger *edger, uint8_t glyph, const bool inside[9], bool over_water,
                   wg_image *image, int x, int y)
{
    enum { SPAN = 5, MIDDLE = 2, CELLS = SPAN * SPAN };
    const wg_parts *parts = edger->parts;
    wg_materials materials = *parts->edging;
    const wg_material *material = &materials.of_glyph[glyph];
    uint8_t tile[CELLS], ground[CELLS], water[CELLS], wall[CELLS];
    for (int i = 0; i < CELLS; i++) {
        int dx = i % SPAN - MIDDLE, dy = i / SPAN - MIDDLE;
        tile[i] = is_inside(inside, dx, dy) ? glyph : WG_BARE_GROUND;
        ground[i] = material->kind == WG_LOOK_WALL ? WG_BARE_GROUND : tile[i];
        water[i] = material->kind == WG_LOOK_WATER ? depth_of(material)
                   : tile[i] == glyph              ? 0
                                                   : SIDE_AWAY;
        wall[i] = wall_depth_at(inside, dx, dy);
    }
    wg_scenery patch = {
        &materials,         SPAN,         SPAN, tile, .ground = ground, .water_depth = water,
        .wall_depth = wall, .alone = true};
    const wg_look backdrop = {"", over_water ? WG_LOOK_WATER : WG_LOOK_PIT};
    for (int shade = BLACK; shade <= WHITE; shade++) {
        isolate_glyph(parts, glyph, &backdrop, shade, &materials);
        wg_paint_surfaces(
            edger->easel, &patch, MIDDLE, MIDDLE,
            &(wg_image_window){&edger->backdrops[shade], 0, 0, parts->pixels, parts->pixels});
    }
    lift(edger->backdrops, image, x, y);
}

bool wg_paint_lone_thing(wg_context *context, const wg_parts *parts, uint8_t glyph, int variant,
                         wg_image *image, int x, int y)
{
    const wg_material *material = &parts->edging->of_glyph[glyph];
    const wg_sprite *sprite = &material->sprites[variant];
    int side = WG_THING_TILES * parts->pixels;
    /* Each variant has its own place in the tile, so that a wood shows no rows. */
    float reach =
        material->joins ? 0 : material->look->trait[WG_TRAIT_SHIFT] * (float)parts->pixels;
    int left = parts->pixels + (int)(reach * (float)(variant % 3 - 1) * 1.5F);
    int top = parts->pixels + (int)(reach * (float)(variant / 3 % 3 - 1));
    wg_image backdrops[2];
    if (!open_backdrops(context, side, backdrops))
        return false;
    for (int shade = BLACK; shade <= WHITE; shade++) {
        wg_image_window window = {&backdrops[shade], 0, 0, side, side};
        wg_paste(&window, &sprite->under, left, top);
        wg_paste(&window, &sprite->body, left, top);
    }
    lift(backdrops, image, x, y);
    return true;
}
