/* A tileset painted as our picture is, which depends on the legend and the palette alone, so that
 * every level of a kit can share its image.
 *
 * Each glyph has some plain variants, and a run of 46 edge tiles for every distinct way in which
 * neighbours change its look. Those ways are found by painting it amid each other glyph. Where
 * several meet at one tile, the one that changes it most is drawn. */
#include "base/parallel.h"
#include "base/random.h"
#include "draw/level.h"
#include "exchange/path.h"
#include "exchange/tiled_write/neighbours.h"
#include "exchange/tiled_write/plan.h"

#include <stdlib.h>
#include <string.h>

enum {
    RUN = 48 /* tiles, with two spare */,
    MOST_RUNS = 1024,
    TALLEST = 4096 /* pixels, if it can be */
};

/* One way in which a glyph's edges look. */
typedef struct edging {
    uint8_t glyph, other;
    uint64_t hash, change;
} edging;

typedef struct tileset {
    wg_plan *plan;
    const wg_tile_painter *painter;
    int pixels, columns;
    uint8_t glyphs[WG_GLYPH_LIMIT], place[WG_GLYPH_LIMIT];
    int glyph_count, first_edge;
    WG_ARRAY(edging) edgings;
    uint16_t edging_of[WG_GLYPH_LIMIT][WG_GLYPH_LIMIT]; /* from 1; 0 for no change */
    uint8_t sets[RUN], place_of_set[WG_NEIGHBOUR_SETS];
    uint64_t digest; /* of all that was painted in the survey */
    wg_image image;
} tileset;

static bool paint(wg_context *context, const tileset *tiles, edging pair, unsigned set, int variant,
                  wg_image *image, int x, int y)
{
    uint8_t around[9];
    around[4] = pair.glyph;
    for (int i = 0; i < WG_NEIGHBOURS; i++)
        around[4 + wg_neighbour_y[i] * 3 + wg_neighbour_x[i]] =
            set >> i & 1 ? pair.other : pair.glyph;
    return wg_paint_tile(context, tiles->painter, around, variant, image, x, y);
}

static bool find_edgings(tileset *tiles, uint8_t glyph, wg_image *plain, wg_image *probe)
{
    wg_context *context = tiles->plan->context;
    size_t first = tiles->edgings.count, bytes = sizeof(wg_colour) * tiles->pixels * tiles->pixels;
    if (!paint(context, tiles, (edging){glyph}, 0, 0, plain, 0, 0))
        return false;
    for (int i = 0; i < tiles->glyph_count; i++) {
        edging found = {glyph, tiles->glyphs[i]};
        if (!paint(context, tiles, found, WG_NEIGHBOUR_SETS - 1, 0, probe, 0, 0))
            return false;
        for (size_t byte = 0; byte < bytes; byte++)
            found.change +=
                (uint64_t)abs(((uint8_t *)probe->pixels)[byte] - ((uint8_t *)plain->pixels)[byte]);
        found.hash = wg_digest_of(probe->pixels, bytes);
        tiles->digest = wg_seed_item(tiles->digest, found.hash);
        size_t index = first;
        while (index < tiles->edgings.count && tiles->edgings.items[index].hash != found.hash)
            index++;
        bool is_new = index == tiles->edgings.count;
        if (!found.change || (is_new && index - first == (size_t)(MOST_RUNS / tiles->glyph_count)))
            continue;
        if (is_new && !WG_PUSH(context, tiles->edgings, found))
            return false;
        tiles->edging_of[glyph][found.other] = (uint16_t)(index + 1);
    }
    return true;
}

static bool survey(tileset *tiles)
{
    const wg_plan *plan = tiles->plan;
    for (int glyph = 0; glyph < WG_GLYPH_LIMIT; glyph++) {
        tiles->place[glyph] = (uint8_t)tiles->glyph_count;
        if (plan->map.name_of[glyph])
            tiles->glyphs[tiles->glyph_count++] = (uint8_t)glyph;
    }
    for (unsigned set = 1, count = 0; set < WG_NEIGHBOUR_SETS; set++) {
        if (wg_close_set(set) != set)
            continue;
        tiles->place_of_set[set] = (uint8_t)count;
        tiles->sets[count++] = (uint8_t)set;
    }
    wg_image plain, probe;
    if (!wg_image_new(plan->context, tiles->pixels, tiles->pixels, &plain) ||
        !wg_image_new(plan->context, tiles->pixels, tiles->pixels, &probe))
        return false;
    for (int i = 0; i < tiles->glyph_count; i++)
        if (!find_edgings(tiles, tiles->glyphs[i], &plain, &probe))
            return false;
    tiles->first_edge = (tiles->glyph_count * WG_TILE_VARIANTS + RUN - 1) / RUN * RUN;
    int runs = tiles->first_edge / RUN + (int)tiles->edgings.count, abreast = 1;
    while (runs / abreast * tiles->pixels > TALLEST && runs / abreast > abreast * RUN)
        abreast++;
    tiles->columns = abreast * RUN;
    tiles->image.width = tiles->columns * tiles->pixels;
    tiles->image.height = (runs + abreast - 1) / abreast * tiles->pixels;
    return true;
}

static bool paint_tiles(wg_context *worker, void *argument, size_t begin, size_t end)
{
    tileset *tiles = argument;
    for (int id = (int)begin; id < (int)end; id++) {
        int x = id % tiles->columns * tiles->pixels, y = id / tiles->columns * tiles->pixels;
        int edge = id - tiles->first_edge;
        if (id < tiles->glyph_count * WG_TILE_VARIANTS)
            paint(worker, tiles, (edging){tiles->glyphs[id / WG_TILE_VARIANTS]}, 0,
                  id % WG_TILE_VARIANTS, &tiles->image, x, y);
        else if (edge >= 0 && tiles->sets[edge % RUN])
            paint(worker, tiles, tiles->edgings.items[edge / RUN], tiles->sets[edge % RUN],
                  edge % RUN % WG_TILE_VARIANTS, &tiles->image, x, y);
    }
    return !wg_failed(worker);
}

/* The name holds a digest of the tiles, so a file of that name needs no second painting. */
static const char *put_image(tileset *tiles, const char *kit)
{
    const wg_plan *plan = tiles->plan;
    wg_context *context = plan->context;
    const char *name = wg_format_text(context, "%s-%08x.png", kit, (unsigned)(tiles->digest >> 32));
    const char *path = name ? wg_path_join(context, plan->place->folder, name) : NULL;
    if (!path || plan->place->exists(path))
        return path ? name : NULL;
    wg_scope scope = wg_scope_open(context);
    wg_sink png = wg_sink_to_memory(context);
    size_t count = (size_t)tiles->first_edge + tiles->edgings.count * RUN;
    bool done =
        wg_image_new(context, tiles->image.width, tiles->image.height, &tiles->image) &&
        wg_parallel(context, count, RUN, paint_tiles, tiles) &&
        wg_write_image(&png, &tiles->image) &&
        plan->place->beside.put(context, plan->place->beside.user, name, png.bytes, png.size);
    wg_scope_close(context, scope);
    return done ? name : NULL;
}

static int tile_at(const tileset *tiles, int x, int y, uint64_t bits)
{
    uint8_t glyph = wg_plan_glyph(tiles->plan, x, y);
    const edging *edgings = tiles->edgings.items;
    const uint8_t *class_of = tiles->plan->map.class_of;
    int around[WG_NEIGHBOURS], chosen = -1;
    uint64_t strongest = 0;
    for (int i = 0; i < WG_NEIGHBOURS; i++) {
        uint8_t other = wg_plan_glyph(tiles->plan, x + wg_neighbour_x[i], y + wg_neighbour_y[i]);
        around[i] = tiles->edging_of[glyph][other] - 1;
        uint64_t strength = around[i] < 0 ? 0 : edgings[around[i]].change * (i % 2 ? 1 : 8);
        if (strength > strongest) {
            strongest = strength;
            chosen = around[i];
        }
    }
    if (chosen < 0)
        return tiles->place[glyph] * WG_TILE_VARIANTS + (int)(bits % WG_TILE_VARIANTS);
    unsigned set = 0;
    for (int i = 0; i < WG_NEIGHBOURS; i++)
        if (around[i] >= 0 && class_of[edgings[around[i]].other] == class_of[edgings[chosen].other])
            set |= 1U << i;
    return tiles->first_edge + chosen * RUN + tiles->place_of_set[wg_close_set(set)];
}

static bool describe(wg_plan *plan, uint32_t gid, uint8_t glyph)
{
    const char *letter = wg_format_text(plan->context, "%c", glyph);
    const wg_property properties[] = {
        {"class", "string", wg_class_names[plan->map.class_of[glyph]]},
        {"glyph", "string", letter},
        {"name", "string", plan->map.name_of[glyph]}};
    for (size_t i = 0; i < WG_COUNT(properties); i++)
        if (!letter ||
            !WG_PUSH(plan->context, plan->properties, (wg_tile_property){gid, properties[i]}))
            return false;
    return true;
}

static bool add_range(wg_plan *plan, uint32_t first, uint32_t count, uint8_t glyph)
{
    wg_glyph_range *last = plan->ranges.count ? &plan->ranges.items[plan->ranges.count - 1] : NULL;
    if (!last || last->glyph != glyph)
        return WG_PUSH(plan->context, plan->ranges,
                       (wg_glyph_range){first, first + count - 1, glyph});
    last->last = first + count - 1;
    return true;
}

/* Only the plain tiles and those in use get properties, which keeps the map small. */
static bool lay(const tileset *tiles, const wg_map_sheet *sheet, const uint8_t *wanted,
                uint32_t *gids)
{
    wg_plan *plan = tiles->plan;
    uint8_t *glyph_of = WG_NEW(plan->context, uint8_t, sheet->count);
    if (!glyph_of)
        return false;
    for (int i = 0; i < tiles->glyph_count; i++) {
        memset(glyph_of + i * WG_TILE_VARIANTS, tiles->glyphs[i], WG_TILE_VARIANTS);
        add_range(plan, sheet->first + i * WG_TILE_VARIANTS, WG_TILE_VARIANTS, tiles->glyphs[i]);
    }
    for (uint32_t i = 0; i < tiles->edgings.count; i++)
        add_range(plan, sheet->first + tiles->first_edge + i * RUN, RUN,
                  tiles->edgings.items[i].glyph);
    uint64_t seed = wg_plan_seed(plan);
    for (int y = 0, cell = 0; y < plan->map.height; y++) {
        for (int x = 0; x < plan->map.width; x++, cell++) {
            if (wanted && !wanted[cell])
                continue;
            int id = tile_at(tiles, x, y, wg_seed_item(seed, (uint64_t)cell));
            gids[cell] = sheet->first + (uint32_t)id;
            glyph_of[id] = plan->map.tile[cell];
        }
    }
    for (uint32_t id = 0; id < sheet->count && !wg_failed(plan->context); id++)
        if (glyph_of[id])
            describe(plan, sheet->first + id, glyph_of[id]);
    return !wg_failed(plan->context);
}

bool wg_lay_generated(wg_plan *plan, const uint8_t *wanted, uint32_t *gids)
{
    wg_context *context = plan->context;
    wg_picture_params picture = wg_picture_defaults();
    picture.palette = plan->params->palette;
    picture.bare = true;
    wg_scene scene;
    tileset *tiles = WG_NEW(context, tileset, 1);
    const char *setting = wg_get(plan->world, "kit");
    const char *kit = wg_safe_name(context, setting ? setting : "");
    if (!tiles || !kit || !wg_scene_open(context, plan->world, &picture, &scene))
        return false;
    tiles->plan = plan;
    tiles->pixels = WG_CLAMP(WG_MIN(plan->tile_width, plan->tile_height), 2, WG_MAX_TILE_PIXELS);
    tiles->painter = wg_tile_painter_open(context, &scene, tiles->pixels);
    if (!tiles->painter || !survey(tiles))
        return false;
    wg_map_sheet sheet = {*kit ? kit : "tiles", "", .first = wg_plan_next_gid(plan)};
    sheet.image = put_image(tiles, sheet.name);
    sheet.image_width = (uint32_t)tiles->image.width;
    sheet.image_height = (uint32_t)tiles->image.height;
    sheet.tile_width = sheet.tile_height = (uint32_t)tiles->pixels;
    sheet.columns = (uint32_t)tiles->columns;
    sheet.count = sheet.columns * (sheet.image_height / sheet.tile_height);
    return sheet.image && WG_PUSH(context, plan->sheets, sheet) && lay(tiles, &sheet, wanted, gids);
}
