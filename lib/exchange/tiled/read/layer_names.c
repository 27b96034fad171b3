/* The layers that options name. */
#include "exchange/tiled/read/layer_names.h"

#include "base/sink.h"

#include <string.h>

/* Whether the first `length` bytes of `word` are `name`, in any case. */
static bool is_word(const char *word, size_t length, const char *name)
{
    char copy[WG_MESSAGE_SIZE] = "";
    memcpy(copy, word, WG_MIN(length, sizeof copy - 1));
    return *name && wg_same_word(wg_trim(copy), name);
}

static bool is_listed(const char *name, const char *names)
{
    if (names && is_word(names, strlen(names), name))
        return true;
    for (; names && *names; names += *names == ',') {
        size_t length = strcspn(names, ",");
        if (is_word(names, length, name))
            return true;
        names += length;
    }
    return false;
}

bool wg_layer_is_named(const wg_tiled_map *map, const wg_map_layer *layer, const char *names)
{
    while (layer && !is_listed(layer->name, names))
        layer = wg_layer_group(map, layer);
    return layer;
}

static bool any_called(const wg_tiled_map *maps, size_t count, const char *word, size_t length)
{
    for (const wg_tiled_map *map = maps; map < maps + count; map++)
        for (size_t i = 0; i < map->layers.count; i++)
            if (is_word(word, length, map->layers.items[i].name))
                return true;
    return false;
}

static bool check_names(wg_context *context, const wg_tiled_map *maps, size_t count,
                        const char *names)
{
    if (!names || any_called(maps, count, names, strlen(names)))
        return true;
    size_t length = 0;
    for (; *names; names += length + (names[length] == ',')) {
        length = strcspn(names, ",");
        if (!any_called(maps, count, names, length))
            break;
    }
    if (!*names)
        return true;
    wg_sink list = wg_sink_to_memory(context);
    for (size_t i = 0; i < maps->layers.count; i++)
        wg_put_format(&list, "%s\"%s\"", i ? ", " : "", maps->layers.items[i].name);
    const char *text = wg_sink_text(&list);
    return text && wg_fail(context, "%s: there is no layer \"%.*s\"; its layers are %s", maps->path,
                           (int)length, names, *text ? text : "none");
}

/* The option that names the layer itself outweighs one that names a group round it. */
static int given_class(const wg_tiled_map *map, const wg_map_layer *layer,
                       const wg_tiled_import_params *params)
{
    for (; layer; layer = wg_layer_group(map, layer))
        for (int tile_class = WG_UNCLASSED; tile_class-- > 0;)
            if (is_listed(layer->name, params->layers[tile_class]))
                return tile_class;
    return -1;
}

bool wg_class_named_layers(wg_context *context, wg_tiled_map *maps, size_t count,
                           const wg_tiled_import_params *params)
{
    for (int tile_class = 0; tile_class < WG_UNCLASSED; tile_class++)
        if (!check_names(context, maps, count, params->layers[tile_class]))
            return false;
    for (wg_tiled_map *map = maps; map < maps + count; map++) {
        for (size_t i = 0; i < map->layers.count; i++) {
            wg_map_layer *layer = &map->layers.items[i];
            int given = layer->kind <= WG_OBJECT_LAYER ? given_class(map, layer, params) : -1;
            if (given >= 0 && !wg_set_property(context, &layer->details, WG_LAYER_CLASS, "string",
                                               wg_class_names[given]))
                return false;
        }
    }
    return check_names(context, maps, count, params->zones);
}
