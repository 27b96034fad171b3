#include "space/site_order.h"

#include "base/parallel.h"

enum { GRAIN = 1 << 14 }; /* points that one task sorts right down to leaves; a power of two */

typedef struct sorting {
    wg_site_marks marks;
    wg_box *boxes; /* by task */
    size_t width;  /* of the runs to split */
    uint32_t *rows;
} sorting;

static bool measure_points(wg_context *worker, void *argument, size_t begin, size_t end)
{
    (void)worker;
    const sorting *job = argument;
    wg_box box = wg_box_at(job->marks.points[begin]);
    for (size_t i = begin; i < end; i++)
        box = wg_box_join(box, wg_box_at(job->marks.points[i]));
    job->boxes[begin / GRAIN] = box;
    return true;
}

static bool mark_points(wg_context *worker, void *argument, size_t begin, size_t end)
{
    (void)worker;
    const wg_site_marks marks = ((const sorting *)argument)->marks;
    for (size_t i = begin; i < end; i++) {
        wg_vec3 step = wg_vec3_sub(marks.points[i], marks.origin);
        marks.items[i] = (wg_site_mark){{(int32_t)((int64_t)step.x >> marks.shift),
                                         (int32_t)((int64_t)step.y >> marks.shift),
                                         (int32_t)((int64_t)step.z >> marks.shift)},
                                        (int32_t)i};
    }
    return true;
}

static bool split_marks(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const sorting *job = argument;
    bool last = job->width <= GRAIN;
    WG_DISPATCH(worker, wg_split_runs)
    (&job->marks, begin, end, job->width, last ? WG_LEAF : job->width / 2);
    for (size_t i = begin; last && i < end; i++)
        job->rows[i] = (uint32_t)job->marks.items[i].row;
    return true;
}

static bool choose_scale(wg_context *context, sorting *job, size_t count)
{
    if (!wg_parallel(context, count, GRAIN, measure_points, job))
        return false;
    wg_box box = job->boxes[0];
    for (size_t task = 1; task * GRAIN < count; task++)
        box = wg_box_join(box, job->boxes[task]);
    wg_vec3 size = wg_vec3_sub(box.high, box.low);
    int64_t extent = (int64_t)WG_MAX(size.x, WG_MAX(size.y, size.z));
    while (extent >> job->marks.shift >= INT32_MAX)
        job->marks.shift++;
    job->marks.origin = box.low;
    return true;
}

bool wg_order_sites(wg_context *context, const wg_vec3 *points, size_t count, uint32_t *rows)
{
    wg_scope scope = wg_scope_open(context);
    sorting job = {{WG_NEW(context, wg_site_mark, count), points},
                   WG_NEW(context, wg_box, count / GRAIN + 1),
                   WG_LEAF};
    job.rows = rows;
    if (wg_failed(context) || !choose_scale(context, &job, count) ||
        !wg_parallel(context, count, GRAIN, mark_points, &job))
        return false;
    while (job.width < count)
        job.width *= 2;
    while (wg_parallel(context, count, job.width, split_marks, &job) && job.width > GRAIN)
        job.width /= 2;
    wg_scope_close(context, scope);
    return !wg_failed(context);
}
