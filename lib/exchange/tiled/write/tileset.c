#include "exchange/tiled/write/tileset.h"

#include "base/parallel.h"
#include "base/random.h"
#include "draw/picture.h"
#include "exchange/path.h"

enum {
    THINGS_ABREAST = WG_TILESET_COLUMNS / WG_THING_TILES,
    FIELDS_ABREAST = WG_TILESET_COLUMNS / WG_PLAIN_TILES
};

static int variants_of(const wg_material *material)
{
    return material->kind != WG_LOOK_THING ? 0
           : material->joins               ? WG_JOIN_VARIANTS
                                           : WG_SPRITE_VARIANTS;
}

static int runs_of(const wg_material *material)
{
    bool is_land = material->kind == WG_LOOK_PIT || material->kind == WG_LOOK_GROUND;
    return material->kind == WG_LOOK_THING ? 0 : 1 + is_land;
}

static int rounded_up(int count, int step)
{
    return (count + step - 1) / step;
}

/* A smooth edge leaves one unbroken arc of neighbours outside, so each of those has a tile, as has
 * each of the 46 closed sets. Any other borrows the likest that has its sides. */
static void list_sets(wg_generated_tiles *tileset)
{
    for (unsigned set = 1; set < WG_NEIGHBOUR_SETS; set++)
        if (__builtin_popcount(set ^ wg_turn_set(set, 1)) <= 2 || wg_close_set(set) == set)
            tileset->sets[tileset->set_count++] = (uint8_t)set;
    for (unsigned set = 1; set < WG_NEIGHBOUR_SETS; set++) {
        for (int place = 0, least = WG_NEIGHBOURS; place < tileset->set_count; place++) {
            unsigned unlike = set ^ tileset->sets[place];
            if (unlike & WG_FOUR_SIDES || __builtin_popcount(unlike) >= least)
                continue;
            least = __builtin_popcount(unlike);
            tileset->place_of_set[set] = (uint8_t)place;
        }
    }
}

/* Walls are often one tile thick, so they get every set. */
static int run_length(const wg_generated_tiles *tileset, uint8_t glyph)
{
    return tileset->materials[glyph].kind == WG_LOOK_WALL ? WG_NEIGHBOUR_SETS - 1
                                                          : tileset->set_count;
}

static void lay_out(wg_generated_tiles *tileset)
{
    list_sets(tileset);
    for (int glyph = 0; glyph < WG_GLYPHS; glyph++) {
        const wg_material *material = &tileset->materials[glyph];
        if (!material->look)
            continue;
        tileset->field[glyph] = tileset->field_count++;
        tileset->first_thing[glyph] = tileset->thing_count;
        tileset->thing_count += variants_of(material);
        tileset->first_edge[glyph] = tileset->edge_count;
        tileset->edge_count += glyph == WG_BARE_GROUND
                                   ? 0
                                   : runs_of(material) * 2 * run_length(tileset, (uint8_t)glyph);
    }
    tileset->plain_row = rounded_up(tileset->thing_count, THINGS_ABREAST) * WG_THING_TILES;
    tileset->edge_row =
        tileset->plain_row + rounded_up(2 * tileset->field_count, FIELDS_ABREAST) * WG_PLAIN_TILES;
    int rows = tileset->edge_row + rounded_up(tileset->edge_count, WG_TILESET_COLUMNS);
    rows = rounded_up(rows, WG_THING_TILES) * WG_THING_TILES;
    tileset->cut = (wg_image_cut){WG_TILESET_COLUMNS, rows, tileset->plain_row, WG_THING_TILES};
}

int wg_plain_tile(const wg_generated_tiles *tileset, uint8_t glyph, bool beneath, int x, int y)
{
    int field = tileset->field[glyph] + beneath * tileset->field_count;
    int row = tileset->plain_row + field / FIELDS_ABREAST * WG_PLAIN_TILES + y % WG_PLAIN_TILES;
    return row * WG_TILESET_COLUMNS + field % FIELDS_ABREAST * WG_PLAIN_TILES + x % WG_PLAIN_TILES;
}

int wg_edge_tile(const wg_generated_tiles *tileset, uint8_t glyph, bool inside, unsigned others,
                 bool over_water)
{
    int length = run_length(tileset, glyph);
    int place = length == tileset->set_count ? tileset->place_of_set[others] : (int)others - 1;
    int run = over_water && runs_of(&tileset->materials[glyph]) > 1;
    return tileset->edge_row * WG_TILESET_COLUMNS + tileset->first_edge[glyph] +
           (2 * run + !inside) * length + place;
}

typedef struct painting {
    const wg_generated_tiles *tileset;
    wg_image image;
} painting;

static void paint_edges(wg_edger *edger, painting *job, uint8_t glyph, bool inside, bool over_water)
{
    const wg_generated_tiles *tileset = job->tileset;
    int pixels = tileset->parts.pixels;
    for (int place = 0, length = run_length(tileset, glyph); place < length; place++) {
        unsigned others = length == tileset->set_count ? tileset->sets[place] : (unsigned)place + 1;
        bool nine[9] = {[4] = inside};
        for (int i = 0; i < WG_NEIGHBOURS; i++)
            nine[4 + wg_neighbour_y[i] * 3 + wg_neighbour_x[i]] = inside != (others >> i & 1);
        int id = wg_edge_tile(tileset, glyph, inside, others, over_water);
        wg_paint_edge(edger, glyph, nine, over_water, &job->image, id % WG_TILESET_COLUMNS * pixels,
                      id / WG_TILESET_COLUMNS * pixels);
    }
}

static bool paint_glyph(wg_context *worker, void *argument, size_t begin, size_t end)
{
    (void)end;
    painting *job = argument;
    const wg_generated_tiles *tileset = job->tileset;
    uint8_t glyph = (uint8_t)begin;
    const wg_material *material = &tileset->materials[glyph];
    int pixels = tileset->parts.pixels;
    wg_edger edger;
    if (!material->look)
        return true;
    if (!wg_edger_open(worker, &tileset->parts, &edger))
        return false;
    for (int beneath = 0; beneath <= (material->kind != WG_LOOK_THING); beneath++) {
        int id = wg_plain_tile(tileset, glyph, beneath, 0, 0);
        wg_paint_plain(worker, &tileset->parts, glyph, &job->image,
                       id % WG_TILESET_COLUMNS * pixels, id / WG_TILESET_COLUMNS * pixels);
    }
    for (int variant = 0; variant < variants_of(material); variant++) {
        int id = tileset->first_thing[glyph] + variant, side = WG_THING_TILES * pixels;
        wg_paint_lone_thing(worker, &tileset->parts, glyph, variant, &job->image,
                            id % THINGS_ABREAST * side, id / THINGS_ABREAST * side);
    }
    for (int run = 0; glyph != WG_BARE_GROUND && run < 2 * runs_of(material); run++)
        paint_edges(&edger, job, glyph, run % 2, run / 2 || material->kind == WG_LOOK_WATER);
    return !wg_failed(worker);
}

static bool write_image(const wg_map_draft *draft, const wg_generated_tiles *tileset)
{
    wg_context *context = draft->context;
    painting job = {tileset};
    int pixels = tileset->parts.pixels;
    return wg_image_new(context, WG_TILESET_COLUMNS * pixels, tileset->cut.rows * pixels,
                        &job.image) &&
           wg_parallel(context, WG_GLYPHS, 1, paint_glyph, &job) &&
           wg_write_padded(draft, tileset->image, &job.image, tileset->cut);
}

/* Of each glyph's look, and of the layout. */
static bool find_digest(wg_context *context, const wg_generated_tiles *tileset, uint64_t *digest)
{
    wg_image field;
    int side = WG_PLAIN_TILES * tileset->parts.pixels;
    if (!wg_image_new(context, side, side, &field))
        return false;
    *digest = (uint64_t)tileset->cut.rows;
    for (int glyph = 0; glyph < WG_GLYPHS; glyph++) {
        if (!tileset->materials[glyph].look)
            continue;
        if (!wg_paint_plain(context, &tileset->parts, (uint8_t)glyph, &field, 0, 0))
            return false;
        *digest =
            wg_seed_item(*digest, wg_digest_of(field.pixels, sizeof *field.pixels * side * side));
    }
    return true;
}

bool wg_generated_tiles_open(const wg_map_draft *draft, wg_generated_tiles *tileset)
{
    wg_context *context = draft->context;
    wg_picture_params picture = wg_picture_defaults();
    picture.palette = draft->params->palette;
    const char *kit = wg_get(draft->world, "kit");
    *tileset = (wg_generated_tiles){.name = wg_safe_name(context, kit ? kit : "")};
    wg_scene *scene = WG_NEW(context, wg_scene, 1);
    if (!tileset->name || !scene || !wg_scene_open(context, draft->world, &picture, scene) ||
        !wg_parts_open(context, scene, wg_painted_pixels(draft), &tileset->parts))
        return false;
    tileset->name = *tileset->name ? tileset->name : "tiles";
    tileset->materials = tileset->parts.scenery.materials->of_glyph;
    lay_out(tileset);
    uint64_t digest;
    if (!find_digest(context, tileset, &digest))
        return false;
    tileset->image = wg_generated_image_name(draft, tileset->name, digest);
    wg_scope scope = wg_scope_open(context);
    bool written =
        tileset->image && (!wg_needs_image(draft, tileset->image) || write_image(draft, tileset));
    wg_scope_close(context, scope);
    return written;
}
