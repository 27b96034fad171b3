/* A Tiled map as a level. */
#include "world/level.h"
#include "exchange/tiled/read/gather.h"
#include "exchange/tiled/read/restore.h"
#include "space/grid.h"

#include <string.h>

typedef struct import {
    wg_context *context;
    const wg_tiled_import_params *params;
    wg_world *world;
    wg_tiled_map map;
    wg_map_legend legend;
    bool ours; /* wgen-export wrote the map */
} import;

static bool keep_art(import *state, const uint8_t *glyphs)
{
    wg_gathering gathering;
    if (!wg_gathering_open(state->context, state->world, &state->map, 1, &gathering) ||
        !wg_gather_map(&gathering, &state->map, ".", ""))
        return false;
    uint32_t *stacks = wg_layer_new(state->context, state->world, "art", WG_U32);
    return stacks && wg_gather_stacks(&gathering, glyphs, stacks);
}

static bool read_tiles(import *state, const wg_map *known)
{
    wg_context *context = state->context;
    size_t count = wg_cell_count(state->world);
    uint8_t *glyphs = wg_layer_new(context, state->world, "tile", WG_GLYPH);
    if (!glyphs || !wg_classify(context, &state->map, state->params, known, &state->legend, glyphs))
        return false;
    bool classed_by_layer = false;
    for (int i = 0; i < WG_UNCLASSED; i++)
        classed_by_layer |= state->params->layers[i] != NULL;
    if (state->ours && !classed_by_layer &&
        !wg_restore_exceptions(context, &state->map, &state->legend, glyphs))
        return false;
    uint32_t recorded = wg_map_get(known, 0);
    uint8_t nothing = recorded == WG_NONE ? 0 : (uint8_t)recorded;
    for (size_t cell = 0; cell < count; cell++) {
        if (glyphs[cell])
            continue;
        nothing =
            nothing ? nothing : wg_legend_glyph(context, &state->legend, "void", WG_BLOCKED, 0);
        if (!nothing)
            return false;
        glyphs[cell] = nothing;
    }
    if (!state->legend.told)
        wg_warn(context,
                "%s: no tile has a property \"%s\", so every tile is floor; name layers with "
                "--blocked and its like",
                state->map.path, state->params->property);
    return true;
}

static bool write_legend(import *state)
{
    wg_table *table = wg_table_find(state->world, "legend");
    if (!table)
        table = wg_table_new(state->context, state->world, "legend", WG_LEGEND_SCHEMA, 0);
    size_t row = table ? table->rows : 0;
    if (!table || !wg_table_resize(state->context, table, state->legend.count))
        return false;
    for (; row < table->rows; row++) {
        uint8_t glyph = state->legend.order[row];
        const char *const columns[] = {"glyph", "name", "class"};
        const char *const values[] = {(char[]){(char)glyph, '\0'}, state->legend.name[glyph],
                                      wg_class_names[state->legend.tile_class[glyph]]};
        for (size_t i = 0; i < WG_COUNT(columns); i++)
            ((wg_str *)wg_cells(table, columns[i], WG_STR))[row] =
                wg_intern(state->context, state->world, values[i]);
    }
    return !wg_failed(state->context);
}

/* Each connected patch of the named layers is a zone. */
static bool read_zones(import *state)
{
    const wg_tiled_map *map = &state->map;
    size_t count = wg_cell_count(state->world);
    uint8_t *mask = WG_NEW(state->context, uint8_t, count);
    uint32_t *zone = wg_layer_new(state->context, state->world, "zone", WG_U32), zones;
    if (!mask || !zone)
        return false;
    for (size_t i = 0; i < map->layers.count; i++) {
        const wg_map_layer *layer = &map->layers.items[i];
        if (!wg_layer_is_named(layer, state->params->zones))
            continue;
        for (size_t cell = 0; layer->gids && cell < count; cell++)
            mask[cell] |= layer->gids[cell] != 0;
        for (size_t j = 0; j < layer->objects.count; j++) {
            wg_cell_box box = wg_object_cells(map, &layer->objects.items[j]);
            for (int y = box.top; y < box.bottom; y++)
                memset(mask + y * map->width + box.left, 1, (size_t)(box.right - box.left));
        }
    }
    return wg_grid_components(state->context, (wg_mask){map->width, map->height, mask}, zone,
                              &zones);
}

static bool read_objects(import *state, const char *name, const char *schema)
{
    wg_table *table = wg_table_find(state->world, name);
    bool is_new = !table && schema;
    if (is_new)
        table = wg_table_new(state->context, state->world, name, schema, 0);
    if (table && !wg_restore_rows(state->context, &state->map, table))
        return false;
    if (is_new && table && table->rows == 0) {
        const char *unused = wg_format_text(state->context, "table:%s", name);
        wg_drop(state->world, unused ? unused : "");
    }
    return !wg_failed(state->context);
}

static bool read_travel(import *state)
{
    const char *stated = wg_property_of(&state->map.properties, "travel");
    int travel = state->params->travel;
    if (travel < 0 && stated) {
        travel = wg_find_word(wg_travel_names, stated);
        if (travel < 0)
            return wg_fail(state->context,
                           "the map's travel is \"%.40s\"; make it walk, wade or swim", stated);
    }
    return travel < 0 || wg_set(state->context, state->world, "travel", wg_travel_names[travel]);
}

bool wg_import_tiled(wg_context *context, const wg_source *source,
                     const wg_tiled_import_params *params, wg_world *world)
{
import state = {context, params, world };
    if (!wg_tiled_map_read(context, source, params->reading, &state.map) ||
        !wg_check_layer_names(context, &state.map, 1, params))
        return false;
    bool has_tiles = false;
    for (size_t i = 0; i < state.map.layers.count; i++)
        has_tiles |= state.map.layers.items[i].gids != NULL;
    if (!has_tiles)
        return wg_fail(context, "%s: the map has no tile layer; add one in Tiled", source->name);
    world->space = wg_grid_space(state.map.width, state.map.height);
    state.ours = wg_property_of(&state.map.properties, WG_TILED_WORLD);
    wg_map known = {0};
    if (state.ours && !wg_restore_world(context, &state.map, world, &state.legend, &known)) {
        wg_prefix_error(context, "%s", source->name);
        return false;
    }
    if (!read_tiles(&state, &known) || !write_legend(&state) ||
        (params->zones && !read_zones(&state)) ||
        (!state.ours && !keep_art(&state, wg_layer(world, "tile", WG_GLYPH))))
        return false;
    if (read_objects(&state, "piece", NULL) && read_objects(&state, "mark", WG_MARK_SCHEMA) &&
        read_objects(&state, "exit", WG_EXIT_SCHEMA) && read_travel(&state) &&
        wg_world_validate(context, world))
        return true;
    wg_prefix_error(context, "%s", source->name);
    return false;
}
