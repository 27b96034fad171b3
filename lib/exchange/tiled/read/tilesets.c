/* A map's tilesets, in it or beside it. */
#include "exchange/path.h"
#include "exchange/tiled/read/reader.h"

#include <string.h>

enum { LARGEST_IMAGE = 1 << 20 }; /* pixels a side */

static uint32_t pixels(wg_context *context, const json_t *holder, const char *name)
{
    return (uint32_t)wg_field_number(context, holder, name, 0, LARGEST_IMAGE, 0);
}

/* `holder` is a tileset with one image, or a tile that has its own. */
static bool add_sheet(wg_map_reader *reader, const json_t *holder, const char *folder,
                      wg_map_sheet sheet)
{
    wg_context *context = reader->context;
    const char *colour = wg_field_text(holder, "transparentcolor");
    sheet.transparent = *colour ? wg_format_text(context, "#%s", colour + (*colour == '#')) : "";
    sheet.image = wg_path_join(context, folder, wg_field_text(holder, "image"));
    sheet.image_width = pixels(context, holder, "imagewidth");
    sheet.image_height = pixels(context, holder, "imageheight");
    if (sheet.count == 1) {
        sheet.tile_width = sheet.image_width;
        sheet.tile_height = sheet.image_height;
        sheet.columns = 1;
    } else {
        sheet.tile_width = pixels(context, holder, "tilewidth");
        sheet.tile_height = pixels(context, holder, "tileheight");
        sheet.margin = pixels(context, holder, "margin");
        sheet.spacing = pixels(context, holder, "spacing");
        sheet.columns = wg_tiles_along(&sheet, sheet.image_width, sheet.tile_width);
        double count =
            (double)sheet.columns * wg_tiles_along(&sheet, sheet.image_height, sheet.tile_height);
        sheet.count = (uint32_t)wg_field_number(context, holder, "tilecount", 0, WG_GID_TILE,
                                                WG_MIN(count, WG_GID_TILE));
    }
    wg_tiled_map *map = reader->map;
    if (map->sheets.count && map->sheets.items[map->sheets.count - 1].first >= sheet.first)
        return wg_fail(context, "tileset %s is out of order; save the map again from Tiled",
                       sheet.name);
    return !wg_failed(context) && WG_PUSH(context, map->sheets, sheet);
}

static bool read_tile(wg_map_reader *reader, const json_t *tree, uint32_t gid)
{
    wg_context *context = reader->context;
    wg_tiled_map *map = reader->map;
    wg_map_tile tile = {gid, wg_read_class(context, tree)};
    if (!tile.class || !wg_read_properties(context, tree, &tile.properties))
        return false;
    if (!*tile.class && !tile.properties.count)
        return true;
    return wg_map_put(context, &map->tile_of_gid, gid, (uint32_t)map->tiles.count) &&
           WG_PUSH(context, map->tiles, tile);
}

static bool read_tileset(wg_map_reader *reader, const json_t *tree)
{
    wg_context *context = reader->context;
    uint32_t first = (uint32_t)wg_field_number(context, tree, "firstgid", 1, WG_GID_TILE, 1);
    const char *source = wg_field_text(tree, "source");
    const char *folder = wg_path_folder(context, source);
    if (*source)
        tree = wg_read_named_file(reader, source);
    const char *name = wg_copy_text(context, wg_field_text(tree, "name"));
    const json_t *offset = json_object_get(tree, "tileoffset");
    offset = json_is_array(offset) ? json_array_get(offset, 0) : offset;
    wg_map_sheet sheet = {name, .first = first};
    sheet.offset_x =
        (int32_t)wg_field_number(context, offset, "x", -LARGEST_IMAGE, LARGEST_IMAGE, 0);
    sheet.offset_y =
        (int32_t)wg_field_number(context, offset, "y", -LARGEST_IMAGE, LARGEST_IMAGE, 0);
    if (wg_failed(context))
        return false;
    bool one_image = *wg_field_text(tree, "image");
    if (one_image && !add_sheet(reader, tree, folder, sheet))
        return false;
    const json_t *tiles = json_object_get(tree, "tiles");
    for (size_t i = 0; i < json_array_size(tiles) && !wg_failed(context); i++) {
        const json_t *tile = json_array_get(tiles, i);
        uint32_t gid =
            first + (uint32_t)wg_field_number(context, tile, "id", 0, WG_GID_TILE - first, 0);
        sheet.first = gid;
        sheet.count = 1;
        if (read_tile(reader, tile, gid) && !one_image && *wg_field_text(tile, "image"))
            add_sheet(reader, tile, folder, sheet);
    }
    return !wg_failed(context);
}

bool wg_read_tilesets(wg_map_reader *reader, const json_t *tree)
{
    const json_t *tilesets = json_object_get(tree, "tilesets");
    for (size_t i = 0; i < json_array_size(tilesets); i++)
        if (!read_tileset(reader, json_array_get(tilesets, i)))
            return false;
    return true;
}

const wg_map_tile *wg_map_tile_of(const wg_tiled_map *map, uint32_t gid)
{
    uint32_t index = wg_map_get(&map->tile_of_gid, gid & WG_GID_TILE);
    return index == WG_NONE ? NULL : &map->tiles.items[index];
}

const wg_map_sheet *wg_map_sheet_of(const wg_tiled_map *map, uint32_t gid)
{
    gid &= WG_GID_TILE;
    size_t low = 0, high = map->sheets.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (map->sheets.items[middle].first <= gid)
            low = middle + 1;
        else
            high = middle;
    }
    const wg_map_sheet *sheet = low ? &map->sheets.items[low - 1] : NULL;
    return sheet && gid - sheet->first < wg_sheet_gids(sheet) ? sheet : NULL;
}
