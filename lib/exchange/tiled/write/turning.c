#include "exchange/tiled/write/turning.h"

#include "base/maths.h"
#include "exchange/tiled/shapes.h"

#include <string.h>

uint32_t wg_turned_gid(uint32_t gid, int turning)
{
    if (gid && turning & WG_MIRRORED)
        gid ^= WG_GID_ACROSS;
    for (int quarter = turning % WG_MIRRORED; gid && quarter > 0; quarter--)
        gid = wg_gid_turn(gid);
    return gid;
}

static wg_pair turned_point(const wg_tiled_map *map, wg_pair point, int turning)
{
    if (turning & WG_MIRRORED)
        point.x = -point.x;
    for (int quarter = turning % WG_MIRRORED; quarter > 0; quarter--)
        point = (wg_pair){-point.y * map->tile_width / map->tile_height,
                          point.x * map->tile_height / map->tile_width};
    return point;
}

static wg_pair rotated(wg_pair point, double degrees)
{
    double sine, cosine;
    wg_sin_cos_degrees(degrees, &sine, &cosine);
    return (wg_pair){point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

static wg_pair anchor_to_middle(const wg_tiled_map *map, const wg_map_object *object)
{
    wg_pair corner = wg_object_corner(map, object);
    return rotated((wg_pair){corner.x + object->size.x / 2, corner.y + object->size.y / 2},
                   object->rotation);
}

static void centre_object(const wg_tiled_map *map, wg_map_object *object, wg_pair middle)
{
    wg_pair way = anchor_to_middle(map, object);
    object->anchor = (wg_pair){middle.x - way.x, middle.y - way.y};
}

static const char *length_text(wg_context *context, double pixels)
{
    char text[WG_NUMBER_SIZE];
    wg_format_fix(text, wg_fix_from_double(pixels));
    return wg_copy_text(context, text);
}

static bool turn_polygon(wg_context *context, const wg_tiled_map *map, int turning,
                         wg_map_object *object)
{
    if (!wg_unshare_details(context, &object->details))
        return false;
    wg_fields points = wg_object_points(object), point;
    while (wg_next_field(&points, &point)) {
        wg_pair was = {wg_field_number(point, "x", 0), wg_field_number(point, "y", 0)};
        wg_pair now = turned_point(map, rotated(was, object->rotation), turning);
        for (size_t i = 0; i < point.count; i++)
            point.items[i].value =
                length_text(context, *point.items[i].name == 'x' ? now.x : now.y);
    }
    object->anchor = turned_point(map, object->anchor, turning);
    object->rotation = 0;
    return !wg_failed(context);
}

static double length_of(wg_pair side)
{
    return sqrt(side.x * side.x + side.y * side.y);
}

/* Shapes stay upright where they can, since many engines pass over their rotation. */
bool wg_turn_object(wg_context *context, const wg_tiled_map *map, int turning,
                    wg_map_object *object)
{
    if (!turning)
        return true;
    if (wg_object_points(object).count)
        return turn_polygon(context, map, turning, object);
    wg_pair way = anchor_to_middle(map, object);
    wg_pair middle =
        turned_point(map, (wg_pair){object->anchor.x + way.x, object->anchor.y + way.y}, turning);
    object->size.x *=
        length_of(turned_point(map, rotated((wg_pair){1, 0}, object->rotation), turning));
    object->size.y *=
        length_of(turned_point(map, rotated((wg_pair){0, 1}, object->rotation), turning));
    if (turning & WG_MIRRORED) {
        object->rotation = -object->rotation;
        object->gid ^= object->gid ? WG_GID_ACROSS : 0;
    }
    object->rotation += 90 * (turning % WG_MIRRORED);
    double quarters = object->rotation / 90;
    if (!object->gid && quarters == floor(quarters) &&
        !wg_find_field(object->details.fields, "text", NULL)) {
        if (quarters / 2 != floor(quarters / 2))
            object->size = (wg_pair){object->size.y, object->size.x};
        object->rotation = 0;
    }
    centre_object(map, object, middle);
    return true;
}

/* Where Tiled draws a tile, from the middle of its cell. */
typedef struct drawn_box {
    wg_pair middle, size;
} drawn_box;

static drawn_box box_of_tile(const wg_tiled_map *map, const wg_tileset *tileset, uint32_t gid,
                             wg_pair offset)
{
    wg_pair cell = {map->tile_width, map->tile_height}, size = wg_tile_size(map, gid);
    if (strcmp(wg_field_text(tileset->details.fields, "tilerendersize"), "grid") == 0)
        size = cell;
    if (gid & WG_GID_DIAGONAL)
        size = (wg_pair){size.y, size.x};
    return (drawn_box){{offset.x + tileset->offset_x + (size.x - cell.x) / 2,
                        offset.y + tileset->offset_y - (size.y - cell.y) / 2},
                       size};
}

bool wg_turns_into_object(const wg_tiled_map *map, uint32_t gid, wg_pair offset, int turning,
                          wg_map_object *object)
{
    const wg_tileset *tileset = turning && gid ? wg_map_tileset_of(map, gid) : NULL;
    if (!tileset)
        return false;
    uint32_t flipped = wg_turned_gid(gid, turning), tile = gid & WG_GID_TILE;
    drawn_box drawn = box_of_tile(map, tileset, gid, offset);
    drawn_box by_flips = box_of_tile(map, tileset, flipped, offset);
    wg_pair middle = turned_point(map, drawn.middle, turning);
    wg_pair size = turned_point(map, drawn.size, turning);
    size = (wg_pair){fabs(size.x), fabs(size.y)};
    if (middle.x == by_flips.middle.x && middle.y == by_flips.middle.y &&
        size.x == by_flips.size.x && size.y == by_flips.size.y)
        return false;
    int whole = 0; /* an object has no diagonal flip, so the flips become a turning too */
    while (whole < WG_TURNINGS - 1 && wg_turned_gid(tile, whole) != flipped)
        whole++;
    const wg_map_tile *known = wg_map_tile_of(map, gid);
    *object = (wg_map_object){"", known ? known->class : "",
                              .gid = wg_turned_gid(tile, whole & WG_MIRRORED),
                              .size = whole % 2 ? (wg_pair){size.y, size.x} : size,
                              .rotation = 90 * (whole % WG_MIRRORED)};
    centre_object(map, object,
                  (wg_pair){middle.x + map->tile_width / 2.0, middle.y + map->tile_height / 2.0});
    return true;
}
