/* Reads a map's size and layers. */
#include "exchange/path.h"
#include "exchange/tiled/read/reader.h"

#include <limits.h>
#include <string.h>

enum { MOST_LAYERS = 1000, DEEPEST_GROUP = 64, LARGEST_TILE = 65536, FULL_LAYERS = 4 };

/* What a layer takes from the groups round it. */
typedef struct inheritance {
    const char *group;
    bool visible;
    double opacity;
    wg_pair offset;
    int depth;
} inheritance;

typedef bool layer_visit(wg_map_reader *reader, const json_t *tree, inheritance state, void *user);

const json_t *wg_read_named_file(wg_map_reader *reader, const char *path)
{
    wg_context *context = reader->context;
    json_t *tree = json_object_get(reader->files, path);
    if (tree || wg_failed(context))
        return tree;
    wg_source source;
    const char *whole =
        *path == '/' ? path : wg_format_text(context, "%s/%s", reader->folder, path);
    if (!whole || !reader->reading.load(context, whole, &source)) {
        wg_prefix_error(context, "it needs the file %s beside it", path);
        return NULL;
    }
    tree = wg_document_read(context, &source);
    if (tree && json_object_set_new(reader->files, path, tree) != 0)
        wg_set_error(context, WG_BAD_INPUT, "out of memory");
    return wg_failed(context) ? NULL : tree;
}

static bool each_layer(wg_map_reader *reader, const json_t *holder, inheritance outer,
                       layer_visit *visit, void *user)
{
    wg_context *context = reader->context;
    if (outer.depth++ > DEEPEST_GROUP)
        return wg_fail(context, "groups are nested more than %d deep", DEEPEST_GROUP);
    const json_t *layers = json_object_get(holder, "layers");
    for (size_t i = 0; i < json_array_size(layers); i++) {
        const json_t *tree = json_array_get(layers, i);
        inheritance state = outer;
        state.visible &= wg_field_number(context, tree, "visible", 0, 1, 1) > 0;
        state.opacity *= wg_field_number(context, tree, "opacity", 0, 1, 1);
        state.offset.x += wg_field_number(context, tree, "offsetx", -WG_FARTHEST, WG_FARTHEST, 0);
        state.offset.y += wg_field_number(context, tree, "offsety", -WG_FARTHEST, WG_FARTHEST, 0);
        if (strcmp(wg_field_text(tree, "type"), "group") == 0) {
            state.group = wg_field_text(tree, "name");
            if (!each_layer(reader, tree, state, visit, user))
                return false;
        } else if (wg_failed(context) || !visit(reader, tree, state, user)) {
            wg_prefix_error(context, "layer \"%.60s\"", wg_field_text(tree, "name"));
            return false;
        }
    }
    return !wg_failed(context);
}

/* Decodes each chunk of an infinite map's layer. With `gids`, copies its tiles there; without,
 * grows `bounds` to hold them. */
static bool read_chunks(wg_map_reader *reader, const json_t *layer, wg_cell_box *bounds,
                        uint32_t *gids)
{
    wg_context *context = reader->context;
    const json_t *chunks = json_object_get(layer, "chunks");
    int largest = reader->reading.largest_side;
    for (size_t i = 0; i < json_array_size(chunks); i++) {
        const json_t *chunk = json_array_get(chunks, i);
        int left = (int)wg_field_number(context, chunk, "x", -WG_FARTHEST, WG_FARTHEST, 0);
        int top = (int)wg_field_number(context, chunk, "y", -WG_FARTHEST, WG_FARTHEST, 0);
        int width = (int)wg_field_number(context, chunk, "width", 1, largest, 1);
        int count = width * (int)wg_field_number(context, chunk, "height", 1, largest, 1);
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

static bool grow_bounds(wg_map_reader *reader, const json_t *tree, inheritance state, void *bounds)
{
    (void)state;
    return read_chunks(reader, tree, bounds, NULL);
}

static bool check_gids(wg_context *context, const wg_tiled_map *map, uint32_t *gids)
{
    static const uint32_t known = WG_GID_TILE | WG_GID_ACROSS | WG_GID_DOWN | WG_GID_DIAGONAL;
    uint32_t checked = 0;
    for (int cell = 0; cell < map->width * map->height; cell++) {
        uint32_t tile = gids[cell] & WG_GID_TILE;
        gids[cell] = tile ? gids[cell] & known : 0;
        if (tile && tile != checked && !wg_map_sheet_of(map, tile))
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
    size_t most = (size_t)FULL_LAYERS * reader->reading.largest_side * reader->reading.largest_side;
    reader->cells += count;
    if (reader->cells > most) {
        wg_set_error(context, WG_BAD_INPUT, "the layers have more than %zu tiles in all", most);
        return NULL;
    }
    uint32_t *gids = infinite ? WG_NEW(context, uint32_t, count)
                              : wg_decode_gids(context, tree, json_object_get(tree, "data"), count);
    if (!gids || (infinite && !read_chunks(reader, tree, NULL, gids)))
        return NULL;
    return check_gids(context, reader->map, gids) ? gids : NULL;
}

static bool read_layer(wg_map_reader *reader, const json_t *tree, inheritance state, void *infinite)
{
    wg_context *context = reader->context;
    const char *type = wg_field_text(tree, "type");
    wg_map_layer layer = {.visible = state.visible, .opacity = state.opacity};
    if (reader->map->layers.count == MOST_LAYERS)
        return wg_fail(context, "a map may have %d layers at most", MOST_LAYERS);
    if (strcmp(type, "tilelayer") == 0)
        layer.gids = read_tiles(reader, tree, *(bool *)infinite);
    else if (strcmp(type, "objectgroup") == 0)
        wg_read_objects(reader, tree, state.offset, &layer);
    else
        return true;
    layer.name = wg_copy_text(context, wg_field_text(tree, "name"));
    layer.class = wg_copy_text(context, wg_field_text(tree, "class"));
    layer.group = wg_copy_text(context, state.group);
    return wg_read_properties(context, tree, &layer.properties) &&
           WG_PUSH(context, reader->map->layers, layer);
}

static const inheritance outermost = {.group = "", .visible = true, .opacity = 1};

static bool read_size(wg_map_reader *reader, const json_t *tree, bool infinite)
{
    wg_context *context = reader->context;
    wg_tiled_map *map = reader->map;
    int largest = reader->reading.largest_side;
    map->tile_width = (int)wg_field_number(context, tree, "tilewidth", 1, LARGEST_TILE, 1);
    map->tile_height = (int)wg_field_number(context, tree, "tileheight", 1, LARGEST_TILE, 1);
    if (infinite) {
        wg_cell_box bounds = {INT_MAX, INT_MAX, INT_MIN, INT_MIN};
        if (!each_layer(reader, tree, outermost, grow_bounds, &bounds))
            return false;
        if (bounds.left > bounds.right)
            return wg_fail(context, "the map is infinite and has no tiles; paint some in Tiled");
        reader->left = bounds.left;
        reader->top = bounds.top;
        map->width = bounds.right - bounds.left;
        map->height = bounds.bottom - bounds.top;
    } else {
        map->width = (int)wg_field_number(context, tree, "width", 1, largest, 0);
        map->height = (int)wg_field_number(context, tree, "height", 1, largest, 0);
    }
    if (map->width < 1 || map->height < 1 || map->width > largest || map->height > largest)
        return wg_fail(context, "the map is %dx%d tiles, and its sides must be from 1 to %d",
                       map->width, map->height, largest);
    return !wg_failed(context);
}

static bool read_map(wg_map_reader *reader, const json_t *tree)
{
    wg_context *context = reader->context;
    const char *type = wg_field_text(tree, "type"), *shape = wg_field_text(tree, "orientation");
    if (!strcmp(type, "tileset") || !strcmp(type, "template"))
        return wg_fail(context, "this is a %s; give a map, saved as .tmx or .tmj", type);
    if (!*shape)
        return wg_fail(context, "this is not a Tiled map; give one saved as .tmx or .tmj");
    if (strcmp(shape, "orthogonal") != 0)
        return wg_fail(context, "the map is %.20s, and only orthogonal maps can be read", shape);
    bool infinite = wg_field_number(context, tree, "infinite", 0, 1, 0) > 0;
    return read_size(reader, tree, infinite) &&
           wg_read_properties(context, tree, &reader->map->properties) &&
           wg_read_tilesets(reader, tree) &&
           each_layer(reader, tree, outermost, read_layer, &infinite);
}

bool wg_tiled_map_read(wg_context *context, const wg_source *source, wg_map_reading reading,
                       wg_tiled_map *map)
{
    *map = (wg_tiled_map){.path = source->name};
    const char *folder = wg_path_folder(context, source->name);
    json_t *tree = folder ? wg_document_read(context, source) : NULL;
    if (!tree)
        return false;
    wg_map_reader reader = {context, reading, map, folder, json_object()};
    if (!read_map(&reader, tree))
        wg_prefix_error(context, "%s", source->name);
    json_decref(reader.files);
    json_decref(tree);
    return !wg_failed(context);
}
