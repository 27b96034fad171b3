/* Lays passages, sandbars and bridges along the ways that joining finds. */
#include "level/carve.h"

#include "base/random.h"
#include "base/source.h"
#include "space/noise.h"

enum {
    DEFAULT_WIDTH = 2,
    MAX_WIDTH = 8,
    SANDBAR_WIDTH = 3,
    GAP_TILES = 4,    /* a carve up to this long is a gap, not a way, and stays one tile wide */
    PLANK_TILES = 9,  /* a longer bridge is two tiles wide */
    COMMON_PART = 16, /* a floor with this part of the census is the land's own */
    ROUGH_SHIFT = 23  /* tiles between the noise that steers a carve and the noise that swells it */
};
#define ROUGH_FREQUENCY 0.15f /* per tile */

static void find_common_floors(wg_carver *carver)
{
    const uint32_t *census = carver->roles.census;
    uint32_t floors = 0;
    for (int glyph = 0; glyph < 256; glyph++)
        floors += carver->map.class_of[glyph] == WG_FLOOR ? census[glyph] : 0;
    for (int glyph = 0; glyph < 256; glyph++)
        carver->common[glyph] =
            carver->map.class_of[glyph] == WG_FLOOR && census[glyph] * COMMON_PART > floors;
}

bool wg_carver_open(wg_context *context, wg_world *world, wg_carver *carver)
{
    static const char *const styles[] = {"worn", "built", NULL};
    const char *style = wg_get(world, WG_PASSAGE_STYLE);
    int choice = style ? wg_find_word(styles, style) : 0;
    if (choice < 0)
        return wg_fail(context, "setting %s is '%.40s'; make it worn or built", WG_PASSAGE_STYLE,
                       style);
    double width = DEFAULT_WIDTH;
    if (!wg_get_number(context, world, WG_PASSAGE_WIDTH, 1, MAX_WIDTH, &width))
        return false;
    carver->built = choice == 1;
    carver->width = (int)width;
    wg_roles_open(&carver->roles, world, &carver->map);
    find_common_floors(carver);

    uint32_t seed = (uint32_t)wg_world_seed(world, "join");
    float x[WG_ROUGH_SIDE], y[WG_ROUGH_SIDE], z[WG_ROUGH_SIDE] = {0}, noise[WG_ROUGH_SIDE];
    for (int row = 0; row < WG_ROUGH_SIDE; row++) {
        for (int i = 0; i < WG_ROUGH_SIDE; i++) {
            x[i] = (float)i * ROUGH_FREQUENCY;
            y[i] = (float)row * ROUGH_FREQUENCY;
        }
        wg_noise_many(context, seed, x, y, z, WG_ROUGH_SIDE, noise);
        for (int i = 0; i < WG_ROUGH_SIDE; i++) {
            int level = (int)((noise[i] + 0.5f) * (WG_ROUGHEST + 1));
            carver->rough[row * WG_ROUGH_SIDE + i] = (uint8_t)WG_CLAMP(level, 0, WG_ROUGHEST);
        }
    }
    return true;
}

typedef struct brush {
    wg_place centre;
    int terrain, width;
    bool square;
    uint8_t glyph;
} brush;

/* Paints the tile at an offset if the brush reaches it. The map's border is left whole. */
static bool dab(wg_carver *carver, const brush *tip, int dx, int dy)
{
    int x = tip->centre.x + dx, y = tip->centre.y + dy;
    if (x < 1 || y < 1 || x > carver->map.width - 2 || y > carver->map.height - 2)
        return false;
    if (tip->square) {
        if (WG_MIN(dx, dy) < -(tip->width - 1) / 2 || WG_MAX(dx, dy) > tip->width / 2)
            return false;
    } else {
        /* In sixteenths of a tile: half the width, times 0.5 to 1.375. */
        int radius = tip->width * (4 + wg_roughness(carver, y + ROUGH_SHIFT, x));
        if (16 * 16 * (dx * dx + dy * dy) > radius * radius)
            return false;
    }
    size_t cell = wg_place_cell(carver, (wg_place){(uint16_t)x, (uint16_t)y});
    if (!(carver->terrain[cell] & tip->terrain))
        return false;
    carver->map.tile[cell] = tip->glyph;
    return true;
}

/* Works outwards and stops at what it may not paint, so all that it paints is connected. */
static void widen(wg_carver *carver, const brush *tip)
{
    for (int side = -1; side <= 1; side += 2) {
        for (int dx = WG_MAX(side, 0); dx == 0 || dab(carver, tip, dx, 0); dx += side) {
            for (int dy = 1; dab(carver, tip, dx, dy); dy++)
                continue;
            for (int dy = -1; dab(carver, tip, dx, dy); dy--)
                continue;
        }
    }
}

static brush choose_brush(wg_context *context, wg_carver *carver, int terrain, size_t length,
                          uint8_t from)
{
    brush tip = {.terrain = terrain, .square = wg_carve_is_built(carver, terrain)};
    wg_tile_role role = terrain == WG_TERRAIN_SOLID ? WG_TILE_PASSAGE
                        : tip.square                ? WG_TILE_BRIDGE
                                                    : WG_TILE_SANDBAR;
    if (role == WG_TILE_BRIDGE)
        tip.width = length > PLANK_TILES ? 2 : 1;
    else if (role == WG_TILE_SANDBAR)
        tip.width = length > 1 ? SANDBAR_WIDTH : 1;
    else
        tip.width = length > GAP_TILES ? carver->width : 1;
    bool blends_in = role == WG_TILE_PASSAGE && length <= GAP_TILES && carver->common[from];
    tip.glyph = blends_in ? from : wg_role_glyph(context, &carver->roles, role);
    return tip;
}

bool wg_lay_carve(wg_context *context, wg_carver *carver, const wg_place *way, size_t length,
                  uint8_t from)
{
    for (int terrain = WG_TERRAIN_SOLID; terrain <= WG_TERRAIN_WATER; terrain *= 2) {
        size_t count = 0;
        for (size_t i = 0; i < length; i++)
            count += (carver->terrain[wg_place_cell(carver, way[i])] & terrain) != 0;
        if (!count)
            continue;
        brush tip = choose_brush(context, carver, terrain, count, from);
        if (!tip.glyph)
            return false;
        for (size_t i = 0; i < length; i++) {
            size_t cell = wg_place_cell(carver, way[i]);
            if (!(carver->terrain[cell] & terrain))
                continue;
            carver->map.tile[cell] = tip.glyph;
            tip.centre = way[i];
            if (tip.width > 1)
                widen(carver, &tip);
        }
    }
    return true;
}
