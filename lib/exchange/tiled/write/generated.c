/* Lays generated tiles. The first layer is the level itself, a plain tile for each cell, and only
 * its tiles stand for glyphs. The layers above dress it in the order that the picture is painted:
 * the lowest ground near a cell, the edges of the others, walls, things, and then roofs. */
#include "base/random.h"
#include "exchange/tiled/record.h"
#include "exchange/tiled/write/roofs.h"
#include "exchange/tiled/write/tileset.h"

enum { MOST_EDGES = WG_DETAIL_LAYERS - 2 /* with a ground beneath and a wall above */ };

const char *const wg_dressing_names[] = {"detail1", "detail2", "detail3", "detail4",
                                         "detail5", "things",  "roofs",   NULL};

typedef struct dresser {
    wg_map_draft *draft;
    wg_generated_tiles tileset;
    uint32_t first_tile, first_thing;
    uint32_t *details[WG_DETAIL_LAYERS];
    size_t cell;
    int x, y, depth; /* how many details the cell has */
} dresser;

/* The cells of a layer of dressing, or for -1 of the plain one. The art has such layers if it is
 * from a map of ours that was edited. A new one goes just above those that it dresses. */
static uint32_t *generated_cells(wg_map_draft *draft, int dressing)
{
    wg_tiled_map *map = &draft->map;
    const char *name = dressing < 0 ? WG_PLAIN_LAYER : wg_dressing_names[dressing];
    const wg_map_layer *had = wg_generated_layer(map, name);
    if (had)
        return had->gids;
    size_t place = map->layers.count;
    for (int lower = -1; lower < dressing; lower++) {
        had = wg_generated_layer(map, lower < 0 ? WG_PLAIN_LAYER : wg_dressing_names[lower]);
        place = had ? (size_t)(had - map->layers.items) + 1 : place;
    }
    uint32_t *gids = wg_add_tile_layer(draft, name, dressing >= 0);
    return gids &&
                   wg_set_property(draft->context,
                                   &map->layers.items[map->layers.count - 1].details,
                                   WG_TILED_GENERATED, "string", name) &&
                   (place == map->layers.count - 1 || wg_lower_layer(draft, place))
               ? gids
               : NULL;
}

static void add_detail(dresser *work, int id)
{
    uint32_t **layer = &work->details[work->depth];
    if (!*layer)
        *layer = generated_cells(work->draft, work->depth);
    if (*layer)
        (*layer)[work->cell] = work->first_tile + (uint32_t)id;
    work->depth++;
}

/* The neighbours, and then the cell itself. */
static void look_round(const dresser *work, const uint8_t *glyphs, uint8_t near[WG_NEIGHBOURS + 1])
{
    const wg_scenery *scenery = &work->tileset.parts.scenery;
    for (int i = 0; i < WG_NEIGHBOURS; i++)
        near[i] = glyphs[wg_scenery_cell(scenery, work->x + wg_neighbour_x[i],
                                         work->y + wg_neighbour_y[i])];
    near[WG_NEIGHBOURS] = glyphs[work->cell];
}

/* A texture reaches as far as those of its rank or higher do. */
static unsigned others_at(const dresser *work, const uint8_t *near, int rank, bool *inside)
{
    unsigned others = 0;
    *inside = work->tileset.materials[near[WG_NEIGHBOURS]].rank >= rank;
    for (int i = 0; i < WG_NEIGHBOURS; i++)
        others |= (unsigned)((work->tileset.materials[near[i]].rank >= rank) != *inside) << i;
    return others;
}

/* The distinct grounds near the cell, lowest first. Bare ground has no edges. */
static int list_grounds(const dresser *work, const uint8_t *near, uint8_t *grounds)
{
    const wg_material *materials = work->tileset.materials;
    int count = 0;
    for (int i = WG_NEIGHBOURS; i >= 0 && count <= MOST_EDGES; i--) {
        int place = 0;
        while (place < count && materials[grounds[place]].rank < materials[near[i]].rank)
            place++;
        if ((place < count && grounds[place] == near[i]) ||
            (count && (near[i] == WG_BARE_GROUND || grounds[0] == WG_BARE_GROUND)))
            continue;
        for (int later = count++; later > place; later--)
            grounds[later] = grounds[later - 1];
        grounds[place] = near[i];
    }
    return count;
}

static void dress_ground(dresser *work, uint8_t glyph)
{
    const wg_generated_tiles *tileset = &work->tileset;
    uint8_t near[WG_NEIGHBOURS + 1], grounds[MOST_EDGES + 1] = {0};
    look_round(work, tileset->parts.scenery.ground, near);
    int count = list_grounds(work, near, grounds);
    if (grounds[0] != glyph)
        add_detail(work, wg_plain_tile(tileset, grounds[0], true, work->x, work->y));
    for (int i = 1; i < count; i++) {
        bool inside, over_water = tileset->materials[grounds[i - 1]].kind == WG_LOOK_WATER;
        unsigned others = others_at(work, near, tileset->materials[grounds[i]].rank, &inside);
        add_detail(work, wg_edge_tile(tileset, grounds[i], inside, others, over_water));
    }
}

/* Walls of every kind count as one, and a cell beside several takes the edge of the last found. */
static void dress_cell(dresser *work)
{
    const wg_material *materials = work->tileset.materials;
    uint8_t near[WG_NEIGHBOURS + 1];
    look_round(work, work->draft->level.tile, near);
    uint8_t glyph = near[WG_NEIGHBOURS], wall = 0;
    bool inside = materials[glyph].kind == WG_LOOK_WALL;
    unsigned others = 0;
    for (int i = 0; i < WG_NEIGHBOURS; i++) {
        bool is_wall = materials[near[i]].kind == WG_LOOK_WALL;
        others |= (unsigned)(is_wall != inside) << i;
        wall = is_wall && (!wall || i % 2 == 0) ? near[i] : wall;
    }
    work->depth = 0;
    if (!inside || others)
        dress_ground(work, glyph);
    if (others)
        add_detail(work,
                   wg_edge_tile(&work->tileset, inside ? glyph : wall, inside, others, false));
}

static bool lay_things(dresser *work, const uint8_t *wanted)
{
    const wg_scenery *scenery = &work->tileset.parts.scenery;
    uint64_t seed = wg_variant_seed(work->draft);
    uint32_t *things = NULL;
    for (size_t cell = 0; cell < work->draft->cells; cell++) {
        uint8_t glyph = scenery->tile[cell];
        const wg_material *material = &work->tileset.materials[glyph];
        if (material->kind != WG_LOOK_THING || (wanted && !wanted[cell]))
            continue;
        things = things ? things : generated_cells(work->draft, WG_THINGS_LAYER);
        if (!things)
            return false;
        int variant = material->joins ? wg_thing_joins(scenery, (int)cell % scenery->width,
                                                       (int)cell / scenery->width)
                                      : (int)(wg_seed_item(seed, cell) % WG_SPRITE_VARIANTS);
        things[cell] = work->first_thing + (uint32_t)(work->tileset.first_thing[glyph] + variant);
    }
    return true;
}

static bool describe(dresser *work, uint8_t glyph)
{
    wg_map_draft *draft = work->draft;
    const wg_property properties[] = {
        {"class", "string", wg_class_names[draft->level.class_of[glyph]]},
        {"glyph", "string", wg_format_text(draft->context, "%c", glyph)},
        {"name", "string", draft->level.name_of[glyph]}};
    for (int cell = 0; cell < WG_PLAIN_TILES * WG_PLAIN_TILES; cell++) {
        int id = wg_plain_tile(&work->tileset, glyph, false, cell, cell / WG_PLAIN_TILES);
        wg_map_tile *tile =
            wg_map_add_tile(draft->context, &draft->map, work->first_tile + (uint32_t)id);
        for (size_t i = 0; tile && i < WG_COUNT(properties); i++)
            if (!wg_property_of(&tile->details, properties[i].name))
                (void)WG_PUSH(draft->context, tile->details.properties, properties[i]);
    }
    return !wg_failed(draft->context);
}

/* Tiles and things are two tilesets, cut from one image. */
static bool use_tilesets(dresser *work)
{
    wg_map_draft *draft = work->draft;
    const wg_generated_tiles *tiles = &work->tileset;
    if (!wg_generated_tiles_open(draft, &work->tileset))
        return false;
    const char *things = wg_format_text(draft->context, "%s-things", tiles->name);
    work->first_tile = wg_use_generated_image(draft, tiles->name, tiles->image, tiles->cut, 1);
    work->first_thing =
        wg_use_generated_image(draft, things, tiles->image, tiles->cut, WG_THING_TILES);
    for (int glyph = 0; glyph < WG_GLYPHS && !wg_failed(draft->context); glyph++)
        if (draft->level.name_of[glyph])
            describe(work, (uint8_t)glyph);
    return !wg_failed(draft->context);
}

bool wg_lay_generated(wg_map_draft *draft, const uint8_t *wanted)
{
    dresser work = {draft};
    uint32_t *tiles = use_tilesets(&work) ? generated_cells(draft, -1) : NULL;
    if (!tiles)
        return false;
    for (work.y = 0; work.y < draft->level.height; work.y++) {
        for (work.x = 0; work.x < draft->level.width; work.x++, work.cell++) {
            if (!wg_keep_going(draft->context, work.cell) || wg_failed(draft->context))
                return false;
            if (wanted && !wanted[work.cell])
                continue;
            int id =
                wg_plain_tile(&work.tileset, draft->level.tile[work.cell], false, work.x, work.y);
            tiles[work.cell] = work.first_tile + (uint32_t)id;
            dress_cell(&work);
        }
    }
    if (wg_failed(draft->context) || !lay_things(&work, wanted))
        return false;
    if (!wg_layer(draft->world, "building", WG_U32))
        return true;
    uint32_t *roofs = generated_cells(draft, WG_ROOFS_LAYER);
    return roofs &&
           wg_lay_roofs(draft, work.tileset.parts.scenery.materials->palette, wanted, roofs);
}

bool wg_dress_level(wg_context *context, const wg_world *world, wg_tiled_map *map)
{
    const wg_tiled_params smallest = {.tile_size = 2};
    wg_map_draft draft;
    if (!wg_map_draft_open(context, world, &smallest, NULL, &draft))
        return false;
    bool laid = wg_lay_generated(&draft, NULL);
    *map = draft.map;
    return laid;
}
