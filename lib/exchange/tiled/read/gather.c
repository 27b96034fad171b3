#include "exchange/tiled/read/gather.h"

#include "base/random.h"
#include "exchange/path.h"

#include <string.h>

static bool is_art(const wg_map_layer *layer)
{
    bool has_tiles = layer->gids;
    for (size_t i = 0; i < layer->objects.count; i++)
        has_tiles |= layer->objects.items[i].gid != 0;
    return has_tiles && layer->visible;
}

/* The place of a layer like this one, from `start` on, or the count if there is none. */
static size_t find_layer(const wg_gathering *gathering, const wg_map_layer *layer, size_t start)
{
    for (; start < gathering->order.count; start++) {
        const wg_map_layer *other = gathering->order.items[start];
        if (!other->gids == !layer->gids && wg_same_word(other->name, layer->name))
            break;
    }
    return start;
}

/* Keeps the order of every map: a new layer goes just above the one that it followed. */
static bool merge_layers(wg_gathering *gathering, const wg_tiled_map *map)
{
    size_t next = 0;
    for (size_t i = 0; i < map->layers.count; i++) {
        const wg_map_layer *layer = &map->layers.items[i];
        if (!is_art(layer))
            continue;
        size_t place = find_layer(gathering, layer, next), count = gathering->order.count;
        if (place == count) {
            if (count == WG_MOST_ART_LAYERS)
                return wg_fail(gathering->context, "%s: more than %d visible layers; merge some",
                               map->path, WG_MOST_ART_LAYERS);
            if (!WG_PUSH(gathering->context, gathering->order, layer))
                return false;
            for (; place > next; place--)
                gathering->order.items[place] = gathering->order.items[place - 1];
            gathering->order.items[place] = layer;
        }
        next = place + 1;
    }
    return true;
}

bool wg_gathering_open(wg_context *context, wg_world *world, const wg_tiled_map *maps, size_t count,
                       wg_gathering *gathering)
{
    *gathering = (wg_gathering){context, world, .next_gid = 1};
    wg_table *grid = wg_table_new(context, world, "art_grid", WG_ART_GRID_SCHEMA, 0);
    gathering->layers = wg_table_new(context, world, "art_layer", WG_ART_LAYER_SCHEMA, 0);
    gathering->sheets = wg_table_new(context, world, "art_sheet", WG_ART_SHEET_SCHEMA, 0);
    gathering->properties = wg_table_new(context, world, "art_property", WG_ART_PROPERTY_SCHEMA, 0);
    gathering->stacks = wg_table_new(context, world, "art_stack", WG_ART_STACK_SCHEMA, 0);
    gathering->objects = wg_table_new(context, world, "art_object", WG_ART_OBJECT_SCHEMA, 0);
    if (wg_failed(context) ||
        !wg_table_append(context, grid, 2, maps->tile_width, maps->tile_height))
        return false;
    for (const wg_tiled_map *map = maps; map < maps + count; map++) {
        if (map->tile_width != maps->tile_width || map->tile_height != maps->tile_height)
            return wg_fail(context, "%s: its tiles are %dx%d pixels, but those of %s are %dx%d",
                           map->path, map->tile_width, map->tile_height, maps->path,
                           maps->tile_width, maps->tile_height);
        if (!merge_layers(gathering, map))
            return false;
    }
    for (size_t i = 0; i < gathering->order.count && !wg_failed(context); i++) {
        const wg_map_layer *layer = gathering->order.items[i];
        wg_table_append(context, gathering->layers, 3, layer->name,
                        wg_fix_from_double(layer->opacity), !layer->gids);
    }
    return !wg_failed(context);
}

/* A tile of the map in hand, in our numbering; 0 if no tileset has it. */
static uint32_t our_gid(const wg_gathering *gathering, uint32_t gid)
{
    const wg_map_sheet *sheet = gid ? wg_map_sheet_of(gathering->map, gid) : NULL;
    if (!sheet)
        return 0;
    return gid - sheet->first + gathering->first_gid[sheet - gathering->map->sheets.items];
}

/* A sheet that an earlier map had keeps its gids. */
static bool gather_sheet(wg_gathering *gathering, size_t index, const char *folder)
{
    wg_context *context = gathering->context;
    const wg_map_sheet *sheet = &gathering->map->sheets.items[index];
    const char *image = wg_path_join(context, folder, sheet->image);
    if (!image)
        return false;
    const uint32_t cut[] = {sheet->count, sheet->tile_width, sheet->tile_height, sheet->margin,
                            sheet->spacing};
    uint64_t hash = wg_seed_name(wg_seed_name(0, image), sheet->name);
    for (size_t i = 0; i < WG_COUNT(cut); i++)
        hash = wg_seed_item(hash, cut[i]);
    uint32_t first = wg_map_get(&gathering->sheet_of_hash, hash);
    gathering->first_gid[index] = first == WG_NONE ? gathering->next_gid : first;
    if (first != WG_NONE)
        return true;
    first = gathering->next_gid;
    gathering->next_gid += wg_sheet_gids(sheet);
    if (gathering->next_gid > WG_GID_TILE / 2)
        return wg_fail(context, "%s: the tilesets have too many tiles", gathering->map->path);
    return wg_map_put(context, &gathering->sheet_of_hash, hash, first) &&
           wg_table_append(context, gathering->sheets, 14, first, sheet->count, sheet->columns,
                           sheet->image_width, sheet->image_height, sheet->tile_width,
                           sheet->tile_height, sheet->margin, sheet->spacing, sheet->offset_x,
                           sheet->offset_y, sheet->name, image, sheet->transparent);
}

/* A tile's class goes as a property with no name. */
static bool gather_properties(wg_gathering *gathering, uint32_t first_new_gid)
{
    wg_context *context = gathering->context;
    const wg_tiled_map *map = gathering->map;
    for (size_t i = 0; i < map->tiles.count && !wg_failed(context); i++) {
        const wg_map_tile *tile = &map->tiles.items[i];
        uint32_t gid = our_gid(gathering, tile->gid);
        if (gid < first_new_gid)
            continue;
        if (*tile->class)
            wg_table_append(context, gathering->properties, 4, gid, "", "", tile->class);
        for (size_t j = 0; j < tile->properties.count; j++) {
            const wg_property *property = &tile->properties.items[j];
            if (*property->name && strcmp(property->type, "class") != 0)
                wg_table_append(context, gathering->properties, 4, gid, property->name,
                                property->type, property->value);
        }
    }
    return !wg_failed(context);
}

static void gather_objects(wg_gathering *gathering, const wg_map_layer *layer, size_t place,
                           const char *piece)
{
    for (size_t i = 0; i < layer->objects.count; i++) {
        const wg_map_object *object = &layer->objects.items[i];
        uint32_t gid = our_gid(gathering, object->gid);
        if (!gid || wg_same_word(object->class, "socket") || wg_same_word(object->class, "slot"))
            continue;
        wg_table_append(gathering->context, gathering->objects, 10, piece, (uint32_t)place,
                        object->name, object->class, gid, wg_fix_from_double(object->anchor.x),
                        wg_fix_from_double(object->anchor.y), wg_fix_from_double(object->size.x),
                        wg_fix_from_double(object->size.y), wg_fix_from_double(object->rotation));
    }
}

bool wg_gather_map(wg_gathering *gathering, const wg_tiled_map *map, const char *folder,
                   const char *piece)
{
    uint32_t first_new_gid = gathering->next_gid;
    gathering->map = map;
    gathering->first_gid = WG_NEW(gathering->context, uint32_t, map->sheets.count);
    if (!gathering->first_gid)
        return false;
    for (size_t i = 0; i < map->sheets.count; i++)
        if (!gather_sheet(gathering, i, folder))
            return false;
    memset((void *)gathering->gids, 0, sizeof gathering->gids);
    for (size_t i = 0, next = 0; i < map->layers.count; i++) {
        const wg_map_layer *layer = &map->layers.items[i];
        size_t place = is_art(layer) ? find_layer(gathering, layer, next) : gathering->order.count;
        if (place == gathering->order.count)
            continue;
        gathering->gids[place] = layer->gids;
        gather_objects(gathering, layer, place, piece);
        next = place + 1;
    }
    return gather_properties(gathering, first_new_gid);
}

/* Stacks are told apart by a hash of 64 bits. Gives 0 on failure. */
static uint32_t find_stack(wg_gathering *gathering, uint8_t glyph, const uint32_t *gids)
{
    wg_context *context = gathering->context;
    uint64_t hash = glyph;
    for (size_t layer = 0; layer < gathering->order.count; layer++)
        hash = wg_seed_item(hash, gids[layer]);
    uint32_t stack = wg_map_get(&gathering->stack_of_hash, hash);
    if (stack != WG_NONE)
        return stack;
    char text[WG_MOST_ART_LAYERS * WG_NUMBER_SIZE] = "", *end = text;
    for (size_t layer = 0; layer < gathering->order.count; layer++) {
        if (layer)
            *end++ = ',';
        end += wg_format_integer(end, gids[layer]);
    }
    const char name[] = {(char)glyph, '\0'};
    stack = (uint32_t)gathering->stacks->rows + 1;
    bool added = wg_table_append(context, gathering->stacks, 3, name, 0, text) &&
                 wg_map_put(context, &gathering->stack_of_hash, hash, stack);
    return added ? stack : 0;
}

bool wg_gather_stacks(wg_gathering *gathering, const uint8_t *glyphs, uint32_t *stacks)
{
    int count = gathering->map->width * gathering->map->height;
    for (int cell = 0; cell < count; cell++) {
        if (!glyphs[cell])
            continue;
        uint32_t gids[WG_MOST_ART_LAYERS];
        for (size_t layer = 0; layer < gathering->order.count; layer++)
            gids[layer] =
                gathering->gids[layer] ? our_gid(gathering, gathering->gids[layer][cell]) : 0;
        stacks[cell] = find_stack(gathering, glyphs[cell], gids);
        if (!stacks[cell])
            return false;
    }
    uint32_t *uses = wg_cells(gathering->stacks, "uses", WG_U32);
    for (int cell = 0; cell < count; cell++)
        if (stacks[cell])
            uses[stacks[cell] - 1]++;
    return true;
}

bool wg_gather_lone_tile(wg_gathering *gathering, uint8_t glyph, uint32_t gid)
{
    uint32_t gids[WG_MOST_ART_LAYERS] = {0};
    size_t layer = 0;
    while (layer + 1 < gathering->order.count && !gathering->order.items[layer]->gids)
        layer++;
    gids[layer] = our_gid(gathering, gid);
    return find_stack(gathering, glyph, gids) != 0;
}
