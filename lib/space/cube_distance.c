/* Exact distance on the sphere. A face is quartered again and again, and each part keeps only the
 * shores that may be the nearest to some cell of it. Few are left by the time that the parts are
 * small, and those are tried on every cell. */
#include "base/parallel.h"
#include "space/cube_kernels.h"
#include "space/cube_regions.h"

#include <string.h>

/* The sides of parts, in cells. */
enum { SMALLEST_SIDE = 16, POLLED_SIDE = 128 };

static bool new_shores(wg_context *context, size_t count, wg_cube_shores *shores)
{
    size_t room = count + WG_MAX_LANES;
    float *x = WG_NEW(context, float, 3 * room);
    uint32_t *cell = WG_NEW(context, uint32_t, room);
    if (x && cell)
        *shores = (wg_cube_shores){x, x + room, x + 2 * room, cell};
    return x && cell;
}

/* Halves fall on whole numbers of the smallest side, and so of vectors. */
static wg_cube_block quarter_of(wg_cube_block part, int quarter)
{
    int side = WG_MAX(part.columns, part.rows);
    int half = (side + 2 * SMALLEST_SIDE - 1) / (2 * SMALLEST_SIDE) * SMALLEST_SIDE;
    int left = quarter % 2 * half, top = quarter / 2 * half;
    return (wg_cube_block){part.face, part.left + left, part.top + top,
                           WG_MIN(part.columns - left, half), WG_MIN(part.rows - top, half)};
}

static bool measure_part(wg_context *context, const wg_distance_job *job, wg_cube_block part,
                         const wg_cube_shores *shores)
{
    int side = WG_MAX(part.columns, part.rows);
    if (side <= SMALLEST_SIDE) {
        WG_DISPATCH(context, wg_cube_measure_block)(job, part, shores);
        return true;
    }
    wg_scope scope = wg_scope_open(context);
    wg_cube_shores kept;
    if ((side >= POLLED_SIDE && !wg_progress(context, NULL, 0, 0)) ||
        !new_shores(context, shores->count, &kept))
        return false;
    for (int index = 0; index < 4; index++) {
        wg_cube_block quarter = quarter_of(part, index);
        if (quarter.columns <= 0 || quarter.rows <= 0)
            continue;
        WG_DISPATCH(context, wg_cube_sift_shores)(job->cube, quarter, shores, &kept);
        if (!measure_part(context, job, quarter, &kept))
            return false;
    }
    wg_scope_close(context, scope);
    return true;
}

static bool measure_face(wg_context *worker, void *argument, size_t face, size_t end)
{
    (void)end;
    const wg_distance_job *job = argument;
    int size = job->cube->size;
    return measure_part(worker, job, (wg_cube_block){(int)face, 0, 0, size, size}, &job->shores);
}

static bool find_shores(wg_context *context, wg_distance_job *job)
{
    WG_ARRAY(uint32_t) cells = {0};
    wg_cube_shores *shores = &job->shores;
    const uint8_t *border = wg_cube_borders(context, job->cube, job->source);
    if (!border)
        return false;
    const uint8_t *end = border + job->cube->cells;
    for (const uint8_t *at = border; (at = memchr(at, 1, (size_t)(end - at))); at++)
        if (job->source[at - border] && !WG_PUSH(context, cells, (uint32_t)(at - border)))
            return false;
    if (!new_shores(context, cells.count, shores))
        return false;
    for (; shores->count < cells.count; shores->count++) {
        wg_vec3 at = wg_cube_direction(job->cube, cells.items[shores->count]);
        shores->x[shores->count] = (float)at.x;
        shores->y[shores->count] = (float)at.y;
        shores->z[shores->count] = (float)at.z;
        shores->cell[shores->count] = cells.items[shores->count];
    }
    return true;
}

bool wg_cube_distance(wg_context *context, const wg_cube *cube, const uint8_t *source,
                      double radius, float *distance, uint32_t *nearest)
{
    wg_scope scope = wg_scope_open(context);
    wg_distance_job job = {cube, source, (float)radius, distance, nearest};
    bool done = find_shores(context, &job) && wg_parallel(context, WG_FACES, 1, measure_face, &job);
    wg_scope_close(context, scope);
    return done;
}
