/* Regions are found over runs of like cells, which are far fewer than the cells: runs that
 * overlap in successive rows are joined, and then those that meet over the cube's edges. */
#include "space/cube_regions.h"

#include "base/sets.h"
#include "space/cube_kernels.h"

#include <string.h>

/* The first column past `from` whose class differs. */
static uint32_t run_end(const uint8_t *row, uint32_t from, uint32_t size)
{
    uint64_t same = row[from] * UINT64_C(0x0101010101010101), word;
    uint32_t end = from + 1;
    for (; end + sizeof word <= size; end += sizeof word) {
        memcpy(&word, row + end, sizeof word);
        if (word != same)
            break;
    }
    while (end < size && row[end] == row[from])
        end++;
    return end;
}

static bool find_runs(wg_context *context, const uint8_t *class, wg_cube_regions *regions)
{
    uint32_t size = regions->columns, rows = regions->rows;
    WG_ARRAY(wg_cube_run) runs = {0};
    regions->row_run = WG_NEW(context, uint32_t, rows + 1);
    if (!regions->row_run)
        return false;
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t i = 0; i < size; i = run_end(class + row * size, i, size))
            if (!WG_PUSH(context, runs, (wg_cube_run){row * size + i, 0}))
                return false;
        regions->row_run[row + 1] = (uint32_t)runs.count;
    }
    regions->run_count = (uint32_t)runs.count;
    if (!WG_PUSH(context, runs, (wg_cube_run){rows * size, WG_NONE}))
        return false;
    regions->run = runs.items;
    return true;
}

static uint32_t run_at(const wg_cube_regions *regions, uint32_t cell)
{
    uint32_t row = cell / regions->columns;
    uint32_t low = regions->row_run[row], high = regions->row_run[row + 1];
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (regions->run[middle].first <= cell)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static void join_rows(const wg_cube *cube, const uint8_t *class, const wg_cube_regions *regions,
                      uint32_t *parent)
{
    uint32_t size = regions->columns;
    const wg_cube_run *run = regions->run;
    for (uint32_t row = 1; row < regions->rows; row++) {
        if (cube && row % size == 0)
            continue;
        uint32_t above = regions->row_run[row - 1], here = regions->row_run[row];
        while (here < regions->row_run[row + 1]) {
            if (class[run[above].first] == class[run[here].first])
                wg_sets_join(parent, above, here);
            uint32_t above_end = run[above + 1].first + size, here_end = run[here + 1].first;
            above += above_end <= here_end;
            here += here_end <= above_end;
        }
    }
}

static void join_faces(const wg_cube *cube, const uint8_t *class, const wg_cube_regions *regions,
                       uint32_t *parent)
{
    int size = cube->size;
    for (int face = 0; face < WG_FACES; face++)
        for (int step = 0; step < 4 * size; step++) {
            int along = step / 4, rim = step & 1 ? size - 1 : 0, past = step & 1 ? size : -1;
            uint32_t cell = step & 2 ? wg_cube_cell(cube, face, along, rim)
                                     : wg_cube_cell(cube, face, rim, along);
            uint32_t next = step & 2 ? wg_cube_cell(cube, face, along, past)
                                     : wg_cube_cell(cube, face, past, along);
            if (cell < next && class[cell] == class[next])
                wg_sets_join(parent, run_at(regions, cell), run_at(regions, next));
        }
}

/* A run's area is the difference of two running sums, and twelve rows of the cube share those. */
static bool add_cube_areas(wg_context *context, const wg_cube *cube, const wg_cube_regions *regions)
{
    uint32_t size = regions->columns;
    double *before = WG_NEW(context, double, size + 1);
    for (uint32_t j = 0; before && 2 * j < size; j++) {
        const float *area = wg_cube_row_areas(cube, j);
        double sum = 0;
        for (uint32_t i = 0; i < size; i++)
            before[i + 1] = sum += area[i];
        for (uint32_t twin = 0; twin < 2 * WG_FACES; twin += 2 * j + 1 == size ? 2 : 1) {
            uint32_t row = twin / 2 * size + (twin % 2 ? size - 1 - j : j);
            for (uint32_t index = regions->row_run[row]; index < regions->row_run[row + 1];
                 index++) {
                const wg_cube_run *run = &regions->run[index];
                regions->region[run->region].area +=
                    before[run[1].first - row * size] - before[run->first - row * size];
            }
        }
    }
    wg_release(context, before);
    return before != NULL;
}

/* `cube` is NULL for a grid. */
static bool find_regions(wg_context *context, const wg_cube *cube, const uint8_t *class,
                         wg_cube_regions *regions)
{
    if (!find_runs(context, class, regions))
        return false;
    uint32_t *parent = wg_sets_new(context, regions->run_count);
    if (!parent)
        return false;
    join_rows(cube, class, regions, parent);
    if (cube)
        join_faces(cube, class, regions, parent);
    for (uint32_t index = 0; index < regions->run_count; index++) {
        uint32_t root = wg_sets_find(parent, index);
        regions->run[index].region = root == index ? regions->count++ : regions->run[root].region;
    }
    wg_release(context, parent);
    regions->region = WG_NEW(context, wg_cube_region, regions->count);
    if (!regions->region)
        return false;
    uint32_t met = 0;
    for (const wg_cube_run *run = regions->run; run->region != WG_NONE; run++) {
        wg_cube_region *region = &regions->region[run->region];
        if (run->region == met) {
            *region = (wg_cube_region){0, run->first, class[run->first]};
            met++;
        }
        if (!cube)
            region->area +=
                (double)(run[1].first - run->first) / (regions->columns * regions->rows);
    }
    return !cube || add_cube_areas(context, cube, regions);
}

bool wg_cube_find_regions(wg_context *context, const wg_cube *cube, const uint8_t *class,
                          wg_cube_regions *regions)
{
    *regions =
        (wg_cube_regions){.columns = (uint32_t)cube->size, .rows = WG_FACES * (uint32_t)cube->size};
    return find_regions(context, cube, class, regions);
}

bool wg_grid_find_regions(wg_context *context, uint32_t columns, uint32_t rows,
                          const uint8_t *class, wg_cube_regions *regions)
{
    *regions = (wg_cube_regions){.columns = columns, .rows = rows};
    return find_regions(context, NULL, class, regions);
}

uint32_t wg_region_at(const wg_cube_regions *regions, uint32_t cell)
{
    return regions->run[run_at(regions, cell)].region;
}

void wg_cube_label_regions(const wg_cube_regions *regions, uint32_t *label)
{
    for (const wg_cube_run *run = regions->run; run->region != WG_NONE; run++)
        for (uint32_t cell = run->first, end = run[1].first; cell < end; cell++)
            label[cell] = run->region;
}

uint32_t wg_cube_largest_region(const wg_cube_regions *regions, uint8_t class)
{
    uint32_t largest = WG_NONE;
    for (uint32_t index = 0; index < regions->count; index++)
        if (regions->region[index].class == class &&
            (largest == WG_NONE || regions->region[index].area > regions->region[largest].area))
            largest = index;
    return largest;
}

uint8_t *wg_cube_land(wg_context *context, const wg_cube *cube, const float *height)
{
    uint8_t *land = WG_NEW(context, uint8_t, cube->cells);
    if (land)
        WG_DISPATCH(context, wg_cube_mark_land)(height, cube->cells, land);
    return land;
}

uint8_t *wg_cube_borders(wg_context *context, const wg_cube *cube, const uint8_t *class)
{
    __typeof__(wg_cube_border_row_base) *mark_row = WG_DISPATCH(context, wg_cube_border_row);
    uint32_t size = (uint32_t)cube->size, side[4];
    uint8_t *border = WG_NEW(context, uint8_t, cube->cells);
    for (uint32_t row = 0; border && row < WG_FACES * size; row++) {
        uint32_t first = row * size, step = wg_cube_rim_step(cube, row);
        if (step > 1)
            mark_row(class + first, size, border + first);
        for (uint32_t cell = first; cell < first + size; cell += step) {
            wg_cube_sides(cube, cell, side);
            for (int way = 0; way < 4; way++)
                border[cell] |= class[side[way]] != class[cell];
        }
    }
    return border;
}
