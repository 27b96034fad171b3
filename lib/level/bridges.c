#include "level/bridges.h"

#include "base/sets.h"
#include "kit/shape.h"
#include "level/roles.h"
#include "space/translate.h"
#include "world/pin.h"

#include <string.h>

enum { WIDEST_HALF = 3 /* tiles from the middle of a bridge to the water */ };

typedef struct finder {
    wg_context *context;
    const wg_tilemap *map;
    const char *dock;
    uint8_t bridge;
    wg_map seen;  /* the tiles of bridge that have been judged */
    wg_map banks; /* the water round a bridge, by tile: twice the bridge's number, +1 once seen */
    wg_cell_list span; /* the tiles of the bridge in hand */
    wg_cell_list water;
    uint32_t number;
} finder;

/* WG_NONE off the level. */
static uint32_t moved(const wg_tilemap *map, uint32_t cell, int right, int down)
{
    int x = (int)(cell % (uint32_t)map->width) + right,
        y = (int)(cell / (uint32_t)map->width) + down;
    bool inside = x >= 0 && y >= 0 && x < map->width && y < map->height;
    return inside ? (uint32_t)y * (uint32_t)map->width + (uint32_t)x : WG_NONE;
}

static bool is_bridge(const finder *job, uint32_t cell)
{
    return cell != WG_NONE && job->map->tile[cell] == job->bridge &&
           !(job->map->zone && job->map->zone[cell]);
}

static bool is_water(const finder *job, uint32_t cell)
{
    return cell != WG_NONE && wg_is_wet(job->map->class_of[job->map->tile[cell]]);
}

static bool is_over_water(const finder *job, uint32_t cell)
{
    for (int side = 0; side < 4; side++)
        for (int steps = 1; steps <= WIDEST_HALF; steps++) {
            uint32_t next = moved(job->map, cell, wg_side_x[side] * steps, wg_side_y[side] * steps);
            if (is_water(job, next))
                return true;
            if (!is_bridge(job, next))
                break;
        }
    return false;
}

/* Lists the bridge that holds the tile, but for its dry parts. */
static bool gather_span(finder *job, uint32_t first)
{
    job->span.count = 0;
    if (!wg_map_put(job->context, &job->seen, first, 0) || !WG_PUSH(job->context, job->span, first))
        return false;
    for (size_t i = 0; i < job->span.count; i++)
        for (int side = 0; side < 4; side++) {
            uint32_t next = moved(job->map, job->span.items[i], wg_side_x[side], wg_side_y[side]);
            if (is_bridge(job, next) && wg_map_get(&job->seen, next) == WG_NONE &&
                is_over_water(job, next) &&
                (!wg_map_put(job->context, &job->seen, next, 0) ||
                 !WG_PUSH(job->context, job->span, next)))
                return false;
        }
    return true;
}

/* Notes the water round the span, slantwise too, and says whether a dock is there. */
static bool gather_water(finder *job, bool *has_dock)
{
    for (size_t i = 0; i < job->span.count; i++)
        for (int near = 0; near < 9; near++) {
            uint32_t cell = moved(job->map, job->span.items[i], near % 3 - 1, near / 3 - 1);
            *has_dock |=
                cell != WG_NONE && !strcmp(job->map->name_of[job->map->tile[cell]], job->dock);
            if (is_water(job, cell) &&
                !wg_map_put(job->context, &job->banks, cell, 2 * job->number))
                return false;
        }
    return true;
}

/* Counts one more side if the tile is water round the span that has not been seen. */
static bool follow_bank(finder *job, uint32_t first, int *sides)
{
    if (wg_map_get(&job->banks, first) != 2 * job->number)
        return true;
    ++*sides;
    job->water.count = 0;
    if (!WG_PUSH(job->context, job->water, first))
        return false;
    while (job->water.count) {
        uint32_t cell = job->water.items[--job->water.count];
        if (!wg_map_put(job->context, &job->banks, cell, 2 * job->number + 1))
            return false;
        for (int side = 0; side < 4; side++) {
            uint32_t next = moved(job->map, cell, wg_side_x[side], wg_side_y[side]);
            if (wg_map_get(&job->banks, next) == 2 * job->number &&
                !WG_PUSH(job->context, job->water, next))
                return false;
        }
    }
    return true;
}

static bool judge_bridge(finder *job, uint32_t first, wg_cell_list *stranded)
{
    bool has_dock = false;
    int sides = 0;
    job->number++;
    if (!gather_span(job, first) || !gather_water(job, &has_dock))
        return false;
    for (size_t i = 0; i < 4 * job->span.count; i++)
        if (!follow_bank(
                job, moved(job->map, job->span.items[i / 4], wg_side_x[i % 4], wg_side_y[i % 4]),
                &sides))
            return false;
    for (size_t i = 0; sides < 2 && !has_dock && i < job->span.count; i++)
        if (!WG_PUSH(job->context, *stranded, job->span.items[i]))
            return false;
    return true;
}

static bool judge_glyph(finder *job, wg_cell_list *stranded)
{
    const uint8_t *tiles = job->map->tile,
                  *end = tiles + (size_t)job->map->width * (size_t)job->map->height;
    for (const uint8_t *tile = tiles; (tile = memchr(tile, job->bridge, (size_t)(end - tile)));
         tile++) {
        uint32_t cell = (uint32_t)(tile - tiles);
        if (!is_bridge(job, cell) || wg_map_get(&job->seen, cell) != WG_NONE)
            continue;
        if (!(is_over_water(job, cell) ? judge_bridge(job, cell, stranded)
                                       : WG_PUSH(job->context, *stranded, cell)))
            return false;
    }
    return true;
}

bool wg_find_stranded_bridges(wg_context *context, const wg_world *world, const wg_tilemap *map,
                              wg_cell_list *stranded)
{
    finder job = {context, map, wg_role_name(world, WG_TILE_DOCK)};
    const char *name = wg_role_name(world, WG_TILE_BRIDGE);
    for (job.bridge = '!'; job.bridge <= '~'; job.bridge++)
        if (map->class_of[job.bridge] == WG_FLOOR && !strcmp(map->name_of[job.bridge], name) &&
            !judge_glyph(&job, stranded))
            return false;
    return true;
}

uint8_t *wg_zones_and_banks(wg_context *context, const wg_world *world, const wg_tilemap *map)
{
    const char *name = wg_role_name(world, WG_TILE_BRIDGE);
    bool is_span[256];
    for (int glyph = 0; glyph < 256; glyph++)
        is_span[glyph] = map->class_of[glyph] == WG_FLOOR && !strcmp(map->name_of[glyph], name);
    finder job = {context, map};
    uint32_t cells = (uint32_t)wg_cell_count(world);
    const uint8_t *painted = wg_layer(world, WG_PAINTED_LAYER, WG_U8);
    uint8_t *mask = WG_NEW(context, uint8_t, cells);
    if (!mask)
        return NULL;
    if (map->zone) {
        memset(mask, 1, cells);
        WG_DISPATCH(context, wg_mask_zones)(map->zone, 0, 1, cells, mask);
    }
    for (uint32_t cell = 0; painted && cell < cells; cell++)
        mask[cell] |= painted[cell] != 0;
    const uint8_t *end = map->tile + cells;
    for (int glyph = 0; glyph < 256; glyph++)
        for (const uint8_t *tile = map->tile;
             is_span[glyph] && (tile = memchr(tile, glyph, (size_t)(end - tile))); tile++)
            for (int near = 0; near < 9; near++) {
                uint32_t next =
                    moved(map, (uint32_t)(tile - map->tile), near % 3 - 1, near / 3 - 1);
                if (is_water(&job, next))
                    mask[next] = 1;
            }
    return mask;
}
