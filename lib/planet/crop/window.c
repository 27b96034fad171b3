#include "planet/crop/window.h"

#include "base/parallel.h"

enum { CELLS_A_TASK = 32 * WG_BATCH };

typedef struct visit {
    const wg_window *window;
    wg_window_task *task;
    void *argument;
} visit;

static bool visit_cells(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const visit *job = argument;
    size_t columns = (size_t)job->window->columns;
    wg_window_batch batch;
    for (batch.first = begin; batch.first < end; batch.first += WG_BATCH) {
        batch.count = WG_MIN(end - batch.first, (size_t)WG_BATCH);
        for (size_t i = 0, cell = batch.first; i < batch.count; i++, cell++) {
            wg_vec3 at = wg_window_direction(job->window, (double)(cell % columns) + 0.5,
                                             (double)(cell / columns) + 0.5);
            batch.direction[i] = at;
            batch.x[i] = (float)at.x;
            batch.y[i] = (float)at.y;
            batch.z[i] = (float)at.z;
        }
        job->task(worker, job->window, job->argument, &batch);
    }
    wg_progress(worker, "cropping", end, columns * (size_t)job->window->rows);
    return true;
}

bool wg_window_each(wg_context *context, const wg_window *window, wg_window_task *task,
                    void *argument)
{
    visit job = {window, task, argument};
    return wg_parallel(context, (size_t)window->columns * (size_t)window->rows, CELLS_A_TASK,
                       visit_cells, &job);
}
