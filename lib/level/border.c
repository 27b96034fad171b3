#include "level/border.h"

#include "level/roles.h"
#include "world/level.h"

bool wg_deepen_border(wg_context *context, wg_world *world)
{
    wg_tilemap map;
    wg_roles roles = {0};
    if (!wg_get(world, WG_PROMISE_CLOSED))
        return true;
    if (!wg_tilemap_open(context, world, &map))
        return false;
    for (int i = 0; map.travel != WG_WALK && i < wg_border_length(map.width, map.height); i++) {
        size_t cell = wg_border_cell(map.width, map.height, i);
        if (map.class_of[map.tile[cell]] != WG_SHALLOW)
            continue;
        if (!roles.world)
            wg_roles_open(&roles, world, &map);
        uint8_t deep = wg_role_glyph(context, &roles, WG_TILE_DEEP);
        if (!deep)
            return false;
        map.tile[cell] = deep;
    }
    return true;
}

typedef struct span {
    int64_t low, high;
} span;

/* From a gate's tiles to its exit, and a wall more at each end, along one axis of the level. */
static span yard_span(int32_t gate, uint32_t gate_size, int32_t exit, int level_size)
{
    return (span){WG_MAX((int64_t)WG_MIN(gate, exit) - 1, 0),
                  WG_MIN(WG_MAX((int64_t)gate + gate_size, (int64_t)exit + 1), level_size - 1)};
}

static void spare_gates(const wg_world *world, uint8_t *bits, uint8_t kept)
{
    const wg_table *gates = wg_table_find(world, "gate"), *exits = wg_table_find(world, "exit");
    const int32_t *x = wg_cells(gates, "x", WG_I32), *y = wg_cells(gates, "y", WG_I32);
    const uint32_t *width = wg_cells(gates, "width", WG_U32),
                   *height = wg_cells(gates, "height", WG_U32);
    const uint32_t *to = wg_cells(gates, "to", WG_U32), *exit_to = wg_cells(exits, "to", WG_U32);
    const int32_t *exit_x = wg_cells(exits, "x", WG_I32), *exit_y = wg_cells(exits, "y", WG_I32);
    if (!x || !y || !width || !height || !to || !exit_to || !exit_x || !exit_y)
        return;
    for (size_t gate = 0; gate < gates->rows; gate++) {
        size_t exit = 0;
        while (exit < exits->rows && exit_to[exit] != to[gate])
            exit++;
        if (exit == exits->rows)
            continue;
        span across = yard_span(x[gate], width[gate], exit_x[exit], world->space.columns);
        span down = yard_span(y[gate], height[gate], exit_y[exit], world->space.rows);
        for (int64_t row = down.low; row <= down.high; row++)
            for (int64_t column = across.low; column <= across.high; column++)
                bits[row * world->space.columns + column] &= kept;
    }
}

void wg_spare_border(const wg_world *world, uint8_t *bits, uint8_t kept)
{
    int width = world->space.columns, height = world->space.rows;
    int length = wg_get(world, WG_PROMISE_CLOSED) ? wg_border_length(width, height) : 0;
    for (int i = 0; i < length; i++)
        bits[wg_border_cell(width, height, i)] &= kept;
    spare_gates(world, bits, kept);
}
