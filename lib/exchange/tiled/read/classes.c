#include "exchange/tiled/read/classes.h"

#include <string.h>

enum { NO_SAY = 1 }; /* in place of a glyph, for a tile that has no class */

static const char *const usual_names[] = {"floor", "wall", "shallows", "sea"};
static const char usual_glyphs[] = ".#~W";
static const char spare_glyphs[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVXYZ0123456789"
                                   ",:;!?*+=&$@^_|/<>()[]{}";

wg_tiled_import_params wg_tiled_import_defaults(wg_file_loader *load)
{
    return (wg_tiled_import_params){
        .property = "class", .travel = -1, .reading = {load, WG_MAX_GRID}};
}

static bool is_free(const wg_map_legend *legend, uint8_t glyph)
{
    return wg_is_glyph(glyph) && !legend->name[glyph];
}

uint8_t wg_legend_glyph(wg_context *context, wg_map_legend *legend, const char *name,
                        wg_class tile_class, uint8_t wish)
{
    if (name && wish < WG_GLYPH_CODES && legend->name[wish] &&
        legend->tile_class[wish] == tile_class && strcmp(legend->name[wish], name) == 0)
        return wish;
    name = name && *name ? name : usual_names[tile_class];
    for (size_t i = 0; i < legend->count; i++) {
        uint8_t glyph = legend->order[i];
        if (legend->tile_class[glyph] == tile_class && strcmp(legend->name[glyph], name) == 0)
            return glyph;
    }
    if (!is_free(legend, wish) && strcmp(name, usual_names[tile_class]) == 0)
        wish = (uint8_t)usual_glyphs[tile_class];
    if (!is_free(legend, wish) && strchr(spare_glyphs, *name))
        wish = (uint8_t)*name;
    for (const char *spare = spare_glyphs; *spare && !is_free(legend, wish); spare++)
        wish = (uint8_t)*spare;
    if (!is_free(legend, wish)) {
        wg_set_error(context, WG_BAD_INPUT,
                     "there are more than %zu kinds of tile; give some the same name",
                     legend->count);
        return 0;
    }
    legend->name[wish] = name;
    legend->tile_class[wish] = tile_class;
    legend->order[legend->count++] = wish;
    return wish;
}

/* Whether the first `length` bytes of `word` are `name`, in any case. */
static bool is_word(const char *word, size_t length, const char *name)
{
    char copy[WG_MESSAGE_SIZE] = "";
    memcpy(copy, word, WG_MIN(length, sizeof copy - 1));
    return *name && wg_same_word(wg_trim(copy), name);
}

static bool is_called(const wg_map_layer *layer, const char *word, size_t length)
{
    return is_word(word, length, layer->name) || is_word(word, length, layer->group);
}

bool wg_layer_is_named(const wg_map_layer *layer, const char *names)
{
    if (names && is_called(layer, names, strlen(names)))
        return true;
    for (; names && *names; names += *names == ',') {
        size_t length = strcspn(names, ",");
        if (is_called(layer, names, length))
            return true;
        names += length;
    }
    return false;
}

static bool any_called(const wg_tiled_map *maps, size_t count, const char *word, size_t length)
{
    for (const wg_tiled_map *map = maps; map < maps + count; map++)
        for (size_t i = 0; i < map->layers.count; i++)
            if (is_called(&map->layers.items[i], word, length))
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

bool wg_check_layer_names(wg_context *context, const wg_tiled_map *maps, size_t count,
                          const wg_tiled_import_params *params)
{
    for (int tile_class = 0; tile_class < WG_UNCLASSED; tile_class++)
        if (!check_names(context, maps, count, params->layers[tile_class]))
            return false;
    return check_names(context, maps, count, params->zones);
}

typedef struct classifier {
    wg_context *context;
    const wg_tiled_map *map;
    const wg_tiled_import_params *params;
    const wg_map *known;
    wg_map_legend *legend;
    wg_map glyph_of_tile;
} classifier;

/* The class that a tile or layer gives itself, or -1. A truth value says whether it blocks. */
static int stated_class(const classifier *state, const wg_properties *properties, const char *type)
{
    const char *value = wg_property_of(properties, state->params->property);
    if (!value || !*value)
        return wg_find_word(wg_class_names, type);
    if (wg_same_word(value, "true") || wg_same_word(value, "false"))
        return wg_same_word(value, "true") ? WG_BLOCKED : -1;
    int found = wg_find_word(wg_class_names, value);
    if (found < 0)
        wg_set_error(state->context, WG_BAD_INPUT,
                     "%s: a property \"%s\" is \"%.40s\"; make it floor, blocked, shallow or deep, "
                     "or name another with --property",
                     state->map->path, state->params->property, value);
    return found;
}

static uint8_t glyph_of_properties(const classifier *state, uint32_t gid)
{
    const wg_map_tile *tile = wg_map_tile_of(state->map, gid);
    int tile_class = tile ? stated_class(state, &tile->properties, tile->class) : -1;
    if (tile_class < 0)
        return NO_SAY;
    const char *wish = wg_property_of(&tile->properties, "glyph");
    state->legend->told = true;
    return wg_legend_glyph(state->context, state->legend, wg_property_of(&tile->properties, "name"),
                           (wg_class)tile_class, wish && *wish && !wish[1] ? (uint8_t)*wish : 0);
}

static uint8_t glyph_of_tile(classifier *state, uint32_t gid)
{
    uint32_t glyph = state->known ? wg_map_get(state->known, gid) : WG_NONE;
    if (glyph == WG_NONE)
        glyph = wg_map_get(&state->glyph_of_tile, gid);
    if (glyph == WG_NONE) {
        glyph = glyph_of_properties(state, gid);
        wg_map_put(state->context, &state->glyph_of_tile, gid, glyph);
    }
    return (uint8_t)glyph;
}

static uint8_t glyph_of_layer(const classifier *state, const wg_map_layer *layer)
{
    int tile_class = stated_class(state, &layer->properties, layer->class);
    for (int i = 0; i < WG_UNCLASSED; i++)
        if (wg_layer_is_named(layer, state->params->layers[i]))
            tile_class = i;
    if (tile_class < 0)
        return 0;
    state->legend->told = true;
    return wg_legend_glyph(state->context, state->legend, NULL, (wg_class)tile_class, 0);
}

static void classify_tiles(classifier *state, const wg_map_layer *layer, uint8_t *glyphs)
{
    uint8_t whole = glyph_of_layer(state, layer), glyph = whole;
    uint32_t last = 0;
    for (int cell = 0; cell < state->map->width * state->map->height; cell++) {
        uint32_t gid = layer->gids[cell] & WG_GID_TILE;
        if (!gid)
            continue;
        if (gid != last && !whole)
            glyph = glyph_of_tile(state, gid);
        last = gid;
        if (glyph != NO_SAY || !glyphs[cell])
            glyphs[cell] = glyph;
    }
}

static void classify_objects(const classifier *state, const wg_map_layer *layer, uint8_t *glyphs)
{
    uint8_t glyph = glyph_of_layer(state, layer);
    for (size_t i = 0; glyph && i < layer->objects.count; i++) {
        wg_cell_box box = wg_object_cells(state->map, &layer->objects.items[i]);
        for (int y = box.top; y < box.bottom; y++)
            memset(glyphs + y * state->map->width + box.left, glyph,
                   (size_t)(box.right - box.left));
    }
}

bool wg_classify(wg_context *context, const wg_tiled_map *map, const wg_tiled_import_params *params,
                 const wg_map *known, wg_map_legend *legend, uint8_t *glyphs)
{
    classifier state = {context, map, params, known, legend};
    for (size_t i = 0; i < map->layers.count && !wg_failed(context); i++) {
        const wg_map_layer *layer = &map->layers.items[i];
        if (layer->gids)
            classify_tiles(&state, layer, glyphs);
        else
            classify_objects(&state, layer, glyphs);
    }
    uint8_t floor = 0;
    for (int cell = 0; cell < map->width * map->height && !wg_failed(context); cell++) {
        if (glyphs[cell] != NO_SAY)
            continue;
        floor = floor ? floor : wg_legend_glyph(context, legend, NULL, WG_FLOOR, 0);
        glyphs[cell] = floor;
    }
    return !wg_failed(context);
}
