/* Lays a Tiled tileset by its own Wang sets.
 *
 * Layer `tiles` has a tile for each cell, whose sides match its neighbours' where the terrain's set
 * colours sides. A set of corners draws its borders through the middle of its tiles, so those go in
 * layer `terrain`, half a cell up and left: each corner then lies in the middle of a cell, and the
 * borders that are drawn are the level's, even round a wall that is one cell thick. */
#include "base/random.h"
#include "exchange/path.h"
#include "exchange/tiled/read/read.h"
#include "exchange/tiled/record.h"
#include "exchange/tiled/write/terrains.h"

#include <string.h>

enum { FOUR_CORNERS = 0xff & ~WG_FOUR_SIDES };
/* What it costs for a tile to show another terrain than the one wanted. A side counts five times.
 */
enum { CLEAR_COST = 1, KIN_COST = 2, STRANGER_COST = 16, SIDE_TIMES = 5 };

/* The tiles that come nearest to what is wanted. */
typedef struct wang_match {
    size_t first, count; /* among the choices */
    uint64_t weight;
    int cost;
} wang_match;

typedef struct wang_laying {
    wg_map_draft *draft;
    wg_terrain_set set;
    uint8_t class_of[WG_MOST_TERRAINS + 1]; /* by terrain; WG_UNCLASSED if the level lacks it */
    WG_ARRAY(wang_match) matches;
    WG_ARRAY(uint32_t) choices;
    wg_map match_of_wish[WG_MOST_TERRAINS + 1]; /* by the cell's terrain, or 0 between cells */
    uint64_t seed;
} wang_laying;

static int place_cost(const wang_laying *work, uint8_t has, uint8_t wanted, uint8_t own)
{
    if (has == wanted)
        return 0;
    if (wanted == own || (own && has == own))
        return STRANGER_COST;
    if (!has)
        return CLEAR_COST;
    bool is_kin = work->class_of[has] == work->class_of[wanted] ||
                  (work->class_of[has] == WG_UNCLASSED && work->class_of[wanted] == WG_FLOOR);
    return is_kin || own ? KIN_COST : STRANGER_COST;
}

/* INT32_MAX for a tile that cannot serve: one for a cell shows some of its terrain, and one between
 * cells is of a set of corners, and shows some that is wanted. */
static int tile_cost(const wang_laying *work, const wg_wang_tile *tile, const uint8_t *wish,
                     uint8_t own)
{
    int cost = 0;
    bool serves = false, by_corners = tile->places == FOUR_CORNERS;
    for (int i = 0; i < WG_NEIGHBOURS; i++) {
        if (!(tile->places >> i & 1))
            continue;
        uint8_t wanted = own && by_corners ? own : wish[i];
        cost += place_cost(work, tile->terrain[i], wanted, own) * (i % 2 ? 1 : SIDE_TIMES);
        serves |= tile->terrain[i] == (own ? own : wanted);
    }
    if (own && by_corners && work->set.terrains.items[own].at_sides)
        cost += WG_NEIGHBOURS * STRANGER_COST * SIDE_TIMES *
                !!memcmp(wish, wish + 1, WG_NEIGHBOURS - 1);
    return serves && (own || by_corners) ? cost : INT32_MAX;
}

static const wang_match *find_match(wang_laying *work, const uint8_t *wish, uint8_t own)
{
    wg_context *context = work->draft->context;
    uint64_t key = 0;
    for (int i = 0; i < WG_NEIGHBOURS; i++)
        key = key << 8 | wish[i];
    uint32_t place = wg_map_get(&work->match_of_wish[own], key);
    if (place != WG_NONE)
        return &work->matches.items[place];
    wang_match match = {work->choices.count, .cost = INT32_MAX};
    for (uint32_t i = 0; i < work->set.tiles.count && wg_keep_going(context, i); i++) {
        int cost = tile_cost(work, &work->set.tiles.items[i], wish, own);
        if (cost > match.cost || cost == INT32_MAX)
            continue;
        if (cost < match.cost)
            match = (wang_match){match.first, .cost = cost};
        work->choices.count = match.first + match.count++;
        match.weight += work->set.tiles.items[i].weight;
        if (!WG_PUSH(context, work->choices, i))
            return NULL;
    }
    place = (uint32_t)work->matches.count;
    return !wg_failed(context) && WG_PUSH(context, work->matches, match) &&
                   wg_map_put(context, &work->match_of_wish[own], key, place)
               ? &work->matches.items[place]
               : NULL;
}

/* NULL if none fits, or on failure. */
static const wg_wang_tile *draw_tile(wang_laying *work, const uint8_t *wish, uint8_t own,
                                     size_t cell)
{
    const wang_match *match = find_match(work, wish, own);
    if (!match || !match->count || (!own && match->cost >= STRANGER_COST))
        return NULL;
    const uint32_t *choice = work->choices.items + match->first;
    const wg_wang_tile *tiles = work->set.tiles.items;
    uint64_t draw = match->weight ? wg_seed_item(work->seed + own, cell) % match->weight : 0;
    for (; match->weight && draw >= tiles[*choice].weight; choice++)
        draw -= tiles[*choice].weight;
    return &tiles[*choice];
}

static uint32_t whole_tile(wang_laying *work, uint8_t terrain, size_t cell)
{
    uint8_t wish[WG_NEIGHBOURS];
    const wg_wang_tile *tile = draw_tile(work, memset(wish, terrain, sizeof wish), terrain, cell);
    return tile ? tile->gid : 0;
}

static uint8_t terrain_at(const wang_laying *work, int x, int y)
{
    return work->set.of_glyph[wg_glyph_near(work->draft, x, y)];
}

/* Of two terrains that meet, one draws the border within its own cells: the one whose set has tiles
 * for that, or else a wall before water, and water before floor. */
static uint64_t precedence(const wang_laying *work, uint8_t terrain)
{
    static const uint8_t by_class[WG_UNCLASSED + 1] = {
        [WG_SHALLOW] = 1, [WG_DEEP] = 2, [WG_BLOCKED] = 3};
    const wg_tile_terrain *known = &work->set.terrains.items[terrain];
    return (uint64_t)known->at_sides << 24 | (uint64_t)(known->notched_corners > 0) << 16 |
           (uint64_t)by_class[work->class_of[terrain]] << 8 | terrain;
}

static void wish_for_cell(const wang_laying *work, int x, int y, uint8_t own, uint8_t *wish)
{
    memset(wish, own, WG_NEIGHBOURS);
    for (int i = 0; work->set.terrains.items[own].at_sides && i < WG_NEIGHBOURS; i++) {
        uint8_t other = terrain_at(work, x + wg_neighbour_x[i], y + wg_neighbour_y[i]);
        int reach = i % 2 == 0; /* a side takes its corners with it */
        for (int place = i - reach; other != own && place <= i + reach; place++) {
            uint8_t *slot = &wish[(place + WG_NEIGHBOURS) % WG_NEIGHBOURS];
            *slot = precedence(work, other) < precedence(work, *slot) ? other : *slot;
        }
    }
}

/* Where a tile is clear, the terrain that is wanted there goes whole in a layer beneath. */
static bool lay_beneath(wang_laying *work, const wg_wang_tile *tile, const uint8_t *wish,
                        size_t cell, uint32_t **beneath)
{
    wg_map_draft *draft = work->draft;
    for (int i = 0; i < WG_NEIGHBOURS; i++) {
        if (!(tile->places >> i & 1) || tile->terrain[i])
            continue;
        if (!*beneath) {
            wg_pair offset = draft->map.layers.items[draft->map.layers.count - 1].offset;
            *beneath =
                wg_add_tile_layer(draft, offset.x < 0 ? "under terrain" : "under tiles", true);
            if (!*beneath)
                return false;
            draft->map.layers.items[draft->map.layers.count - 1].offset = offset;
            if (!wg_lower_layer(draft, draft->map.layers.count - 2))
                return false;
        }
        (*beneath)[cell] = whole_tile(work, wish[i], cell);
        break;
    }
    return !wg_failed(draft->context);
}

static bool lay_cells(wang_laying *work)
{
    wg_map_draft *draft = work->draft;
    uint32_t *gids = wg_add_tile_layer(draft, WG_PLAIN_LAYER, false), *beneath = NULL;
    wg_map classes = {0};
    for (size_t cell = 0; gids && cell < draft->cells && wg_keep_going(draft->context, cell);
         cell++) {
        uint8_t glyph = draft->level.tile[cell], own = work->set.of_glyph[glyph];
        uint8_t wish[WG_NEIGHBOURS];
        wish_for_cell(work, (int)cell % draft->level.width, (int)cell / draft->level.width, own,
                      wish);
        const wg_wang_tile *tile = draw_tile(work, wish, own, cell);
        if (!tile || !lay_beneath(work, tile, wish, cell, &beneath) ||
            !wg_note_class(draft->context, &classes, tile->gid, draft->level.class_of[glyph]))
            return false;
        gids[cell] = tile->gid;
    }
    return !wg_failed(draft->context) && wg_class_tiles(draft, &classes);
}

/* The tile at x, y lies between that cell and the three before it. Where the set has none that is
 * true to the level, there is none, and the cells' own tiles show. */
static bool lay_corners(wang_laying *work)
{
    wg_map_draft *draft = work->draft;
    wg_tiled_map *map = &draft->map;
    uint32_t *gids = NULL, *beneath = NULL;
    for (size_t cell = 0; cell < draft->cells && wg_keep_going(draft->context, cell); cell++) {
        int x = (int)cell % map->width, y = (int)cell / map->width;
        uint8_t wish[WG_NEIGHBOURS] = {0};
        bool fits = x > 0 && y > 0;
        for (int i = 1; fits && i < WG_NEIGHBOURS; i += 2) {
            wish[i] = terrain_at(work, x - (wg_neighbour_x[i] < 0), y - (wg_neighbour_y[i] < 0));
            fits = work->set.terrains.items[wish[i]].at_corners;
        }
        const wg_wang_tile *tile = fits ? draw_tile(work, wish, 0, cell) : NULL;
        if (tile && !gids && (gids = wg_add_tile_layer(draft, "terrain", true)))
            map->layers.items[map->layers.count - 1].offset =
                (wg_pair){-map->tile_width / 2.0, -map->tile_height / 2.0};
        if (tile && gids && lay_beneath(work, tile, wish, cell, &beneath))
            gids[cell] = tile->gid;
        if (wg_failed(draft->context))
            return false;
    }
    return !wg_failed(draft->context);
}

static bool read_users_tileset(wg_map_draft *draft)
{
    const wg_source *source = &draft->params->tileset;
#ifdef WG_WITH_TILED
    wg_tiled_map *map = &draft->map;
    const char *const folders[] = {wg_path_folder(draft->context, source->name),
                                   draft->params->images, NULL};
    if (!*folders || !wg_tiled_tileset_read(draft->context, source, map))
        return false;
    wg_tileset *tileset = map->tilesets.items;
    map->width = draft->level.width;
    map->height = draft->level.height;
    map->tile_width = (int)WG_CLAMP(tileset->tile_width, 1, WG_LARGEST_TILE);
    map->tile_height = (int)WG_CLAMP(tileset->tile_height, 1, WG_LARGEST_TILE);
    tileset->image = wg_find_from_map(draft, folders, tileset->image, true);
    for (size_t i = 0; i < map->tiles.count; i++)
        wg_find_detail_files(draft, folders, &map->tiles.items[i].details);
    return wg_find_detail_files(draft, folders, &tileset->details);
#else
    return wg_fail_usage(draft->context,
                         "%s: this build cannot read Tiled's files; give --tileset a file of rules",
                         source->name);
#endif
}

bool wg_lay_by_terrains(wg_map_draft *draft)
{
    wang_laying *work = WG_NEW(draft->context, wang_laying, 1);
    if (!work || !read_users_tileset(draft) ||
        !wg_read_terrains(draft->context, &draft->map, &work->set) ||
        !wg_choose_terrains(draft, &work->set))
        return false;
    work->draft = draft;
    work->seed = wg_variant_seed(draft);
    memset(work->class_of, WG_UNCLASSED, sizeof work->class_of);
    for (size_t i = 1; i < work->set.terrains.count; i++)
        if (work->set.terrains.items[i].tile_class >= 0)
            work->class_of[i] = (uint8_t)work->set.terrains.items[i].tile_class;
    for (size_t cell = 0; cell < draft->cells; cell++)
        work->class_of[work->set.of_glyph[draft->level.tile[cell]]] =
            draft->level.class_of[draft->level.tile[cell]];
    return lay_cells(work) && lay_corners(work);
}
