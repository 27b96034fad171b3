#include "exchange/tiled/record.h"

#include "base/maths.h"
#include "base/random.h"
#include "exchange/path.h"
#include "exchange/tiled/rows.h"

#include <string.h>

bool wg_drop_record(wg_context *context, wg_details *details)
{
    static const char *const names[] = {
        "seed",          WG_TILED_SETTINGS,   WG_TILED_WORLD,      WG_TILED_LAYERS,
        WG_TILED_GLYPHS, WG_TILED_EXCEPTIONS, WG_TILED_ART_DIGEST, WG_TILED_DRESSING_DIGEST};
    if (!wg_unshare_details(context, details))
        return false;
    for (size_t i = 0; i < WG_COUNT(names); i++)
        wg_drop_property(details, names[i]);
    return true;
}

wg_map_layer *wg_generated_layer(const wg_tiled_map *map, const char *name)
{
    for (size_t i = 0; i < map->layers.count; i++) {
        const char *own = wg_property_of(&map->layers.items[i].details, WG_TILED_GENERATED);
        if (own && map->layers.items[i].gids && strcmp(own, name) == 0)
            return &map->layers.items[i];
    }
    return NULL;
}

/* Tiled's XML has six significant digits, so lengths count to a tenth of a pixel. */
static uint64_t add_lengths(uint64_t digest, const double *lengths, size_t count)
{
    for (size_t i = 0; i < count; i++)
        digest = wg_seed_item(digest, (uint64_t)(int64_t)floor(lengths[i] * 10 + 0.4321));
    return digest;
}

/* A tile by its tileset's place and its own id, which stay when gids change. */
static uint64_t add_tile(uint64_t digest, const wg_tiled_map *map, uint32_t gid)
{
    const wg_tileset *tileset = wg_map_tileset_of(map, gid);
    uint64_t place = tileset ? (uint64_t)(tileset - map->tilesets.items) + 1 : 0;
    return wg_seed_item(digest, place << 32 | (gid - (tileset ? tileset->first : 0)));
}

static uint64_t add_cells(uint64_t digest, const wg_tiled_map *map, const uint32_t *gids)
{
    for (size_t cell = 0; cell < wg_map_cells(map); cell++)
        if (gids[cell])
            digest = add_tile(digest + cell, map, gids[cell]);
    return digest;
}

static uint64_t add_tilesets(uint64_t digest, const wg_tiled_map *map)
{
    for (size_t i = 0; i < map->tilesets.count; i++) {
        const wg_tileset *set = &map->tilesets.items[i];
        const double cut[] = {set->tile_width, set->tile_height, set->margin,
                              set->spacing,    set->offset_x,    set->offset_y};
        digest = wg_seed_name(wg_seed_name(digest, set->name), wg_base_name(set->image));
        digest = add_lengths(wg_seed_name(digest, set->transparent), cut, WG_COUNT(cut));
        digest = wg_details_digest(digest, &set->details);
    }
    for (size_t i = 0; i < map->tiles.count; i++) { /* a sum, since their order is free */
        const wg_map_tile *tile = &map->tiles.items[i];
        digest += wg_details_digest(wg_seed_name(add_tile(0, map, tile->gid), tile->class),
                                    &tile->details);
    }
    return digest;
}

static uint64_t add_layer(uint64_t digest, const wg_tiled_map *map, const wg_map_layer *layer)
{
    const double look[] = {layer->kind, layer->depth, 100 * layer->opacity, layer->offset.x,
                           layer->offset.y};
    digest = add_lengths(wg_seed_name(digest, layer->name), look, WG_COUNT(look));
    for (size_t i = 0; i < layer->objects.count; i++) {
        const wg_map_object *object = &layer->objects.items[i];
        const double place[] = {object->anchor.x, object->anchor.y, object->size.x, object->size.y,
                                object->rotation};
        if (wg_is_only_row(layer, object))
            continue;
        digest = wg_seed_name(wg_seed_name(digest, object->name), object->class);
        digest = add_lengths(add_tile(digest, map, object->gid), place, WG_COUNT(place));
        digest = wg_details_digest(digest, &object->details);
    }
    return wg_details_digest(digest, &layer->details);
}

static const char *as_text(wg_context *context, uint64_t digest)
{
    return wg_format_text(context, "%08x%08x", (unsigned)(digest >> 32), (unsigned)digest);
}

bool wg_digest_map(wg_context *context, const wg_tiled_map *map, wg_map_digests *digests)
{
    const double grid[] = {map->tile_width, map->tile_height};
    uint64_t art = wg_details_digest(add_lengths(0, grid, WG_COUNT(grid)), &map->details);
    uint64_t dressing = 0;
    for (size_t i = 0; i < map->layers.count; i++) {
        const wg_map_layer *layer = &map->layers.items[i];
        const char *generated = wg_property_of(&layer->details, WG_TILED_GENERATED);
        if (wg_holds_only_rows(layer))
            continue;
        art = add_layer(art, map, layer);
        if (layer->gids && !generated)
            art = add_cells(art, map, layer->gids);
        else if (layer->gids && strcmp(generated, WG_PLAIN_LAYER) != 0)
            dressing = add_cells(dressing, map, layer->gids);
    }
    digests->art = as_text(context, add_tilesets(art, map));
    digests->dressing = as_text(context, dressing);
    return !wg_failed(context);
}
