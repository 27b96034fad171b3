/* Water only ever goes to a sample that is no higher and has no less flow, and is lower, or has
 * more flow, or is further down the same river. So it cannot run in a circle. */
#include "planet/crop/cropping.h"
#include "planet/crop/ground/lanes.h"
#include "space/cube_lanes.h"
#include "world/climate.h"

enum { WAYS = 8, SIDES = 4, NOWHERE = WAYS };

static const int way_x[WAYS + 1] = {-1, 1, 0, 0, -1, 1, -1, 1, 0};
static const int way_y[WAYS + 1] = {0, 0, -1, 1, -1, -1, 1, 1, 0};

/* A river keeps to its own course if it can, and else joins the least that will take it. */
static int follow_river(const wg_crop_tile *tile, size_t cell)
{
    int best = NOWHERE, to_sea = NOWHERE;
    size_t chosen = cell;
    for (int way = 0; way < WAYS; way++) {
        size_t next = cell + (size_t)(way_y[way] * tile->columns + way_x[way]);
        float flow = tile->flow[next];
        if (tile->height[next] > tile->height[cell])
            continue;
        to_sea = !tile->land[next] && to_sea == NOWHERE ? way : to_sea;
        if (flow < tile->flow[cell] ||
            (flow == tile->flow[cell] && tile->height[next] == tile->height[cell] &&
             tile->rank[next] >= tile->rank[cell]))
            continue;
        if (best == NOWHERE || flow > tile->flow[chosen] ||
            (flow == tile->flow[chosen] && tile->rank[next] < tile->rank[chosen])) {
            best = way;
            chosen = next;
        }
    }
    return best != NOWHERE ? best : to_sea;
}

static int find_level_river(const wg_crop_tile *tile, size_t cell)
{
    for (int way = 0; way < WAYS; way++) {
        size_t next = cell + (size_t)(way_y[way] * tile->columns + way_x[way]);
        if (tile->flow[next] > 0 && tile->height[next] == tile->height[cell])
            return way;
    }
    return NOWHERE;
}

/* `step` is the same way, in cells of a grid with that many columns. */
WG_INLINE wg_ints steepest_way(const float *height, int wide, int columns, wg_ints *step)
{
    wg_floats here = wg_load(height), steepest = {0};
    wg_ints best = NOWHERE - (wg_ints){0};
    *step = (wg_ints){0};
    for (int way = 0; way < WAYS; way++) {
        wg_floats drop = (here - wg_load(height + way_y[way] * wide + way_x[way])) *
                         (way < SIDES ? 1 : WG_PER_DIAGONAL);
        best = wg_select_ints(drop > steepest, way - (wg_ints){0}, best);
        *step = wg_select_ints(drop > steepest, way_y[way] * columns + way_x[way] - (wg_ints){0},
                               *step);
        steepest = wg_max(drop, steepest);
    }
    return best;
}

/* For any sample; `way` is its steepest. */
static void drain_sample(const wg_crop_tile *tile, int column, int row, int way)
{
    const wg_crop_grid *grid = tile->grid;
    uint32_t columns = (uint32_t)grid->frame.columns, rows = (uint32_t)grid->frame.rows;
    size_t cell = wg_tile_cell(tile, column, row), own = wg_tile_grid_cell(tile, column, row);
    if (!tile->land[cell])
        way = NOWHERE;
    else if (tile->flow[cell] > 0)
        way = follow_river(tile, cell);
    else if (way == NOWHERE && tile->lake[cell] == 0)
        way = find_level_river(tile, cell);
    if (way == NOWHERE && tile->land[cell] && tile->lake[cell] == 0)
        grid->lake[own] = WG_FILM;
    uint32_t x = (uint32_t)(tile->left + column + way_x[way]),
             y = (uint32_t)(tile->top + row + way_y[way]);
    grid->drain[own] = x < columns && y < rows ? y * columns + x : (uint32_t)own;
}

/* The sea and plain slopes are done by whole vectors; rivers, hollows and the grid's rim are not.
 */
void WG_KERNEL(wg_drain_row)(const wg_crop_tile *tile, int row)
{
    const wg_frame *frame = &tile->grid->frame;
    int on_rim = -(tile->top + row == 0 || tile->top + row == frame->rows - 1);
    for (int first = 1; first + 1 < tile->columns; first += WG_LANES) {
        size_t cell = wg_tile_cell(tile, first, row), own = wg_tile_grid_cell(tile, first, row);
        int count = WG_MIN(WG_LANES, tile->columns - 1 - first);
        wg_ints step,
            ways = steepest_way(tile->height + cell, tile->columns, frame->columns, &step);
        wg_ints land = wg_load_bytes(tile->land + cell, WG_LANES) != 0;
        wg_ints x = wg_lane_numbers() + (tile->left + first);
        wg_store_ints(tile->grid->drain + own, wg_lane_numbers() + (int32_t)own + (step & land),
                      (size_t)count);
        wg_ints odd = (wg_load(tile->flow + cell) > 0) | (ways == NOWHERE) | (x == 0) |
                      (x == frame->columns - 1) | on_rim;
        for (unsigned lanes = wg_lane_bits(odd & land & (wg_lane_numbers() < count)); lanes;
             lanes &= lanes - 1)
            drain_sample(tile, first + __builtin_ctz(lanes), row, ways[__builtin_ctz(lanes)]);
    }
}
