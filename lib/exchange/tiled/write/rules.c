/* Lays the user's own tiles, by the rules of a --tileset file. */
#include "exchange/tiled/write/rules.h"

#include "base/random.h"
#include "exchange/tiled/write/neighbours.h"

#include <string.h>

static const char roof_name[] = "roof";

/* How one glyph is drawn. */
typedef struct look {
    const char *name; /* that its rules go by */
    const wg_tile_rule *best[WG_NEIGHBOUR_SETS], *under;
    bool alike[WG_GLYPH_CODES];
} look;

static const wg_tile_rule *plain_rule(const wg_tile_rules *file, const char *name)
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

static const char *rules_name(const wg_tile_rules *file, int glyph)
{
    const wg_tilemap *map = &file->draft->level;
    return plain_rule(file, map->name_of[glyph]) ? map->name_of[glyph]
                                                 : wg_class_names[map->class_of[glyph]];
}

static bool relate(wg_tile_rules *file, const wg_tile_relation *pair, look *looks, int glyph)
{
    const wg_tilemap *map = &file->draft->level;
    file->line = pair->line;
    if (pair->is_under) {
        looks[glyph].under = plain_rule(file, pair->other);
        return looks[glyph].under || WG_RULE_FAULT(file, "no tile line names %.60s", pair->other);
    }
    for (int other = 0; other < WG_GLYPH_CODES; other++)
        looks[glyph].alike[other] |=
            looks[other].name && (wg_same_word(pair->other, map->name_of[other]) ||
                                  wg_same_word(pair->other, looks[other].name));
    return true;
}

static void choose_rules(const wg_tile_rules *file, look *own)
{
    for (const wg_tile_rule *next = file->rules.items; next < file->rules.items + file->rules.count;
         next++) {
        if (!wg_same_word(next->name, own->name))
            continue;
        for (int set = 0; set < WG_NEIGHBOUR_SETS; set++)
            if ((set & next->sides) == next->sides &&
                (!own->best[set] || rank(next->sides) > rank(own->best[set]->sides)))
                own->best[set] = next;
    }
}

static bool choose_look(wg_tile_rules *file, look *looks, int glyph)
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

static look *choose_looks(wg_tile_rules *file)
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

static bool is_known_name(const wg_tile_rules *file, const char *name)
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
static void warn_of_unknown_name(const wg_tile_rules *file)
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

static uint32_t draw_variant(const wg_tile_rule *from, uint64_t bits)
{
    uint32_t draw = (uint32_t)(bits % from->total_weight);
    const wg_tile_choice *tile = from->variants.items;
    for (; draw >= tile->weight; tile++)
        draw -= tile->weight;
    return tile->gid;
}

/* A tile has the class that its rules' name is, or that the legend gives that name. */
static bool class_rules_tiles(const wg_tile_rules *file)
{
    wg_map_draft *draft = file->draft;
    wg_map classes = {0};
    for (const wg_tile_rule *next = file->rules.items; next < file->rules.items + file->rules.count;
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
static bool lay_ruled_roofs(const wg_tile_rules *file)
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
    wg_tile_rules file = {draft, &draft->params->tileset};
    const look *looks = wg_read_tile_rules(&file) ? choose_looks(&file) : NULL;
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
