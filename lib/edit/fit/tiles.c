/* A level after painting: its shores get their shallows, its ground is joined again round the
 * paint, and marks step off what is no longer floor. */
#include "edit/fit/fit.h"
#include "kit/shape.h"
#include "level/bridges.h"
#include "level/join.h"
#include "level/roles.h"
#include "space/grid.h"
#include "world/level.h"

typedef struct painting {
    wg_context *context;
    wg_world *world;
    wg_tilemap map;
    const uint8_t *painted;
    size_t cells;
    uint32_t within; /* the squared width of the shallows */
    int border;      /* 1 if the level is closed, and its border may stay deep */
    uint8_t shallow;
} painting;

static bool shoal_row(wg_context *worker, void *argument, int y, const uint32_t *squared)
{
    const painting *level = argument;
    const wg_tilemap *map = &level->map;
    (void)worker;
    for (int x = level->border;
         y >= level->border && y < map->height - level->border && x < map->width - level->border;
         x++) {
        size_t cell = (size_t)y * (size_t)map->width + (size_t)x;
        if (squared[x] <= level->within && map->class_of[map->tile[cell]] == WG_DEEP &&
            !level->painted[cell] && !(map->zone && map->zone[cell]))
            map->tile[cell] = level->shallow;
    }
    return true;
}

static bool add_shallows(painting *level)
{
    wg_context *context = level->context;
    wg_roles roles;
    double reach = 0;
    if (wg_promise_holds(context, level->world, "shallows"))
        return true;
    uint8_t *land = WG_NEW(context, uint8_t, level->cells);
    wg_roles_open(&roles, level->world, &level->map);
    if (!land ||
        !wg_get_number(context, level->world, WG_PROMISE_SHALLOWS, 0, WG_MAX_GRID, &reach) ||
        !(level->shallow = wg_role_glyph(context, &roles, WG_TILE_SHALLOW)))
        return false;
    for (size_t cell = 0; cell < level->cells; cell++)
        land[cell] = level->painted[cell] && !wg_is_wet(level->map.class_of[level->map.tile[cell]]);
    level->within = (uint32_t)(reach * reach);
    level->border = wg_get(level->world, WG_PROMISE_CLOSED) != NULL;
    return wg_distance_rows(context, (wg_mask){level->map.width, level->map.height, land},
                            (int)reach + 1, shoal_row, level);
}

/* New ways keep out of pieces, and off the water round bridges, if they can. */
static bool join_round_paint(painting *level)
{
    wg_context *context = level->context;
    if (wg_promise_holds(context, level->world, "reachable"))
        return true;
    uint8_t *spare = wg_zones_and_banks(context, level->world, &level->map),
            *tiles = WG_NEW(context, uint8_t, level->cells);
    if (!spare || !tiles)
        return false;
    memcpy(tiles, level->map.tile, level->cells);
    if (!wg_join_run(context, level->world, spare)) {
        wg_clear_error(context);
        memcpy(level->map.tile, tiles, level->cells);
        if (wg_failed(context) || !wg_join_run(context, level->world, level->painted))
            return false;
    }
    return wg_tilemap_open(context, level->world, &level->map);
}

static bool is_passable(const painting *level, size_t cell)
{
    return wg_is_passable(level->map.class_of[level->map.tile[cell]], level->map.travel);
}

/* In a level with a plan, new ground belongs to the room that it adjoins. */
static bool extend_rooms(const painting *level)
{
    uint32_t *room = wg_layer(level->world, "room", WG_U32);
    const uint32_t *door = wg_layer(level->world, "door", WG_U32);
    uint32_t *queue = room && door ? WG_NEW(level->context, uint32_t, level->cells) : NULL,
             count = 0;
    int width = level->map.width;
    for (uint32_t cell = 0; queue && cell < level->cells; cell++)
        if (room[cell] && !door[cell] && is_passable(level, cell))
            queue[count++] = cell;
    for (uint32_t next = 0; next < count; next++)
        for (int side = 0; side < 4; side++) {
            int x = (int)queue[next] % width + wg_side_x[side],
                y = (int)queue[next] / width + wg_side_y[side];
            uint32_t cell = (uint32_t)(y * width + x);
            if (x < 0 || y < 0 || x >= width || y >= level->map.height || room[cell] ||
                door[cell] || !is_passable(level, cell))
                continue;
            room[cell] = room[queue[next]];
            queue[count++] = cell;
        }
    return !wg_failed(level->context);
}

/* The nearest free floor, by choice in the same piece, and always in the same room. */
static uint32_t refuge_from(const painting *level, const wg_map *taken, uint32_t from)
{
    const wg_tilemap *map = &level->map;
    const uint32_t *room = wg_layer(level->world, "room", WG_U32),
                   *door = wg_layer(level->world, "door", WG_U32);
    uint64_t least = UINT64_MAX;
    uint32_t best = WG_NONE, width = (uint32_t)map->width;
    for (uint32_t cell = 0; cell < level->cells; cell++) {
        if (map->class_of[map->tile[cell]] != WG_FLOOR || (room && room[cell] != room[from]) ||
            (door && door[cell]))
            continue;
        int64_t across = (int64_t)(cell % width) - from % width,
                down = (int64_t)(cell / width) - from / width;
        uint64_t strays = !map->zone || map->zone[cell] == map->zone[from] ? 0
                          : map->zone[cell]                                ? 2
                                                                           : 1;
        uint64_t cost = strays << 32 | (uint64_t)(across * across + down * down);
        if (cost < least && wg_map_get(taken, cell) == WG_NONE)
            least = cost, best = cell;
    }
    return best;
}

/* A mark that stepped where another was removed would be taken for that one. */
static void take_pinned_spots(const painting *level, wg_map *taken)
{
    for (size_t row = 0; row < wg_pin_count(level->world); row++) {
        wg_pin pin = wg_pin_at(level->world, row);
        wg_word_array words;
        int64_t x, y;
        if (wg_same_text(pin.table, "mark") && wg_split_words(level->context, pin.key, &words) &&
            words.count == 2 && wg_parse_integer(words.items[0], 0, WG_MAX_GRID, &x) &&
            wg_parse_integer(words.items[1], 0, WG_MAX_GRID, &y))
            wg_map_put(level->context, taken, (uint32_t)(y * level->map.width + x), 1);
    }
}

static bool shift_marks(const painting *level)
{
    wg_context *context = level->context;
    wg_table *marks = wg_table_find(level->world, "mark");
    int32_t *x = wg_cells(marks, "x", WG_I32), *y = wg_cells(marks, "y", WG_I32),
            width = level->map.width;
    wg_map taken = {0};
    size_t moved = 0;
    take_pinned_spots(level, &taken);
    for (size_t row = 0; x && y && row < marks->rows; row++)
        wg_map_put(context, &taken, (uint32_t)(y[row] * width + x[row]), 1);
    for (uint32_t row = 0; x && y && row < marks->rows && wg_progress(context, NULL, 0, 0); row++) {
        uint32_t cell = (uint32_t)(y[row] * width + x[row]);
        wg_target mark;
        if (!level->painted[cell] || level->map.class_of[level->map.tile[cell]] == WG_FLOOR ||
            !wg_target_of_row(context, marks, row, &mark) ||
            wg_has_pin(level->world, (wg_pin){.table = "mark", .key = mark.key}) ||
            (cell = refuge_from(level, &taken, cell)) == WG_NONE)
            continue;
        x[row] = (int32_t)cell % width, y[row] = (int32_t)cell / width;
        moved += wg_map_put(context, &taken, cell, 1);
    }
    if (moved)
        wg_warn(context, "%zu of the marks stood on what is painted, and move to the nearest floor",
                moved);
    return !wg_failed(context);
}

bool wg_fit_tiles(wg_context *context, wg_world *world)
{
    painting level = {context, world, .cells = wg_cell_count(world)};
    if (!wg_has_tiles(world))
        return true;
    if (!wg_own_parts(context, world, "layer:tile layer:room table:legend table:mark") ||
        !wg_tilemap_open(context, world, &level.map))
        return false;
    level.painted = wg_layer(world, WG_PAINTED_LAYER, WG_U8);
    level.painted = level.painted ? level.painted : WG_NEW(context, uint8_t, level.cells);
    return level.painted && add_shallows(&level) && join_round_paint(&level) &&
           extend_rooms(&level) && shift_marks(&level);
}
