#include "exchange/tiled/write/draft.h"

#include "exchange/path.h"

#include <string.h>

bool wg_map_draft_open(wg_context *context, const wg_world *world, const wg_tiled_params *params,
                       const wg_output *output, wg_map_draft *draft)
{
    *draft = (wg_map_draft){context, world, params, output, .cells = wg_cell_count(world)};
    draft->map = (wg_tiled_map){"the map", world->space.columns, world->space.rows,
                                params->tile_size, params->tile_size};
    return wg_tilemap_open(context, world, &draft->level);
}

uint32_t *wg_add_tile_layer(wg_map_draft *draft, const char *name, bool dresses)
{
    wg_context *context = draft->context;
    wg_map_layer layer = {name, WG_TILE_LAYER, 1, .gids = WG_NEW(context, uint32_t, draft->cells)};
    if (dresses)
        wg_set_property(context, &layer.details, WG_LAYER_CLASS, "string", "none");
    return !wg_failed(context) && wg_map_add_layer(context, &draft->map, layer) ? layer.gids : NULL;
}

bool wg_lower_layer(wg_map_draft *draft, size_t place)
{
    wg_tiled_map *map = &draft->map;
    wg_map_layer *layers = map->layers.items;
    size_t count = map->layers.count;
    wg_map_layer lowered = layers[count - 1];
    lowered.depth = place ? layers[place - 1].depth : 0;
    memmove(layers + place + 1, layers + place, (count - 1 - place) * sizeof *layers);
    layers[place] = lowered;
    for (map->layers.count = place; map->layers.count < count;) /* so that each finds its group */
        if (!wg_map_add_layer(draft->context, map, layers[map->layers.count]))
            return false;
    return true;
}

bool wg_note_class(wg_context *context, wg_map *classes, uint32_t gid, wg_class tile_class)
{
    uint32_t noted = wg_map_get(classes, gid & WG_GID_TILE);
    return noted == tile_class || wg_map_put(context, classes, gid & WG_GID_TILE,
                                             noted == WG_NONE ? tile_class : WG_UNCLASSED);
}

bool wg_class_tiles(wg_map_draft *draft, const wg_map *classes)
{
    for (uint32_t gid = 1, end = wg_map_next_gid(&draft->map); gid < end; gid++) {
        uint32_t tile_class = wg_map_get(classes, gid);
        if (!wg_keep_going(draft->context, gid))
            return false;
        if (tile_class >= WG_UNCLASSED)
            continue;
        wg_map_tile *tile = wg_map_add_tile(draft->context, &draft->map, gid);
        if (tile && !wg_property_of(&tile->details, WG_CLASS_PROPERTY) &&
            wg_stated_class(NULL, tile->class) < 0)
            wg_set_property(draft->context, &tile->details, WG_CLASS_PROPERTY, "string",
                            wg_class_names[tile_class]);
    }
    return !wg_failed(draft->context);
}

const char *wg_path_from_map(const wg_map_draft *draft, const char *path)
{
    wg_context *context = draft->context;
    const char *working = wg_locate_file(context, ".");
    const char *folder = wg_locate_file(context, draft->output->folder);
    working = working ? working : "/";
    folder = folder ? folder : wg_path_join(context, working, draft->output->folder);
    const char *whole = wg_path_join(context, working, path);
    return folder && whole ? wg_path_between(context, folder, whole) : NULL;
}

const char *wg_find_from_map(wg_map_draft *draft, const char *const *folders, const char *path,
                             bool is_image)
{
    if (!*path)
        return path;
    const char *likeliest = NULL;
    for (; *folders; folders++) {
        const char *joined = wg_path_join(draft->context, *folders, path);
        if (!joined || wg_locate_file(draft->context, joined))
            return joined ? wg_path_from_map(draft, joined) : NULL;
        likeliest = likeliest ? likeliest : joined;
    }
    if (is_image && !draft->lacks_image)
        wg_warn(draft->context,
                "the map needs the image %s; put it there, or give its folder to --images",
                likeliest);
    draft->lacks_image |= is_image;
    return wg_path_from_map(draft, likeliest);
}

bool wg_find_detail_files(wg_map_draft *draft, const char *const *folders, wg_details *details)
{
    for (size_t i = 0; i < details->properties.count; i++) {
        wg_property *property = &details->properties.items[i];
        if (strcmp(property->type, "file") == 0)
            property->value = wg_find_from_map(draft, folders, property->value, false);
    }
    for (size_t i = 0; i < details->fields.count; i++) {
        wg_detail_field *field = &details->fields.items[i];
        if (field->kind == WG_DETAIL_PATH)
            field->value =
                wg_find_from_map(draft, folders, field->value, strcmp(field->name, "image") == 0);
    }
    return !wg_failed(draft->context);
}

uint64_t wg_variant_seed(const wg_map_draft *draft)
{
    return wg_world_seed(draft->world, "export");
}
