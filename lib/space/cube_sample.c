/* Past a face's edge, the stencil takes the cells that adjoin it on the next face, so both faces
 * give the same value on the edge itself. At a corner of the cube only three cells meet, and they
 * share the weight of the missing fourth. */
#include "base/parallel.h"
#include "space/cube_kernels.h"

#include <string.h>

enum { CELLS_PER_TASK = 64 * WG_BATCH };

wg_stencil wg_spot_stencil(const wg_cube *cube, wg_cube_spot spot)
{
    float column = spot.column - 0.5f, row = spot.row - 0.5f;
    int i = (int)(column + 1) - 1, j = (int)(row + 1) - 1;
    i -= (float)i > column;
    j -= (float)j > row;
    float across = column - (float)i, down = row - (float)j;
    wg_stencil stencil = {.weight = {(1 - across) * (1 - down), across * (1 - down),
                                     (1 - across) * down, across * down}};
    int missing = -1;
    for (int corner = 0; corner < 4; corner++) {
        stencil.cell[corner] = wg_cube_cell(cube, spot.face, i + corner % 2, j + corner / 2);
        if (stencil.cell[corner] == WG_NONE)
            missing = corner;
    }
    if (missing >= 0) {
        float third = stencil.weight[missing] / 3;
        for (int corner = 0; corner < 4; corner++)
            stencil.weight[corner] += third;
        stencil.cell[missing] = stencil.cell[3 - missing];
        stencil.weight[missing] = 0;
    }
    return stencil;
}

wg_stencil wg_cube_stencil(const wg_cube *cube, wg_vec3 direction)
{
    return wg_spot_stencil(cube, wg_cube_spot_base(cube->size, direction));
}

float wg_cube_sample(const wg_cube *cube, const float *layer, wg_vec3 direction)
{
    wg_stencil at = wg_cube_stencil(cube, direction);
    return at.weight[0] * layer[at.cell[0]] + at.weight[1] * layer[at.cell[1]] +
           at.weight[2] * layer[at.cell[2]] + at.weight[3] * layer[at.cell[3]];
}

void wg_cube_stencils(const wg_context *context, const wg_cube *cube, const float *x,
                      const float *y, const float *z, size_t count, wg_stencils *stencils)
{
    stencils->count = count;
    WG_DISPATCH(context, wg_cube_find_stencils)(cube, x, y, z, stencils);
}

void wg_stencils_apply(const wg_context *context, const wg_stencils *stencils, const float *layer,
                       float *values)
{
    WG_DISPATCH(context, wg_cube_apply_stencils)(stencils, layer, values);
}

void wg_cube_sample_many(const wg_context *context, const wg_cube *cube, const float *layer,
                         const float *x, const float *y, const float *z, size_t count,
                         float *values)
{
    wg_stencils stencils;
    for (size_t at = 0; at < count; at += WG_BATCH) {
        wg_cube_stencils(context, cube, x + at, y + at, z + at, WG_MIN(count - at, WG_BATCH),
                         &stencils);
        wg_stencils_apply(context, &stencils, layer, values + at);
    }
}

typedef struct resampling {
    const wg_cube *from, *to;
    const float *layer;
    float *result;
} resampling;

static bool enlarge(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const resampling *job = argument;
    float x[WG_BATCH], y[WG_BATCH], z[WG_BATCH];
    for (size_t at = begin; at < end; at += WG_BATCH) {
        size_t count = WG_MIN(end - at, WG_BATCH);
        wg_cube_directions(worker, job->to, at, count, x, y, z);
        wg_cube_sample_many(worker, job->from, job->layer, x, y, z, count, job->result + at);
    }
    return true;
}

/* How much of the small cell `fine` lies in the large cell `coarse`, along one axis. */
static float overlap(size_t fine, size_t fine_size, size_t coarse, size_t coarse_size)
{
    size_t low = WG_MAX(fine * coarse_size, coarse * fine_size);
    size_t high = WG_MIN((fine + 1) * coarse_size, (coarse + 1) * fine_size);
    return (float)(high - low) / (float)fine_size;
}

static bool shrink(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const resampling *job = argument;
    size_t fine = (size_t)job->from->size, coarse = (size_t)job->to->size;
    __typeof__(wg_add_weighted_row_base) *add_row = WG_DISPATCH(worker, wg_add_weighted_row);
    float *sums = WG_NEW(worker, float, fine);
    struct share {
        uint32_t from, to;
        float weight;
    } *shares = WG_NEW(worker, struct share, fine + coarse), *past = shares;
    if (!sums || !shares)
        return false;
    for (uint32_t i = 0; i < coarse; i++)
        for (size_t from = i * fine / coarse; from * coarse < (i + 1) * fine; from++)
            *past++ = (struct share){(uint32_t)from, i, overlap(from, fine, i, coarse)};
    for (size_t row = begin; row < end; row++) {
        memset(sums, 0, fine * sizeof *sums);
        for (size_t from = row * fine / coarse; from * coarse < (row + 1) * fine; from++)
            add_row(job->layer + from * fine, overlap(from, fine, row, coarse), fine, sums);
        for (const struct share *share = shares; share < past;) {
            uint32_t i = share->to;
            float mean = 0;
            for (; share < past && share->to == i; share++)
                mean += share->weight * sums[share->from];
            job->result[row * coarse + i] = mean;
        }
    }
    return true;
}

static size_t rows_per_task(const wg_cube *cube)
{
    return CELLS_PER_TASK / ((size_t)cube->size + 1) + 1;
}

bool wg_cube_resample(wg_context *context, const wg_cube *from, const float *layer,
                      const wg_cube *to, float *result)
{
    resampling job = {from, to, layer, result};
    if (to->size > from->size)
        return wg_parallel(context, to->cells, CELLS_PER_TASK, enlarge, &job);
    if (to->size < from->size)
        return wg_parallel(context, WG_FACES * (size_t)to->size, rows_per_task(from), shrink, &job);
    memmove(result, layer, to->cells * sizeof *result);
    return true;
}

/* A cell on a face's rim. At a corner of the cube it stands in for its own missing neighbour. */
typedef struct rim_cell {
    uint32_t cell, around[8];
} rim_cell;

static size_t list_rims(const wg_cube *cube, rim_cell *rims)
{
    uint32_t size = (uint32_t)cube->size;
    size_t count = 0;
    for (uint32_t row = 0; row < WG_FACES * size; row++)
        for (uint32_t i = 0; i < size; i += wg_cube_rim_step(cube, row)) {
            rim_cell *rim = &rims[count++];
            rim->cell = row * size + i;
            for (int way = wg_cube_neighbours(cube, rim->cell, rim->around); way < 8; way++)
                rim->around[way] = rim->cell;
        }
    return count;
}

static void blur_rims(const rim_cell *rims, size_t count, const float *layer, float *result)
{
    for (const rim_cell *rim = rims; rim < rims + count; rim++) {
        const uint32_t *at = rim->around;
        result[rim->cell] = 0.25f * layer[rim->cell] +
                            0.125f * (layer[at[0]] + layer[at[1]] + layer[at[2]] + layer[at[3]]) +
                            0.0625f * (layer[at[4]] + layer[at[5]] + layer[at[6]] + layer[at[7]]);
    }
}

static bool blur_rows(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const resampling *job = argument;
    __typeof__(wg_cube_blur_row_base) *blur_row = WG_DISPATCH(worker, wg_cube_blur_row);
    size_t size = (size_t)job->to->size;
    for (size_t row = begin; row < end; row++)
        if (wg_cube_rim_step(job->to, row) > 1)
            blur_row(job->layer + row * size, size, job->result + row * size);
    return true;
}

bool wg_cube_blur(wg_context *context, const wg_cube *cube, float *layer, int passes)
{
    enum { TASKS_AT_ONCE = 16 }; /* a pass over a small cube is not worth a thread */
    size_t rows = WG_FACES * (size_t)cube->size;
    float *spare = WG_NEW(context, float, cube->cells), *from = layer, *to = spare;
    rim_cell *rims = WG_NEW(context, rim_cell, 4 * rows);
    if (!spare || !rims)
        return false;
    size_t rim_count = list_rims(cube, rims);
    for (int pass = 0; pass < passes; pass++) {
        resampling job = {cube, cube, from, to};
        if (!wg_parallel(context, rows, TASKS_AT_ONCE * rows_per_task(cube), blur_rows, &job))
            return false;
        blur_rims(rims, rim_count, from, to);
        to = from;
        from = job.result;
    }
    if (from != layer)
        memcpy(layer, from, cube->cells * sizeof *layer);
    wg_release(context, rims);
    wg_release(context, spare);
    return true;
}
