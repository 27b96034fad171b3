/* A map's JSON. Gids are plain arrays and tilesets are embedded, since not every engine reads
 * Tiled's other forms. */
#include "base/sort.h"
#include "exchange/cells.h"
#include "exchange/tiled/write/draft.h"

#include <string.h>

typedef struct map_writer {
    wg_sink *sink;
    const wg_tiled_map *map;
    uint64_t last_object; /* id */
} map_writer;

static void put_decimal(wg_sink *sink, const char *name, double value)
{
    wg_put_key(sink, name);
    wg_put_fix(sink, wg_fix_from_double(value));
}

static void put_string(wg_sink *sink, const char *name, const char *value)
{
    wg_put_key(sink, name);
    wg_put_json(sink, value);
}

static bool skip_digits(const char **text)
{
    size_t count = strspn(*text, "0123456789");
    *text += count;
    return count > 0;
}

static bool is_json_number(const char *text)
{
    text += *text == '-';
    if (*text == '0')
        text++;
    else if (!skip_digits(&text))
        return false;
    if (*text == '.' && (text++, !skip_digits(&text)))
        return false;
    if (wg_lower(*text) != 'e')
        return !*text;
    text += 1 + (text[1] == '+' || text[1] == '-');
    return skip_digits(&text) && !*text;
}

static void put_members(wg_sink *sink, wg_fields members, bool is_list);

static void put_field_value(wg_sink *sink, const wg_detail_field *field, wg_fields members)
{
    if (field->kind == WG_DETAIL_RECORD || field->kind == WG_DETAIL_LIST)
        put_members(sink, members, field->kind == WG_DETAIL_LIST);
    else if (field->kind == WG_DETAIL_TRUTH)
        wg_put_text(sink, strcmp(field->value, "true") == 0 ? "true" : "false");
    else if (field->kind == WG_DETAIL_NUMBER && is_json_number(field->value))
        wg_put_text(sink, field->value);
    else
        wg_put_json(sink, field->value);
}

static void put_members(wg_sink *sink, wg_fields members, bool is_list)
{
    wg_put_char(sink, is_list ? '[' : '{');
    wg_fields within;
    for (const wg_detail_field *field; (field = wg_next_field(&members, &within));) {
        if (!is_list) {
            wg_put_json(sink, field->name);
            wg_put_char(sink, ':');
        }
        put_field_value(sink, field, within);
        wg_put_text(sink, members.count ? "," : "");
    }
    wg_put_char(sink, is_list ? ']' : '}');
}

/* A value that does not suit its type goes as a string. */
static void put_typed_property(wg_sink *sink, const wg_property *property)
{
    static const char *const numeric[] = {"int", "float", "object", NULL};
    const char *type = property->type;
    wg_detail_field value = {.value = property->value, .kind = WG_DETAIL_TEXT};
    if (wg_find_word(numeric, type) >= 0 && is_json_number(property->value))
        value.kind = WG_DETAIL_NUMBER;
    else if (wg_find_word(numeric, type) >= 0 || !*type)
        type = "string";
    else if (strcmp(type, "bool") == 0)
        value.kind = WG_DETAIL_TRUTH;
    else if (strcmp(type, "class") == 0 || strcmp(type, "list") == 0)
        value.kind = *type == 'c' ? WG_DETAIL_RECORD : WG_DETAIL_LIST;
    wg_put_text(sink, "{\"name\":");
    wg_put_json(sink, property->name);
    put_string(sink, "type", type);
    if (property->custom)
        put_string(sink, "propertytype", property->custom);
    wg_put_key(sink, "value");
    put_field_value(sink, &value, property->members);
    wg_put_char(sink, '}');
}

static void put_details(wg_sink *sink, const wg_details *details, const char *between)
{
    wg_fields rest = details->fields, members;
    for (const wg_detail_field *field; (field = wg_next_field(&rest, &members));) {
        wg_put_char(sink, ',');
        wg_put_json(sink, field->name);
        wg_put_char(sink, ':');
        put_field_value(sink, field, members);
    }
    for (size_t i = 0; i < details->properties.count; i++) {
        wg_put_text(sink, i ? between : ",\"properties\":[");
        put_typed_property(sink, &details->properties.items[i]);
    }
    wg_put_text(sink, details->properties.count ? "]" : "");
}

/* Tiled and engines expect these, even where they only say what is usual. */
static void put_usual(wg_sink *sink, const wg_details *details, const char *name, const char *json)
{
    if (wg_find_field(details->fields, name, NULL))
        return;
    wg_put_key(sink, name);
    wg_put_text(sink, json);
}

static void put_object(map_writer *out, const wg_map_object *object)
{
    wg_sink *sink = out->sink;
    wg_put_text(sink, "\n{\"id\":");
    wg_put_integer(sink, (int64_t)(object->id ? object->id : ++out->last_object));
    put_usual(sink, &object->details, "visible", "true");
    put_string(sink, "name", object->name);
    put_string(sink, "type", object->class);
    put_decimal(sink, "x", object->anchor.x);
    put_decimal(sink, "y", object->anchor.y);
    put_decimal(sink, "width", object->size.x);
    put_decimal(sink, "height", object->size.y);
    put_decimal(sink, "rotation", object->rotation);
    if (object->gid)
        wg_put_format(sink, ",\"gid\":%u", object->gid);
    put_details(sink, &object->details, ",");
    wg_put_char(sink, '}');
}

typedef struct gid_rows {
    const uint32_t *gids;
    size_t width;
} gid_rows;

static void put_gid(wg_sink *sink, const void *argument, size_t cell)
{
    const gid_rows *rows = argument;
    if (cell)
        wg_put_char(sink, ',');
    if (cell % rows->width == 0)
        wg_put_char(sink, '\n');
    wg_put_integer(sink, rows->gids[cell]);
}

static void put_contents(map_writer *out, const wg_map_layer *layer)
{
    const wg_tiled_map *map = out->map;
    wg_sink *sink = out->sink;
    if (layer->gids) {
        wg_put_format(sink, ",\"width\":%d,\"height\":%d,\"data\":[", map->width, map->height);
        wg_put_rows(sink, wg_map_cells(map), put_gid, &(gid_rows){layer->gids, (size_t)map->width});
        wg_put_char(sink, ']');
    } else if (layer->kind == WG_OBJECT_LAYER) {
        put_usual(sink, &layer->details, "draworder", "\"topdown\"");
        wg_put_text(sink, ",\"objects\":[");
        for (size_t i = 0; i < layer->objects.count && wg_keep_going(sink->context, i); i++) {
            wg_put_text(sink, i ? "," : "");
            put_object(out, &layer->objects.items[i]);
        }
        wg_put_char(sink, ']');
    }
}

/* A group stays open until a layer comes that is no deeper. */
static void put_map_layers(map_writer *out)
{
    wg_sink *sink = out->sink;
    const wg_map_layer *layers = out->map->layers.items;
    for (size_t i = 0, count = out->map->layers.count; i < count; i++) {
        const wg_map_layer *layer = &layers[i];
        bool is_first = i == 0 || layer->depth > layers[i - 1].depth;
        wg_put_format(sink, "%s\n{\"id\":%zu,\"type\":\"%s\",\"x\":0,\"y\":0", is_first ? "" : ",",
                      i + 1, wg_layer_kind_names[layer->kind]);
        put_usual(sink, &layer->details, "visible", "true");
        put_string(sink, "name", layer->name);
        put_decimal(sink, "opacity", layer->opacity);
        if (layer->offset.x != 0 || layer->offset.y != 0) {
            put_decimal(sink, "offsetx", layer->offset.x);
            put_decimal(sink, "offsety", layer->offset.y);
        }
        put_details(sink, &layer->details, ",");
        put_contents(out, layer);
        bool is_group = layer->kind == WG_GROUP_LAYER;
        wg_put_text(sink, is_group ? ",\"layers\":[" : "}");
        for (uint32_t open = layer->depth + is_group;
             open > (i + 1 < count ? layers[i + 1].depth : 0); open--)
            wg_put_text(sink, "]}");
    }
}

static void put_tileset(wg_sink *sink, const wg_tiled_map *map, const wg_tileset *tileset,
                        const uint32_t *tiles, size_t count)
{
    wg_put_format(sink,
                  "\n{\"firstgid\":%u,\"tilecount\":%u,\"columns\":%u,\"tilewidth\":%u,"
                  "\"tileheight\":%u,\"margin\":%u,\"spacing\":%u",
                  tileset->first, *tileset->image ? tileset->count : (uint32_t)count,
                  tileset->columns, tileset->tile_width, tileset->tile_height, tileset->margin,
                  tileset->spacing);
    put_string(sink, "name", tileset->name);
    if (*tileset->image) {
        put_string(sink, "image", tileset->image);
        wg_put_format(sink, ",\"imagewidth\":%u,\"imageheight\":%u", tileset->image_width,
                      tileset->image_height);
    }
    if (tileset->offset_x || tileset->offset_y)
        wg_put_format(sink, ",\"tileoffset\":{\"x\":%d,\"y\":%d}", tileset->offset_x,
                      tileset->offset_y);
    if (*tileset->transparent)
        put_string(sink, "transparentcolor", tileset->transparent);
    put_details(sink, &tileset->details, ",");
    wg_put_text(sink, ",\"tiles\":[");
    for (size_t i = 0; i < count; i++) {
        const wg_map_tile *tile = &map->tiles.items[tiles[i]];
        wg_put_format(sink, "%s\n{\"id\":%u", i ? "," : "", tile->gid - tileset->first);
        if (*tile->class)
            put_string(sink, "type", tile->class);
        put_details(sink, &tile->details, ",");
        wg_put_char(sink, '}');
    }
    wg_put_text(sink, "]}");
}

/* Tiles keep their order, since a collection's may have been arranged by hand. */
static bool put_tilesets(wg_sink *sink, const wg_tiled_map *map)
{
    size_t count = map->tiles.count;
    uint64_t *places = WG_NEW(sink->context, uint64_t, count);
    uint32_t *tiles = WG_NEW(sink->context, uint32_t, count);
    if (!places || !tiles)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const wg_tileset *tileset = wg_map_tileset_of(map, map->tiles.items[i].gid);
        places[i] = tileset ? (uint64_t)(tileset - map->tilesets.items) : WG_NONE;
        tiles[i] = i;
    }
    if (!wg_sort(sink->context, places, tiles, count))
        return false;
    for (size_t i = 0, start = 0, end = 0; i < map->tilesets.count; i++, start = end) {
        while (end < count && places[end] == i)
            end++;
        wg_put_text(sink, i ? "," : "");
        put_tileset(sink, map, &map->tilesets.items[i], tiles + start, end - start);
    }
    return true;
}

bool wg_put_map(wg_sink *sink, const wg_tiled_map *map)
{
    map_writer out = {sink, map};
    for (size_t i = 0; i < map->layers.count; i++)
        for (size_t j = 0; j < map->layers.items[i].objects.count; j++)
            out.last_object = WG_MAX(out.last_object, map->layers.items[i].objects.items[j].id);
    wg_put_format(sink,
                  "{\"type\":\"map\",\"version\":\"1.8\",\"orientation\":\"orthogonal\","
                  "\"infinite\":false,\"width\":%d,\"height\":%d,\"tilewidth\":%d,"
                  "\"tileheight\":%d",
                  map->width, map->height, map->tile_width, map->tile_height);
    put_usual(sink, &map->details, "renderorder", "\"right-down\"");
    wg_put_text(sink, ",\n\"layers\":[");
    put_map_layers(&out);
    wg_put_format(sink, "],\n\"nextlayerid\":%zu,\"nextobjectid\":", map->layers.count + 1);
    wg_put_integer(sink, (int64_t)out.last_object + 1);
    wg_put_text(sink, ",\n\"tilesets\":[");
    if (!put_tilesets(sink, map))
        return false;
    wg_put_text(sink, "]\n");
    put_details(sink, &map->details, ",\n");
    wg_put_text(sink, "}\n");
    return !wg_failed(sink->context);
}
