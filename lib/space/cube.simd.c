#include "space/cube_kernels.h"
#include "space/cube_lanes.h"

wg_cube_spot WG_KERNEL(wg_cube_spot)(int size, wg_vec3 direction)
{
    wg_spots spots =
        wg_cube_locate(size, (wg_points){wg_splat((float)direction.x), wg_splat((float)direction.y),
                                         wg_splat((float)direction.z)});
    return (wg_cube_spot){spots.face[0], spots.column[0], spots.row[0]};
}

void WG_KERNEL(wg_cube_few_cells)(int size, const wg_vec3 *directions, uint32_t *cells)
{
    const wg_vec3 *at = directions;
    wg_points points = {{(float)at[0].x, (float)at[1].x, (float)at[2].x, (float)at[3].x},
                        {(float)at[0].y, (float)at[1].y, (float)at[2].y, (float)at[3].y},
                        {(float)at[0].z, (float)at[1].z, (float)at[2].z, (float)at[3].z}};
    wg_ints found = wg_spots_cells(size, wg_cube_locate(size, points));
    memcpy(cells, &found, WG_FEW_PLACES * sizeof *cells);
}

void WG_KERNEL(wg_cube_row_directions)(const wg_cube *cube, size_t row, size_t column, size_t count,
                                       float *x, float *y, float *z)
{
    for (size_t done = 0; done < count; done += WG_LANES) {
        wg_points at = wg_row_directions(cube, row, column + done);
        wg_store_some(x + done, at.x, count - done);
        wg_store_some(y + done, at.y, count - done);
        wg_store_some(z + done, at.z, count - done);
    }
}

/* Stencils that reach over a face's edge are rare, and are made one at a time. */
static void mend_stencil(const wg_cube *cube, wg_cube_spot spot, wg_stencils *stencils,
                         size_t index)
{
    wg_stencil stencil = wg_spot_stencil(cube, spot);
    for (int corner = 0; corner < 4; corner++) {
        stencils->cell[corner][index] = stencil.cell[corner];
        stencils->weight[corner][index] = stencil.weight[corner];
    }
}

void WG_KERNEL(wg_cube_find_stencils)(const wg_cube *cube, const float *x, const float *y,
                                      const float *z, wg_stencils *stencils)
{
    int size = cube->size;
    for (size_t at = 0; at < stencils->count; at += WG_LANES) {
        wg_spots spots =
            wg_cube_locate(size, wg_points_load(x + at, y + at, z + at, stencils->count - at));
        wg_floats column = spots.column - 0.5f, row = spots.row - 0.5f;
        wg_ints i = wg_floor_to_ints(column), j = wg_floor_to_ints(row);
        wg_floats across = column - wg_to_floats(i), down = row - wg_to_floats(j);
        wg_ints cell = (spots.face * size + j) * size + i;
        wg_store_ints(stencils->nearest + at, wg_spots_cells(size, spots), WG_LANES);
        wg_store_ints(stencils->cell[0] + at, cell, WG_LANES);
        wg_store_ints(stencils->cell[1] + at, cell + 1, WG_LANES);
        wg_store_ints(stencils->cell[2] + at, cell + size, WG_LANES);
        wg_store_ints(stencils->cell[3] + at, cell + size + 1, WG_LANES);
        wg_store(stencils->weight[0] + at, (1 - across) * (1 - down));
        wg_store(stencils->weight[1] + at, across * (1 - down));
        wg_store(stencils->weight[2] + at, (1 - across) * down);
        wg_store(stencils->weight[3] + at, across * down);
        wg_ints over = (i < 0) | (j < 0) | (i >= size - 1) | (j >= size - 1);
        if (!wg_any(over))
            continue;
        for (int lane = 0; lane < WG_LANES; lane++)
            if (over[lane])
                mend_stencil(cube,
                             (wg_cube_spot){spots.face[lane], spots.column[lane], spots.row[lane]},
                             stencils, at + (size_t)lane);
    }
}

void WG_KERNEL(wg_cube_apply_stencils)(const wg_stencils *stencils, const float *layer,
                                       float *restrict values)
{
    for (size_t at = 0; at < stencils->count; at++)
        values[at] = stencils->weight[0][at] * layer[stencils->cell[0][at]] +
                     stencils->weight[1][at] * layer[stencils->cell[1][at]] +
                     stencils->weight[2][at] * layer[stencils->cell[2][at]] +
                     stencils->weight[3][at] * layer[stencils->cell[3][at]];
}

void WG_KERNEL(wg_cube_blur_row)(const float *row, size_t size, float *restrict result)
{
    const float *above = row - size, *below = row + size;
    for (size_t i = 1; i + 1 < size; i++)
        result[i] = 0.25f * row[i] + 0.125f * (row[i - 1] + row[i + 1] + above[i] + below[i]) +
                    0.0625f * (above[i - 1] + above[i + 1] + below[i - 1] + below[i + 1]);
}

void WG_KERNEL(wg_cube_mark_land)(const float *height, size_t count, uint8_t *restrict land)
{
    for (size_t cell = 0; cell < count; cell++)
        land[cell] = height[cell] > 0;
}

void WG_KERNEL(wg_cube_border_row)(const uint8_t *row, size_t size, uint8_t *restrict border)
{
    const uint8_t *above = row - size, *below = row + size;
    for (size_t i = 1; i + 1 < size; i++)
        border[i] = ((row[i] ^ row[i - 1]) | (row[i] ^ row[i + 1]) | (row[i] ^ above[i]) |
                     (row[i] ^ below[i])) != 0;
}

void WG_KERNEL(wg_add_weighted_row)(const float *row, float weight, size_t size,
                                    float *restrict sums)
{
    for (size_t i = 0; i < size; i++)
        sums[i] += weight * row[i];
}
