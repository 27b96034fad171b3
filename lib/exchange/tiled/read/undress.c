/* Tells generated tiles that were laid by hand from those that we laid, by laying ours again. */
#include "exchange/tiled/read/restore.h"
#include "exchange/tiled/write/draft.h"

/* A layer of dressing, as it is and as we laid it. Either may be NULL. */
typedef struct dressing {
    uint32_t *now;
    const uint32_t *laid;
} dressing;

typedef struct comparison {
    const wg_tiled_map *map;
    const wg_record *record;
    const uint8_t *glyphs, *recorded;
    dressing layers[WG_DRESSING_LAYERS];
    bool edited; /* so that the layers must be compared */
} comparison;

static bool open_layers(wg_context *context, comparison *both)
{
    wg_tiled_map laid = {0};
    if (both->edited && !wg_dress_level(context, both->record->world, &laid))
        return false;
    for (size_t i = 0; i < WG_DRESSING_LAYERS; i++) {
        const wg_map_layer *now = wg_generated_layer(both->map, wg_dressing_names[i]);
        const wg_map_layer *was = wg_generated_layer(&laid, wg_dressing_names[i]);
        both->layers[i] = (dressing){now ? now->gids : NULL, was ? was->gids : NULL};
    }
    return true;
}

static bool is_near_change(const comparison *both, int x, int y)
{
    const wg_tiled_map *map = both->map;
    for (int down = WG_MAX(y - 1, 0); down <= WG_MIN(y + 1, map->height - 1); down++) {
        for (int across = WG_MAX(x - 1, 0); across <= WG_MIN(x + 1, map->width - 1); across++) {
            size_t was = wg_recorded_cell(both->record, across, down);
            if (was == SIZE_MAX || both->recorded[was] != both->glyphs[down * map->width + across])
                return true;
        }
    }
    return false;
}

/* Dressing that was erased beside a changed tile only made way for the change. */
static bool is_as_laid(const comparison *both, size_t cell, uint32_t plain)
{
    const wg_map_tile *tile = plain <= WG_GID_TILE ? wg_map_tile_of(both->map, plain) : NULL;
    const char *glyph = tile ? wg_property_of(&tile->details, "glyph") : NULL;
    const wg_tileset *tileset = wg_map_tileset_of(both->map, plain);
    if (!glyph || !tileset || (uint8_t)*glyph != both->glyphs[cell])
        return false;
    int x = (int)cell % both->map->width, y = (int)cell / both->map->width;
    size_t was = wg_recorded_cell(both->record, x, y);
    for (size_t i = 0; both->edited && i < WG_DRESSING_LAYERS; i++) {
        const dressing *layer = &both->layers[i];
        uint32_t now = layer->now && layer->now[cell] ? layer->now[cell] - tileset->first + 1 : 0;
        uint32_t laid = layer->laid && was != SIZE_MAX ? layer->laid[was] : 0;
        if (now != laid && (now || !is_near_change(both, x, y)))
            return false;
    }
    return true;
}

uint8_t *wg_undress(wg_context *context, wg_tiled_map *map, const wg_record *record,
                    const uint8_t *glyphs, bool *by_hand)
{
    uint8_t *fresh = WG_NEW(context, uint8_t, wg_map_cells(map));
    const wg_map_layer *plain = wg_generated_layer(map, WG_PLAIN_LAYER);
    comparison both = {map, record, glyphs, wg_layer(record->world, "tile", WG_GLYPH),
                       .edited = record->dressing_edited || record->art_edited};
    if (!fresh || !plain || !both.recorded || !*both.recorded)
        return fresh;
    if (!wg_world_validate(context, record->world) || !open_layers(context, &both))
        return NULL;
    wg_shift shift = wg_layer_shift(map, plain);
    for (size_t cell = 0; cell < wg_map_cells(map); cell++) {
        fresh[cell] = !shift.x && !shift.y && is_as_laid(&both, cell, plain->gids[cell]);
        *by_hand |= !fresh[cell] && plain->gids[cell];
    }
    for (size_t i = 0; i <= WG_DRESSING_LAYERS; i++) {
        uint32_t *gids = i < WG_DRESSING_LAYERS ? both.layers[i].now : plain->gids;
        for (size_t cell = 0; gids && cell < wg_map_cells(map); cell++)
            gids[cell] = fresh[cell] ? 0 : gids[cell];
    }
    return fresh;
}
