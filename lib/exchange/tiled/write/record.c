/* The map's properties: a few for games, and those that exchange/tiled/record.h describes. */
#include "exchange/tiled/record.h"

#include "exchange/cells.h"
#include "exchange/tiled/rows.h"
#include "exchange/tiled/write/draft.h"
#include "world/stream.h"

#include <string.h>

static void put_bare_world(wg_sink *text, const wg_world *world)
{
    wg_world bare = *world;
    wg_table *tables = WG_NEW(text->context, wg_table, world->table_count);
    bare.tables = WG_NEW(text->context, wg_table *, world->table_count);
    if (!tables || !bare.tables)
        return;
    bare.layer_count = 0;
    for (size_t i = 0; i < world->table_count; i++) {
        tables[i] = *world->tables[i];
        for (const wg_row_table *kind = wg_row_tables; kind->name; kind++)
            if (kind->shape != WG_ROW_REGION && strcmp(kind->name, tables[i].name) == 0)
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

static void put_world_layers(wg_sink *text, const wg_world *world, bool with_tiles)
{
    for (size_t i = 0; i < world->layer_count; i++) {
        const wg_column *layer = &world->layers[i];
        wg_put_format(text, "%s %s", layer->name, wg_type_names[layer->type]);
        if (with_tiles || strcmp(layer->name, "tile") != 0)
            put_runs(text, world, layer);
        wg_put_char(text, '\n');
    }
}

/* What the reader will make of the cells. */
typedef struct read_back {
    wg_map known;
    wg_map_legend legend;
    uint8_t *glyphs;
} read_back;

static bool read_cells_back(const wg_map_draft *draft, read_back *back)
{
    back->legend = (wg_map_legend){0};
    if (!wg_legend_of_world(draft->world, &back->legend))
        return wg_fail(draft->context, "table legend is damaged");
    back->glyphs = wg_classify(draft->context, &draft->map,
                               &(wg_classing){WG_CLASS_PROPERTY, &back->legend, &back->known});
    return back->glyphs;
}

typedef struct glyph_vote {
    uint32_t gid, lead;
    uint8_t glyph;
} glyph_vote;

/* A tile that tops a misread cell stands for the glyph of most cells that it tops. */
static bool find_known(const wg_map_draft *draft, const uint32_t *top, read_back *back,
                       wg_sink *text)
{
    wg_context *context = draft->context;
    const uint8_t *tile = draft->level.tile;
    WG_ARRAY(glyph_vote) votes = {0};
    wg_map vote_of = {0};
    for (size_t cell = 0; cell < draft->cells; cell++)
        if (back->glyphs[cell] != tile[cell] && wg_map_get(&vote_of, top[cell]) == WG_NONE &&
            !(wg_map_put(context, &vote_of, top[cell], (uint32_t)votes.count) &&
              WG_PUSH(context, votes, (glyph_vote){top[cell]})))
            return false;
    for (size_t cell = 0; votes.count && cell < draft->cells && wg_keep_going(context, cell);
         cell++) {
        uint32_t place = wg_map_get(&vote_of, top[cell]);
        if (place == WG_NONE)
            continue;
        glyph_vote *vote = &votes.items[place];
        vote->glyph = vote->lead ? vote->glyph : tile[cell];
        vote->lead = vote->glyph == tile[cell] ? vote->lead + 1 : vote->lead - 1;
    }
    for (size_t i = 0; i < votes.count; i++)
        if (wg_map_put(context, &back->known, votes.items[i].gid, votes.items[i].glyph))
            wg_put_format(text, "%u:%u ", votes.items[i].gid, votes.items[i].glyph);
    return !wg_failed(context) && (!votes.count || read_cells_back(draft, back));
}

static bool put_glyphs(const wg_map_draft *draft, wg_sink *known, wg_sink *exceptions)
{
    read_back back = {0};
    if (!read_cells_back(draft, &back))
        return false;
    if (memcmp(back.glyphs, draft->level.tile, draft->cells) == 0)
        return true;
    const uint32_t *top = wg_top_tiles(draft->context, &draft->map);
    if (!top || !find_known(draft, top, &back, known))
        return false;
    uint32_t empty = wg_map_get(&back.known, 0);
    for (size_t cell = 0; cell < draft->cells; cell++) {
        uint8_t read = back.glyphs[cell], glyph = draft->level.tile[cell];
        if ((read ? read : empty) != glyph)
            wg_put_format(exceptions, "%zu:%u:%u:%d ", cell, top[cell], glyph,
                          (int)(read ? back.legend.tile_class[read] : WG_UNCLASSED));
    }
    return true;
}

static bool add_bounds(wg_map_draft *draft)
{
    wg_tiled_map *map = &draft->map;
    wg_map_layer layer = {WG_TILED_BOUNDS, WG_OBJECT_LAYER, 1};
    wg_map_object bounds = {
        "", WG_TILED_BOUNDS,
        .size = {(double)map->width * map->tile_width, (double)map->height * map->tile_height}};
    wg_context *context = draft->context;
    return wg_add_field(context, &layer.details.fields, "locked", WG_DETAIL_TRUTH, "true") &&
           wg_add_field(context, &layer.details.fields, "visible", WG_DETAIL_TRUTH, "false") &&
           wg_set_property(context, &layer.details, WG_TILED_TABLE, "string", WG_TILED_BOUNDS) &&
           WG_PUSH(context, layer.objects, bounds) && wg_map_add_layer(context, map, layer);
}

static void add_text(wg_map_draft *draft, const char *name, const char *value)
{
    if (value && *value)
        wg_set_property(draft->context, &draft->map.details, name, "string", value);
}

bool wg_add_record(wg_map_draft *draft)
{
    static const char *const for_games[] = {WG_TILED_SETTINGS};
    static const char *const names[] = {WG_TILED_WORLD, WG_TILED_LAYERS, WG_TILED_GLYPHS,
                                        WG_TILED_EXCEPTIONS};
    wg_context *context = draft->context;
    wg_tiled_map *map = &draft->map;
    wg_sink texts[WG_COUNT(names)];
    for (size_t i = 0; i < WG_COUNT(names); i++)
        texts[i] = wg_sink_to_memory(context);
    put_bare_world(&texts[0], draft->world);
    put_world_layers(&texts[1], draft->world, wg_generated_layer(map, WG_PLAIN_LAYER));
    wg_tiled_map unrecorded =
        *map; /* as the reader will have it, whatever a designer called seed */
    wg_map_digests digests;
    if (!put_glyphs(draft, &texts[2], &texts[3]) || !wg_progress(context, NULL, 0, 0) ||
        !wg_drop_record(context, &unrecorded.details) ||
        !wg_digest_map(context, &unrecorded, &digests))
        return false;
    add_text(draft, "seed", draft->world->seed);
    for (size_t i = 0; i < WG_COUNT(for_games); i++)
        add_text(draft, for_games[i], wg_get(draft->world, for_games[i]));
    for (size_t i = 0; i < WG_COUNT(names); i++)
        add_text(draft, names[i], wg_sink_text(&texts[i]));
    add_text(draft, WG_TILED_ART_DIGEST, digests.art);
    add_text(draft, WG_TILED_DRESSING_DIGEST, digests.dressing);
    for (size_t i = 0; i < map->tilesets.count; i++)
        wg_set_property(context, &map->tilesets.items[i].details, WG_TILED_FIRST_GID, "int",
                        wg_format_text(context, "%u", map->tilesets.items[i].first));
    return !wg_failed(context) && add_bounds(draft);
}
