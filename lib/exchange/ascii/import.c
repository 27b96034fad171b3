/* Tile maps typed as text, and Moving AI's benchmark maps.
 *
 * A character keeps itself as its glyph where it can. A space, or anything beyond ASCII, takes a
 * glyph that the map does not use, so the map is read twice: to count, and to lay the tiles. */
#include "base/csv.h"
#include "base/sets.h"
#include "base/words.h"
#include "space/grid.h"
#include "world/definition.h"
#include "world/tilemap.h"

#include <string.h>

typedef struct ascii_params {
    const char *characters[WG_UNCLASSED]; /* by class, beyond the legend's; may be NULL */
    const char *zone;                     /* the characters of prefabs; may be NULL */
    wg_source legend, file;
    wg_maybe_int travel;
} ascii_params;

typedef struct character {
    char text[5];
    const char *name, *palette;
    int tile_class;
    bool zoned, given; /* named by --zone; classed by an option */
    size_t count;
    uint8_t glyph;
} character;

typedef struct reader {
    wg_context *context;
    const wg_source *source;
    wg_lines lines;
    size_t first, rows, columns; /* the map's lines, and the longest of them */
    WG_ARRAY(character) known;
    uint32_t ascii[128]; /* places in `known`, plus 1 */
    wg_map others;       /* places, by code point */
} reader;

static character *find_character(const reader *map, uint32_t key)
{
    uint32_t place = key < 0x80 ? map->ascii[key] - 1 : wg_map_get(&map->others, key);
    return place == WG_NONE ? NULL : &map->known.items[place];
}

/* The entry for the next character of the text, which starts as plain floor if it is new. */
static character *learn_character(reader *map, const char **text)
{
    const char *start = *text;
    uint32_t key = wg_next_character(text), place = (uint32_t)map->known.count;
    if (find_character(map, key))
        return find_character(map, key);
    character entry = {.name = wg_class_names[WG_FLOOR], .palette = "", .tile_class = WG_FLOOR};
    memcpy(entry.text, start, (size_t)(*text - start));
    if (key < 0x80)
        map->ascii[key] = place + 1;
    bool added = WG_PUSH(map->context, map->known, entry) &&
                 (key < 0x80 || wg_map_put(map->context, &map->others, key, place));
    return added ? &map->known.items[place] : NULL;
}

static bool read_legend(reader *map, const wg_source *legend)
{
    wg_csv csv;
    if (!wg_csv_read(map->context, legend, "name class characters [palette]", &csv))
        return false;
    for (size_t row = 0; row < csv.rows; row++) {
        const char *word = wg_csv_cell(&csv, row, wg_csv_column(&csv, "class"));
        int tile_class = wg_find_word(wg_class_names, word);
        if (tile_class < 0)
            return wg_fail_at(map->context, legend, csv.line[row],
                              "'%.40s' is no class; use floor, blocked, shallow or deep", word);
        const char *palette = wg_csv_cell(&csv, row, wg_csv_column(&csv, "palette"));
        const char *text = wg_csv_cell(&csv, row, wg_csv_column(&csv, "characters"));
        while (*text) {
            character *entry = learn_character(map, &text);
            if (!entry)
                return false;
            entry->name = wg_csv_cell(&csv, row, wg_csv_column(&csv, "name"));
            entry->palette = wg_is_name(palette) ? palette : "";
            entry->tile_class = tile_class;
        }
    }
    return true;
}

/* Takes the characters of a class's option, or with WG_UNCLASSED those of --zone. */
static bool read_option(reader *map, const char *text, int tile_class)
{
    if (text && !wg_is_utf8(text, strlen(text)))
        return wg_fail_usage(map->context, "an option's characters are not UTF-8");
    while (text && *text) {
        character *entry = learn_character(map, &text);
        if (!entry)
            return false;
        if (tile_class == WG_UNCLASSED) {
            entry->zoned = true;
            continue;
        }
        if (entry->given && entry->tile_class != tile_class)
            return wg_fail_usage(map->context, "'%s' is in both --%s and --%s; keep one",
                                 entry->text, wg_class_names[entry->tile_class],
                                 wg_class_names[tile_class]);
        if (entry->tile_class != tile_class) {
            entry->name = wg_class_names[tile_class];
            entry->palette = "";
        }
        entry->tile_class = tile_class;
        entry->given = true;
    }
    return true;
}

/* Moving AI's header is "type octile", "height H", "width W" and "map". Leaves the size alone if
 * there is none. */
static bool read_header(reader *map, wg_size *size)
{
    static const char *const keys[] = {"type", "height", "width", "map", NULL};
    enum { TYPE, HEIGHT, WIDTH, MAP };
    for (size_t line = map->first; line < map->lines.count; line++) {
        char *rest = wg_copy_text(map->context, map->lines.line[line]);
        if (!rest)
            return false;
        const char *word = wg_next_word(&rest), *value = wg_next_word(&rest);
        int key = word ? wg_find_word(keys, word) : TYPE;
        if (line == map->first && (key != TYPE || !value))
            return true;
        if (key < 0 || (key == MAP && (!size->width || !size->height)))
            break;
        if (key == MAP) {
            map->first = line + 1;
            return true;
        }
        if (key != TYPE && (!value || !wg_parse_int(value, 1, WG_MAX_GRID,
                                                    key == WIDTH ? &size->width : &size->height)))
            return wg_fail_at(map->context, map->source, line + 1, "the %s must be 1 to %d",
                              keys[key], WG_MAX_GRID);
    }
    return wg_fail_at(map->context, map->source, map->first + 1,
                      "a Moving AI header needs the lines type, height, width and map");
}

static bool refuse_character(const reader *map, size_t line, size_t column, const char *text,
                             size_t size)
{
    if (*text == '\t')
        return wg_fail_at(map->context, map->source, line + 1,
                          "column %zu is a tab, which has no certain width; use spaces",
                          column + 1);
    return wg_fail_at(map->context, map->source, line + 1,
                      "'%.*s' in column %zu has no class; add it to --floor, --blocked, --shallow "
                      "or --deep",
                      (int)size, text, column + 1);
}

/* Counts the characters, and finds the width. */
static bool count_characters(reader *map, size_t stated_width)
{
    size_t typed = 0, widest = stated_width ? stated_width : WG_MAX_GRID;
    for (size_t line = map->first; line < map->first + map->rows; line++) {
        size_t column = 0;
        if (!wg_progress(map->context, "reading", line - map->first, map->rows))
            return false;
        for (const char *at = map->lines.line[line]; *at; column++) {
            const char *start = at;
            if (column == widest)
                return wg_fail_at(map->context, map->source, line + 1,
                                  "this row is longer than %s of %zu tiles",
                                  stated_width ? "the header's width" : "the limit", widest);
            character *entry = find_character(map, wg_next_character(&at));
            if (!entry)
                return refuse_character(map, line, column, start, (size_t)(at - start));
            entry->count++;
        }
        map->columns = WG_MAX(map->columns, WG_MAX(column, stated_width));
        typed += column;
    }
    character *space = find_character(map, ' ');
    if (space)
        space->count += map->columns * map->rows - typed;
    return space || typed == map->columns * map->rows ||
           wg_fail(map->context,
                   "%s: short rows are padded with spaces, which have no class; add "
                   "one to --blocked",
                   map->source->name);
}

/* Blanks at the ends of lines are an editor's doing, unless an option has given spaces a class. */
static void trim_ends(const reader *map)
{
    const character *space = find_character(map, ' ');
    for (size_t i = 0; !(space && space->given) && i < map->lines.count; i++) {
        char *line = map->lines.line[i];
        for (size_t end = strlen(line); end && (line[end - 1] == ' ' || line[end - 1] == '\t');)
            line[--end] = 0;
    }
}

static bool measure_map(reader *map)
{
    trim_ends(map);
    size_t end = map->lines.count;
    while (end && !*map->lines.line[end - 1])
        end--;
    while (map->first < end && !*map->lines.line[map->first])
        map->first++;
    wg_size stated = {0, 0};
    if (map->first == end)
        return wg_fail(map->context, "%s holds no map", map->source->name);
    if (!read_header(map, &stated))
        return false;
    map->rows = end - map->first;
    if (stated.height && map->rows != (size_t)stated.height)
        return wg_fail(map->context, "%s has %zu rows, but its header says %d%s", map->source->name,
                       map->rows, stated.height,
                       map->rows < (size_t)stated.height ? "; is it cut off?" : "");
    if (map->rows > WG_MAX_GRID)
        return wg_fail_limit(map->context, "%s has %zu rows, and the limit is %d",
                             map->source->name, map->rows, WG_MAX_GRID);
    return count_characters(map, (size_t)stated.width);
}

static bool write_legend(reader *map, wg_world *world)
{
    wg_table *legend = wg_table_new(map->context, world, "legend", WG_LEGEND_SCHEMA, 0);
    int spare = '~';
    for (size_t i = 0; legend && i < map->known.count; i++) {
        character *entry = &map->known.items[i];
        if (!entry->count)
            continue;
        entry->glyph = (uint8_t)entry->text[0];
        if (!wg_is_glyph(entry->glyph)) {
            /* The usual characters are left free too, since they would mislead. */
            while (spare > ' ' && map->ascii[spare])
                spare--;
            if (spare == ' ')
                return wg_fail(map->context,
                               "%s has too many different characters to give '%s' a "
                               "glyph; merge some",
                               map->source->name, entry->text);
            entry->glyph = (uint8_t)spare--;
        }
        char glyph[] = {(char)entry->glyph, 0};
        if (!wg_table_append(map->context, legend, 3, glyph, entry->name,
                             wg_class_names[entry->tile_class]))
            return false;
    }
    return legend;
}

static bool choose_palette(const reader *map, wg_world *world)
{
    const character *used[128]; /* each has a glyph */
    size_t count = 0, most = 0;
    for (size_t i = 0; i < map->known.count; i++)
        if (map->known.items[i].count && *map->known.items[i].palette)
            used[count++] = &map->known.items[i];
    const char *best = NULL;
    for (size_t i = 0; i < count; i++) {
        size_t votes = 0;
        for (size_t other = 0; other < count; other++)
            votes += strcmp(used[i]->palette, used[other]->palette) ? 0 : used[other]->count;
        best = votes > most ? used[i]->palette : best;
        most = WG_MAX(most, votes);
    }
    return !best || wg_set(map->context, world, "palette", best);
}

static bool lay_tiles(const reader *map, wg_world *world)
{
    world->space = wg_grid_space((int)map->columns, (int)map->rows);
    uint8_t *tile = wg_layer_new(map->context, world, "tile", WG_GLYPH);
    for (size_t row = 0; tile && row < map->rows; row++) {
        const char *at = map->lines.line[map->first + row];
        for (size_t column = 0; column < map->columns; column++)
            tile[row * map->columns + column] =
                find_character(map, *at ? wg_next_character(&at) : ' ')->glyph;
    }
    return tile;
}

/* Each connected patch of the zones' characters is one zone. */
static bool number_zones(const reader *map, wg_world *world)
{
    uint8_t zoned[256] = {0};
    for (size_t i = 0; i < map->known.count; i++)
        zoned[map->known.items[i].glyph] = map->known.items[i].zoned;
    size_t cells = wg_cell_count(world);
    uint8_t *mask = WG_NEW(map->context, uint8_t, cells);
    uint32_t *zone = wg_layer_new(map->context, world, "zone", WG_U32), count;
    return mask && zone &&
           wg_grid_translate(map->context, wg_layer(world, "tile", WG_GLYPH), zoned, cells, mask) &&
           wg_grid_components(map->context, (wg_mask){(int)map->columns, (int)map->rows, mask},
                              zone, &count);
}

static bool run(wg_context *context, wg_world *world, const void *chosen)
{
    const ascii_params *params = chosen;
    const wg_source *source = &params->file;
    reader map = {context, source};
    if (!read_legend(&map, &params->legend))
        return false;
    for (int tile_class = 0; tile_class < WG_UNCLASSED; tile_class++)
        if (!read_option(&map, params->characters[tile_class], tile_class))
            return false;
    return read_option(&map, params->zone, WG_UNCLASSED) &&
           wg_lines_read(context, source, &map.lines) && measure_map(&map) &&
           write_legend(&map, world) && lay_tiles(&map, world) && choose_palette(&map, world) &&
           (!params->zone || number_zones(&map, world)) &&
           (!params->travel.given ||
            wg_set(context, world, "travel", wg_travel_names[params->travel.value]));
}

#define OPTION(name, kind, field) WG_OPTION(name, kind, ascii_params, field)

static const wg_option options[] = {
    {OPTION("floor", TEXT, characters[WG_FLOOR]), "CHARS",
     "floor, besides the usual .G,\":+/<>=", .basic = true},
    {OPTION("blocked", TEXT, characters[WG_BLOCKED]), "CHARS",
     "blocked tiles, besides the usual #|-@OT^ and space", .basic = true},
    {OPTION("shallow", TEXT, characters[WG_SHALLOW]), "CHARS",
     "shallow water, besides the usual ~S"},
    {OPTION("deep", TEXT, characters[WG_DEEP]), "CHARS", "deep water, besides the usual W"},
    {OPTION("zone", TEXT, zone), "CHARS", "your own prefabs, which wgen-coast pads and spares"},
    {OPTION("legend", FILE, legend), "FILE", "a table of characters in place of the usual ones",
     .folder = "legends", .usual = "ascii"},
    {WG_OPTIONAL("travel", CHOICE, ascii_params, travel), NULL,
     "what is passable; by default only floor", .choices = wg_travel_names},
    {WG_OPERAND(FILE, ascii_params, file), .help = "a map typed in UTF-8"},
    {0}};

static const wg_product products[] = {{"layer:tile layer:zone table:legend set:palette set:travel"},
                                      {0}};

const wg_stage wg_ascii_import = {{"import ascii", "a level from a typed map, or a Moving AI map",
                                   "wgen-import ascii bay.txt | wgen-coast | wgen-render > bay.png",
                                   options, sizeof(ascii_params)},
                                  .starts = true,
                                  .products = products,
                                  .extensions = WG_WORDS("txt", "map"),
                                  .run = run};
