/* Lays generated tiles. The first layer is the level itself, a plain tile for each cell, and only
 * its tiles stand for glyphs. The layers above dress it in the order that the picture is painted:
 * the lowest ground near a cell, the edges of the others, walls, and then things. */
#include "base/random.h"
#include "draw/level/level.h"
#include "exchange/tiled/write/tileset.h"

enum { MOST_EDGES = 3, DETAILS = MOST_EDGES + 2 /* with a ground beneath and a wall above */ };

typedef struct dresser {
    wg_plan *plan;
    wg_tileset tileset;
    uint32_t first_tile, first_thing;
    uint32_t *details[DETAILS];
    size_t cell;
    int x, y, depth; /* how many details the cell has */
} dresser;

static void add_detail(dresser *work, int id)
{
    static const char *const names[DETAILS] = {"detail1", "detail2", "detail3", "detail4",
                                               "detail5"};
    uint32_t **layer = &work->details[work->depth];
    if (!*layer)
        *layer = wg_plan_add_layer(work->plan, names[work->depth], WG_FIX_ONE);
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
    const wg_tileset *tileset = &work->tileset;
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
    look_round(work, work->plan->map.tile, near);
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
    uint64_t seed = wg_plan_seed(work->plan);
    uint32_t *things = NULL;
    for (size_t cell = 0; cell < work->plan->cells; cell++) {
        uint8_t glyph = scenery->tile[cell];
        const wg_material *material = &work->tileset.materials[glyph];
        if (material->kind != WG_LOOK_THING || (wanted && !wanted[cell]))
            continue;
        things = things ? things : wg_plan_add_layer(work->plan, "things", WG_FIX_ONE);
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
    wg_plan *plan = work->plan;
    const wg_property properties[] = {
        {"class", "string", wg_class_names[plan->map.class_of[glyph]]},
        {"glyph", "string", wg_format_text(plan->context, "%c", glyph)},
        {"name", "string", plan->map.name_of[glyph]}};
    for (int cell = 0; cell < WG_PLAIN_TILES * WG_PLAIN_TILES; cell++) {
        int id = wg_plain_tile(&work->tileset, glyph, false, cell, cell / WG_PLAIN_TILES);
        for (size_t i = 0; i < WG_COUNT(properties); i++)
            if (!WG_PUSH(plan->context, plan->properties,
                         (wg_tile_property){work->first_tile + (uint32_t)id, properties[i]}))
                return false;
    }
    return !wg_failed(plan->context);
}

/* The same image, cut into squares of so many tiles that are centred on their cells. */
static bool add_sheet(dresser *work, const char *name, uint32_t tiles)
{
    const wg_tileset *tileset = &work->tileset;
    uint32_t pixels = (uint32_t)tileset->parts.pixels, rows = (uint32_t)tileset->rows;
    int32_t reach = (int32_t)(tiles / 2 * pixels);
    wg_map_sheet sheet = {name,
                          "",
                          tileset->image,
                          wg_plan_next_gid(work->plan),
                          .count = WG_TILESET_COLUMNS / tiles * (rows / tiles),
                          .columns = WG_TILESET_COLUMNS / tiles,
                          .image_width = WG_TILESET_COLUMNS * pixels,
                          .image_height = rows * pixels,
                          .tile_width = tiles * pixels,
                          .tile_height = tiles * pixels,
                          .offset_x = -reach,
                          .offset_y = reach};
    return name && WG_PUSH(work->plan->context, work->plan->sheets, sheet);
}

bool wg_lay_generated(wg_plan *plan, const uint8_t *wanted)
{
    dresser work = {plan, .first_tile = wg_plan_next_gid(plan)};
    int pixels = WG_CLAMP(WG_MIN(plan->tile_width, plan->tile_height), 2, WG_MAX_TILE_PIXELS);
    if (!wg_tileset_open(plan, pixels, &work.tileset) || !add_sheet(&work, work.tileset.name, 1))
        return false;
    work.first_thing = wg_plan_next_gid(plan);
    uint32_t *tiles = wg_plan_add_layer(plan, "tiles", WG_FIX_ONE);
    if (!tiles || !add_sheet(&work, wg_format_text(plan->context, "%s-things", work.tileset.name),
                             WG_THING_TILES))
        return false;
    plan->generated = tiles;
    for (int glyph = 0; glyph < WG_GLYPHS; glyph++)
        if (plan->map.name_of[glyph] && !describe(&work, (uint8_t)glyph))
            return false;
    for (work.y = 0; work.y < plan->map.height && !wg_failed(plan->context); work.y++) {
        for (work.x = 0; work.x < plan->map.width; work.x++, work.cell++) {
            if (wanted && !wanted[work.cell])
                continue;
            int id = wg_plain_tile(&work.tileset, plan->map.tile[work.cell], false, work.x, work.y);
            tiles[work.cell] = work.first_tile + (uint32_t)id;
            dress_cell(&work);
        }
    }
    return !wg_failed(plan->context) && lay_things(&work, wanted);
}
