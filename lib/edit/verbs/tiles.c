/* paint and stamp. */
#include "edit/verbs/verbs.h"
#include "kit/shape.h"
#include "kit/town.h"

#include <string.h>

typedef struct canvas {
    wg_tilemap map;
    uint8_t *painted;
} canvas;

bool wg_need_tiles(const wg_editor *editor)
{
    return wg_has_tiles(editor->world) ||
           wg_fail(editor->context, "the world has no tiles%s",
                   wg_table_find(editor->world, "node")
                       ? "; for the level behind a node, start the line with level NODE"
                       : "");
}

static bool open_canvas(wg_editor *editor, canvas *level)
{
    wg_context *context = editor->context;
    wg_world *world = editor->world;
    if (!wg_need_tiles(editor) ||
        !wg_own_parts(context, world, "layer:tile layer:" WG_PAINTED_LAYER) ||
        !wg_tilemap_open(context, world, &level->map))
        return false;
    editor->tiles = true;
    level->painted = wg_layer_find(world, WG_PAINTED_LAYER)
                         ? wg_layer_need(context, world, WG_PAINTED_LAYER, WG_U8, "wgen-edit")
                         : wg_layer_new(context, world, WG_PAINTED_LAYER, WG_U8);
    return level->painted != NULL;
}

static void paint_tile(const canvas *level, int x, int y, uint8_t glyph)
{
    size_t cell = (size_t)y * (size_t)level->map.width + (size_t)x;
    level->map.tile[cell] = level->painted[cell] = glyph;
}

static uint8_t glyph_called(const wg_tilemap *map, const char *name)
{
    for (int glyph = '!'; glyph <= '~'; glyph++)
        if (map->name_of[glyph] && wg_same_word(map->name_of[glyph], name))
            return (uint8_t)glyph;
    return 0;
}

/* The level's commonest tile of that class, if it is one. */
static uint8_t glyph_of_class(const wg_tilemap *map, const char *name)
{
    size_t census[UINT8_MAX + 1] = {0};
    int tile_class = wg_find_word(wg_class_names, name), best = 0;
    for (size_t cell = 0; cell < (size_t)map->width * (size_t)map->height; cell++)
        census[map->tile[cell]]++;
    for (int glyph = '!'; glyph <= '~'; glyph++)
        if (map->name_of[glyph] && map->class_of[glyph] == tile_class &&
            (!best || census[glyph] > census[best]))
            best = glyph;
    return (uint8_t)best;
}

static uint8_t take_tile(wg_editor *editor, const wg_tilemap *map)
{
    const char *word = wg_take_word(editor);
    if (!word)
        return 0;
    bool is_glyph = word[0] && !word[1] && map->name_of[(uint8_t)word[0]];
    uint8_t glyph = is_glyph ? (uint8_t)word[0] : glyph_called(map, word);
    glyph = glyph ? glyph : glyph_of_class(map, word);
    if (!glyph)
        wg_set_error(editor->context, WG_BAD_INPUT,
                     "the level has no tile '%.40s'; 'wgen-export csv --table legend' lists its "
                     "own, and add legend makes another",
                     word);
    return glyph;
}

static bool take_spot(wg_editor *editor, const wg_tilemap *map, wg_rect *area)
{
    *area = (wg_rect){.width = 1, .height = 1};
    return wg_take_int(editor, 0, map->width - 1, &area->left) &&
           wg_take_int(editor, 0, map->height - 1, &area->top);
}

bool wg_edit_paint(wg_editor *editor)
{
    canvas level;
    wg_rect area;
    if (!open_canvas(editor, &level) || !take_spot(editor, &level.map, &area) ||
        (wg_words_left(editor) > 1 &&
         !(wg_take_int(editor, 1, level.map.width - area.left, &area.width) &&
           wg_take_int(editor, 1, level.map.height - area.top, &area.height))))
        return false;
    uint8_t glyph = take_tile(editor, &level.map);
    for (int y = 0; glyph && y < area.height; y++)
        for (int x = 0; x < area.width; x++)
            paint_tile(&level, area.left + x, area.top + y, glyph);
    return glyph != 0;
}

const wg_kit *wg_edit_kit(wg_editor *editor, const char *name, bool attach)
{
    wg_context *context = editor->context;
    wg_source source = wg_built_in(context, "kits", name);
    if (!source.bytes && !wg_edit_file(editor, name, &source)) {
        if (!wg_must_stop(context))
            wg_prefix_error(context,
                            "no built-in kit is called that (wgen-tiles --help lists them)");
        return NULL;
    }
    const wg_kit *kit = wg_kit_borrow(context, &source);
    return kit && (source.built_in || !attach || wg_attach_file(editor, name, &source)) ? kit
                                                                                        : NULL;
}

const char *wg_level_kit(const wg_editor *editor)
{
    const char *own = editor->params->kit, *usual = wg_get(editor->world, "kit");
    if (own && *own)
        return own;
    if (usual && wg_shared("kits", usual).bytes)
        return usual;
    wg_set_error(editor->context, WG_BAD_INPUT,
                 "the level's kit is not built in; add kit FILE to the line");
    return NULL;
}

bool wg_attach_named_kit(wg_editor *editor)
{
    enum { BEFORE_OPTIONS = 3 /* words, at the least */ };
    for (size_t ahead = BEFORE_OPTIONS; ahead + 1 < wg_words_left(editor); ahead++)
        if (wg_same_word(wg_peek_word(editor, ahead), "kit"))
            return wg_edit_kit(editor, wg_peek_word(editor, ahead + 1), true) != NULL;
    return true;
}

typedef struct stamping {
    const char *piece, *kit;
    wg_rect at;
    double turn;
    bool mirror;
} stamping;

static bool take_stamping(wg_editor *editor, const wg_tilemap *map, stamping *asked)
{
    *asked = (stamping){wg_take_word(editor)};
    if (!asked->piece || !take_spot(editor, map, &asked->at))
        return false;
    for (size_t before = 0; before != editor->next && !wg_failed(editor->context);) {
        before = editor->next;
        asked->mirror |= wg_take_keyword(editor, "mirror");
        if (wg_take_keyword(editor, "turn"))
            wg_take_number(editor, 0, 359, &asked->turn);
        if (wg_take_keyword(editor, "kit"))
            asked->kit = wg_take_word(editor);
    }
    return !wg_failed(editor->context) && (asked->kit || (asked->kit = wg_level_kit(editor)));
}

static const wg_piece *find_piece(wg_context *context, const wg_kit *kit, const stamping *asked)
{
    for (size_t i = 0; i < kit->pieces.count; i++) {
        const wg_piece *piece = &kit->pieces.items[i];
        if (!wg_same_word(piece->name, asked->piece))
            continue;
        if (wg_is_made_to_fit(piece)) {
            wg_set_error(context, WG_BAD_INPUT,
                         "%.60s is made to fit its plot, and has no drawing; stamp a drawn piece",
                         piece->name);
            return NULL;
        }
        if (wg_is_polygon(piece) || fmod(asked->turn, 90) == 0)
            return piece;
        wg_set_error(context, WG_BAD_INPUT, "a drawn piece turns by 90, 180 or 270 degrees");
        return NULL;
    }
    wg_set_error(
        context, WG_BAD_INPUT,
        "the kit %.80s has no piece '%.60s'; they are its file's lines that start with piece, "
        "and 'wgen-export csv --table piece' lists a level's",
        asked->kit, asked->piece);
    return NULL;
}

/* The level's glyph for a tile of the kit, which the legend gains if it must. A palette may have
 * renamed the tile, but then it has the same glyph and class. */
static uint8_t adopt_tile(wg_editor *editor, wg_tilemap *map, const wg_kit *kit, uint8_t glyph)
{
    const wg_kit_tile *tile = &kit->tiles[glyph];
    const char *level_kit = wg_get(editor->world, "kit");
    uint8_t found =
        level_kit && !strcmp(level_kit, kit->name) ? glyph : glyph_called(map, tile->name);
    if (map->name_of[found] && map->class_of[found] == tile->tile_class)
        return found;
    for (int spare = '!'; map->name_of[glyph] && spare <= '~'; spare++)
        glyph = (uint8_t)spare;
    wg_table *legend = wg_edit_table(editor, "legend");
    if (map->name_of[glyph])
        wg_set_error(editor->context, WG_LIMIT, "the legend has no glyph left for %s", tile->name);
    if (wg_failed(editor->context) || !wg_table_resize(editor->context, legend, legend->rows + 1))
        return 0;
    const char *const cells[][2] = {{"glyph", (char[]){(char)glyph, 0}},
                                    {"name", tile->name},
                                    {"class", wg_class_names[tile->tile_class]}};
    for (size_t i = 0; i < WG_COUNT(cells); i++)
        wg_write_cell(editor->context, legend, wg_column_find(legend, cells[i][0]),
                      legend->rows - 1, cells[i][1]);
    return !wg_failed(editor->context) && wg_tilemap_open(editor->context, editor->world, map)
               ? glyph
               : 0;
}

static bool press(wg_editor *editor, canvas *level, const wg_kit *kit, const wg_stamp *stamp,
                  wg_rect at)
{
    uint8_t adopted[WG_KIT_GLYPHS] = {0};
    const wg_rect size = stamp->bounds;
    if (size.width > level->map.width - at.left || size.height > level->map.height - at.top)
        return wg_fail(editor->context,
                       "the piece is %d by %d, and would leave the level, which is %d by %d",
                       size.width, size.height, level->map.width, level->map.height);
    for (int y = 0; y < size.height; y++)
        for (int x = 0; x < size.width; x++) {
            uint8_t glyph = stamp->cells.items[y * size.width + x];
            if (!glyph || !kit->tiles[glyph].name)
                continue;
            if (!adopted[glyph] && !(adopted[glyph] = adopt_tile(editor, &level->map, kit, glyph)))
                return false;
            paint_tile(level, at.left + x, at.top + y, adopted[glyph]);
        }
    return true;
}

bool wg_edit_stamp(wg_editor *editor)
{
    wg_context *context = editor->context;
    canvas level;
    stamping asked;
    if (!open_canvas(editor, &level) || !take_stamping(editor, &level.map, &asked))
        return false;
    const wg_kit *kit = wg_edit_kit(editor, asked.kit, false);
    const wg_piece *piece = kit ? find_piece(context, kit, &asked) : NULL;
    wg_workshop *workshop = piece ? WG_NEW(context, wg_workshop, 1) : NULL;
    if (!workshop)
        return false;
    uint64_t seed = wg_seed_item(wg_world_seed(editor->world, "stamp"), piece->identity);
    wg_random random = wg_random_from(seed);
    const wg_shape *shape = wg_piece_shape(context, piece, false, &random, workshop);
    wg_pose pose = wg_pose_turned(asked.turn, asked.mirror);
    wg_stamp stamp = {0};
    return shape && wg_stamp_shape(context, piece, shape, &pose, &stamp) &&
           press(editor, &level, kit, &stamp, asked.at);
}
