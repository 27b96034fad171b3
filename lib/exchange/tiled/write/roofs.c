/* A hipped roof rises by one step for each cell from the nearest eave, so a tile's slopes follow
 * from which of its neighbours are lower. The image has a row of those tiles for each colour, and
 * another for the eaves. */
#include "exchange/tiled/write/roofs.h"

#include "base/random.h"
#include "exchange/tiled/write/neighbours.h"
#include "exchange/tiled/write/padding.h"

#include <string.h>

enum { SLOPE_SETS = 46, MOST_COLOURS = 32, COURSES = 3 /* of slates, to a cell */ };

static const char material_prefix[] = "roof.";
/* By the way that a slope faces, clockwise from the north, with the sun in the north-west. */
static const float slope_light[] = {1.16f, 0.84f, 0.72f, 1.02f};
static const float course_light = 0.88f, eave_light = 0.55f;

typedef struct roofing {
    wg_map_draft *draft;
    const uint32_t *building;
    uint8_t sets[SLOPE_SETS], place_of_set[WG_NEIGHBOUR_SETS];
    wg_swatch colours[MOST_COLOURS]; /* the first is for a roof of no known material */
    int colour_count;
    wg_map colour_of_building;
} roofing;

static void list_slopes(roofing *roofs)
{
    for (unsigned set = 1, count = 0; set < WG_NEIGHBOUR_SETS; set++) {
        if (wg_close_set(set) != set)
            continue;
        roofs->place_of_set[set] = (uint8_t)count;
        roofs->sets[count++] = (uint8_t)set;
    }
}

static int colour_of_material(const roofing *roofs, const char *material)
{
    for (int i = 1; i < roofs->colour_count; i++)
        if (wg_same_word(roofs->colours[i].name, material))
            return i;
    return 0;
}

static bool list_colours(roofing *roofs, const wg_palette *palette)
{
    size_t length = strlen(material_prefix);
    roofs->colours[roofs->colour_count++] = (wg_swatch){"", wg_palette_colour(palette, "roof")};
    for (size_t i = 0; i < palette->count && roofs->colour_count < MOST_COLOURS; i++) {
        const char *name = palette->items[i].name;
        if (strncmp(name, material_prefix, length) == 0 &&
            !colour_of_material(roofs, name + length))
            roofs->colours[roofs->colour_count++] =
                (wg_swatch){name + length, wg_palette_colour(palette, name)};
    }
    const wg_table *table = wg_table_find(roofs->draft->world, "roof");
    const uint32_t *ids = wg_cells(table, "building", WG_U32);
    const wg_str *materials = wg_cells(table, "material", WG_STR);
    for (size_t row = ids && materials ? table->rows : 0; row-- > 0;)
        wg_map_put(roofs->draft->context, &roofs->colour_of_building, ids[row],
                   (uint32_t)colour_of_material(roofs, wg_text(table->world, materials[row])));
    return !wg_failed(roofs->draft->context);
}

/* Lengths are in half pixels, so that pixels' centres are whole. */
static wg_colour roof_pixel(wg_colour colour, unsigned lower, bool is_eave, int pixels, int x,
                            int y)
{
    const int to_side[] = {2 * y + 1, 2 * (pixels - x) - 1, 2 * (pixels - y) - 1, 2 * x + 1};
    int rise = INT32_MAX, facing = 0;
    for (int i = 0; i < WG_NEIGHBOURS; i++) {
        int side = i / 2, next = (i + 1) / 2 % 4;
        side = to_side[next] > to_side[side] ? next : side;
        if (lower >> i & 1 && to_side[side] < rise) {
            rise = to_side[side];
            facing = side;
        }
    }
    float light = slope_light[facing];
    if (is_eave && rise == 1)
        light *= eave_light;
    else if (pixels > 2 * COURSES && rise / 2 * COURSES % pixels < COURSES)
        light *= course_light;
    return wg_colour_shade(colour, light);
}

static bool write_roof_image(const roofing *roofs, const char *name, wg_image_cut cut)
{
    int pixels = wg_painted_pixels(roofs->draft);
    wg_image art;
    if (!wg_image_new(roofs->draft->context, cut.columns * pixels, cut.rows * pixels, &art))
        return false;
    for (int y = 0; y < art.height && wg_progress(roofs->draft->context, NULL, 0, 0); y++)
        for (int x = 0; x < art.width; x++)
            *wg_pixel(&art, x, y) =
                roof_pixel(roofs->colours[y / pixels / 2].colour, roofs->sets[x / pixels],
                           y / pixels % 2, pixels, x % pixels, y % pixels);
    return wg_write_padded(roofs->draft, name, &art, cut);
}

static uint32_t use_roof_image(const roofing *roofs)
{
    wg_context *context = roofs->draft->context;
    wg_image_cut cut = {SLOPE_SETS, 2 * roofs->colour_count};
    uint64_t digest = 0;
    for (int i = 0; i < roofs->colour_count; i++)
        digest = wg_seed_item(digest, wg_digest_of(&roofs->colours[i].colour, sizeof(wg_colour)));
    const char *name = wg_generated_image_name(roofs->draft, "roofs", digest);
    wg_scope scope = wg_scope_open(context);
    if (wg_needs_image(roofs->draft, name))
        write_roof_image(roofs, name, cut);
    wg_scope_close(context, scope);
    return wg_failed(context) ? 0 : wg_use_generated_image(roofs->draft, "roofs", name, cut, 1);
}

/* The height of the same building's roof over a neighbour, or 0. */
static int height_beside(const roofing *roofs, const uint16_t *heights, int cell, int neighbour)
{
    const wg_tilemap *level = &roofs->draft->level;
    int x = cell % level->width + wg_neighbour_x[neighbour];
    int y = cell / level->width + wg_neighbour_y[neighbour], other = y * level->width + x;
    return x < 0 || y < 0 || x >= level->width || y >= level->height ||
                   roofs->building[other] != roofs->building[cell]
               ? 0
               : heights[other];
}

/* One sweep from the top left takes the neighbours before each cell, and one back the others. */
static uint16_t *roof_heights(const roofing *roofs)
{
    enum { EAST = 2, WEST = 6 };
    int cells = (int)roofs->draft->cells;
    uint16_t *heights = WG_NEW(roofs->draft->context, uint16_t, (size_t)cells);
    for (int step = 0; heights && step < 2 * cells; step++) {
        bool back = step >= cells;
        int cell = back ? 2 * cells - 1 - step : step;
        if (!wg_keep_going(roofs->draft->context, (size_t)step))
            return NULL;
        if (!roofs->building[cell])
            continue;
        int height = back ? heights[cell] : UINT16_MAX;
        for (int i = 0; i < WG_NEIGHBOURS / 2; i++) {
            int beside =
                height_beside(roofs, heights, cell, ((back ? EAST : WEST) + i) % WG_NEIGHBOURS);
            height = WG_MIN(height, beside + 1);
        }
        heights[cell] = (uint16_t)height;
    }
    return heights;
}

bool wg_lay_roofs(wg_map_draft *draft, const wg_palette *palette, const uint8_t *wanted,
                  uint32_t *gids)
{
    roofing roofs = {draft, wg_layer(draft->world, "building", WG_U32)};
    list_slopes(&roofs);
    uint32_t first = list_colours(&roofs, palette) ? use_roof_image(&roofs) : 0;
    const uint16_t *heights = first ? roof_heights(&roofs) : NULL;
    for (int cell = 0; heights && cell < (int)draft->cells; cell++) {
        if (!heights[cell] || (wanted && !wanted[cell]))
            continue;
        unsigned lower = 0;
        for (int i = 0; i < WG_NEIGHBOURS; i++)
            lower |= (unsigned)(height_beside(&roofs, heights, cell, i) < heights[cell]) << i;
        uint32_t colour = wg_map_get(&roofs.colour_of_building, roofs.building[cell]);
        uint32_t row = 2 * (colour == WG_NONE ? 0 : colour) + (heights[cell] == 1);
        gids[cell] = first + row * SLOPE_SETS + roofs.place_of_set[wg_close_set(lower)];
    }
    return heights;
}
