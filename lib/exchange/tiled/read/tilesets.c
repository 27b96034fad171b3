/* A map's tilesets, in it or beside it. */
#include "exchange/tiled/read/reader.h"

enum { LARGEST_IMAGE = 1 << 20 }; /* pixels a side */

static uint32_t pixels(wg_context *context, const json_t *holder, const char *name)
{
    return (uint32_t)wg_member_number(context, holder, name, 0, LARGEST_IMAGE, 0);
}

static void read_cut(wg_context *context, const json_t *tree, wg_tileset *tileset)
{
    tileset->image_width = pixels(context, tree, "imagewidth");
    tileset->image_height = pixels(context, tree, "imageheight");
    tileset->tile_width = pixels(context, tree, "tilewidth");
    tileset->tile_height = pixels(context, tree, "tileheight");
    tileset->margin = pixels(context, tree, "margin");
    tileset->spacing = pixels(context, tree, "spacing");
    tileset->columns = wg_tiles_along(tileset, tileset->image_width, tileset->tile_width);
    double count = (double)tileset->columns *
                   wg_tiles_along(tileset, tileset->image_height, tileset->tile_height);
    tileset->count = (uint32_t)wg_member_number(context, tree, "tilecount", 0, WG_GID_TILE,
                                                WG_MIN(count, WG_GID_TILE));
}

/* A collection spans its highest id, and its tiles' size is that of the largest. */
static void take_in(wg_context *context, wg_tileset *collection, const json_t *tile, uint32_t id)
{
    uint32_t width = pixels(context, tile, json_object_get(tile, "width") ? "width" : "imagewidth");
    uint32_t height =
        pixels(context, tile, json_object_get(tile, "height") ? "height" : "imageheight");
    collection->count = WG_MAX(collection->count, id + 1);
    collection->tile_width = WG_MAX(collection->tile_width, width);
    collection->tile_height = WG_MAX(collection->tile_height, height);
}

/* Adds to what is known of a tile. `limit` is the first gid of the next tileset. */
static bool read_tile(wg_map_reader *reader, wg_tileset *tileset, const json_t *tree, uint32_t id,
                      uint32_t limit)
{
    static const char *const taken[] = {"id", "type", "class", NULL};
    wg_context *context = reader->context;
    if (id >= limit - tileset->first || (*tileset->image && id >= wg_tileset_gids(tileset)))
        return true; /* left over from a larger image */
    if (!*tileset->image)
        take_in(context, tileset, tree, id);
    wg_map_tile tile = {tileset->first + id, wg_read_class(context, tree)};
    if (!tile.class || !wg_read_details(context, tree, taken, &tile.details))
        return false;
    if (!*tile.class && !tile.details.properties.count && !tile.details.fields.count)
        return true;
    wg_map_tile *added = wg_map_add_tile(context, reader->map, tile.gid);
    if (added)
        *added = tile;
    return added;
}

static bool read_tiles(wg_map_reader *reader, const json_t *tree, wg_tileset *tileset,
                       uint32_t limit)
{
    wg_context *context = reader->context;
    json_t *tiles = json_object_get(tree, "tiles");
    for (size_t i = 0; i < json_array_size(tiles) && !wg_failed(context); i++) {
        const json_t *tile = json_array_get(tiles, i);
        read_tile(reader, tileset, tile,
                  (uint32_t)wg_member_number(context, tile, "id", 0, WG_GID_TILE, 0), limit);
    }
    /* Before version 1.2, JSON had them as an object. */
    for (void *at = json_object_iter(tiles); at; at = json_object_iter_next(tiles, at)) {
        int id;
        if (wg_parse_int(json_object_iter_key(at), 0, WG_GID_TILE, &id))
            read_tile(reader, tileset, json_object_iter_value(at), (uint32_t)id, limit);
    }
    return !wg_failed(context);
}

bool wg_read_tileset(wg_map_reader *reader, const json_t *tree, uint32_t first, uint32_t limit)
{
    static const char *const taken[] = {
        "type",   "version",    "tiledversion",   "firstgid",         "name",
        "image",  "imagewidth", "imageheight",    "tilewidth",        "tileheight",
        "margin", "spacing",    "columns",        "tilecount",        "tileoffset",
        "tiles",  "grid",       "editorsettings", "transparentcolor", NULL};
    wg_context *context = reader->context;
    const json_t *offset = json_object_get(tree, "tileoffset");
    wg_tileset tileset = {wg_copy_text(context, wg_member_text(tree, "name")), .first = first};
    tileset.transparent = wg_copy_text(context, wg_member_text(tree, "transparentcolor"));
    tileset.image = wg_copy_text(context, wg_member_text(tree, "image"));
    tileset.offset_x =
        (int32_t)wg_member_number(context, offset, "x", -LARGEST_IMAGE, LARGEST_IMAGE, 0);
    tileset.offset_y =
        (int32_t)wg_member_number(context, offset, "y", -LARGEST_IMAGE, LARGEST_IMAGE, 0);
    if (wg_failed(context))
        return false;
    if (first >= limit)
        return wg_fail(context,
                       "the tilesets' first gids do not rise; save the map again from Tiled");
    if (*tileset.image)
        read_cut(context, tree, &tileset);
    else
        tileset.count = tileset.tile_width = tileset.tile_height = 1;
    return read_tiles(reader, tree, &tileset, limit) &&
           wg_read_details(context, tree, taken, &tileset.details) &&
           WG_PUSH(context, reader->map->tilesets, tileset);
}

static bool read_named_tileset(wg_map_reader *reader, const char *path, uint32_t first,
                               uint32_t limit)
{
    const json_t *tree = wg_read_named_file(reader, path);
    if (tree && json_object_set_new_nocheck(reader->first_gids, path, json_integer(first)) != 0)
        return wg_fail_memory(reader->context);
    return tree && wg_read_tileset(reader, tree, first, limit);
}

bool wg_read_tilesets(wg_map_reader *reader, const json_t *tree)
{
    wg_context *context = reader->context;
    const json_t *list = json_object_get(tree, "tilesets");
    for (size_t i = 0; i < json_array_size(list) && !wg_failed(context); i++) {
        const json_t *entry = json_array_get(list, i), *next = json_array_get(list, i + 1);
        const char *path = wg_member_text(entry, "source");
        uint32_t first = (uint32_t)wg_member_number(context, entry, "firstgid", 1, WG_GID_TILE, 1);
        uint32_t limit = (uint32_t)wg_member_number(context, next, "firstgid", 1, WG_GID_TILE,
                                                    next ? 1 : WG_GID_TILE);
        if (*path)
            read_named_tileset(reader, path, first, limit);
        else
            wg_read_tileset(reader, entry, first, limit);
    }
    return !wg_failed(context);
}

uint32_t wg_first_gid_of(wg_map_reader *reader, const char *path)
{
    uint32_t first = (uint32_t)json_integer_value(json_object_get(reader->first_gids, path));
    if (first)
        return first;
    first = wg_map_next_gid(reader->map);
    return read_named_tileset(reader, path, first, WG_GID_TILE) ? first : 0;
}
