/* Lays the user's own tiles, by the rules of a --tileset file. wgen-tiled(7) gives its syntax. */
#include "base/random.h"
#include "exchange/path.h"
#include "exchange/tiled/write/draft.h"
#include "exchange/tiled/write/neighbours.h"

#include <string.h>

enum { LARGEST_TILE = 4096, LARGEST_IMAGE = 65536, HEAVIEST = 10000, MOST_RULES = 10000 };

static const char roof_name[] = "roof";

typedef struct variant {
    uint32_t gid, weight;
} variant;

/* The tiles for `name` where other things lie on all of `sides`. */
typedef struct rule {
    const char *name;
    uint8_t sides;
    uint32_t total_weight;
    WG_ARRAY(variant) variants;
} rule;

typedef struct relation {
    const char *name, *other;
    bool is_under; /* else the two are alike, with no edge between them */
    size_t line;
} relation;

typedef struct mapping {
    wg_map_draft *draft;
    const wg_source *source;
    size_t line;
    char *rest;
    WG_ARRAY(rule) rules;
    WG_ARRAY(relation) relations;
} mapping;

#define fail(file, ...)                                                                            \
    wg_fail_at((file)->draft->context, (file)->source, (file)->line, __VA_ARGS__)

/* Whether more is left over along a side than a margin or a last spacing would explain. */
static bool leaves_strip(const wg_tileset *tileset, uint32_t image, uint32_t tile)
{
    uint32_t used = tileset->margin +
                    wg_tiles_along(tileset, image, tile) * (tile + tileset->spacing) -
                    tileset->spacing;
    return image - used > WG_MAX(tileset->margin, tileset->spacing);
}

static bool measure_image(mapping *file, const char *path, wg_tileset *tileset)
{
    wg_context *context = file->draft->context;
    wg_source image;
    if (!wg_load_file(context, path, &image)) {
        wg_prefix_error(context, "%s:%zu", file->source->name, file->line);
        return false;
    }
    if (!wg_measure_png(&image, &tileset->image_width, &tileset->image_height))
        return fail(file, "%s is not a PNG image; save it as one", path);
    if (tileset->image_width > LARGEST_IMAGE || tileset->image_height > LARGEST_IMAGE)
        return fail(file, "the image may be %d pixels a side at most", LARGEST_IMAGE);
    tileset->columns = wg_tiles_along(tileset, tileset->image_width, tileset->tile_width);
    uint64_t count = (uint64_t)tileset->columns *
                     wg_tiles_along(tileset, tileset->image_height, tileset->tile_height);
    if (count == 0 || tileset->first + count > WG_GID_TILE)
        return fail(file, "an image of %ux%u cannot be cut into such tiles", tileset->image_width,
                    tileset->image_height);
    if (leaves_strip(tileset, tileset->image_width, tileset->tile_width) ||
        leaves_strip(tileset, tileset->image_height, tileset->tile_height))
        wg_warn(context,
                "%s:%zu: tiles of %ux%u do not fill an image of %ux%u; check their size, margin "
                "and spacing",
                file->source->name, file->line, tileset->tile_width, tileset->tile_height,
                tileset->image_width, tileset->image_height);
    tileset->count = (uint32_t)count;
    return true;
}

/* The path may be in double quotes. */
static char *next_path(mapping *file)
{
    char *path = file->rest + strspn(file->rest, " \t");
    char *end = *path == '"' ? strchr(++path, '"') : NULL;
    if (!end)
        return wg_next_word(&file->rest);
    *end = '\0';
    file->rest = end + 1;
    return path;
}

static bool read_image(mapping *file)
{
    wg_map_draft *draft = file->draft;
    const char *name = next_path(file), *word = name ? wg_next_word(&file->rest) : NULL;
    wg_size size;
    if (!word || !wg_parse_size(word, 1, LARGEST_TILE, &size))
        return fail(file,
                    "write the image and the size of its tiles, as in: image tiles.png 16x16");
    wg_tileset tileset = {wg_path_stem(draft->context, name), "",
                          .first = wg_map_next_gid(&draft->map), .tile_width = (uint32_t)size.width,
                          .tile_height = (uint32_t)size.height};
    while ((word = wg_next_word(&file->rest)) && *word != '#') {
        const char *value = wg_next_word(&file->rest);
        bool margin = wg_same_word(word, "margin");
        int pixels;
        if ((!margin && !wg_same_word(word, "spacing")) || !value ||
            !wg_parse_int(value, 0, LARGEST_TILE, &pixels))
            return fail(file, "only \"margin N\" and \"spacing N\" may follow the size");
        *(margin ? &tileset.margin : &tileset.spacing) = (uint32_t)pixels;
    }
    const char *folder = wg_path_folder(draft->context, file->source->name);
    const char *path = folder ? wg_path_join(draft->context, folder, name) : NULL;
    if (!path || !measure_image(file, path, &tileset))
        return false;
    if (draft->map.tilesets.count == 0) {
        draft->map.tile_width = size.width;
        draft->map.tile_height = size.height;
    }
    tileset.image = wg_path_from_map(draft, path);
    return !wg_failed(draft->context) && WG_PUSH(draft->context, draft->map.tilesets, tileset);
}

static bool read_sides(mapping *file, uint8_t *sides)
{
    static const char *const names[] = {"n", "ne", "e", "se", "s", "sw", "w", "nw", NULL};
    char *list = wg_next_word(&file->rest);
    for (char *comma = list; comma && (comma = strchr(comma, ','));)
        *comma = ' ';
    for (const char *word; list && (word = wg_next_word(&list));) {
        int side = wg_find_word(names, word);
        if (side < 0)
            return fail(file, "\"%.20s\" is no side; list some of n,ne,e,se,s,sw,w,nw", word);
        *sides |= (uint8_t)(1 << side);
    }
    return *sides || fail(file, "say which sides the edge is on, as in: edge wall n,w 12");
}

static bool read_variant(mapping *file, char *word, rule *made)
{
    const wg_tileset *tileset =
        &file->draft->map.tilesets.items[file->draft->map.tilesets.count - 1];
    char *star = strchr(word, '*');
    int id, weight = 1;
    if (star)
        *star = '\0';
    if (!wg_parse_int(word, 0, (int)tileset->count - 1, &id))
        return fail(file, "\"%.20s\" is no tile of the image, whose ids are 0 to %u", word,
                    tileset->count - 1);
    if (star && !wg_parse_int(star + 1, 1, HEAVIEST, &weight))
        return fail(file, "a weight is from 1 to %d, as in 12*5", HEAVIEST);
    if (made->variants.count == HEAVIEST)
        return fail(file, "a line may have %d tiles at most", HEAVIEST);
    made->total_weight += (uint32_t)weight;
    return WG_PUSH(file->draft->context, made->variants,
                   (variant){tileset->first + (uint32_t)id, (uint32_t)weight});
}

static bool add_turned(mapping *file, rule upright)
{
    const wg_tileset *tileset = wg_map_tileset_of(&file->draft->map, upright.variants.items->gid);
    if (tileset->tile_width != tileset->tile_height)
        return fail(file, "only square tiles can be turned; give each side a line of its own");
    wg_context *context = file->draft->context;
    for (int quarter = 1; quarter < 4; quarter++) {
        rule turned = {upright.name, wg_turn_set(upright.sides, 2), upright.total_weight};
        for (size_t i = 0; i < upright.variants.count; i++) {
            variant tile = upright.variants.items[i];
            if (!WG_PUSH(context, turned.variants, (variant){wg_gid_turn(tile.gid), tile.weight}))
                return false;
        }
        if (!WG_PUSH(context, file->rules, turned))
            return false;
        upright = turned;
    }
    return true;
}

static bool read_rule(mapping *file, bool is_edge)
{
    rule made = {wg_next_word(&file->rest)};
    bool turned = false;
    if (file->draft->map.tilesets.count == 0)
        return fail(file, "name the image first, as in: image tiles.png 16x16");
    if (made.name && is_edge && !read_sides(file, &made.sides))
        return false;
    for (char *word; made.name && (word = wg_next_word(&file->rest)) && *word != '#';) {
        if (is_edge && wg_same_word(word, "turned"))
            turned = true;
        else if (!read_variant(file, word, &made))
            return false;
    }
    if (made.variants.count == 0)
        return fail(file, "give a name and the ids of its tiles, as in: tile floor 0 1 2");
    return WG_PUSH(file->draft->context, file->rules, made) && (!turned || add_turned(file, made));
}

static bool read_relations(mapping *file, bool is_under)
{
    const char *name = wg_next_word(&file->rest), *other;
    size_t before = file->relations.count;
    while (name && (other = wg_next_word(&file->rest)) && *other != '#')
        if (!WG_PUSH(file->draft->context, file->relations,
                     (relation){name, other, is_under, file->line}))
            return false;
    size_t added = file->relations.count - before;
    return (is_under ? added == 1 : added > 0) ||
           fail(file, "give two names, as in: %s",
                is_under ? "under tree grass" : "like wall door");
}

static bool read_mapping(mapping *file)
{
    enum { IMAGE, TILE, EDGE, UNDER, LIKE };
    static const char *const keywords[] = {"image", "tile", "edge", "under", "like", NULL};
    wg_lines lines;
    if (file->source->size > 3 && memcmp(file->source->bytes, "\x89PNG", 4) == 0)
        return wg_fail(file->draft->context,
                       "%s is an image; --tileset takes a Tiled tileset or rules that name it, see "
                       "wgen-tiled(7)",
                       file->source->name);
    if (!wg_lines_read(file->draft->context, file->source, &lines))
        return false;
    while (file->line < lines.count) {
        file->rest = lines.line[file->line++];
        const char *word = wg_next_word(&file->rest);
        if (!word || *word == '#')
            continue;
        int keyword = wg_find_word(keywords, word);
        if (keyword < 0)
            return fail(file,
                        "a line starts with image, tile, edge, under or like; see wgen-tiled(7)");
        if (file->rules.count + file->relations.count > MOST_RULES)
            return fail(file, "there are more than %d rules", MOST_RULES);
        if (!(keyword == IMAGE  ? read_image(file)
              : keyword <= EDGE ? read_rule(file, keyword == EDGE)
                                : read_relations(file, keyword == UNDER)))
            return false;
    }
    return true;
}

/* How one glyph is drawn. */
typedef struct look {
    const char *name; /* that its rules go by */
    const rule *best[WG_NEIGHBOUR_SETS], *under;
    bool alike[WG_GLYPH_CODES];
} look;

static const rule *plain_rule(const mapping *file, const char *name)
{
    for (size_t i = 0; i < file->rules.count; i++)
        if (!file->rules.items[i].sides && wg_same_word(file->rules.items[i].name, name))
            return &file->rules.items[i];
    return NULL;
}

/* The rule that names most sides wins, a corner counting for less than any side; then the first. */
static int rank(uint8_t sides)
{
    return __builtin_popcount(sides & WG_FOUR_SIDES) * 4 + __builtin_popcount(sides);
}

static const char *rules_name(const mapping *file, int glyph)
{
    const wg_tilemap *map = &file->draft->level;
    return plain_rule(file, map->name_of[glyph]) ? map->name_of[glyph]
                                                 : wg_class_names[map->class_of[glyph]];
}

static bool relate(mapping *file, const relation *pair, look *looks, int glyph)
{
    const wg_tilemap *map = &file->draft->level;
    file->line = pair->line;
    if (pair->is_under) {
        looks[glyph].under = plain_rule(file, pair->other);
        return looks[glyph].under || fail(file, "no tile line names %.60s", pair->other);
    }
    for (int other = 0; other < WG_GLYPH_CODES; other++)
        looks[glyph].alike[other] |=
            looks[other].name && (wg_same_word(pair->other, map->name_of[other]) ||
                                  wg_same_word(pair->other, looks[other].name));
    return true;
}

static void choose_rules(const mapping *file, look *own)
{
    for (const rule *next = file->rules.items; next < file->rules.items + file->rules.count;
         next++) {
        if (!wg_same_word(next->name, own->name))
            continue;
        for (int set = 0; set < WG_NEIGHBOUR_SETS; set++)
            if ((set & next->sides) == next->sides &&
                (!own->best[set] || rank(next->sides) > rank(own->best[set]->sides)))
                own->best[set] = next;
    }
}

static bool choose_look(mapping *file, look *looks, int glyph)
{
    look *own = &looks[glyph];
    choose_rules(file, own);
    for (int other = 0; other < WG_GLYPH_CODES; other++)
        own->alike[other] = looks[other].name && wg_same_word(looks[other].name, own->name);
    for (size_t i = 0; i < file->relations.count; i++)
        if (wg_same_word(file->relations.items[i].name, own->name) &&
            !relate(file, &file->relations.items[i], looks, glyph))
            return false;
    return true;
}

static look *choose_looks(mapping *file)
{
    const wg_map_draft *draft = file->draft;
    look *looks = WG_NEW(draft->context, look, WG_GLYPH_CODES);
    wg_sink missing = wg_sink_to_memory(draft->context);
    for (size_t cell = 0; looks && cell < draft->cells; cell++) {
        uint8_t glyph = draft->level.tile[cell];
        if (looks[glyph].name)
            continue;
        looks[glyph].name = rules_name(file, glyph);
        if (!plain_rule(file, looks[glyph].name))
            wg_put_format(&missing, "%s%s (%s)", missing.size ? ", " : "",
                          draft->level.name_of[glyph], looks[glyph].name);
    }
    if (missing.size && wg_sink_text(&missing))
        wg_set_error(draft->context, WG_BAD_INPUT,
                     "%s: add a tile line for each name or class of: %s", file->source->name,
                     missing.bytes);
    for (int glyph = 0; looks && glyph < WG_GLYPH_CODES && !wg_failed(draft->context); glyph++)
        if (looks[glyph].name)
            choose_look(file, looks, glyph);
    return wg_failed(draft->context) ? NULL : looks;
}

static bool is_known_name(const mapping *file, const char *name)
{
    const wg_tilemap *map = &file->draft->level;
    for (int glyph = 0; glyph < WG_GLYPH_CODES; glyph++)
        if (map->name_of[glyph] && wg_same_word(map->name_of[glyph], name))
            return true;
    for (size_t i = 0; i < file->relations.count; i++)
        if (file->relations.items[i].is_under && wg_same_word(file->relations.items[i].other, name))
            return true;
    return wg_find_word(wg_class_names, name) >= 0 || wg_same_word(name, roof_name);
}

/* Only a warning, since one file may serve several kits. */
static void warn_of_unknown_name(const mapping *file)
{
    for (size_t i = 0; i < file->rules.count; i++) {
        const char *name = file->rules.items[i].name;
        if (!is_known_name(file, name)) {
            wg_warn(file->draft->context,
                    "%s: \"%.40s\" is neither a class nor a name in this level's legend, so its "
                    "tiles are not used",
                    file->source->name, name);
            return;
        }
    }
}

static uint32_t draw_variant(const rule *from, uint64_t bits)
{
    uint32_t draw = (uint32_t)(bits % from->total_weight);
    const variant *tile = from->variants.items;
    for (; draw >= tile->weight; tile++)
        draw -= tile->weight;
    return tile->gid;
}

/* A tile has the class that its rules' name is, or that the legend gives that name. */
static bool class_rules_tiles(const mapping *file)
{
    wg_map_draft *draft = file->draft;
    wg_map classes = {0};
    for (const rule *next = file->rules.items; next < file->rules.items + file->rules.count;
         next++) {
        int tile_class = wg_find_word(wg_class_names, next->name);
        for (int glyph = 0; glyph < WG_GLYPH_CODES; glyph++)
            if (draft->level.name_of[glyph] &&
                wg_same_word(draft->level.name_of[glyph], next->name))
                tile_class = draft->level.class_of[glyph];
        for (size_t i = 0; tile_class >= 0 && i < next->variants.count; i++)
            wg_note_class(draft->context, &classes, next->variants.items[i].gid,
                          (wg_class)tile_class);
    }
    return !wg_failed(draft->context) && wg_class_tiles(draft, &classes);
}

/* Each building's roof has edges towards every other. */
static bool lay_ruled_roofs(const mapping *file)
{
    wg_map_draft *draft = file->draft;
    const uint32_t *building = wg_layer(draft->world, "building", WG_U32);
    if (!building || !plain_rule(file, roof_name))
        return true;
    look roof = {roof_name};
    choose_rules(file, &roof);
    uint32_t *gids = wg_add_tile_layer(draft, wg_dressing_names[WG_ROOFS_LAYER], true);
    uint64_t seed = wg_seed_name(wg_variant_seed(draft), roof_name);
    int width = draft->level.width, height = draft->level.height;
    for (int cell = 0; gids && cell < width * height; cell++) {
        int others = 0;
        for (int i = 0; building[cell] && i < WG_NEIGHBOURS; i++) {
            int x = cell % width + wg_neighbour_x[i], y = cell / width + wg_neighbour_y[i];
            others |= (x < 0 || y < 0 || x >= width || y >= height ||
                       building[y * width + x] != building[cell])
                      << i;
        }
        if (building[cell])
            gids[cell] = draw_variant(roof.best[others], wg_seed_item(seed, (uint64_t)cell));
    }
    return gids;
}

bool wg_lay_by_rules(wg_map_draft *draft)
{
    mapping file = {draft, &draft->params->tileset};
    const look *looks = read_mapping(&file) ? choose_looks(&file) : NULL;
    if (looks)
        warn_of_unknown_name(&file);
    uint32_t *ground = looks ? wg_add_tile_layer(draft, "tiles", false) : NULL, *above = NULL;
    uint64_t seed = wg_variant_seed(draft);
    for (size_t cell = 0; ground && cell < draft->cells; cell++) {
        if (!wg_keep_going(draft->context, cell))
            return false;
        const look *own = &looks[draft->level.tile[cell]];
        int x = (int)cell % draft->level.width, y = (int)cell / draft->level.width, others = 0;
        for (int i = 0; i < WG_NEIGHBOURS; i++)
            others |=
                !own->alike[wg_glyph_near(draft, x + wg_neighbour_x[i], y + wg_neighbour_y[i])]
                << i;
        uint64_t bits = wg_seed_item(seed, cell);
        ground[cell] = draw_variant(own->best[others], bits);
        if (!own->under)
            continue;
        above = above ? above : wg_add_tile_layer(draft, "above", false);
        if (!above)
            return false;
        above[cell] = ground[cell];
        ground[cell] = draw_variant(own->under, wg_mix(bits));
    }
    return ground && class_rules_tiles(&file) && lay_ruled_roofs(&file);
}
