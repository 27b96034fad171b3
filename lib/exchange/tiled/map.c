#include "exchange/tiled/map.h"

#include "base/maths.h"

#include <string.h>

const char *const wg_layer_kind_names[] = {"tilelayer", "objectgroup", "imagelayer", "group", NULL};

wg_map_layer *wg_map_add_layer(wg_context *context, wg_tiled_map *map, wg_map_layer layer)
{
    const wg_map_layer *layers = map->layers.items;
    uint32_t group = map->layers.count ? (uint32_t)map->layers.count - 1 : WG_NONE;
    while (group != WG_NONE &&
           (layers[group].kind != WG_GROUP_LAYER || layers[group].depth >= layer.depth))
        group = layers[group].group;
    layer.group = group;
    layer.depth = group == WG_NONE ? 0 : layers[group].depth + 1;
    return WG_PUSH(context, map->layers, layer) ? &map->layers.items[map->layers.count - 1] : NULL;
}

const wg_map_layer *wg_layer_group(const wg_tiled_map *map, const wg_map_layer *layer)
{
    return layer->group == WG_NONE ? NULL : &map->layers.items[layer->group];
}

wg_pair wg_layer_origin(const wg_tiled_map *map, const wg_map_layer *layer)
{
    wg_pair origin = {0, 0};
    for (; layer; layer = wg_layer_group(map, layer))
        origin = (wg_pair){origin.x + layer->offset.x, origin.y + layer->offset.y};
    return origin;
}

/* A tile that is drawn just half way between two cells stays with the nearer to its own. */
static int whole_cells(double cells)
{
    enum { FARTHEST = 1 << 20 };
    return (int)copysign(fmin(ceil(fabs(cells) - 0.5), FARTHEST), cells);
}

wg_shift wg_layer_shift(const wg_tiled_map *map, const wg_map_layer *layer)
{
    wg_pair origin = wg_layer_origin(map, layer);
    return (wg_shift){whole_cells(origin.x / map->tile_width),
                      whole_cells(origin.y / map->tile_height)};
}

const uint32_t *wg_drawn_gids(wg_context *context, const wg_tiled_map *map,
                              const wg_map_layer *layer)
{
    wg_shift shift = wg_layer_shift(map, layer);
    if (!shift.x && !shift.y)
        return layer->gids;
    uint32_t *gids = WG_NEW(context, uint32_t, wg_map_cells(map));
    for (int y = WG_MAX(shift.y, 0); gids && y < map->height + WG_MIN(shift.y, 0); y++)
        for (int x = WG_MAX(shift.x, 0); x < map->width + WG_MIN(shift.x, 0); x++)
            gids[y * map->width + x] = layer->gids[(y - shift.y) * map->width + x - shift.x];
    return gids;
}

size_t wg_wrapped_cell(const wg_tiled_map *map, size_t cell, wg_shift shift)
{
    if (!shift.x && !shift.y)
        return cell;
    int x = ((int)cell % map->width + shift.x % map->width + map->width) % map->width;
    int y = ((int)cell / map->width + shift.y % map->height + map->height) % map->height;
    return (size_t)y * (size_t)map->width + (size_t)x;
}

uint32_t wg_map_next_gid(const wg_tiled_map *map)
{
    const wg_tileset *last =
        map->tilesets.count ? &map->tilesets.items[map->tilesets.count - 1] : NULL;
    return last ? last->first + wg_tileset_gids(last) : 1;
}

const wg_tileset *wg_map_tileset_of(const wg_tiled_map *map, uint32_t gid)
{
    gid &= WG_GID_TILE;
    size_t low = 0, high = map->tilesets.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (map->tilesets.items[middle].first <= gid)
            low = middle + 1;
        else
            high = middle;
    }
    const wg_tileset *tileset = low ? &map->tilesets.items[low - 1] : NULL;
    return tileset && gid - tileset->first < wg_tileset_gids(tileset) ? tileset : NULL;
}

const wg_map_tile *wg_map_tile_of(const wg_tiled_map *map, uint32_t gid)
{
    uint32_t index = wg_map_get(&map->tile_of_gid, gid & WG_GID_TILE);
    return index == WG_NONE ? NULL : &map->tiles.items[index];
}

wg_map_tile *wg_map_add_tile(wg_context *context, wg_tiled_map *map, uint32_t gid)
{
    gid &= WG_GID_TILE;
    uint32_t index = wg_map_get(&map->tile_of_gid, gid);
    if (index == WG_NONE) {
        index = (uint32_t)map->tiles.count;
        if (!WG_PUSH(context, map->tiles, (wg_map_tile){gid, ""}) ||
            !wg_map_put(context, &map->tile_of_gid, gid, index))
            return NULL;
    }
    return &map->tiles.items[index];
}

wg_pair wg_tile_size(const wg_tiled_map *map, uint32_t gid)
{
    const wg_tileset *tileset = wg_map_tileset_of(map, gid);
    wg_pair size = {tileset ? tileset->tile_width : 0, tileset ? tileset->tile_height : 0};
    const wg_map_tile *tile = tileset && !*tileset->image ? wg_map_tile_of(map, gid) : NULL;
    if (!tile)
        return size;
    wg_fields fields = tile->details.fields;
    return (wg_pair){
        wg_field_number(fields, "width", wg_field_number(fields, "imagewidth", size.x)),
        wg_field_number(fields, "height", wg_field_number(fields, "imageheight", size.y))};
}

const char *wg_object_property(const wg_tiled_map *map, const wg_map_object *object,
                               const char *name)
{
    const char *own = wg_property_of(&object->details, name);
    const wg_map_tile *tile = own ? NULL : wg_map_tile_of(map, object->gid);
    return tile ? wg_property_of(&tile->details, name) : own;
}

bool wg_measure_png(const wg_source *image, uint32_t *width, uint32_t *height)
{
    enum { WIDTH_AT = 16, HEIGHT_AT = 20, HEADER_SIZE = 24 };
    if (image->size < HEADER_SIZE || memcmp(image->bytes, "\x89PNG", 4) != 0)
        return false;
    *width = *height = 0;
    for (int i = 0; i < 4; i++) {
        *width = *width << 8 | (uint8_t)image->bytes[WIDTH_AT + i];
        *height = *height << 8 | (uint8_t)image->bytes[HEIGHT_AT + i];
    }
    return true;
}
