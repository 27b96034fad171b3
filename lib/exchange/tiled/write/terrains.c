#include "exchange/tiled/write/terrains.h"

#include "exchange/tiled/write/turning.h"

#include <string.h>

enum { ALL_PLACES = 0xff, FOUR_CORNERS = ALL_PLACES & ~WG_FOUR_SIDES };
static const double likeliest = 1e4; /* the most that a probability may be */

typedef struct terrain_reader {
    wg_context *context;
    const wg_tiled_map *map;
    const wg_tileset *tileset;
    wg_terrain_set *set;
    bool may_turn[WG_TURNINGS], prefers_upright;
    wg_map in_a_set; /* by gid */
} terrain_reader;

/* The colours of one Wang set, from 1. */
typedef struct wang_colours {
    uint8_t terrain[WG_MOST_TERRAINS + 1];
    double chance[WG_MOST_TERRAINS + 1];
    int count;
} wang_colours;

static uint8_t terrain_named(terrain_reader *reader, const char *name, int tile_class)
{
    wg_terrain_set *set = reader->set;
    size_t place = 1;
    while (place < set->terrains.count && !wg_same_word(set->terrains.items[place].name, name))
        place++;
    if (place > WG_MOST_TERRAINS)
        return wg_fail_limit(reader->context, "%s: a tileset may have %d terrains at most",
                             reader->map->path, WG_MOST_TERRAINS);
    if (place == set->terrains.count &&
        !WG_PUSH(reader->context, set->terrains, (wg_tile_terrain){name, -1}))
        return 0;
    wg_tile_terrain *terrain = &set->terrains.items[place];
    terrain->tile_class = terrain->tile_class < 0 ? tile_class : terrain->tile_class;
    return (uint8_t)place;
}

static int class_of_colour(wg_fields colour)
{
    wg_fields properties = wg_field_members(colour, "properties"), property;
    const char *value = NULL;
    while (wg_next_field(&properties, &property))
        if (wg_same_word(wg_field_text(property, "name"), WG_CLASS_PROPERTY))
            value = wg_field_text(property, "value");
    return wg_stated_class(value, wg_field_text(colour, "class"));
}

static int class_of_tile(const wg_map_tile *tile)
{
    return tile ? wg_stated_class(wg_property_of(&tile->details, WG_CLASS_PROPERTY), tile->class)
                : -1;
}

/* A set's only colour often has no name but the set's. */
static void read_colours(terrain_reader *reader, wg_fields list, const char *set_name,
                         wang_colours *colours)
{
    *colours = (wang_colours){.chance = {1}};
    for (wg_fields colour; colours->count < WG_MOST_TERRAINS && wg_next_field(&list, &colour);) {
        const char *name = wg_field_text(colour, "name");
        int place = ++colours->count;
        if (!*name)
            name =
                place == 1 ? set_name : wg_format_text(reader->context, "%s %d", set_name, place);
        colours->terrain[place] = name ? terrain_named(reader, name, class_of_colour(colour)) : 0;
        colours->chance[place] = WG_CLAMP(wg_field_number(colour, "probability", 1), 0, likeliest);
    }
}

static wg_wang_tile turned_tile(wg_wang_tile tile, int turning)
{
    wg_wang_tile turned = {wg_turned_gid(tile.gid, turning), tile.weight, tile.places};
    for (int i = 0; i < WG_NEIGHBOURS; i++) {
        int mirrored = turning & WG_MIRRORED ? WG_NEIGHBOURS - i : i;
        turned.terrain[(mirrored + 2 * (turning % WG_MIRRORED)) % WG_NEIGHBOURS] = tile.terrain[i];
    }
    return turned;
}

/* A tile of no weight is laid only where no other fits, and so is a flipped one where the tileset
 * prefers them upright. */
static bool add_wang_tile(terrain_reader *reader, wg_wang_tile tile, double chance)
{
    const wg_map_tile *known = wg_map_tile_of(reader->map, tile.gid);
    chance *= known ? wg_field_number(known->details.fields, "probability", 1) : 1;
    tile.weight = (uint64_t)wg_fix_from_double(WG_CLAMP(chance, 0, likeliest));
    for (int turning = 0; turning < WG_TURNINGS; turning++) {
        wg_wang_tile turned = turned_tile(tile, turning);
        turned.weight = turning && reader->prefers_upright ? 0 : turned.weight;
        if (reader->may_turn[turning] && !WG_PUSH(reader->context, reader->set->tiles, turned))
            return false;
    }
    return true;
}

static void note_terrains(terrain_reader *reader, const wg_wang_tile *tile)
{
    bool is_whole = true;
    for (int i = 0; i < WG_NEIGHBOURS; i++) {
        if (!(tile->places >> i & 1))
            continue;
        wg_tile_terrain *terrain = &reader->set->terrains.items[tile->terrain[i]];
        *(tile->places == FOUR_CORNERS ? &terrain->at_corners : &terrain->at_sides) = true;
        terrain->notched_corners += tile->places == ALL_PLACES && i % 2 == 0 &&
                                    tile->terrain[(i + 2) % WG_NEIGHBOURS] == tile->terrain[i] &&
                                    tile->terrain[i + 1] != tile->terrain[i];
        is_whole &= tile->terrain[i] == tile->terrain[~tile->places & 1];
    }
    wg_tile_terrain *whole = &reader->set->terrains.items[tile->terrain[~tile->places & 1]];
    if (is_whole && whole->tile_class < 0)
        whole->tile_class = class_of_tile(wg_map_tile_of(reader->map, tile->gid));
}

/* `numbers` are colours, at these places in turn. */
static bool read_wang_tile(terrain_reader *reader, double id, wg_fields numbers, int first_number,
                           const int *order, uint8_t places, const wang_colours *colours)
{
    if (id < 0 || id >= wg_tileset_gids(reader->tileset))
        return true;
    wg_wang_tile tile = {reader->tileset->first + (uint32_t)id, .places = places};
    double chance = 1;
    for (size_t i = 0; i < numbers.count && order[i] >= 0; i++) {
        int colour;
        if (!(places >> order[i] & 1) || !wg_parse_int(numbers.items[i].value, first_number,
                                                       colours->count + first_number - 1, &colour))
            continue;
        tile.terrain[order[i]] = colours->terrain[colour + 1 - first_number];
        chance *= colours->chance[colour + 1 - first_number];
    }
    note_terrains(reader, &tile);
    return wg_map_put(reader->context, &reader->in_a_set, tile.gid, true) &&
           add_wang_tile(reader, tile, chance);
}

static bool read_wang_set(terrain_reader *reader, wg_fields wang_set)
{
    static const int clockwise[] = {0, 1, 2, 3, 4, 5, 6, 7, -1};
    const char *type = wg_field_text(wang_set, "type");
    uint8_t places = strcmp(type, "corner") == 0 ? FOUR_CORNERS
                     : strcmp(type, "edge") == 0 ? WG_FOUR_SIDES
                                                 : ALL_PLACES;
    if (wg_find_field(wang_set, "cornercolors", NULL) ||
        wg_find_field(wang_set, "edgecolors", NULL))
        return wg_fail(reader->context,
                       "%s: its Wang sets are from before Tiled 1.5; open it there and save it",
                       reader->map->path);
    wang_colours colours;
    read_colours(reader, wg_field_members(wang_set, "colors"), wg_field_text(wang_set, "name"),
                 &colours);
    wg_fields tiles = wg_field_members(wang_set, "wangtiles"), tile;
    while (!wg_failed(reader->context) && wg_next_field(&tiles, &tile))
        read_wang_tile(reader, wg_field_number(tile, "tileid", -1),
                       wg_field_members(tile, "wangid"), 1, clockwise, places, &colours);
    return !wg_failed(reader->context);
}

/* Before Tiled 1.5 a tile gave the terrains at its corners itself, row by row and from 0. */
static bool read_old_terrains(terrain_reader *reader)
{
    static const int by_rows[] = {7, 1, 5, 3, -1};
    wang_colours colours;
    read_colours(reader, wg_field_members(reader->tileset->details.fields, "terrains"),
                 reader->tileset->name, &colours);
    for (size_t i = 0; i < reader->map->tiles.count && !wg_failed(reader->context); i++) {
        const wg_map_tile *tile = &reader->map->tiles.items[i];
        wg_fields corners = wg_field_members(tile->details.fields, "terrain");
        if (corners.count)
            read_wang_tile(reader, tile->gid - reader->tileset->first, corners, 0, by_rows,
                           FOUR_CORNERS, &colours);
    }
    return !wg_failed(reader->context);
}

/* Such a tile is all of the terrain that its property `name` gives, or else its class. It joins
 * only a terrain that no Wang set has, since it may be a barrel that is blocked as walls are. */
static bool read_lone_tiles(terrain_reader *reader)
{
    size_t in_sets = reader->set->terrains.count;
    for (size_t i = 0; i < reader->map->tiles.count && !wg_failed(reader->context); i++) {
        const wg_map_tile *tile = &reader->map->tiles.items[i];
        int tile_class = class_of_tile(tile);
        const char *name = wg_property_of(&tile->details, "name");
        name = name && *name                    ? name
               : *tile->class || tile_class < 0 ? tile->class
                                                : wg_class_names[tile_class];
        if (!*name || wg_map_get(&reader->in_a_set, tile->gid) != WG_NONE ||
            reader->set->terrains.count > WG_MOST_TERRAINS)
            continue;
        wg_wang_tile whole = {tile->gid, .places = ALL_PLACES};
        memset(whole.terrain, terrain_named(reader, name, tile_class), sizeof whole.terrain);
        if (*whole.terrain >= in_sets)
            add_wang_tile(reader, whole, 1);
    }
    return !wg_failed(reader->context);
}

static bool is_allowed(wg_fields flips, const char *name)
{
    return strcmp(wg_field_text(flips, name), "true") == 0;
}

static void read_flips(terrain_reader *reader)
{
    const wg_tileset *tileset = reader->tileset;
    wg_fields flips = wg_field_members(tileset->details.fields, "transformations");
    bool across = is_allowed(flips, "hflip"), down = is_allowed(flips, "vflip");
    bool rotates = is_allowed(flips, "rotate");
    for (int turning = 0; turning < WG_TURNINGS; turning++) {
        uint32_t gid = wg_turned_gid(1, turning);
        bool by_flips = !(gid & WG_GID_DIAGONAL) && (across || !(gid & WG_GID_ACROSS)) &&
                        (down || !(gid & WG_GID_DOWN));
        bool fits = turning % 2 == 0 || tileset->tile_width == tileset->tile_height;
        reader->may_turn[turning] =
            by_flips || (rotates && fits && (turning < WG_MIRRORED || across || down));
    }
    reader->prefers_upright = is_allowed(flips, "preferuntransformed");
}

bool wg_read_terrains(wg_context *context, const wg_tiled_map *map, wg_terrain_set *set)
{
    terrain_reader reader = {context, map, map->tilesets.items, set};
    *set = (wg_terrain_set){0};
    if (!WG_PUSH(context, set->terrains, (wg_tile_terrain){"", -1}))
        return false;
    read_flips(&reader);
    wg_fields sets = wg_field_members(reader.tileset->details.fields, "wangsets"), wang_set;
    while (wg_next_field(&sets, &wang_set))
        if (!read_wang_set(&reader, wang_set))
            return false;
    return read_old_terrains(&reader) && read_lone_tiles(&reader) &&
           (set->tiles.count ||
            wg_fail(context,
                    "%s has no terrain sets and no tile with a class; add either in Tiled, or "
                    "name its tiles in a file of rules, see wgen-tiled(7)",
                    map->path));
}
