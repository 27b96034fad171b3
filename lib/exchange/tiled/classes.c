#include "exchange/tiled/classes.h"

#include "exchange/tiled/shapes.h"

#include <string.h>

enum { NO_SAY = 1 }; /* in place of a glyph, for a tile that has no class */

static const char *const usual_names[] = {"floor", "wall", "shallows", "sea"};
static const char usual_glyphs[] = ".#~W";
static const char spare_glyphs[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVXYZ0123456789"
                                   ",:;!?*+=&$@^_|/<>()[]{}";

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

bool wg_legend_of_world(const wg_world *world, wg_map_legend *legend)
{
    const wg_table *table = wg_table_find(world, "legend");
    const wg_str *glyphs = wg_cells(table, "glyph", WG_STR);
    const wg_str *names = wg_cells(table, "name", WG_STR);
    const wg_str *classes = wg_cells(table, "class", WG_STR);
    if (!glyphs || !names || !classes)
        return false;
    for (size_t row = 0; row < table->rows; row++) {
        uint8_t glyph = (uint8_t)*wg_text(world, glyphs[row]);
        int tile_class = wg_find_word(wg_class_names, wg_text(world, classes[row]));
        if (!is_free(legend, glyph) || tile_class < 0)
            return false;
        legend->name[glyph] = wg_text(world, names[row]);
        legend->tile_class[glyph] = (wg_class)tile_class;
        legend->order[legend->count++] = glyph;
    }
    legend->told = true;
    return true;
}

int wg_stated_class(const char *value, const char *class_in_tiled)
{
    if (!value || !*value)
        return wg_find_word(wg_class_names, class_in_tiled);
    return wg_same_word(value, "true") ? WG_BLOCKED : wg_find_word(wg_class_names, value);
}

typedef struct classifier {
    wg_context *context;
    const wg_tiled_map *map;
    const wg_classing *classing;
    uint8_t *glyphs;
    wg_map verdicts; /* by gid */
} classifier;

/* A misspelt class is an error, but not in a map that we wrote: its art may have been classed by
 * another property. */
static int class_of(const classifier *state, const wg_details *details, const char *class_in_tiled)
{
    const char *property = state->classing->property, *value = wg_property_of(details, property);
    int found = wg_stated_class(value, class_in_tiled);
    if (found < 0 && value && *value && !wg_same_word(value, "false") && !state->classing->known)
        wg_set_error(state->context, WG_BAD_INPUT,
                     "%s: a property \"%s\" is \"%.40s\"; make it floor, blocked, shallow or deep, "
                     "or name another with --property",
                     state->map->path, property, value);
    return found;
}

/* `details` may give the name and the glyph, and may be NULL. */
static uint8_t glyph_of(const classifier *state, int tile_class, const wg_details *details)
{
    const char *name = details ? wg_property_of(details, "name") : NULL;
    const char *wish = details ? wg_property_of(details, "glyph") : NULL;
    state->classing->legend->told = true;
    return wg_legend_glyph(state->context, state->classing->legend, name, (wg_class)tile_class,
                           wish && *wish && !wish[1] ? (uint8_t)*wish : 0);
}

enum { STATED = 1 << 8 }; /* beside a glyph: the tile gives its class itself */

/* What a tile says of itself outweighs what it stood for when we wrote the map. */
static uint32_t verdict_on(classifier *state, uint32_t gid)
{
    uint32_t verdict = wg_map_get(&state->verdicts, gid);
    if (verdict != WG_NONE)
        return verdict;
    const wg_classing *classing = state->classing;
    const wg_map_tile *tile = wg_map_tile_of(state->map, gid);
    int stated = tile ? class_of(state, &tile->details, tile->class) : -1;
    uint32_t known = classing->known ? wg_map_get(classing->known, gid) : WG_NONE;
    if (stated < 0)
        verdict = known == WG_NONE ? NO_SAY : known;
    else if (known != WG_NONE && (int)classing->legend->tile_class[known] == stated)
        verdict = STATED | known;
    else
        verdict = STATED | glyph_of(state, stated, &tile->details);
    wg_map_put(state->context, &state->verdicts, gid, verdict);
    return verdict;
}

static bool only_dresses(const wg_map_layer *layer)
{
    const char *given = wg_property_of(&layer->details, WG_LAYER_CLASS);
    return given && wg_same_word(given, "none");
}

/* The class of a layer, or of the nearest group round it that has one; -1 for none. */
static int class_of_layer(const classifier *state, const wg_map_layer *layer)
{
    int found = wg_stated_class(wg_property_of(&layer->details, WG_LAYER_CLASS), "");
    for (; layer && found < 0; layer = wg_layer_group(state->map, layer))
        found = class_of(state, &layer->details, wg_field_text(layer->details.fields, "class"));
    return found;
}

static void classify_tiles(classifier *state, const wg_map_layer *layer)
{
    const uint32_t *gids = wg_drawn_gids(state->context, state->map, layer);
    int whole = class_of_layer(state, layer);
    uint32_t verdict = whole < 0 ? 0 : STATED | glyph_of(state, whole, NULL), last = 0;
    uint8_t *by_layer = state->classing->by_layer;
    for (size_t cell = 0; gids && cell < wg_map_cells(state->map); cell++) {
        uint32_t gid = gids[cell] & WG_GID_TILE;
        if (!gid)
            continue;
        if (gid != last && whole < 0)
            verdict = verdict_on(state, gid);
        last = gid;
        if (verdict & STATED || !state->glyphs[cell] || (verdict != NO_SAY && !by_layer[cell])) {
            state->glyphs[cell] = (uint8_t)verdict;
            by_layer[cell] = whole >= 0;
        }
    }
}

static void classify_objects(const classifier *state, const wg_map_layer *layer)
{
    const wg_tiled_map *map = state->map;
    int whole = class_of_layer(state, layer);
    for (size_t i = 0; i < layer->objects.count && !wg_failed(state->context); i++) {
        const wg_map_object *object = &layer->objects.items[i];
        const wg_map_tile *tile = whole < 0 ? wg_map_tile_of(map, object->gid) : NULL;
        const char *value = wg_object_property(map, object, state->classing->property);
        int own = whole < 0 ? wg_stated_class(value, object->class) : whole;
        uint8_t glyph = own < 0 ? 0 : glyph_of(state, own, tile ? &tile->details : NULL);
        if (glyph && wg_fill_object(state->context, map, layer, object, state->glyphs, glyph))
            wg_fill_object(state->context, map, layer, object, state->classing->by_layer, true);
    }
}

uint8_t *wg_classify(wg_context *context, const wg_tiled_map *map, wg_classing *classing)
{
    classifier state = {context, map, classing, WG_NEW(context, uint8_t, wg_map_cells(map))};
    classing->by_layer = WG_NEW(context, uint8_t, wg_map_cells(map));
    if (!state.glyphs || !classing->by_layer)
        return NULL;
    for (size_t i = 0;
         i < map->layers.count && !wg_failed(context) && wg_progress(context, NULL, 0, 0); i++) {
        const wg_map_layer *layer = &map->layers.items[i];
        if (layer->gids && !only_dresses(layer))
            classify_tiles(&state, layer);
        else if (layer->objects.count && !only_dresses(layer))
            classify_objects(&state, layer);
    }
    uint8_t floor = 0;
    for (size_t cell = 0;
         cell < wg_map_cells(map) && wg_keep_going(context, cell) && !wg_failed(context); cell++) {
        if (state.glyphs[cell] != NO_SAY)
            continue;
        floor = floor ? floor : wg_legend_glyph(context, classing->legend, NULL, WG_FLOOR, 0);
        state.glyphs[cell] = floor;
    }
    return wg_failed(context) ? NULL : state.glyphs;
}

uint32_t *wg_top_tiles(wg_context *context, const wg_tiled_map *map)
{
    uint32_t *top = WG_NEW(context, uint32_t, wg_map_cells(map));
    for (size_t i = 0; top && i < map->layers.count; i++) {
        const wg_map_layer *layer = &map->layers.items[i];
        const uint32_t *gids =
            layer->gids && !only_dresses(layer) ? wg_drawn_gids(context, map, layer) : NULL;
        for (size_t cell = 0; gids && cell < wg_map_cells(map); cell++)
            top[cell] = gids[cell] ? gids[cell] & WG_GID_TILE : top[cell];
    }
    return wg_failed(context) ? NULL : top;
}
