/* The lines that describe a piece, but for its drawing. */
#include "kit/shape.h"
#include "kit/syntax.h"

#include <string.h>

enum { MAX_SLOT_COUNT = 256, MAX_ROOM = 8, MIN_RECIPE = 5 };

static const char *const recipe_kinds[] = {"cavern", "hall", "ruin", "boulder", NULL};

static bool parse_turns(wg_kit_reader *reader, const char *text, wg_piece *piece)
{
    if (!text || wg_same_word(text, "any"))
        return true;
    char *list = wg_copy_text(reader->context, wg_same_word(text, "none") ? "0" : text);
    piece->turns = WG_NEW(reader->context, double, WG_KIT_MAX_TURNS);
    if (!list || !piece->turns)
        return false;
    for (char *comma = list; (comma = strchr(comma, ','));)
        *comma = ' ';
    for (const char *word; (word = wg_next_word(&list));) {
        double turn;
        if (!wg_parse_number(word, &turn) || turn < 0 || turn >= 360 ||
            piece->turn_count == WG_KIT_MAX_TURNS)
            return wg_kit_fail(reader,
                               "turns is any, none, or up to %d angles from 0 to below "
                               "360, as in 0,180",
                               WG_KIT_MAX_TURNS);
        piece->turns[piece->turn_count++] = turn;
    }
    return true;
}

bool wg_read_piece(wg_kit_reader *reader)
{
    typedef struct heading {
        wg_piece piece;
        const char *turns;
    } heading;
    static const wg_field fields[] = {
        {WG_FIELD("group", GROUP, heading, piece.group)},
        {WG_FIELD("weight", NUMBER, heading, piece.weight), 0, WG_KIT_MAX_WEIGHT},
        {WG_FIELD("min", INT, heading, piece.min), 0, WG_KIT_MAX_COUNT},
        {WG_FIELD("max", INT, heading, piece.max), 0, WG_KIT_MAX_COUNT},
        {WG_FIELD("turns", WORD, heading, turns)},
        {WG_FIELD("mirror", YES_NO, heading, piece.mirror)},
        {WG_FIELD("for", WORD, heading, piece.roles)},
        {WG_FIELD("rim", TILE, heading, piece.rim)},
        {0}};
    wg_kit *kit = reader->kit;
    heading read = {{.name = wg_read_word(reader, "the piece's name"),
                     .group = -1,
                     .weight = 1,
                     .mirror = true,
                     .recipe.kind = WG_NO_RECIPE,
                     .line = reader->line}};
    wg_piece *piece = &read.piece;
    if (!piece->name || !wg_read_fields(reader, fields, &read) ||
        !parse_turns(reader, read.turns, piece))
        return false;
    if (kit->pieces.count == WG_KIT_MAX_PIECES)
        return wg_kit_fail(reader, "a kit may have at most %d pieces", WG_KIT_MAX_PIECES);
    for (size_t i = 0; i < kit->pieces.count; i++)
        if (!strcmp(kit->pieces.items[i].name, piece->name))
            return wg_kit_fail(reader, "line %zu already has a piece %s; rename one",
                               kit->pieces.items[i].line, piece->name);
    if (piece->group < 0)
        piece->group = wg_kit_group(reader, "main");
    if (piece->group < 0 || !WG_PUSH(reader->context, kit->pieces, *piece))
        return false;
    reader->piece = &kit->pieces.items[kit->pieces.count - 1];
    return true;
}

bool wg_claim_shape(wg_kit_reader *reader)
{
    const wg_piece *piece = reader->piece;
    if (piece->shape.cells || piece->shape.outline.count || piece->recipe.kind != WG_NO_RECIPE)
        return wg_kit_fail(reader, "piece %s already has a shape; start another with 'piece'",
                           piece->name);
    return true;
}

static bool read_corners(wg_kit_reader *reader, wg_polygon *polygon)
{
    polygon->corners = WG_NEW(reader->context, wg_pair, WG_KIT_MAX_CORNERS);
    if (!polygon->corners || !wg_read_tile(reader, &polygon->fill))
        return false;
    for (const char *word; (word = wg_next_word(&reader->rest)) && word[0] != '#';) {
        wg_pair corner;
        if (!wg_parse_pair(word, &corner) || fabs(corner.x) > WG_KIT_MAX_SIDE ||
            fabs(corner.y) > WG_KIT_MAX_SIDE)
            return wg_kit_fail(reader, "write a corner as X,Y, each within %d of 0, not '%s'",
                               WG_KIT_MAX_SIDE, word);
        if (polygon->count == WG_KIT_MAX_CORNERS)
            return wg_kit_fail(reader, "a polygon has at most %d corners", WG_KIT_MAX_CORNERS);
        polygon->corners[polygon->count++] = corner;
    }
    if (polygon->count < 3 || fabs(wg_polygon_area(polygon)) < 1)
        return wg_kit_fail(reader, "a polygon needs three corners, and a tile's area inside them");
    return wg_polygon_is_simple(polygon) ||
           wg_kit_fail(reader, "the polygon meets itself; list each corner once, in order");
}

bool wg_read_polygon(wg_kit_reader *reader)
{
    return wg_claim_shape(reader) && read_corners(reader, &reader->piece->shape.outline);
}

bool wg_read_part(wg_kit_reader *reader)
{
    wg_piece *piece = reader->piece;
    wg_polygon part = {0};
    if (!piece->shape.outline.count)
        return wg_kit_fail(reader, "a part needs a 'polygon' above it");
    if (piece->parts.count == WG_KIT_MAX_SOCKETS)
        return wg_kit_fail(reader, "a piece may have at most %d parts", WG_KIT_MAX_SOCKETS);
    return read_corners(reader, &part) && WG_PUSH(reader->context, piece->parts, part);
}

bool wg_read_recipe(wg_kit_reader *reader)
{
    static const wg_field kind = {WG_FIELD("recipe", CHOICE, wg_recipe, kind), 0, 0, recipe_kinds};
    static const wg_field fields[] = {
        {WG_FIELD("size", RANGE, wg_recipe, size), MIN_RECIPE, WG_KIT_MAX_SIDE},
        {WG_FIELD("sockets", RANGE, wg_recipe, sockets), 1, WG_RECIPE_SOCKETS},
        {WG_FIELD("type", TYPE, wg_recipe, socket_type)},
        {WG_FIELD("width", INT, wg_recipe, socket_width), 1, WG_MAX_PASSAGE},
        {WG_FIELD("floor", TILE, wg_recipe, floor)},
        {WG_FIELD("wall", TILE, wg_recipe, wall)},
        {WG_FIELD("pillar", TILE, wg_recipe, pillar)},
        {0}};
    wg_recipe recipe = {.size = {10, 16}, .sockets = {2, 4}, .socket_type = -1, .socket_width = 2};
    if (!wg_claim_shape(reader) || !wg_read_field(reader, &kind, &recipe) ||
        !wg_read_fields(reader, fields, &recipe))
        return false;
    if (recipe.kind != WG_RECIPE_BOULDER && recipe.size.low < recipe.socket_width + 4)
        return wg_kit_fail(reader, "the size must be at least 4 more than the sockets' width");
    if (recipe.floor && reader->kit->tiles[recipe.floor].tile_class != WG_FLOOR)
        return wg_kit_fail(reader, "a recipe's floor must be a tile of class floor");
    if (recipe.socket_type < 0)
        recipe.socket_type = wg_kit_type(reader, "plain");
    reader->piece->recipe = recipe;
    return recipe.socket_type >= 0;
}

bool wg_add_socket(wg_kit_reader *reader, wg_shape *shape, wg_socket socket)
{
    if (shape->socket_count == WG_KIT_MAX_SOCKETS)
        return wg_kit_fail(reader, "a piece may have at most %d sockets", WG_KIT_MAX_SOCKETS);
    if (!shape->sockets)
        shape->sockets = WG_NEW(reader->context, wg_socket, WG_KIT_MAX_SOCKETS);
    if (!shape->sockets)
        return false;
    socket.line = reader->line;
    shape->sockets[shape->socket_count++] = socket;
    return true;
}

static bool read_socket_place(wg_kit_reader *reader, const wg_shape *shape, wg_socket *socket)
{
    static const wg_field at = {WG_FIELD("a socket's position", POINT, wg_socket, at),
                                -WG_KIT_MAX_SIDE, WG_KIT_MAX_SIDE};
    const char *next = reader->rest + strspn(reader->rest, " \t");
    if (shape->outline.count && !strncmp(next, "edge", strlen("edge"))) {
        const wg_field field = {wg_next_word(&reader->rest), WG_FIELD_INT, 0, 1,
                                (double)shape->outline.count};
        int edge = 1;
        if (!wg_read_field(reader, &field, &edge))
            return false;
        wg_polygon_edge_socket(&shape->outline, (size_t)edge - 1, socket);
        return true;
    }
    const char *word =
        wg_read_field(reader, &at, socket) ? wg_read_word(reader, "the socket's facing") : NULL;
    if (!word)
        return false;
    int side = wg_find_word(wg_side_names, word);
    socket->facing = side * 90;
    if (side < 0 && (shape->cells || !wg_parse_number(word, &socket->facing)))
        return wg_kit_fail(reader,
                           "a socket faces north, east, south or west, or on a polygon "
                           "some degrees; not '%s'",
                           word);
    socket->facing = wg_wrap_degrees(socket->facing);
    return true;
}

bool wg_read_socket(wg_kit_reader *reader)
{
    static const wg_field fields[] = {
        {WG_FIELD("type", TYPE, wg_socket, type)},
        {WG_FIELD("width", INT, wg_socket, width), 1, WG_KIT_MAX_SIDE},
        {0}};
    wg_shape *shape = &reader->piece->shape;
    wg_socket socket = {.width = 1, .type = -1};
    if (!shape->cells && !shape->outline.count)
        return wg_kit_fail(reader, "a socket needs a drawing or a polygon above it");
    if (!read_socket_place(reader, shape, &socket) || !wg_read_fields(reader, fields, &socket))
        return false;
    if (socket.type < 0)
        socket.type = wg_kit_type(reader, "plain");
    if (socket.type < 0)
        return false;
    if (!shape->cells)
        return wg_add_socket(reader, shape, socket);
    return wg_add_tile_socket(reader, shape, (int)socket.at.x, (int)socket.at.y,
                              (int)socket.facing / 90, socket);
}

/* The slots that every adventure site fills come with their rules. */
static wg_slot usual_slot(const char *name)
{
    static const wg_slot usual[] = {
        {.name = "boss", .rule = WG_SLOT_FAR, .count = {1, 1}, .room = 1},
        {.name = "loot", .rule = WG_SLOT_BEHIND, .count = {1, 1}, .wall = true},
        {.name = "guard", .rule = WG_SLOT_BETWEEN, .count = {2, 4}}};
    for (size_t i = 0; i < WG_COUNT(usual); i++)
        if (!strcmp(usual[i].name, name))
            return usual[i];
    return (wg_slot){.name = name, .count = {1, 1}};
}

bool wg_read_slot(wg_kit_reader *reader)
{
    static const wg_field fields[] = {
        {WG_FIELD("anywhere", KEYWORD, wg_slot, rule), WG_SLOT_ANYWHERE},
        {WG_FIELD("far", KEYWORD, wg_slot, rule), WG_SLOT_FAR},
        {WG_FIELD("behind", KEYWORD, wg_slot, rule), WG_SLOT_BEHIND},
        {WG_FIELD("between", KEYWORD, wg_slot, rule), WG_SLOT_BETWEEN},
        {WG_FIELD("near", KEYWORD, wg_slot, rule), WG_SLOT_NEAR},
        {WG_FIELD("centre", KEYWORD, wg_slot, rule), WG_SLOT_CENTRE},
        {WG_FIELD("at", POINT, wg_slot, at), -WG_KIT_MAX_SIDE, WG_KIT_MAX_SIDE},
        {WG_FIELD("count", RANGE, wg_slot, count), 0, MAX_SLOT_COUNT},
        {WG_FIELD("chance", NUMBER, wg_slot, chance), 0, 100},
        {WG_FIELD("room", INT, wg_slot, room), 0, MAX_ROOM},
        {WG_FIELD("wall", FLAG, wg_slot, wall)},
        {0}};
    const double nowhere = 2 * WG_KIT_MAX_SIDE;
    const char *name = wg_read_word(reader, "the slot's name");
    if (!name)
        return false;
    if (!strcmp(name, "start") || !strcmp(name, "key"))
        return wg_kit_fail(reader, "wgen-tiles places the %s itself; rename this slot", name);
    wg_slot slot = usual_slot(name);
    int usual_room = slot.room;
    wg_range usual_count = slot.count;
    slot.chance = 100, slot.line = reader->line, slot.at.x = nowhere;
    slot.room = slot.count.low = -1;
    if (!wg_read_fields(reader, fields, &slot))
        return false;
    bool fixed = slot.at.x != nowhere;
    if (fixed)
        slot.rule = WG_SLOT_AT, slot.wall = false;
    if (slot.room < 0)
        slot.room = fixed ? 0 : usual_room;
    if (slot.count.low < 0)
        slot.count = fixed ? (wg_range){1, 1} : usual_count;
    if (reader->piece->slots.count == WG_KIT_MAX_SOCKETS)
        return wg_kit_fail(reader, "a piece may have at most %d slots", WG_KIT_MAX_SOCKETS);
    return WG_PUSH(reader->context, reader->piece->slots, slot);
}
