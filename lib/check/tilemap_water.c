/* Bridges and waterways. */
#include "check/level.h"

#include "base/sets.h"
#include "space/grid.h"
#include "world/coast.h"

#include <string.h>

enum { LAND, WATER, BRIDGE, DOCK };

static const int step_x[] = {1, 0, -1, 0}, step_y[] = {0, 1, 0, -1};

typedef struct chart {
    wg_tilemap map;
    uint8_t kind_of[256];
} chart;

static bool plays_role(const wg_world *world, const char *name, const char *setting,
                       const char *usual)
{
    const char *chosen = wg_get(world, setting);
    return name && !strcmp(name, chosen && chosen[0] ? chosen : usual);
}

static bool open_chart(wg_context *context, const wg_world *world, chart *level)
{
    if (!wg_tilemap_open(context, world, &level->map))
        return false;
    for (int glyph = 0; glyph < 256; glyph++) {
        const char *name = level->map.name_of[glyph];
        level->kind_of[glyph] = wg_is_wet(level->map.class_of[glyph])              ? WATER
                                : plays_role(world, name, "tile.dock", "dock")     ? DOCK
                                : plays_role(world, name, "tile.bridge", "bridge") ? BRIDGE
                                                                                   : LAND;
    }
    return true;
}

/* A zone's own bridges are its drawing's affair, and count as land. */
static int kind_at(const chart *level, int x, int y)
{
    const wg_tilemap *map = &level->map;
    if (x < 0 || y < 0 || x >= map->width || y >= map->height)
        return LAND;
    size_t cell = (size_t)y * (size_t)map->width + (size_t)x;
    int kind = level->kind_of[map->tile[cell]];
    return kind == BRIDGE && map->zone && map->zone[cell] ? LAND : kind;
}

static bool has_water_beside(const chart *level, int x, int y)
{
    enum { WIDEST_HALF = 3 };
    for (int side = 0; side < 4; side++) {
        int steps = 1;
        while (steps < WIDEST_HALF &&
               kind_at(level, x + step_x[side] * steps, y + step_y[side] * steps) == BRIDGE)
            steps++;
        if (kind_at(level, x + step_x[side] * steps, y + step_y[side] * steps) == WATER)
            return true;
    }
    return false;
}

/* Whether the water that touches the bridge is in two parts, or the bridge leads to a dock. */
static bool parts_water(wg_context *context, const chart *level, const uint32_t *tiles,
                        size_t count, bool *parts)
{
    int width = level->map.width;
    wg_map member = {0};
    WG_ARRAY(uint32_t) cells = {0};
    for (size_t i = 0; i < 9 * count; i++) {
        int x = (int)tiles[i / 9] % width + (int)(i % 3) - 1,
            y = (int)tiles[i / 9] / width + (int)(i % 9 / 3) - 1;
        uint32_t cell = (uint32_t)(y * width + x);
        *parts |= kind_at(level, x, y) == DOCK;
        if (kind_at(level, x, y) == WATER && wg_map_get(&member, cell) == WG_NONE &&
            (!wg_map_put(context, &member, cell, (uint32_t)cells.count) ||
             !WG_PUSH(context, cells, cell)))
            return false;
    }
    uint32_t *sets = wg_sets_new(context, cells.count);
    size_t sides = cells.count;
    for (uint32_t i = 0; sets && i < cells.count; i++) {
        uint32_t cell = cells.items[i], below = wg_map_get(&member, cell + (uint32_t)width);
        uint32_t right = (int)cell % width < width - 1 ? wg_map_get(&member, cell + 1) : WG_NONE;
        sides -= right != WG_NONE && wg_sets_join(sets, i, right);
        sides -= below != WG_NONE && wg_sets_join(sets, i, below);
    }
    *parts |= sides > 1;
    return sets != NULL;
}

typedef WG_ARRAY(uint32_t) tile_list;

/* Lists the bridge that holds the list's one tile. */
static bool gather_bridge(wg_context *context, const chart *level, wg_map *seen, tile_list *tiles)
{
    int width = level->map.width;
    if (!wg_map_put(context, seen, tiles->items[0], 0))
        return false;
    for (size_t i = 0; i < tiles->count; i++) {
        int x = (int)tiles->items[i] % width, y = (int)tiles->items[i] / width;
        if (!has_water_beside(level, x, y))
            return wg_broken(context, "the bridge at %d,%d is on dry land", x, y);
        for (int side = 0; side < 4; side++) {
            uint32_t next = (uint32_t)((y + step_y[side]) * width + x + step_x[side]);
            if (kind_at(level, x + step_x[side], y + step_y[side]) == BRIDGE &&
                wg_map_get(seen, next) == WG_NONE &&
                (!wg_map_put(context, seen, next, 0) || !WG_PUSH(context, *tiles, next)))
                return false;
        }
    }
    return true;
}

bool wg_verify_bridges(wg_context *context, const wg_subject *subject)
{
    chart level;
    wg_map seen = {0};
    tile_list tiles = {0};
    size_t bridges = 0;
    if (!open_chart(context, subject->world, &level))
        return false;
    for (uint32_t cell = 0, cells = (uint32_t)wg_cell_count(subject->world); cell < cells; cell++) {
        if (level.kind_of[level.map.tile[cell]] != BRIDGE)
            continue;
        int x = (int)cell % level.map.width, y = (int)cell / level.map.width;
        if (kind_at(&level, x, y) != BRIDGE || wg_map_get(&seen, cell) != WG_NONE)
            continue;
        bool parts = false;
        tiles.count = 0;
        if (!WG_PUSH(context, tiles, cell) || !gather_bridge(context, &level, &seen, &tiles))
            return false;
        wg_scope scope = wg_scope_open(context);
        bool judged = parts_water(context, &level, tiles.items, tiles.count, &parts);
        wg_scope_close(context, scope);
        if (!judged || !parts)
            return judged &&
                   wg_broken(context, "the bridge at %d,%d has water on one side only", x, y);
        bridges++;
    }
    return wg_held(subject, "%zu bridges", bridges);
}

bool wg_verify_waterways(wg_context *context, const wg_subject *subject)
{
    const wg_world *world = subject->world;
    const uint32_t *body = wg_level_cells(context, world, "waterway", "body", WG_U32);
    const wg_str *what = wg_level_cells(context, world, "waterway", "what", WG_STR);
    size_t cells = wg_cell_count(world);
    uint8_t *mask = WG_NEW(context, uint8_t, cells);
    uint32_t *label = WG_NEW(context, uint32_t, cells), count;
    wg_level_spots spots;
    chart level;
    if (!body || !what || !mask || !label || !open_chart(context, world, &level) ||
        !wg_level_spots_open(context, world, "waterway", &spots) ||
        !wg_grid_translate(context, level.map.tile, level.kind_of, cells, mask) ||
        !wg_grid_components(context, (wg_mask){level.map.width, level.map.height, mask}, label,
                            &count))
        return false;
    wg_map water_of_body = {0};
    for (size_t i = 0; i < spots.count; i++) {
        uint32_t water = label[(size_t)spots.y[i] * (size_t)level.map.width + (size_t)spots.x[i]];
        uint32_t expected = wg_map_get(&water_of_body, body[i]);
        if (!water || (expected != WG_NONE && water != expected))
            return wg_broken(context, "land cuts off the water at %d,%d (%s)", spots.x[i],
                             spots.y[i], wg_text(world, what[i]));
        if (!wg_map_put(context, &water_of_body, body[i], water))
            return false;
    }
    return wg_held(subject, "%zu places on %zu waterways", spots.count, water_of_body.count);
}
