/* Fills in what a kit leaves unsaid, once all of it has been read. */
#include "kit/syntax.h"

#include "base/sets.h"

#include <string.h>

static uint8_t first_of_class(const wg_kit *kit, wg_class tile_class)
{
    uint8_t first = 0;
    for (int glyph = '!'; glyph <= '~'; glyph++) {
        const wg_kit_tile *tile = &kit->tiles[glyph];
        if (tile->name && tile->tile_class == tile_class &&
            (!first || tile->line < kit->tiles[first].line))
            first = (uint8_t)glyph;
    }
    return first;
}

static bool is_free(const wg_kit *kit, uint8_t glyph)
{
    for (size_t i = 0; i < kit->type_count; i++)
        if (kit->types[i].glyph == glyph)
            return false;
    return !kit->tiles[glyph].name;
}

/* A tile for a part that the kit has given to none: a new one, while glyphs last. */
static uint8_t imply(wg_kit *kit, char liked, const char *name, wg_class tile_class)
{
    for (int glyph = '!'; glyph <= '~'; glyph++)
        if (kit->tiles[glyph].name && kit->tiles[glyph].tile_class == tile_class &&
            !strcmp(kit->tiles[glyph].name, name))
            return (uint8_t)glyph;
    uint8_t glyph = (uint8_t)liked;
    for (uint8_t next = '!'; !is_free(kit, glyph) && next <= '~'; next++)
        glyph = next;
    if (!is_free(kit, glyph)) {
        glyph = first_of_class(kit, tile_class);
        return glyph ? glyph : kit->filler;
    }
    kit->tiles[glyph] = (wg_kit_tile){name, tile_class, SIZE_MAX, true};
    return glyph;
}

static void default_tile(uint8_t *glyph, uint8_t otherwise)
{
    if (!*glyph)
        *glyph = otherwise;
}

static void settle_water(wg_kit *kit)
{
    default_tile(&kit->sea.deep, first_of_class(kit, WG_DEEP));
    default_tile(&kit->sea.shallow, first_of_class(kit, WG_SHALLOW));
    if (!kit->sea.deep)
        kit->sea.deep = imply(kit, 'W', "sea", WG_DEEP);
    if (!kit->sea.shallow)
        kit->sea.shallow = imply(kit, '~', "shallows", WG_SHALLOW);
    default_tile(&kit->river.deep, kit->sea.deep);
    default_tile(&kit->river.shallow, kit->sea.shallow);
    if (!kit->passage.bridge)
        kit->passage.bridge = imply(kit, '=', "bridge", WG_FLOOR);
    if (!kit->passage.dock)
        kit->passage.dock = imply(kit, 'H', "dock", WG_FLOOR);
}

bool wg_need_class(wg_kit_reader *reader, uint8_t glyph, wg_class wanted, const char *part)
{
    const wg_kit_tile *tile = &reader->kit->tiles[glyph];
    if (!glyph)
        return wg_kit_fail(reader, "the kit has no %s tile; add one, as in 'tile %s %s'",
                           wg_class_names[wanted], wanted == WG_FLOOR ? ". ground" : "# wall",
                           wg_class_names[wanted]);
    if (tile->tile_class == wanted)
        return true;
    reader->line = tile->line;
    return wg_kit_fail(reader, "tile %s is %s, so its class must be %s", tile->name, part,
                       wg_class_names[wanted]);
}

static bool settle_tiles(wg_kit_reader *reader)
{
    wg_kit *kit = reader->kit;
    kit->first_floor = first_of_class(kit, WG_FLOOR);
    default_tile(&kit->background, first_of_class(kit, WG_BLOCKED));
    if (kit->background && kit->tiles[kit->background].tile_class == WG_BLOCKED)
        default_tile(&kit->filler, kit->background);
    default_tile(&kit->filler, first_of_class(kit, WG_BLOCKED));
    default_tile(&kit->passage.floor, kit->first_floor);
    default_tile(&kit->start_floor, kit->passage.floor);
    default_tile(&kit->start, kit->start_floor);
    if (!wg_need_class(reader, kit->passage.floor, WG_FLOOR, "the floor of passages") ||
        !wg_need_class(reader, kit->filler, WG_BLOCKED, "the filler"))
        return false;
    settle_water(kit);
    if (!kit->gate)
        kit->gate = imply(kit, '!', "gate", WG_FLOOR);
    default_tile(&kit->gate_wall,
                 kit->passage.wall && kit->tiles[kit->passage.wall].tile_class == WG_BLOCKED
                     ? kit->passage.wall
                     : kit->filler);
    return wg_need_class(reader, kit->gate, WG_FLOOR, "the gate") &&
           wg_need_class(reader, kit->gate_wall, WG_BLOCKED, "the wall of a gate") &&
           wg_need_class(reader, kit->start, WG_FLOOR, "the start") &&
           wg_need_class(reader, kit->start_floor, WG_FLOOR, "the floor round the start") &&
           wg_need_class(reader, kit->passage.bridge, WG_FLOOR, "the bridge") &&
           (!kit->passage.ford || wg_need_class(reader, kit->passage.ford, WG_FLOOR, "the ford")) &&
           wg_need_class(reader, kit->passage.dock, WG_FLOOR, "the dock");
}

static bool accepts(const wg_socket_type *type, const wg_socket_type *other)
{
    return !type->fits || wg_list_has(type->fits, other->name);
}

static bool settle_types(wg_kit_reader *reader)
{
    wg_kit *kit = reader->kit;
    for (size_t a = 0; a < kit->type_count; a++) {
        wg_socket_type *type = &kit->types[a];
        if (type->glyph && kit->tiles[type->glyph].name)
            default_tile(&type->open, type->glyph);
        if ((type->open && !wg_need_class(reader, type->open, WG_FLOOR, "an open socket")) ||
            (type->door && !wg_need_class(reader, type->door, WG_FLOOR, "a door")))
            return false;
        for (size_t b = 0; b < kit->type_count; b++) {
            reader->line = type->line;
            if (b < a && type->glyph && type->glyph == kit->types[b].glyph)
                return wg_kit_fail(reader, "glyph %c already marks the socket type %s", type->glyph,
                                   kit->types[b].name);
            if (accepts(type, &kit->types[b]) && accepts(&kit->types[b], type))
                type->partners |= UINT64_C(1) << b;
        }
    }
    return true;
}

static bool settle_piece(wg_kit_reader *reader, wg_piece *piece)
{
    reader->line = piece->line;
    if (piece->shape.cells)
        return wg_finish_drawing(reader, piece);
    if (reader->kit->town)
        return true;
    if (piece->recipe.kind == WG_NO_RECIPE && !piece->shape.outline.count)
        return wg_kit_fail(reader, "piece %s has no shape; add 'draw', 'polygon' or 'recipe'",
                           piece->name);
    default_tile(&piece->recipe.floor, reader->kit->first_floor);
    default_tile(&piece->recipe.wall, first_of_class(reader->kit, WG_BLOCKED));
    return true;
}

/* From the piece's group and outline, so that renaming it, redrawing its inside or adding another
 * moves nothing. Pieces that are alike in these are told apart by their order. */
static bool identify(wg_context *context, const wg_kit *kit, wg_piece *piece, wg_map *seen)
{
    const wg_shape *shape = &piece->shape;
    const int64_t traits[] = {shape->width,           shape->height,      shape->socket_count,
                              shape->outline.count,   piece->recipe.kind, piece->recipe.size.low,
                              piece->recipe.size.high};
    uint64_t likeness = kit->groups.items[piece->group].identity;
    for (size_t i = 0; i < WG_COUNT(traits); i++)
        likeness = wg_seed_item(likeness, (uint64_t)traits[i]);
    uint32_t number = wg_map_get(seen, likeness) + 1;
    piece->identity = wg_seed_item(likeness, number);
    return wg_map_put(context, seen, likeness, number);
}

bool wg_finish_kit(wg_kit_reader *reader)
{
    wg_kit *kit = reader->kit;
    reader->line = WG_MAX(reader->line, 1);
    if (!kit->pieces.count)
        return wg_kit_fail(reader, "the kit has no piece; see wgen-kit(5)");
    if (!kit->name)
        kit->name = "custom";
    if (!settle_tiles(reader) || !settle_types(reader))
        return false;
    wg_map seen = {0};
    for (size_t i = 0; i < kit->groups.count; i++)
        kit->groups.items[i].identity = wg_seed_name(0, kit->groups.items[i].name);
    for (size_t i = 0; i < kit->pieces.count; i++)
        if (!settle_piece(reader, &kit->pieces.items[i]) ||
            !identify(reader->context, kit, &kit->pieces.items[i], &seen))
            return false;
    return !kit->town || wg_finish_town(reader);
}
