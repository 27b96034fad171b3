/* Reads a map's size and layers. */
#include "base/system.h"
#include "exchange/path.h"
#include "exchange/tiled/read/reader.h"
#include "exchange/tiled/shapes.h"
#include "world/world.h"

#include <limits.h>
#include <string.h>

enum { FULL_LAYERS = 4 };

typedef bool layer_visit(wg_map_reader *reader, const json_t *tree, uint32_t depth, void *user);

const json_t *wg_read_named_file(wg_map_reader *reader, const char *path)
{
    wg_context *context = reader->context;
    json_t *tree = json_object_get(reader->files, path);
    if (tree || wg_failed(context))
        return tree;
    wg_source source;
    const char *whole =
        wg_is_rooted(path) ? path : wg_format_text(context, "%s/%s", reader->folder, path);
    if (!whole || !wg_load_file(context, whole, &source)) {
        wg_prefix_error(context, "it needs the file %s beside it", path);
        return NULL;
    }
    const char *folder = wg_path_folder(context, path);
    tree = folder ? wg_document_read(context, &source) : NULL;
    if (tree && json_object_set_new_nocheck(reader->files, path, tree) != 0)
        wg_set_error(context, WG_NO_MEMORY, "out of memory");
    return !wg_failed(context) && wg_document_move(context, tree, folder) ? tree : NULL;
}

static bool each_layer(wg_map_reader *reader, const json_t *holder, uint32_t depth,
                       layer_visit *visit, void *user)
{
    wg_context *context = reader->context;
    if (depth > WG_DEEPEST_TREE)
        return wg_fail(context, "groups are nested more than %d deep", WG_DEEPEST_TREE);
    const json_t *layers = json_object_get(holder, "layers");
    for (size_t i = 0; i < json_array_size(layers); i++) {
        const json_t *tree = json_array_get(layers, i);
        if (!visit(reader, tree, depth, user)) {
            wg_prefix_error(context, "layer \"%.60s\"", wg_member_text(tree, "name"));
            return false;
        }
        if (!each_layer(reader, tree, depth + 1, visit, user))
            return false;
    }
    return true;
}

/* Decodes each chunk of an infinite map's layer. With `gids`, copies its tiles there; without,
 * grows `bounds` to hold them. */
static bool read_chunks(wg_map_reader *reader, const json_t *layer, wg_cell_box *bounds,
                        uint32_t *gids)
{
    wg_context *context = reader->context;
    const json_t *chunks = json_object_get(layer, "chunks");
    int largest = reader->largest_side;
    for (size_t i = 0; i < json_array_size(chunks); i++) {
        const json_t *chunk = json_array_get(chunks, i);
        int left = (int)wg_member_number(context, chunk, "x", -WG_FARTHEST, WG_FARTHEST, 0);
        int top = (int)wg_member_number(context, chunk, "y", -WG_FARTHEST, WG_FARTHEST, 0);
        int width = (int)wg_member_number(context, chunk, "width", 1, largest, 1);
        int count = width * (int)wg_member_number(context, chunk, "height", 1, largest, 1);
        uint32_t *cells = wg_decode_gids(context, layer, json_object_get(chunk, "data"), count);
        if (!cells || wg_failed(context))
            return false;
        for (int cell = 0; cell < count; cell++) {
            int x = left + cell % width, y = top + cell / width;
            if (cells[cell] && gids)
                gids[(y - reader->top) * reader->map->width + x - reader->left] = cells[cell];
            else if (cells[cell] && bounds)
                *bounds =
                    (wg_cell_box){WG_MIN(bounds->left, x), WG_MIN(bounds->top, y),
                                  WG_MAX(bounds->right, x + 1), WG_MAX(bounds->bottom, y + 1)};
        }
        wg_release(context, cells);
    }
    return true;
}

static bool grow_bounds(wg_map_reader *reader, const json_t *tree, uint32_t depth, void *bounds)
{
    (void)depth;
    return read_chunks(reader, tree, bounds, NULL);
}

static bool check_gids(wg_context *context, const wg_tiled_map *map, uint32_t *gids)
{
    static const uint32_t known = WG_GID_TILE | WG_GID_ACROSS | WG_GID_DOWN | WG_GID_DIAGONAL;
    uint32_t checked = 0;
    for (int cell = 0; cell < map->width * map->height; cell++) {
        uint32_t tile = gids[cell] & WG_GID_TILE;
        gids[cell] = tile ? gids[cell] & known : 0;
        if (tile && tile != checked && !wg_map_tileset_of(map, tile))
            return wg_fail(context, "tile %u at %d,%d is in no tileset; erase it in Tiled", tile,
                           cell % map->width, cell / map->width);
        checked = tile;
    }
    return true;
}

static uint32_t *read_tiles(wg_map_reader *reader, const json_t *tree, bool infinite)
{
    wg_context *context = reader->context;
    size_t count = (size_t)reader->map->width * (size_t)reader->map->height;
    size_t most = (size_t)FULL_LAYERS * reader->largest_side * reader->largest_side;
    reader->cells += count;
    if (reader->cells > most) {
        wg_set_error(context, WG_LIMIT, "the layers have more than %zu tiles in all", most);
        return NULL;
    }
    uint32_t *gids = infinite ? WG_NEW(context, uint32_t, count)
                              : wg_decode_gids(context, tree, json_object_get(tree, "data"), count);
    if (!gids || (infinite && !read_chunks(reader, tree, NULL, gids)))
        return NULL;
    return check_gids(context, reader->map, gids) ? gids : NULL;
}

static bool read_layer(wg_map_reader *reader, const json_t *tree, uint32_t depth, void *infinite)
{
    static const char *const taken[] = {"id",      "name",    "type",     "opacity",     "offsetx",
                                        "offsety", "x",       "y",        "width",       "height",
                                        "startx",  "starty",  "encoding", "compression", "data",
                                        "chunks",  "objects", "layers",   NULL};
    wg_context *context = reader->context;
    wg_tiled_map *map = reader->map;
    int kind = wg_find_word(wg_layer_kind_names, wg_member_text(tree, "type"));
    if (kind < 0)
        return true;
    if (map->layers.count == WG_MOST_MAP_LAYERS)
        return wg_fail_limit(context, "a map may have %d layers at most", WG_MOST_MAP_LAYERS);
    wg_map_layer layer = {wg_copy_text(context, wg_member_text(tree, "name")), (wg_layer_kind)kind,
                          .depth = depth};
    layer.opacity = wg_member_number(context, tree, "opacity", 0, 1, 1);
    layer.offset.x = wg_member_number(context, tree, "offsetx", -WG_FARTHEST, WG_FARTHEST, 0);
    layer.offset.y = wg_member_number(context, tree, "offsety", -WG_FARTHEST, WG_FARTHEST, 0);
    wg_pair corner = {(double)reader->left * map->tile_width,
                      (double)reader->top * map->tile_height};
    if (kind == WG_TILE_LAYER)
        layer.gids = read_tiles(reader, tree, *(bool *)infinite);
    else if (kind == WG_OBJECT_LAYER)
        wg_read_objects(reader, tree, corner, &layer);
    else if (kind == WG_IMAGE_LAYER)
        layer.offset = (wg_pair){layer.offset.x - corner.x, layer.offset.y - corner.y};
    return !wg_failed(context) && wg_read_details(context, tree, taken, &layer.details) &&
           wg_map_add_layer(context, map, layer);
}

static bool read_size(wg_map_reader *reader, const json_t *tree, bool infinite)
{
    wg_context *context = reader->context;
    wg_tiled_map *map = reader->map;
    int largest = reader->largest_side;
    map->tile_width = (int)wg_member_number(context, tree, "tilewidth", 1, WG_LARGEST_TILE, 1);
    map->tile_height = (int)wg_member_number(context, tree, "tileheight", 1, WG_LARGEST_TILE, 1);
    if (infinite) {
        wg_cell_box bounds = {INT_MAX, INT_MAX, INT_MIN, INT_MIN};
        if (!each_layer(reader, tree, 0, grow_bounds, &bounds))
            return false;
        if (bounds.left > bounds.right)
            return wg_fail(context, "the map is infinite and has no tiles; paint some in Tiled");
        reader->left = bounds.left;
        reader->top = bounds.top;
        map->width = bounds.right - bounds.left;
        map->height = bounds.bottom - bounds.top;
    } else {
        map->width = (int)wg_member_number(context, tree, "width", 1, largest, 0);
        map->height = (int)wg_member_number(context, tree, "height", 1, largest, 0);
    }
    if (map->width < 1 || map->height < 1 || map->width > largest || map->height > largest)
        return wg_fail_limit(context, "the map is %dx%d tiles, and its sides must be from 1 to %d",
                             map->width, map->height, largest);
    return !wg_failed(context);
}

static bool read_map(wg_map_reader *reader, const json_t *tree)
{
    static const char *const taken[] = {
        "type",           "version",     "tiledversion", "orientation",
        "infinite",       "width",       "height",       "tilewidth",
        "tileheight",     "nextlayerid", "nextobjectid", "compressionlevel",
        "editorsettings", "layers",      "tilesets",     NULL};
    wg_context *context = reader->context;
    const char *type = wg_member_text(tree, "type"), *shape = wg_member_text(tree, "orientation");
    if (!strcmp(type, "tileset") || !strcmp(type, "template"))
        return wg_fail(context, "this is a %s; give a map, saved as .tmx or .tmj", type);
    if (!*shape)
        return wg_fail(context, "this is not a Tiled map; give one saved as .tmx or .tmj");
    if (strcmp(shape, "orthogonal") != 0)
        return wg_fail(context, "the map is %.20s, and only orthogonal maps can be read", shape);
    bool infinite = wg_member_number(context, tree, "infinite", 0, 1, 0) > 0;
    return read_size(reader, tree, infinite) &&
           wg_read_details(context, tree, taken, &reader->map->details) &&
           wg_read_tilesets(reader, tree) && each_layer(reader, tree, 0, read_layer, &infinite);
}

static bool read_tileset_file(wg_map_reader *reader, const json_t *tree)
{
    const char *type = wg_member_text(tree, "type");
    if (*type ? strcmp(type, "tileset") != 0 : !json_object_get(tree, "tilewidth"))
        return wg_fail(reader->context, "this is no tileset; give one saved as .tsx or .tsj");
    return wg_read_tileset(reader, tree, 1, WG_GID_TILE);
}

static bool read_file(wg_context *context, const wg_source *source, int largest_side,
                      bool (*read)(wg_map_reader *reader, const json_t *tree), wg_tiled_map *map)
{
    *map = (wg_tiled_map){.path = source->name};
    const char *folder = wg_path_folder(context, source->name);
    json_t *tree = folder ? wg_document_read(context, source) : NULL;
    if (!tree)
        return false;
    wg_map_reader reader = {context,       largest_side ? largest_side : WG_MAX_GRID,
                            map,           folder,
                            json_object(), json_object()};
    if (!wg_document_move(context, tree, ".") || !read(&reader, tree))
        wg_prefix_error(context, "%s", source->name);
    json_decref(reader.first_gids);
    json_decref(reader.files);
    json_decref(tree);
    return !wg_failed(context);
}

bool wg_tiled_map_read(wg_context *context, const wg_source *source, int largest_side,
                       wg_tiled_map *map)
{
    return read_file(context, source, largest_side, read_map, map);
}

bool wg_tiled_tileset_read(wg_context *context, const wg_source *source, wg_tiled_map *map)
{
    return read_file(context, source, 0, read_tileset_file, map);
}
