/* A Tiled map as a level. */
#include "exchange/tiled/read/gather.h"
#include "exchange/tiled/read/layer_names.h"
#include "exchange/tiled/read/read.h"
#include "exchange/tiled/read/restore.h"
#include "exchange/tiled/shapes.h"
#include "space/grid.h"

#include <string.h>

typedef struct import {
    wg_context *context;
    const wg_tiled_import_params *params;
    wg_world *world;
    wg_tiled_map map;
    wg_map_legend legend;
    wg_record record; /* has a world if wgen-export wrote the map */
    uint8_t *glyphs;
} import;

static bool read_tiles(import *state)
{
    wg_context *context = state->context;
    const wg_record *record = &state->record;
    wg_classing classing = {state->params->property, &state->legend,
                            record->world ? &record->known : NULL};
    uint8_t *found = wg_classify(context, &state->map, &classing);
    state->glyphs = wg_layer_new(context, state->world, "tile", WG_GLYPH);
    if (!found || !state->glyphs)
        return false;
    bool classed_by_layer = false;
    for (int i = 0; i < WG_UNCLASSED; i++)
        classed_by_layer |= state->params->layers[i] != NULL;
    if (record->world && !classed_by_layer &&
        !wg_restore_exceptions(context, &state->map, record, &state->legend, found))
        return false;
    uint32_t recorded = wg_map_get(&record->known, 0);
    uint8_t nothing = recorded == WG_NONE ? 0 : (uint8_t)recorded;
    for (size_t cell = 0; cell < wg_map_cells(&state->map) && !wg_failed(context); cell++) {
        if (!found[cell] && !nothing)
            nothing = wg_legend_glyph(context, &state->legend, "void", WG_BLOCKED, 0);
        state->glyphs[cell] = found[cell] ? found[cell] : nothing;
    }
    if (!state->legend.told)
        wg_warn(context,
                "%s: no tile has a property \"%s\", so every tile is floor; name layers with "
                "--blocked and its like",
                state->map.path, state->params->property);
    return !wg_failed(context);
}

/* Adds the new glyphs that any cell has. */
static bool write_legend(import *state)
{
    static const char *const columns[] = {"glyph", "name", "class"};
    wg_table *table = wg_table_find(state->world, "legend");
    if (!table)
        table = wg_table_new(state->context, state->world, "legend", WG_LEGEND_SCHEMA, 0);
    for (size_t next = table ? table->rows : 0; table && next < state->legend.count; next++) {
        uint8_t glyph = state->legend.order[next];
        const char *const values[] = {(char[]){(char)glyph, '\0'}, state->legend.name[glyph],
                                      wg_class_names[state->legend.tile_class[glyph]]};
        if (!memchr(state->glyphs, glyph, wg_map_cells(&state->map)) ||
            !wg_table_resize(state->context, table, table->rows + 1))
            continue;
        for (size_t i = 0; i < WG_COUNT(columns); i++)
            ((wg_str *)wg_cells(table, columns[i], WG_STR))[table->rows - 1] =
                wg_intern(state->context, state->world, values[i]);
    }
    return !wg_failed(state->context);
}

/* Each connected patch of the named layers is a zone. */
static bool read_zones(import *state)
{
    wg_context *context = state->context;
    const wg_tiled_map *map = &state->map;
    uint8_t *mask = WG_NEW(context, uint8_t, wg_map_cells(map));
    uint32_t *zone = wg_layer_new(context, state->world, "zone", WG_U32), zones;
    if (!mask || !zone)
        return false;
    for (size_t i = 0; i < map->layers.count; i++) {
        const wg_map_layer *layer = &map->layers.items[i];
        if (!wg_layer_is_named(map, layer, state->params->zones))
            continue;
        const uint32_t *gids = layer->gids ? wg_drawn_gids(context, map, layer) : NULL;
        for (size_t cell = 0; gids && cell < wg_map_cells(map); cell++)
            mask[cell] |= gids[cell] != 0;
        for (size_t j = 0; j < layer->objects.count; j++)
            wg_fill_object(context, map, layer, &layer->objects.items[j], mask, true);
    }
    return !wg_failed(context) &&
           wg_grid_components(context, (wg_mask){map->width, map->height, mask}, zone, &zones);
}

static bool gather_art(import *state, const uint8_t *generated)
{
    wg_context *context = state->context;
    wg_gathering gathering;
    const char *folder = wg_art_folder(context, state->map.path);
    wg_drop(state->world, "table:art set:" WG_ART_FOLDER);
    if (!folder || (strcmp(folder, ".") != 0 && wg_is_utf8(folder, strlen(folder)) &&
                    !wg_set(context, state->world, WG_ART_FOLDER, folder)))
        return false;
    if (!wg_gathering_open(context, state->world, &state->map, (const char *[]){"."}, 1,
                           &gathering) ||
        !wg_gather_map(&gathering, &state->map, ".", ""))
        return false;
    uint32_t *stacks = wg_layer_new(context, state->world, "art", WG_U32);
    return stacks && wg_gather_stacks(&gathering, state->glyphs, generated, stacks);
}

/* A map of ours needs no new art if its record can lay again all that it shows. */
static bool keep_art(import *state)
{
    wg_record *record = &state->record;
    if (!record->world)
        return gather_art(state, NULL);
    const wg_space *was = &record->world->space;
    const uint8_t *tiles = wg_layer(record->world, "tile", WG_GLYPH);
    if (wg_table_find(state->world, "art_stack")) {
        record->art_edited |= record->dressing_edited || was->columns != state->map.width ||
                              was->rows != state->map.height;
        record->art_edited =
            record->art_edited ||
            (tiles && *tiles && memcmp(tiles, state->glyphs, wg_map_cells(&state->map)) != 0);
        if (!record->art_edited)
            return true;
    }
    bool by_hand = false;
    const uint8_t *generated =
        wg_undress(state->context, &state->map, record, state->glyphs, &by_hand);
    return generated && ((!record->art_edited && !by_hand) || gather_art(state, generated));
}

static bool read_travel(import *state)
{
    const char *stated = wg_property_of(
        state->record.world ? &state->record.details : &state->map.details, "travel");
    int travel = WG_OR(state->params->travel, -1);
    if (travel < 0 && stated) {
        travel = wg_find_word(wg_travel_names, stated);
        if (travel < 0)
            return wg_fail(state->context,
                           "%s: the map's travel is \"%.40s\"; make it walk, wade or swim",
                           state->map.path, stated);
    }
    return travel < 0 || wg_set(state->context, state->world, "travel", wg_travel_names[travel]);
}

static bool naming_map(const import *state, bool done)
{
    if (!done)
        wg_prefix_error(state->context, "%s", state->map.path);
    return done;
}

static bool read_level(import *state)
{
    wg_context *context = state->context;
    wg_tiled_map *map = &state->map;
    bool has_tiles = false;
    for (size_t i = 0; i < map->layers.count; i++)
        has_tiles |= map->layers.items[i].gids != NULL;
    if (!has_tiles)
        return wg_fail(context, "%s: the map has no tile layer; add one in Tiled", map->path);
    state->world->space = wg_grid_space(map->width, map->height);
    if (wg_property_of(&map->details, WG_TILED_WORLD) &&
        !naming_map(state, wg_restore_world(context, map, state->params->largest_side, state->world,
                                            &state->legend, &state->record)))
        return false;
    return wg_class_named_layers(context, map, 1, state->params) && read_tiles(state) &&
           write_legend(state) && (!state->params->zones || read_zones(state)) && keep_art(state) &&
           read_travel(state) &&
           naming_map(state, wg_read_rows(context, map, state->world) &&
                                 wg_world_validate(context, state->world));
}

bool wg_import_tiled(wg_context *context, const wg_tiled_import_params *params, wg_world *world)
{
import state = {.context = context, .params = params, .world = world };
    bool done = wg_tiled_map_read(context, &params->map, params->largest_side, &state.map) &&
                read_level(&state);
    wg_world_free(state.record.world);
    return done;
}
