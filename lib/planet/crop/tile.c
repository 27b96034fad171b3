/* A tile is halved down to blocks, which get their ground; then its rivers are traced. */
#include "base/parallel.h"
#include "planet/crop/posts.h"

#include <string.h>

enum { WIDEST_TILE = 520, HALVINGS = 14, OUTLINE = 5 };

wg_area wg_frame_area(const wg_frame *frame, double radius, wg_tile_part part)
{
    const double bulge = 1.02; /* between the points that are tried */
    wg_vec3 points[OUTLINE * OUTLINE];
    for (int y = 0; y < OUTLINE; y++)
        for (int x = 0; x < OUTLINE; x++)
            points[y * OUTLINE + x] = wg_vec3_scale(
                wg_frame_direction(frame, part.left + (part.columns - 1.0) * x / (OUTLINE - 1),
                                   part.top + (part.rows - 1.0) * y / (OUTLINE - 1)),
                radius);
    const wg_vec3 *middle = &points[WG_COUNT(points) / 2];
    wg_area area =
        wg_area_round(*middle, wg_vec3_sub(middle[1], middle[-1]), points, WG_COUNT(points));
    double spare = 2 * frame->step * radius;
    area.half_width = bulge * area.half_width + spare;
    area.half_length = bulge * area.half_length + spare;
    area.lowest -= (bulge - 1) * (radius - area.lowest) + spare;
    return area;
}

typedef struct filling {
    const wg_crop_tile *tile;
    const wg_posts *set;
    wg_ground_block block;
    wg_selection near[HALVINGS]; /* to ever smaller parts */
} filling;

static void fill_block(const wg_context *context, filling *job, wg_tile_part part,
                       const wg_selection *near)
{
    const wg_crop_tile *tile = job->tile;
    wg_ground_block *block = &job->block;
    wg_block_weather weather;
    uint8_t land[WG_BLOCK];
    WG_DISPATCH(context, wg_place_block)(&tile->grid->frame, job->set, part, block);
    wg_tract_ground(context, &tile->tract, near, block);
    for (size_t i = 0; i < WG_BLOCK; i++)
        land[i] = (block->ground[i] > 0) | (block->field[WG_COUNTRY_SUNKEN][i] > 0);
    WG_DISPATCH(context, wg_carry_layers)(context, tile, part, block, land, &weather);
    WG_DISPATCH(context, wg_keep_block)(tile, part, block, land, &weather);
}

static wg_ball ball_round(const filling *job, wg_tile_part part)
{
    const double bulge = 1.05; /* between the points that are tried */
    const wg_frame *frame = &job->tile->grid->frame;
    wg_vec3 points[3][3];
    double square = 0;
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++)
            points[y][x] = wg_frame_crossing(
                frame, job->set->columns.line[part.left + (part.columns - 1) * x / 2],
                job->set->rows.line[part.top + (part.rows - 1) * y / 2]);
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++) {
            wg_vec3 away = wg_vec3_sub(points[y][x], points[1][1]);
            square = WG_MAX(square, wg_vec3_dot(away, away));
        }
    return (wg_ball){wg_spot_at(points[1][1], 1), (float)((bulge * sqrt(square) + frame->step) *
                                                          job->tile->tract.landscape->radius)};
}

/* Each half looks only at what reaches the whole, so no block looks at much that is far from it. */
/* NOLINTNEXTLINE(misc-no-recursion): at most HALVINGS deep */
static bool fill_part(wg_context *context, filling *job, wg_tile_part part, int depth)
{
    int across = (part.columns + WG_BLOCK_COLUMNS - 1) / WG_BLOCK_COLUMNS,
        down = (part.rows + WG_BLOCK_ROWS - 1) / WG_BLOCK_ROWS;
    if (across == 1 && down == 1) {
        fill_block(context, job, part, &job->near[depth]);
        return true;
    }
    wg_tile_part first = part, second = part;
    bool upright = down == 1 || (across > 1 && part.columns > part.rows);
    if (upright) {
        first.columns = across / 2 * WG_BLOCK_COLUMNS;
        second.left += first.columns;
        second.columns -= first.columns;
    } else {
        first.rows = down / 2 * WG_BLOCK_ROWS;
        second.top += first.rows;
        second.rows -= first.rows;
    }
    /* Below about a square of blocks, a smaller part has hardly a smaller ball. */
    if (part.columns > 2 * WG_BLOCK_COLUMNS || down > 1) {
        wg_select_near(&job->tile->tract, &job->near[depth], ball_round(job, part),
                       &job->near[depth + 1]);
        depth++;
    }
    return fill_part(context, job, first, depth) && fill_part(context, job, second, depth) &&
           (down == 1 || wg_progress(context, NULL, 0, 0));
}

static bool fill_blocks(wg_context *context, const wg_crop_tile *tile, const wg_posts *set)
{
    filling *job = WG_NEW(context, filling, 1);
    if (!job)
        return false;
    job->tile = tile;
    job->set = set;
    for (int depth = 0; depth < HALVINGS; depth++)
        if (!wg_select_all(context, &tile->tract, &job->near[depth]))
            return false;
    return fill_part(context, job, (wg_tile_part){0, 0, tile->columns, tile->rows}, 0);
}

static void write_row(const wg_context *context, const wg_crop_tile *tile, int row)
{
    const wg_crop_grid *grid = tile->grid;
    size_t from = wg_tile_cell(tile, 1, row), to = wg_tile_grid_cell(tile, 1, row);
    size_t count = (size_t)tile->columns - 2, bytes = count * sizeof(float);
    memcpy(grid->height + to, tile->height + from, bytes);
    for (size_t i = 0; grid->sunken && i < count; i++)
        grid->sunken[to + i] = tile->land[from + i] && tile->height[from + i] <= 0;
    WG_DISPATCH(context, wg_cover_row)(tile, row);
    if (!grid->drain)
        return;
    memcpy(grid->flow + to, tile->flow + from, bytes);
    memcpy(grid->lake + to, tile->lake + from, bytes);
    memcpy(grid->river + to, tile->river + from, bytes);
    for (size_t i = 0; i < count; i++)
        grid->bed[to + i] = tile->height[from + i] - tile->lake[from + i] - tile->river[from + i];
    WG_DISPATCH(context, wg_drain_row)(tile, row);
}

static bool fill_tile(wg_context *context, const wg_crop_grid *grid, wg_tile_part part)
{
    const wg_landscape *landscape = &grid->cropping->landscape;
    wg_crop_tile tile = {grid, part.left, part.top, part.columns, part.rows};
    wg_area area = wg_frame_area(&grid->frame, landscape->radius, part);
    size_t cells = (size_t)part.columns * (size_t)part.rows + WG_MAX_LANES;
    wg_posts set;
    if (!wg_tract_open(context, landscape, &area, grid->cropping->wider, &tile.tract) ||
        !wg_set_posts(context, &tile, &set))
        return false;
    float **const arrays[] = {&tile.height,  &tile.lake,   &tile.river, &tile.flow,
                              &tile.wetness, &tile.warmth, &tile.mottle};
    for (size_t i = 0; i < WG_COUNT(arrays); i++)
        *arrays[i] = WG_NEW(context, float, cells);
    tile.rank = WG_NEW(context, double, cells);
    tile.rules = WG_NEW(context, uint32_t, cells);
    tile.land = WG_NEW(context, uint8_t, cells);
    if (wg_failed(context) || !fill_blocks(context, &tile, &set))
        return false;
    wg_trace_rivers(&tile);
    for (int row = 1; row + 1 < tile.rows; row++)
        write_row(context, &tile, row);
    return true;
}

static int count_tiles(int samples)
{
    return (samples + WIDEST_TILE - 1) / WIDEST_TILE;
}

static bool fill_one(wg_context *worker, void *argument, size_t index, size_t end)
{
    const wg_crop_grid *grid = argument;
    int columns = grid->frame.columns, across = count_tiles(columns), x = (int)index % across;
    int rows = grid->frame.rows, down = count_tiles(rows), y = (int)index / across;
    int left = columns * x / across, top = rows * y / down;
    return fill_tile(worker, grid,
                     (wg_tile_part){left - 1, top - 1, columns * (x + 1) / across - left + 2,
                                    rows * (y + 1) / down - top + 2}) &&
           wg_progress(worker, "cropping", end, (uint64_t)across * (uint64_t)down);
}

bool wg_fill_tiles(wg_context *context, const wg_crop_grid *grid)
{
    size_t tiles = (size_t)count_tiles(grid->frame.columns) * (size_t)count_tiles(grid->frame.rows);
    return wg_parallel(context, tiles, 1, fill_one, (void *)grid);
}
