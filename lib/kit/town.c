/* The lines of a kit with `layout streets`. */
#include "kit/town.h"

#include "kit/shape.h"
#include "kit/syntax.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_LISTS = 256, MAX_WORDS = 4096, MAX_CROPS = 64, MAX_STOREYS = 12, WIDEST_SQUARE = 8 };
enum { USUAL_PEOPLE = 500, USUAL_WALLS = 80 /* percent */, LONGEST_WORD = 100 };

const char *const wg_street_form_names[] = {"grown", "planted", "strung", NULL};
static const char *const need_names[] = {"anything", "market", "main",       "gate",
                                         "harbour",  "river",  "downstream", "edge",
                                         "core",     "suburb", "country",    NULL};
static const char *const part_names[] = {"market", "wall", "tower", "ship", NULL};
static const wg_field no_fields[] = {{0}};
static const wg_roof_kind usual_roof = {.materials = "terracotta", .storeys = {1, 1}};

bool wg_read_layout(wg_kit_reader *reader)
{
    static const char *const layouts[] = {"sockets", "streets", NULL};
    static const wg_field field = {"layout", WG_FIELD_CHOICE, 0, 0, 0, layouts};
    int streets = 0;
    if (!wg_read_field(reader, &field, &streets) || !wg_read_fields(reader, no_fields, NULL))
        return false;
    if (reader->kit->town || reader->piece)
        return wg_kit_fail(reader, "a kit has one layout, above its first piece");
    if (streets && (reader->kit->town = WG_NEW(reader->context, wg_town_kit, 1)))
        *reader->kit->town = (wg_town_kit){
            .people = {USUAL_PEOPLE, USUAL_PEOPLE}, .walls = USUAL_WALLS, .forms = {5, 2, 2}};
    return !wg_failed(reader->context);
}

static bool read_town(wg_kit_reader *reader)
{
    static const wg_field fields[] = {
        {WG_FIELD("people", RANGE, wg_town_kit, people), WG_LEAST_PEOPLE, WG_MOST_PEOPLE},
        {WG_FIELD("harbour", NUMBER, wg_town_kit, harbour), 0, 100},
        {WG_FIELD("walls", NUMBER, wg_town_kit, walls), 0, 100},
        {WG_FIELD("built", NUMBER, wg_town_kit, built), 0, 100},
        {WG_FIELD("grown", NUMBER, wg_town_kit, forms[WG_GROWN]), 0, WG_KIT_MAX_WEIGHT},
        {WG_FIELD("planted", NUMBER, wg_town_kit, forms[WG_PLANTED]), 0, WG_KIT_MAX_WEIGHT},
        {WG_FIELD("strung", NUMBER, wg_town_kit, forms[WG_STRUNG]), 0, WG_KIT_MAX_WEIGHT},
        {WG_FIELD("door", TILE, wg_town_kit, door)},
        {0}};
    return wg_read_fields(reader, fields, reader->kit->town);
}

static bool read_paving(wg_kit_reader *reader)
{
    static const wg_field fields[] = {
        {WG_FIELD("square", TILE, wg_town_kit, paving[WG_RANK_SQUARE])},
        {WG_FIELD("main", TILE, wg_town_kit, paving[WG_RANK_MAIN])},
        {WG_FIELD("quay", TILE, wg_town_kit, paving[WG_RANK_QUAY])},
        {WG_FIELD("street", TILE, wg_town_kit, paving[WG_RANK_STREET])},
        {WG_FIELD("lane", TILE, wg_town_kit, paving[WG_RANK_LANE])},
        {WG_FIELD("track", TILE, wg_town_kit, paving[WG_RANK_TRACK])},
        {0}};
    return wg_read_fields(reader, fields, reader->kit->town);
}

static bool read_crop(wg_kit_reader *reader)
{
    static const wg_field fields[] = {
        {WG_FIELD("weight", NUMBER, wg_crop, weight), 0, WG_KIT_MAX_WEIGHT},
        {WG_FIELD("hedge", TILE, wg_crop, hedge)},
        {WG_FIELD("rows", TILE, wg_crop, rows)},
        {WG_FIELD("only", WORD, wg_crop, climates.only)},
        {WG_FIELD("never", WORD, wg_crop, climates.never)},
        {0}};
    wg_crop crop = {.weight = 1};
    if (reader->kit->town->crops.count == MAX_CROPS)
        return wg_kit_fail(reader, "a kit may have at most %d crops", MAX_CROPS);
    return wg_read_tile(reader, &crop.tile) && wg_read_fields(reader, fields, &crop) &&
           wg_need_class(reader, crop.tile, WG_FLOOR, "a crop") &&
           WG_PUSH(reader->context, reader->kit->town->crops, crop);
}

const wg_words *wg_find_words(const wg_town_kit *town, const char *name, size_t length)
{
    for (size_t i = 0; i < town->lists.count; i++) {
        const char *own = town->lists.items[i].name;
        if (own[0] == name[0] && !strncmp(own, name, length) && !own[length])
            return &town->lists.items[i];
    }
    return NULL;
}

/* Lines for the same list add up. */
static bool read_words(wg_kit_reader *reader)
{
    wg_town_kit *town = reader->kit->town;
    const char *name = wg_read_word(reader, "the list's name");
    if (!name)
        return false;
    const wg_words *found = wg_find_words(town, name, strlen(name));
    size_t index = found ? (size_t)(found - town->lists.items) : town->lists.count;
    if (index == MAX_LISTS)
        return wg_kit_fail(reader, "a kit may have at most %d lists of words", MAX_LISTS);
    if (!found && !WG_PUSH(reader->context, town->lists, (wg_words){name, .line = reader->line}))
        return false;
    wg_words *list = &town->lists.items[index];
    for (const char *word = wg_read_word(reader, "a word for the list"); word;
         word = wg_next_word(&reader->rest)) {
        if (list->words.count == MAX_WORDS || strlen(word) > LONGEST_WORD)
            return wg_kit_fail(reader, "a list may have at most %d words, of %d bytes each",
                               MAX_WORDS, LONGEST_WORD);
        if (!WG_PUSH(reader->context, list->words, word))
            return false;
    }
    return !wg_failed(reader->context);
}

static wg_lot *lot_of(wg_kit_reader *reader, wg_piece *piece)
{
    if (!piece->lot && (piece->lot = WG_NEW(reader->context, wg_lot, 1)))
        *piece->lot = (wg_lot){.part = WG_ON_A_PLOT, .to = WG_MOST_PEOPLE};
    return piece->lot;
}

static bool read_plot(wg_kit_reader *reader)
{
    static const wg_field fields[] = {{WG_FIELD("as", CHOICE, wg_lot, part), 0, 0, part_names},
                                      {WG_FIELD("near", WORD, wg_lot, near)},
                                      {WG_FIELD("per", INT, wg_lot, per), 5, WG_KIT_MAX_COUNT},
                                      {WG_FIELD("from", INT, wg_lot, from), 0, WG_MOST_PEOPLE},
                                      {WG_FIELD("to", INT, wg_lot, to), 0, WG_MOST_PEOPLE},
                                      {WG_FIELD("square", INT, wg_lot, square), 2, WIDEST_SQUARE},
                                      {WG_FIELD("apart", FLAG, wg_lot, apart)},
                                      {WG_FIELD("capital", FLAG, wg_lot, in_capital)},
                                      {WG_FIELD("usual", FLAG, wg_lot, is_usual)},
                                      {WG_FIELD("label", FLAG, wg_lot, is_main)},
                                      {WG_FIELD("names", WORD, wg_lot, names)},
                                      {WG_FIELD("only", WORD, wg_lot, climates.only)},
                                      {WG_FIELD("never", WORD, wg_lot, climates.never)},
                                      {0}};
    return wg_read_fields(reader, fields, reader->piece->lot);
}

static bool read_building(wg_kit_reader *reader)
{
    static const wg_field fields[] = {
        {WG_FIELD("front", RANGE, wg_lot, front), WG_LEAST_HOUSE, WG_WIDEST_HOUSE},
        {WG_FIELD("deep", RANGE, wg_lot, deep), WG_LEAST_HOUSE, WG_WIDEST_HOUSE},
        {WG_FIELD("wall", TILE, wg_lot, wall)},
        {WG_FIELD("floor", TILE, wg_lot, floor)},
        {WG_FIELD("deck", TILE, wg_lot, deck)},
        {WG_FIELD("wheel", TILE, wg_lot, wheel)},
        {WG_FIELD("grille", TILE, wg_lot, grille)},
        {WG_FIELD("outside", TILE_LIST, wg_lot, outside)},
        {0}};
    wg_lot *lot = reader->piece->lot;
    lot->front = (wg_range){5, 6}, lot->deep = (wg_range){7, 10};
    return wg_read_fields(reader, fields, lot);
}

static bool read_furniture(wg_kit_reader *reader, wg_room_kind *room)
{
    static const wg_field fields[] = {{WG_FIELD("share", NUMBER, wg_room_kind, share), 0.1, 100},
                                      {WG_FIELD("open", FLAG, wg_room_kind, open)},
                                      {WG_FIELD("floor", TILE, wg_room_kind, floor)},
                                      {WG_FIELD("far", TILE, wg_room_kind, far)},
                                      {WG_FIELD("aisle", TILE, wg_room_kind, aisle)},
                                      {WG_FIELD("centre", TILE, wg_room_kind, centre)},
                                      {WG_FIELD("fence", TILE, wg_room_kind, fence)},
                                      {WG_FIELD("once", TILE_LIST, wg_room_kind, once)},
                                      {WG_FIELD("along", TILE_LIST, wg_room_kind, along)},
                                      {WG_FIELD("rows", TILE_LIST, wg_room_kind, rows)},
                                      {0}};
    return wg_read_fields(reader, fields, room) &&
           (!room->aisle || wg_need_class(reader, room->aisle, WG_FLOOR, "an aisle"));
}

static bool read_room(wg_kit_reader *reader)
{
    wg_lot *lot = reader->piece->lot;
    wg_room_kind room = {wg_read_word(reader, "the room's name"), .share = 1};
    if (lot->rooms.count == WG_MOST_HOUSE_ROOMS)
        return wg_kit_fail(reader, "a building may have at most %d rooms", WG_MOST_HOUSE_ROOMS);
    return room.name && read_furniture(reader, &room) &&
           (!room.floor || wg_need_class(reader, room.floor, WG_FLOOR, "a room's floor")) &&
           WG_PUSH(reader->context, lot->rooms, room);
}

static bool read_yard(wg_kit_reader *reader)
{
    reader->piece->lot->yard = (wg_room_kind){"yard", .open = true};
    return read_furniture(reader, &reader->piece->lot->yard);
}

static bool read_roof(wg_kit_reader *reader)
{
    static const wg_field form = {WG_FIELD("a roof", CHOICE, wg_roof_kind, form), 0, 0,
                                  wg_roof_forms};
    static const wg_field fields[] = {
        {WG_FIELD("of", WORD, wg_roof_kind, materials)},
        {WG_FIELD("storeys", RANGE, wg_roof_kind, storeys), 1, MAX_STOREYS},
        {WG_FIELD("chimney", FLAG, wg_roof_kind, has_chimney)},
        {WG_FIELD("at", POINT, wg_roof_kind, at), 0, WG_KIT_MAX_SIDE},
        {WG_FIELD("size", SIZE, wg_roof_kind, size), 1, WG_KIT_MAX_SIDE},
        {0}};
    wg_lot *lot = reader->piece->lot;
    const wg_shape *shape = &reader->piece->shape;
    wg_roof_kind roof = usual_roof;
    if (!wg_read_field(reader, &form, &roof) || !wg_read_fields(reader, fields, &roof))
        return false;
    roof.at = (wg_pair){floor(roof.at.x), floor(roof.at.y)};
    if (roof.size.width && (roof.at.x + roof.size.width > shape->width ||
                            roof.at.y + roof.size.height > shape->height))
        return wg_kit_fail(reader, "a roof with a size must lie within the drawing above it");
    if (lot->roofs.count == WG_KIT_MAX_SOCKETS)
        return wg_kit_fail(reader, "a piece may have at most %d roofs", WG_KIT_MAX_SOCKETS);
    return WG_PUSH(reader->context, lot->roofs, roof);
}

static const struct directive {
    const char *name;
    bool (*read)(wg_kit_reader *reader);
    bool of_piece;
} directives[] = {{"room", read_room, true}, {"words", read_words},
                  {"plot", read_plot, true}, {"building", read_building, true},
                  {"roof", read_roof, true}, {"yard", read_yard, true},
                  {"town", read_town},       {"paving", read_paving},
                  {"crop", read_crop}};

bool wg_read_town_line(wg_kit_reader *reader, const char *word, bool *known)
{
    const struct directive *line = directives, *end = directives + WG_COUNT(directives);
    while (line < end && !wg_same_word(line->name, word))
        line++;
    *known = line < end;
    if (!*known)
        return true;
    if (!reader->kit->town)
        return wg_kit_fail(reader, "'%s' belongs to a town; put 'layout streets' above it", word);
    if (line->of_piece && !reader->piece)
        return wg_kit_fail(reader, "'%s' belongs to a piece; put 'piece NAME' above it", word);
    return (!line->of_piece || lot_of(reader, reader->piece)) && line->read(reader);
}

static bool settle_need(wg_kit_reader *reader, wg_lot *lot)
{
    const wg_kit *kit = reader->kit;
    int need = lot->near ? wg_find_word(need_names, lot->near) : WG_NEAR_ANYTHING;
    lot->need = need < 0 ? WG_NEAR_GROUP : (wg_need)need;
    for (size_t group = 0; need < 0 && group < kit->groups.count; group++)
        if (!strcmp(kit->groups.items[group].name, lot->near))
            lot->near_group = need = (int)group;
    return need >= 0 ||
           wg_kit_fail(
               reader,
               "'near' takes market, main, gate, harbour, river, downstream, edge, core, suburb, "
               "country or a group's name, not '%.60s'",
               lot->near);
}

/* A door if the bottom row has one, and else any floor; the nearest to the middle. */
static int find_front_door(const wg_kit *kit, const wg_shape *shape)
{
    int door = -1, least = INT32_MAX;
    for (int x = 0; x < shape->width; x++) {
        uint8_t glyph = wg_shape_at(shape, x, shape->height - 1);
        int cost = abs(2 * x + 1 - shape->width) + (glyph == kit->town->door ? 0 : shape->width);
        if (glyph && kit->tiles[glyph].tile_class == WG_FLOOR && cost < least)
            least = cost, door = x;
    }
    return door;
}

static bool settle_lot(wg_kit_reader *reader, wg_piece *piece)
{
    const wg_kit *kit = reader->kit;
    wg_lot *lot = lot_of(reader, piece);
    bool shaped =
        piece->shape.cells || piece->shape.outline.count || piece->recipe.kind != WG_NO_RECIPE;
    reader->line = piece->line;
    if (!lot || !settle_need(reader, lot))
        return false;
    if (wg_is_made_to_fit(piece) ? shaped || lot->part == WG_AS_SHIP : !piece->shape.cells)
        return wg_kit_fail(reader,
                           "piece %s needs either 'draw' or 'building'; a ship is drawn, and a "
                           "market, a wall or a tower is not",
                           piece->name);
    if (shaped && lot->rooms.count)
        return wg_kit_fail(reader, "piece %s is drawn, so its rooms are those of its drawing",
                           piece->name);
    if (lot->names && !wg_find_words(kit->town, lot->names, strlen(lot->names)))
        return wg_kit_fail(reader, "there is no list '%.60s'; add it, with 'words'", lot->names);
    if (!lot->roofs.count && lot->part != WG_AS_MARKET && lot->part != WG_AS_WALL &&
        lot->part != WG_AS_SHIP && !WG_PUSH(reader->context, lot->roofs, usual_roof))
        return false;
    if (shaped) {
        lot->door = find_front_door(kit, &piece->shape);
        return true;
    }
    lot->wall = lot->wall ? lot->wall : kit->gate_wall;
    lot->grille = lot->grille ? lot->grille : lot->wall;
    lot->floor = lot->floor ? lot->floor : kit->first_floor;
    return (lot->rooms.count ||
            WG_PUSH(reader->context, lot->rooms, (wg_room_kind){"room", .share = 1})) &&
           wg_need_class(reader, lot->wall, WG_BLOCKED, "a building's wall") &&
           wg_need_class(reader, lot->floor, WG_FLOOR, "a building's floor") &&
           wg_need_class(reader, lot->grille, WG_BLOCKED, "a grille") &&
           (!lot->deck || wg_need_class(reader, lot->deck, WG_FLOOR, "a deck")) &&
           (!lot->wheel || wg_need_class(reader, lot->wheel, WG_BLOCKED, "a wheel"));
}

static bool check_words(wg_kit_reader *reader, const wg_words *list)
{
    reader->line = list->line;
    for (size_t i = 0; i < list->words.count; i++)
        for (const char *open = list->words.items[i]; (open = strchr(open, '{')); open++) {
            size_t length = strcspn(open + 1, "}");
            if (!open[1 + length] || (!wg_find_words(reader->kit->town, open + 1, length) &&
                                      strncmp(open, "{way}", length + 2) != 0))
                return wg_kit_fail(reader, "'%s' in list %s names no list of words",
                                   list->words.items[i], list->name);
        }
    return true;
}

bool wg_finish_town(wg_kit_reader *reader)
{
    wg_kit *kit = reader->kit;
    wg_town_kit *town = kit->town;
    town->paving[WG_RANK_PIER] = kit->passage.dock;
    for (int rank = 0; rank < WG_RANKS; rank++) {
        town->paving[rank] = town->paving[rank] ? town->paving[rank] : kit->passage.floor;
        if (!wg_need_class(reader, town->paving[rank], WG_FLOOR, "a street"))
            return false;
    }
    town->door = town->door ? town->door : kit->first_floor;
    if (!wg_need_class(reader, town->door, WG_FLOOR, "a door") ||
        !wg_need_class(reader, kit->background, WG_FLOOR, "a town's background"))
        return false;
    for (size_t i = 0; i < town->lists.count; i++)
        if (!check_words(reader, &town->lists.items[i]))
            return false;
    for (size_t i = 0; i < kit->pieces.count; i++)
        if (!settle_lot(reader, &kit->pieces.items[i]))
            return false;
    return true;
}
