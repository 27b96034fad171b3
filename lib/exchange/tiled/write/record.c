/* The map's properties: a few for games, and those that exchange/tiled/tiled.h describes. */
#include "base/sets.h"

#include "exchange/cells.h"
#include "exchange/tiled/write/plan.h"
#include "world/stream.h"

#include <string.h>

static void put_property(wg_sink *sink, const char *before, const char *name, const char *value)
{
    wg_put_format(sink, "%s\n{\"name\":\"%s\",\"type\":\"string\",\"value\":", before, name);
    wg_put_json(sink, value ? value : "");
    wg_put_char(sink, '}');
}

static void put_bare_world(wg_sink *text, const wg_world *world)
{
    static const char *const as_objects[] = {WG_TILED_TABLES, NULL};
    wg_world bare = *world;
    wg_table *tables = WG_NEW(text->context, wg_table, world->table_count);
    bare.tables = WG_NEW(text->context, wg_table *, world->table_count);
    if (!tables || !bare.tables)
        return;
    bare.layer_count = 0;
    for (size_t i = 0; i < world->table_count; i++) {
        tables[i] = *world->tables[i];
        if (wg_find_word(as_objects, tables[i].name) >= 0)
            tables[i].rows = 0;
        bare.tables[i] = &tables[i];
    }
    wg_write_world(text, &bare, WG_TEXT, false);
}

static void put_runs(wg_sink *text, const wg_world *world, const wg_column *layer)
{
    size_t size = wg_type_size(layer->type), count = wg_cell_count(world);
    const char *cells = layer->cells;
    for (size_t start = 0, end; start < count; start = end) {
        for (end = start + 1;
             end < count && !memcmp(cells + start * size, cells + end * size, size);)
            end++;
        wg_put_char(text, ' ');
        char buffer[WG_NUMBER_SIZE];
        bool is_text = layer->type == WG_STR;
        (is_text ? wg_put_word : wg_put_text)(text, wg_cell_text(world, layer, start, buffer));
        if (end - start > 1 || is_text) {
            wg_put_char(text, '*');
            wg_put_integer(text, (int64_t)(end - start));
        }
    }
}

static void put_layers(wg_sink *text, const wg_world *world)
{
    for (const wg_column *layer = world->layers; layer < world->layers + world->layer_count;
         layer++) {

        wg_put_format(text, "%s %s", layer->name, wg_type_names[layer->type]);
        if (strcmp(layer->name, "tile") != 0)
            put_runs(text, world, layer);
        wg_put_char(text, '\n');
    }
}

static uint32_t top_tile(const wg_plan *plan, size_t cell)
{
    for (size_t i = plan->layers.count; i-- > 0;)
        if (plan->layers.items[i].gids && plan->layers.items[i].gids[cell])
            return plan->layers.items[i].gids[cell] & WG_GID_TILE;
    return 0;
}

/* A generated tile has its glyph as a property. Any other stands for the glyph that it is first
 * seen on, as does gid 0, an empty cell. */
static void put_glyphs(const wg_plan *plan, wg_sink *glyphs, wg_sink *exceptions)
{
    wg_map glyph_of = {0};
    for (size_t cell = 0; cell < plan->cells && !wg_failed(plan->context); cell++) {
        if (plan->generated && plan->generated[cell])
            continue;
        uint32_t gid = top_tile(plan, cell), glyph = plan->map.tile[cell];
        uint32_t usual = wg_map_get(&glyph_of, gid);
        if (usual == WG_NONE && wg_map_put(plan->context, &glyph_of, gid, glyph))
            wg_put_format(glyphs, "%u:%u ", gid, glyph);
        else if (usual != glyph)
            wg_put_format(exceptions, "%zu:%u:%u ", cell, gid, glyph);
    }
}

bool wg_put_record(wg_sink *sink, const wg_plan *plan)
{
    static const char *const for_games[] = {"kit", "node", "place", "travel"};
    const wg_world *world = plan->world;
    put_property(sink, "", "seed", world->seed);
    for (size_t i = 0; i < WG_COUNT(for_games); i++)
        if (wg_get(world, for_games[i]))
            put_property(sink, ",", for_games[i], wg_get(world, for_games[i]));
    static const char *const names[] = {WG_TILED_WORLD, WG_TILED_LAYERS, WG_TILED_GLYPHS,
                                        WG_TILED_EXCEPTIONS};
    wg_sink texts[WG_COUNT(names)];
    for (size_t i = 0; i < WG_COUNT(names); i++)
        texts[i] = wg_sink_to_memory(sink->context);
    put_bare_world(&texts[0], world);
    put_layers(&texts[1], world);
    put_glyphs(plan, &texts[2], &texts[3]);
    for (size_t i = 0; i < WG_COUNT(names); i++)
        if (texts[i].size)
            put_property(sink, ",", names[i], wg_sink_text(&texts[i]));
    return !wg_failed(sink->context);
}
