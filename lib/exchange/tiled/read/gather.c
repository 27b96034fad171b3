#include "exchange/tiled/read/gather.h"

#include "base/random.h"
#include "base/sink.h"
#include "exchange/path.h"
#include "exchange/tiled/rows.h"

#include <string.h>

static const char *const owner_names[] = {WG_ART_OWNER_NAMES};

const char *wg_art_folder(wg_context *context, const char *path)
{
    const char *working = wg_locate_file(context, ".");
    const char *whole = working ? wg_path_join(context, working, path) : NULL;
    const char *way = whole ? wg_path_between(context, working, whole) : path;
    return way ? wg_path_folder(context, way) : NULL;
}

static const char *our_path(const wg_gathering *gathering, const char *path)
{
    const char *joined = *path ? wg_path_join(gathering->context, gathering->folder, path) : NULL;
    return joined ? joined : "";
}

static void gather_fields(wg_gathering *gathering, wg_art_owner owner, size_t item,
                          wg_fields fields)
{
    for (size_t i = 0; i < fields.count && !wg_failed(gathering->context); i++) {
        const wg_detail_field *field = &fields.items[i];
        wg_table_append(gathering->context, gathering->fields, 6, owner_names[owner],
                        (uint32_t)item, field->depth, field->name, wg_field_kind_names[field->kind],
                        field->kind == WG_DETAIL_PATH ? our_path(gathering, field->value)
                                                      : field->value);
    }
}

static bool gather_details(wg_gathering *gathering, wg_art_owner owner, size_t item,
                           const wg_details *details)
{
    for (size_t i = 0; i < details->properties.count && !wg_failed(gathering->context); i++) {
        const wg_property *property = &details->properties.items[i];
        bool is_path = strcmp(property->type, "file") == 0;
        gather_fields(gathering, WG_OF_PROPERTY, gathering->properties->rows, property->members);
        wg_table_append(gathering->context, gathering->properties, 7,
                        owner == WG_OF_TILE ? (uint32_t)item : 0, property->name, property->type,
                        is_path ? our_path(gathering, property->value) : property->value,
                        property->custom ? property->custom : "", owner_names[owner],
                        (uint32_t)item);
    }
    gather_fields(gathering, owner, item, details->fields);
    return !wg_failed(gathering->context);
}

static uint64_t key_of(const wg_tiled_map *map, const wg_map_layer *layer)
{
    uint64_t key = 0;
    for (; layer; layer = wg_layer_group(map, layer)) {
        const double look[] = {layer->kind, layer->opacity, layer->offset.x, layer->offset.y};
        for (const char *letter = layer->name; *letter; letter++)
            key = wg_seed_item(key, (uint8_t)wg_lower(*letter));
        for (size_t i = 0; i < WG_COUNT(look); i++)
            key = wg_seed_item(key, (uint64_t)wg_fix_from_double(look[i]));
        key = wg_details_digest(key, &layer->details);
    }
    return key;
}

/* The place of a layer with that key, from `start` on, or the count if there is none. */
static size_t find_layer(const wg_gathering *gathering, uint64_t key, size_t start)
{
    while (start < gathering->layers.count && gathering->layers.items[start].key != key)
        start++;
    return start;
}

/* Keeps the order of every map: a new layer goes just above the one that it followed, and above
 * the rest of any group that it is not in. */
static bool merge_layers(wg_gathering *gathering, const wg_tiled_map *map, const char *folder)
{
    for (size_t i = 0, next = 0; i < map->layers.count; i++) {
        const wg_map_layer *layer = &map->layers.items[i];
        if (wg_holds_only_rows(layer))
            continue;
        wg_gathered_layer entry = {layer, folder, key_of(map, layer)};
        size_t place = find_layer(gathering, entry.key, next), count = gathering->layers.count;
        if (place == count) {
            if (count == WG_MOST_MAP_LAYERS)
                return wg_fail(gathering->context, "%s: more than %d different layers; merge some",
                               map->path, WG_MOST_MAP_LAYERS);
            if (!WG_PUSH(gathering->context, gathering->layers, entry))
                return false;
            wg_gathered_layer *layers = gathering->layers.items;
            while (next < count && layers[next].first->depth > layer->depth)
                next++;
            for (; place > next; place--)
                layers[place] = layers[place - 1];
            layers[place] = entry;
        }
        next = place + 1;
    }
    return true;
}

static bool gather_layers(wg_gathering *gathering, wg_table *table)
{
    for (size_t i = 0; i < gathering->layers.count; i++) {
        const wg_map_layer *layer = gathering->layers.items[i].first;
        gathering->folder = gathering->layers.items[i].folder;
        if (!wg_table_append(
                gathering->context, table, 7, layer->name, wg_fix_from_double(layer->opacity),
                !layer->gids, wg_layer_kind_names[layer->kind], layer->depth,
                wg_fix_from_double(layer->offset.x), wg_fix_from_double(layer->offset.y)) ||
            !gather_details(gathering, WG_OF_LAYER, i, &layer->details))
            return false;
    }
    return true;
}

bool wg_gathering_open(wg_context *context, wg_world *world, const wg_tiled_map *maps,
                       const char *const *folders, size_t count, wg_gathering *gathering)
{
    *gathering = (wg_gathering){context, world, .next_gid = 1, .folder = folders[0]};
    wg_table *grid = wg_table_new(context, world, "art_grid", WG_ART_GRID_SCHEMA, 0);
    wg_table *layers =
        wg_table_new(context, world, "art_layer", WG_ART_LAYER_SCHEMA WG_ART_LAYER_MORE, 0);
    gathering->tilesets = wg_table_new(context, world, "art_sheet", WG_ART_TILESET_SCHEMA, 0);
    gathering->properties = wg_table_new(context, world, "art_property",
                                         WG_ART_PROPERTY_SCHEMA WG_ART_PROPERTY_MORE, 0);
    gathering->fields = wg_table_new(context, world, "art_field", WG_ART_FIELD_SCHEMA, 0);
    gathering->stacks =
        wg_table_new(context, world, "art_stack", WG_ART_STACK_SCHEMA WG_ART_STACK_MORE, 0);
    gathering->objects =
        wg_table_new(context, world, "art_object", WG_ART_OBJECT_SCHEMA WG_ART_OBJECT_MORE, 0);
    if (wg_failed(context) ||
        !wg_table_append(context, grid, 2, maps->tile_width, maps->tile_height) ||
        !gather_details(gathering, WG_OF_MAP, 0, &maps->details))
        return false;
    for (const wg_tiled_map *map = maps; map < maps + count; map++) {
        if (map->tile_width != maps->tile_width || map->tile_height != maps->tile_height)
            return wg_fail(context, "%s: its tiles are %dx%d pixels, but those of %s are %dx%d",
                           map->path, map->tile_width, map->tile_height, maps->path,
                           maps->tile_width, maps->tile_height);
        if (!merge_layers(gathering, map, folders[map - maps]))
            return false;
    }
    return gather_layers(gathering, layers);
}

/* A tile of the map in hand, in our numbering; 0 if no tileset has it. */
static uint32_t our_gid(const wg_gathering *gathering, uint32_t gid)
{
    const wg_tileset *tileset = gid ? wg_map_tileset_of(gathering->map, gid) : NULL;
    if (!tileset)
        return 0;
    return gid - tileset->first + gathering->first_gid[tileset - gathering->map->tilesets.items];
}

/* For each tileset of the map in hand, a digest of what its tiles hold. */
static uint64_t *digest_tiles(const wg_gathering *gathering)
{
    const wg_tiled_map *map = gathering->map;
    uint64_t *sums = WG_NEW(gathering->context, uint64_t, map->tilesets.count);
    for (size_t i = 0; sums && i < map->tiles.count; i++) {
        const wg_map_tile *tile = &map->tiles.items[i];
        const wg_tileset *tileset = wg_map_tileset_of(map, tile->gid);
        if (!tileset)
            continue;
        const char *image = our_path(gathering, wg_field_text(tile->details.fields, "image"));
        uint64_t own = wg_seed_name(wg_seed_name(tile->gid - tileset->first, tile->class), image);
        sums[tileset - map->tilesets.items] += wg_details_digest(own, &tile->details);
    }
    return sums;
}

/* A tileset that an earlier map had keeps its gids. */
static bool gather_tileset(wg_gathering *gathering, size_t index, uint64_t hash,
                           uint32_t first_new_gid)
{
    wg_context *context = gathering->context;
    const wg_tileset *set = &gathering->map->tilesets.items[index];
    const char *image = our_path(gathering, set->image);
    const uint32_t cut[] = {
        set->count,   set->tile_width,         set->tile_height,       set->margin,
        set->spacing, (uint32_t)set->offset_x, (uint32_t)set->offset_y};
    hash = wg_seed_name(wg_seed_name(wg_seed_name(hash, image), set->name), set->transparent);
    hash = wg_details_digest(hash, &set->details);
    for (size_t i = 0; i < WG_COUNT(cut); i++)
        hash = wg_seed_item(hash, cut[i]);
    gathering->first_gid[index] = wg_map_get(&gathering->tileset_of_hash, hash);
    if (gathering->first_gid[index] < first_new_gid)
        return true;
    uint32_t first = gathering->first_gid[index] = gathering->next_gid;
    gathering->next_gid += wg_tileset_gids(set);
    if (gathering->next_gid > WG_GID_TILE / 2)
        return wg_fail_limit(context, "%s: the tilesets have too many tiles", gathering->map->path);
    return wg_map_put(context, &gathering->tileset_of_hash, hash, first) &&
           gather_details(gathering, WG_OF_TILESET, gathering->tilesets->rows, &set->details) &&
           wg_table_append(context, gathering->tilesets, 14, first, set->count, set->columns,
                           set->image_width, set->image_height, set->tile_width, set->tile_height,
                           set->margin, set->spacing, set->offset_x, set->offset_y, set->name,
                           image, set->transparent);
}

static bool gather_tiles(wg_gathering *gathering, uint32_t first_new_gid)
{
    const wg_tiled_map *map = gathering->map;
    for (size_t i = 0; i < map->tiles.count && !wg_failed(gathering->context); i++) {
        const wg_map_tile *tile = &map->tiles.items[i];
        uint32_t gid = our_gid(gathering, tile->gid);
        if (gid < first_new_gid)
            continue;
        if (*tile->class)
            wg_table_append(gathering->context, gathering->properties, 7, gid, "", "", tile->class,
                            "", owner_names[WG_OF_TILE], gid);
        gather_details(gathering, WG_OF_TILE, gid, &tile->details);
    }
    return !wg_failed(gathering->context);
}

static void gather_objects(wg_gathering *gathering, const wg_map_layer *layer, size_t place,
                           const char *piece)
{
    for (size_t i = 0; i < layer->objects.count; i++) {
        const wg_map_object *object = &layer->objects.items[i];
        if (wg_is_only_row(layer, object) ||
            !gather_details(gathering, WG_OF_OBJECT, gathering->objects->rows, &object->details))
            continue;
        wg_table_append(gathering->context, gathering->objects, 11, piece, (uint32_t)place,
                        object->name, object->class, our_gid(gathering, object->gid),
                        wg_fix_from_double(object->anchor.x), wg_fix_from_double(object->anchor.y),
                        wg_fix_from_double(object->size.x), wg_fix_from_double(object->size.y),
                        wg_fix_from_double(object->rotation), object->id);
    }
}

bool wg_gather_map(wg_gathering *gathering, const wg_tiled_map *map, const char *folder,
                   const char *piece)
{
    uint32_t first_new_gid = gathering->next_gid;
    gathering->map = map;
    gathering->folder = folder;
    gathering->first_gid = WG_NEW(gathering->context, uint32_t, map->tilesets.count);
    const uint64_t *digests = digest_tiles(gathering);
    if (!gathering->first_gid || !digests)
        return false;
    for (size_t i = 0; i < map->tilesets.count; i++)
        if (!gather_tileset(gathering, i, digests[i], first_new_gid))
            return false;
    for (size_t i = 0; i < gathering->layers.count; i++)
        gathering->layers.items[i].gids = NULL;
    for (size_t i = 0, next = 0; i < map->layers.count; i++) {
        const wg_map_layer *layer = &map->layers.items[i];
        size_t place = find_layer(gathering, key_of(map, layer), next);
        if (wg_holds_only_rows(layer) || place == gathering->layers.count)
            continue;
        wg_shift shift = wg_layer_shift(map, layer);
        gathering->layers.items[place].gids = layer->gids;
        gathering->layers.items[place].back = (wg_shift){-shift.x, -shift.y};
        gather_objects(gathering, layer, place, piece);
        next = place + 1;
    }
    return gather_tiles(gathering, first_new_gid);
}

/* Stacks are told apart by a hash of 64 bits. Gives 0 on failure. */
static uint32_t find_stack(wg_gathering *gathering, uint8_t glyph, bool generated,
                           const uint32_t *gids)
{
    wg_context *context = gathering->context;
    uint64_t hash = 2U * glyph + generated;
    for (size_t layer = 0; layer < gathering->layers.count; layer++)
        hash = wg_seed_item(hash, gids[layer]);
    uint32_t stack = wg_map_get(&gathering->stack_of_hash, hash);
    if (stack != WG_NONE)
        return stack;
    wg_sink list = wg_sink_to_memory(context);
    for (size_t layer = 0; layer < gathering->layers.count; layer++)
        wg_put_format(&list, "%s%u", layer ? "," : "", gids[layer]);
    char *text = wg_sink_text(&list);
    const char name[] = {(char)glyph, '\0'};
    stack = (uint32_t)gathering->stacks->rows + 1;
    bool added = text && wg_table_append(context, gathering->stacks, 4, name, 0, text, generated) &&
                 wg_map_put(context, &gathering->stack_of_hash, hash, stack);
    wg_release(context, text);
    return added ? stack : 0;
}

/* A stack holds the tiles that are drawn on its cell. One that is drawn off the map wraps round, so
 * that it is kept. */
bool wg_gather_stacks(wg_gathering *gathering, const uint8_t *glyphs, const uint8_t *generated,
                      uint32_t *stacks)
{
    const wg_tiled_map *map = gathering->map;
    uint32_t gids[WG_MOST_MAP_LAYERS] = {0};
    for (size_t cell = 0; cell < wg_map_cells(map); cell++) {
        if (!wg_keep_going(gathering->context, cell))
            return false;
        if (!glyphs[cell])
            continue;
        for (size_t i = 0; i < gathering->layers.count; i++) {
            const wg_gathered_layer *layer = &gathering->layers.items[i];
            if (layer->gids)
                gids[i] = our_gid(gathering, layer->gids[wg_wrapped_cell(map, cell, layer->back)]);
        }
        stacks[cell] = find_stack(gathering, glyphs[cell], generated && generated[cell], gids);
        if (!stacks[cell])
            return false;
    }
    uint32_t *uses = wg_cells(gathering->stacks, "uses", WG_U32);
    for (size_t cell = 0; cell < wg_map_cells(map); cell++)
        if (stacks[cell])
            uses[stacks[cell] - 1]++;
    return true;
}

bool wg_gather_lone_tile(wg_gathering *gathering, uint8_t glyph, uint32_t gid)
{
    uint32_t gids[WG_MOST_MAP_LAYERS] = {0};
    for (size_t i = 0; i < gathering->layers.count; i++) {
        const wg_map_layer *layer = gathering->layers.items[i].first;
        if (layer->gids && !wg_find_field(layer->details.fields, "visible", NULL)) {
            gids[i] = our_gid(gathering, gid);
            break;
        }
    }
    return find_stack(gathering, glyph, false, gids) != 0;
}
