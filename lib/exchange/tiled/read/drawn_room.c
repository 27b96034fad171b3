#include "exchange/tiled/read/drawn_room.h"

#include "exchange/path.h"
#include "exchange/tiled/read/layer_names.h"
#include "kit/shape.h"

#include <stdlib.h>
#include <string.h>

uint8_t wg_room_glyph(const wg_drawn_room *piece, int x, int y)
{
    const wg_tiled_map *map = piece->map;
    return x < 0 || y < 0 || x >= map->width || y >= map->height
               ? 0
               : piece->glyphs[y * map->width + x];
}

/* An object with no class takes one from its layer's name. */
bool wg_is_socket(const wg_tiled_map *map, const wg_map_layer *layer, const wg_map_object *object)
{
    return *object->class ? wg_same_word(object->class, "socket")
                          : wg_layer_is_named(map, layer, "socket,sockets");
}

bool wg_is_slot(const wg_tiled_map *map, const wg_map_layer *layer, const wg_map_object *object)
{
    return *object->class ? wg_same_word(object->class, "slot")
                          : wg_layer_is_named(map, layer, "slot,slots");
}

static uint32_t *moved_gids(wg_context *context, const wg_tiled_map *from, const uint32_t *gids,
                            const wg_tiled_map *to, wg_shift shift)
{
    uint32_t *moved = WG_NEW(context, uint32_t, wg_map_cells(to));
    for (int y = 0; moved && y < from->height; y++)
        memcpy(moved + (y + shift.y) * to->width + shift.x, gids + y * from->width,
               sizeof *gids * (size_t)from->width);
    return moved;
}

/* Moves tiles and objects to where they are drawn, on a map that grows to hold them. A layer of
 * tiles keeps the part of its offset that is less than a cell. */
static bool apply_offsets(wg_context *context, wg_tiled_map *map)
{
    wg_cell_box reach = {0};
    for (size_t i = 0; i < map->layers.count; i++) {
        const wg_map_layer *layer = &map->layers.items[i];
        wg_shift shift = layer->gids ? wg_layer_shift(map, layer) : (wg_shift){0};
        if (WG_MAX(abs(shift.x), abs(shift.y)) > WG_KIT_MAX_SIDE)
            return wg_fail(context, "%s: layer \"%.60s\" is offset by more than a room's %d tiles",
                           map->path, layer->name, WG_KIT_MAX_SIDE);
        reach = (wg_cell_box){WG_MIN(reach.left, shift.x), WG_MIN(reach.top, shift.y),
                              WG_MAX(reach.right, shift.x), WG_MAX(reach.bottom, shift.y)};
    }
    const wg_tiled_map before = *map;
    map->width += reach.right - reach.left;
    map->height += reach.bottom - reach.top;
    for (size_t i = map->layers.count; i-- > 0;) { /* so that a group is met after its layers */
        wg_map_layer *layer = &map->layers.items[i];
        wg_shift shift =
            layer->gids ? wg_layer_shift(map, layer) : (wg_shift){reach.left, reach.top};
        wg_pair origin = wg_layer_origin(map, layer);
        origin.x -= (double)shift.x * map->tile_width;
        origin.y -= (double)shift.y * map->tile_height;
        if (layer->gids && wg_map_cells(map) > wg_map_cells(&before))
            layer->gids = moved_gids(context, &before, layer->gids, map,
                                     (wg_shift){shift.x - reach.left, shift.y - reach.top});
        for (size_t j = 0; j < layer->objects.count; j++) {
            layer->objects.items[j].anchor.x += origin.x;
            layer->objects.items[j].anchor.y += origin.y;
        }
        layer->offset = layer->gids || layer->kind == WG_IMAGE_LAYER ? origin : (wg_pair){0, 0};
    }
    return !wg_failed(context);
}

static bool find_box(wg_context *context, wg_drawn_room *piece)
{
    const wg_tiled_map *map = piece->map;
    wg_cell_box *box = &piece->box;
    *box = (wg_cell_box){map->width, map->height, 0, 0};
    for (int y = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++)
            if (wg_room_glyph(piece, x, y))
                *box = (wg_cell_box){WG_MIN(box->left, x), WG_MIN(box->top, y),
                                     WG_MAX(box->right, x + 1), WG_MAX(box->bottom, y + 1)};
    if (box->right == 0)
        return wg_fail(context, "%s: the room has no tiles; paint some in Tiled", map->path);
    if (box->right - box->left > WG_KIT_MAX_SIDE || box->bottom - box->top > WG_KIT_MAX_SIDE)
        return wg_fail_limit(context, "%s: a room may have %d tiles a side at most", map->path,
                             WG_KIT_MAX_SIDE);
    return true;
}

/* JSON from before Tiled 1.11 does not give an image layer's size. */
static bool measure_image(wg_context *context, const wg_tiled_map *map, wg_fields fields,
                          wg_tileset *tileset)
{
    tileset->image_width =
        (uint32_t)WG_CLAMP(wg_field_number(fields, "imagewidth", 0), 0, WG_LARGEST_TILE);
    tileset->image_height =
        (uint32_t)WG_CLAMP(wg_field_number(fields, "imageheight", 0), 0, WG_LARGEST_TILE);
    if (tileset->image_width && tileset->image_height)
        return true;
    const char *folder = wg_path_folder(context, map->path);
    const char *path = folder ? wg_path_join(context, folder, tileset->image) : NULL;
    wg_source image;
    return path && wg_load_file(context, path, &image) &&
           (wg_measure_png(&image, &tileset->image_width, &tileset->image_height) ||
            wg_fail(context, "%s: save it as .tmx, which gives the size of %s", map->path, path));
}

/* An image that belongs to a room becomes a tile object, which can turn with it. One that repeats
 * stays a backdrop for the whole level. */
static bool image_to_object(wg_context *context, wg_tiled_map *art, wg_map_layer *layer)
{
    static const char *const of_image[] = {"image", "imagewidth", "imageheight", "transparentcolor",
                                           NULL};
    wg_fields fields = layer->details.fields;
    wg_tileset tileset = {layer->name,
                          wg_field_text(fields, "transparentcolor"),
                          wg_field_text(fields, "image"),
                          wg_map_next_gid(art),
                          1,
                          1};
    if (!*tileset.image || *wg_field_text(fields, "repeatx") || *wg_field_text(fields, "repeaty"))
        return true;
    if (!measure_image(context, art, fields, &tileset))
        return false;
    tileset.tile_width = tileset.image_width;
    tileset.tile_height = tileset.image_height;
    wg_map_object object = {"", "", .gid = tileset.first,
                            .anchor = {layer->offset.x, layer->offset.y + tileset.tile_height},
                            .size = {tileset.tile_width, tileset.tile_height}};
    layer->kind = WG_OBJECT_LAYER;
    layer->offset = (wg_pair){0, 0};
    layer->details.fields = (wg_fields){0};
    for (size_t i = 0; i < fields.count; i++)
        if (wg_find_word(of_image, fields.items[i].name) < 0 &&
            !WG_PUSH(context, layer->details.fields, fields.items[i]))
            return false;
    return WG_PUSH(context, art->tilesets, tileset) && WG_PUSH(context, layer->objects, object);
}

static bool take_art(wg_context *context, const wg_drawn_room *piece, wg_tiled_map *art)
{
    const wg_tiled_map *map = piece->map;
    *art = *map;
    memset(&art->layers, 0, sizeof art->layers);
    art->details = (wg_details){.fields = map->details.fields}; /* its properties are the piece's */
    for (size_t i = 0; i < map->layers.count; i++) {
        const wg_map_layer *drawn = &map->layers.items[i];
        wg_map_layer layer = *drawn;
        memset(&layer.objects, 0, sizeof layer.objects);
        for (size_t j = 0; j < drawn->objects.count; j++) {
            const wg_map_object *object = &drawn->objects.items[j];
            if (!wg_is_socket(map, drawn, object) && !wg_is_slot(map, drawn, object) &&
                !WG_PUSH(context, layer.objects, *object))
                return false;
        }
        if (layer.kind == WG_IMAGE_LAYER && !image_to_object(context, art, &layer))
            return false;
        for (size_t j = 0; j < layer.objects.count; j++) {
            layer.objects.items[j].anchor.x -= (double)piece->box.left * map->tile_width;
            layer.objects.items[j].anchor.y -= (double)piece->box.top * map->tile_height;
        }
        if ((layer.kind != WG_OBJECT_LAYER || layer.objects.count) &&
            !wg_map_add_layer(context, art, layer))
            return false;
    }
    return true;
}

bool wg_room_open(wg_context *context, const wg_tiled_import_params *params, wg_map_legend *legend,
                  wg_drawn_room *piece, wg_tiled_map *art)
{
    if (!apply_offsets(context, piece->map))
        return false;
    piece->glyphs = wg_classify(context, piece->map, &(wg_classing){params->property, legend});
    return piece->glyphs && find_box(context, piece) && take_art(context, piece, art);
}
