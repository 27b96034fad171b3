/* What holds of any tile map, and its statistics. Reachability shares no code with
 * joining: it floods from one tile. */
#include "check/level.h"

#include "space/flood.h"
#include "space/grid.h"
#include "world/level.h"
#include "world/pin.h"

#include "base/format.h"
#include <string.h>

/* A byte for each tile: 1 if it is passable. */
static uint8_t *find_passable(wg_context *context, const wg_tilemap *map)
{
    size_t cells = (size_t)map->width * (size_t)map->height;
    uint8_t passable[256], *mask = WG_NEW(context, uint8_t, cells);
    for (int glyph = 0; glyph < 256; glyph++)
        passable[glyph] = wg_is_passable(map->class_of[glyph], map->travel);
    return mask && wg_grid_translate(context, map->tile, passable, cells, mask) ? mask : NULL;
}

static bool verify_reachable(wg_context *context, const wg_subject *subject)
{
    wg_tilemap map;
    if (!wg_tilemap_open(context, subject->world, &map))
        return false;
    uint8_t *mask = find_passable(context, &map);
    if (!mask)
        return false;
    size_t cells = wg_cell_count(subject->world), width = (size_t)map.width;
    const uint8_t *first = memchr(mask, 1, cells);
    size_t area =
        first ? wg_flood_paint(context, map.width, map.height, mask, (size_t)(first - mask), 0) : 0;
    if (first && !area)
        return false;
    const uint8_t *missed = memchr(mask, 1, cells);
    if (first && missed) {
        size_t from = (size_t)(first - mask), to = (size_t)(missed - mask);
        return wg_broken(context, "no way leads from %zu,%zu to %zu,%zu under travel %s",
                         from % width, from / width, to % width, to / width,
                         wg_travel_names[map.travel]);
    }
    wg_print(subject->detail, WG_MESSAGE_SIZE, "%zu tiles under travel %s", area,
             wg_travel_names[map.travel]);
    return true;
}

typedef struct shore {
    const wg_tilemap *map;
    double reach;
    const uint8_t *painted; /* or NULL; the user may paint deep water anywhere */
    int border;             /* 1 if the border is closed, and so may be deep anywhere; else 0 */
    int *deep_at; /* by row: 1 more than the column of its first deep tile near land, or 0 */
} shore;

static bool find_deep(wg_context *worker, void *argument, int y, const uint32_t *squared)
{
    (void)worker;
    const shore *job = argument;
    const wg_tilemap *map = job->map;
    size_t start = (size_t)y * (size_t)map->width;
    uint32_t within = (uint32_t)(job->reach * job->reach);
    if (y < job->border || y >= map->height - job->border)
        return true;
    for (int x = map->width - 1 - job->border; x >= job->border; x--)
        if (map->class_of[map->tile[start + (size_t)x]] == WG_DEEP && squared[x] <= within &&
            !(map->zone && map->zone[start + (size_t)x]) &&
            !(job->painted && job->painted[start + (size_t)x]))
            job->deep_at[y] = x + 1;
    return true;
}

static bool verify_shallows(wg_context *context, const wg_subject *subject)
{
    wg_tilemap map;
    shore job = {&map, 1, wg_layer(subject->world, WG_PAINTED_LAYER, WG_U8),
                 wg_get(subject->world, WG_PROMISE_CLOSED) != NULL};
    if (strcmp(subject->value, "yes") != 0 &&
        (!wg_parse_number(subject->value, &job.reach) || job.reach < 0 || job.reach > WG_MAX_GRID))
        return wg_fail(context, "'%.40s' is not a number of tiles", subject->value);
    if (!wg_tilemap_open(context, subject->world, &map))
        return false;
    const char *bridge = wg_get(subject->world, "tile.bridge");
    uint8_t land[256];
    for (int glyph = 0; glyph < 256; glyph++)
        land[glyph] = map.class_of[glyph] <= WG_BLOCKED &&
                      strcmp(map.name_of[glyph], bridge && *bridge ? bridge : "bridge") != 0;
    size_t cells = wg_cell_count(subject->world);
    uint8_t *mask = WG_NEW(context, uint8_t, cells);
    job.deep_at = WG_NEW(context, int, (size_t)map.height);
    if (!mask || !job.deep_at || !wg_grid_translate(context, map.tile, land, cells, mask) ||
        !wg_distance_rows(context, (wg_mask){map.width, map.height, mask}, (int)job.reach + 1,
                          find_deep, &job))
        return false;
    for (int y = 0; y < map.height; y++)
        if (job.deep_at[y])
            return wg_broken(context, "deep water at %d,%d is too near land", job.deep_at[y] - 1,
                             y);
    return true;
}

static bool describe(wg_context *context, const wg_world *world, wg_facts *facts)
{
    static const char *const keys[] = {"floor_tiles", "blocked_tiles", "shallow_tiles",
                                       "deep_tiles"};
    wg_tilemap map;
    if (!wg_has_tiles(world))
        return true;
    if (!wg_tilemap_open(context, world, &map))
        return false;
    size_t cells = wg_cell_count(world);
    int64_t of_glyph[256] = {0}, of_class[WG_UNCLASSED + 1] = {0}, passable = 0, zoned = 0;
    for (size_t cell = 0; cell < cells; cell++) {
        of_glyph[map.tile[cell]]++;
        zoned += map.zone && map.zone[cell];
    }
    uint8_t land[256];
    for (int glyph = 0; glyph < 256; glyph++) {
        of_class[map.class_of[glyph]] += of_glyph[glyph];
        passable += wg_is_passable(map.class_of[glyph], map.travel) ? of_glyph[glyph] : 0;
        land[glyph] = map.class_of[glyph] <= WG_BLOCKED;
    }
    uint8_t *mask = find_passable(context, &map);
    wg_mask shape = {map.width, map.height, mask};
    uint32_t regions, landmasses;
    if (!mask || !wg_grid_components(context, shape, NULL, &regions) ||
        !wg_grid_translate(context, map.tile, land, cells, mask) ||
        !wg_grid_components(context, shape, NULL, &landmasses))
        return false;

    for (size_t i = 0; i < WG_COUNT(keys); i++)
        wg_fact_integer(facts, keys[i], of_class[i]);
    wg_fact_integer(facts, "zone_tiles", zoned);
    wg_fact_number(facts, "passable_percent", 100 * (double)passable / (double)cells, 1);
    wg_fact_integer(facts, "passable_regions", regions);
    wg_fact_integer(facts, "tile_landmasses", landmasses);
    return true;
}

static const wg_check checks[] = {
    {"reachable", "all passable tiles form one region", verify_reachable},
    {"shallows", "outside zones, no deep water lies within so many tiles of land", verify_shallows},
    {"bridges", "every bridge crosses water", wg_verify_bridges},
    {"waterways", "harbours, rivers and the open sea are still joined", wg_verify_waterways},
    {0},
};

const wg_family wg_tilemap_family = {checks, describe};
