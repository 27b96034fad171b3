#include "exchange/tiled/write/rules.h"

#include "exchange/path.h"
#include "exchange/tiled/write/neighbours.h"

#include <string.h>

enum { LARGEST_TILE = 4096, LARGEST_IMAGE = 65536, HEAVIEST = 10000, MOST_RULES = 10000 };

/* Whether more is left over along a side than a margin or a last spacing would explain. */
static bool leaves_strip(const wg_tileset *tileset, uint32_t image, uint32_t tile)
{
    uint32_t used = tileset->margin +
                    wg_tiles_along(tileset, image, tile) * (tile + tileset->spacing) -
                    tileset->spacing;
    return image - used > WG_MAX(tileset->margin, tileset->spacing);
}

static bool measure_image(wg_tile_rules *file, const char *path, wg_tileset *tileset)
{
    wg_context *context = file->draft->context;
    wg_source image;
    if (!wg_load_file(context, path, &image)) {
        wg_prefix_error(context, "%s:%zu", file->source->name, file->line);
        return false;
    }
    if (!wg_measure_png(&image, &tileset->image_width, &tileset->image_height))
        return WG_RULE_FAULT(file, "%s is not a PNG image; save it as one", path);
    if (tileset->image_width > LARGEST_IMAGE || tileset->image_height > LARGEST_IMAGE)
        return WG_RULE_FAULT(file, "the image may be %d pixels a side at most", LARGEST_IMAGE);
    tileset->columns = wg_tiles_along(tileset, tileset->image_width, tileset->tile_width);
    uint64_t count = (uint64_t)tileset->columns *
                     wg_tiles_along(tileset, tileset->image_height, tileset->tile_height);
    if (count == 0 || tileset->first + count > WG_GID_TILE)
        return WG_RULE_FAULT(file, "an image of %ux%u cannot be cut into such tiles",
                             tileset->image_width, tileset->image_height);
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
static char *next_path(wg_tile_rules *file)
{
    char *path = file->rest + strspn(file->rest, " \t");
    char *end = *path == '"' ? strchr(++path, '"') : NULL;
    if (!end)
        return wg_next_word(&file->rest);
    *end = '\0';
    file->rest = end + 1;
    return path;
}

static bool read_image(wg_tile_rules *file)
{
    wg_map_draft *draft = file->draft;
    const char *name = next_path(file), *word = name ? wg_next_word(&file->rest) : NULL;
    wg_size size;
    if (!word || !wg_parse_size(word, 1, LARGEST_TILE, &size))
        return WG_RULE_FAULT(
            file, "write the image and the size of its tiles, as in: image tiles.png 16x16");
    wg_tileset tileset = {wg_path_stem(draft->context, name), "",
                          .first = wg_map_next_gid(&draft->map), .tile_width = (uint32_t)size.width,
                          .tile_height = (uint32_t)size.height};
    while ((word = wg_next_word(&file->rest)) && *word != '#') {
        const char *value = wg_next_word(&file->rest);
        bool margin = wg_same_word(word, "margin");
        int pixels;
        if ((!margin && !wg_same_word(word, "spacing")) || !value ||
            !wg_parse_int(value, 0, LARGEST_TILE, &pixels))
            return WG_RULE_FAULT(file, "only \"margin N\" and \"spacing N\" may follow the size");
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

static bool read_sides(wg_tile_rules *file, uint8_t *sides)
{
    static const char *const names[] = {"n", "ne", "e", "se", "s", "sw", "w", "nw", NULL};
    char *list = wg_next_word(&file->rest);
    for (char *comma = list; comma && (comma = strchr(comma, ','));)
        *comma = ' ';
    for (const char *word; list && (word = wg_next_word(&list));) {
        int side = wg_find_word(names, word);
        if (side < 0)
            return WG_RULE_FAULT(file, "\"%.20s\" is no side; list some of n,ne,e,se,s,sw,w,nw",
                                 word);
        *sides |= (uint8_t)(1 << side);
    }
    return *sides || WG_RULE_FAULT(file, "say which sides the edge is on, as in: edge wall n,w 12");
}

static bool read_variant(wg_tile_rules *file, char *word, wg_tile_rule *made)
{
    const wg_tileset *tileset =
        &file->draft->map.tilesets.items[file->draft->map.tilesets.count - 1];
    char *star = strchr(word, '*');
    int id, weight = 1;
    if (star)
        *star = '\0';
    if (!wg_parse_int(word, 0, (int)tileset->count - 1, &id))
        return WG_RULE_FAULT(file, "\"%.20s\" is no tile of the image, whose ids are 0 to %u", word,
                             tileset->count - 1);
    if (star && !wg_parse_int(star + 1, 1, HEAVIEST, &weight))
        return WG_RULE_FAULT(file, "a weight is from 1 to %d, as in 12*5", HEAVIEST);
    if (made->variants.count == HEAVIEST)
        return WG_RULE_FAULT(file, "a line may have %d tiles at most", HEAVIEST);
    made->total_weight += (uint32_t)weight;
    return WG_PUSH(file->draft->context, made->variants,
                   (wg_tile_choice){tileset->first + (uint32_t)id, (uint32_t)weight});
}

static bool add_turned(wg_tile_rules *file, wg_tile_rule upright)
{
    const wg_tileset *tileset = wg_map_tileset_of(&file->draft->map, upright.variants.items->gid);
    if (tileset->tile_width != tileset->tile_height)
        return WG_RULE_FAULT(file,
                             "only square tiles can be turned; give each side a line of its own");
    wg_context *context = file->draft->context;
    for (int quarter = 1; quarter < 4; quarter++) {
        wg_tile_rule turned = {upright.name, wg_turn_set(upright.sides, 2), upright.total_weight};
        for (size_t i = 0; i < upright.variants.count; i++) {
            wg_tile_choice tile = upright.variants.items[i];
            if (!WG_PUSH(context, turned.variants,
                         (wg_tile_choice){wg_gid_turn(tile.gid), tile.weight}))
                return false;
        }
        if (!WG_PUSH(context, file->rules, turned))
            return false;
        upright = turned;
    }
    return true;
}

static bool read_rule(wg_tile_rules *file, bool is_edge)
{
    wg_tile_rule made = {wg_next_word(&file->rest)};
    bool turned = false;
    if (file->draft->map.tilesets.count == 0)
        return WG_RULE_FAULT(file, "name the image first, as in: image tiles.png 16x16");
    if (made.name && is_edge && !read_sides(file, &made.sides))
        return false;
    for (char *word; made.name && (word = wg_next_word(&file->rest)) && *word != '#';) {
        if (is_edge && wg_same_word(word, "turned"))
            turned = true;
        else if (!read_variant(file, word, &made))
            return false;
    }
    if (made.variants.count == 0)
        return WG_RULE_FAULT(file, "give a name and the ids of its tiles, as in: tile floor 0 1 2");
    return WG_PUSH(file->draft->context, file->rules, made) && (!turned || add_turned(file, made));
}

static bool read_relations(wg_tile_rules *file, bool is_under)
{
    const char *name = wg_next_word(&file->rest), *other;
    size_t before = file->relations.count;
    while (name && (other = wg_next_word(&file->rest)) && *other != '#')
        if (!WG_PUSH(file->draft->context, file->relations,
                     (wg_tile_relation){name, other, is_under, file->line}))
            return false;
    size_t added = file->relations.count - before;
    return (is_under ? added == 1 : added > 0) ||
           WG_RULE_FAULT(file, "give two names, as in: %s",
                         is_under ? "under tree grass" : "like wall door");
}

bool wg_read_tile_rules(wg_tile_rules *file)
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
            return WG_RULE_FAULT(
                file, "a line starts with image, tile, edge, under or like; see wgen-tiled(7)");
        if (file->rules.count + file->relations.count > MOST_RULES)
            return WG_RULE_FAULT(file, "there are more than %d rules", MOST_RULES);
        if (!(keyword == IMAGE  ? read_image(file)
              : keyword <= EDGE ? read_rule(file, keyword == EDGE)
                                : read_relations(file, keyword == UNDER)))
            return false;
    }
    return true;
}
