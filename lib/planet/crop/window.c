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

bool wg_window_each(wg_context *context, const wg_window *window, wg_window_task *task, void *argument)
{
    visit job = {window, task, argument};
    return wg_parallel(context, (size_t)window->columns * (size_t)window->rows, CELLS_A_TASK,
                       visit_cells, &job);
}

wg_vec3 wg_window_find_coast(const wg_window *window)
{
    const float *height = wg_layer(window->planet, "height", WG_F32);
    const float *flow = wg_layer(window->planet, "flow", WG_F32), *merit = flow ? flow : height;
    uint32_t land = WG_NONE, sea = WG_NONE, around[4];
    for (uint32_t cell = 0; cell < window->cube.cells; cell++) {
        if (height[cell] <= 0 || (land != WG_NONE && merit[cell] <= merit[land]))
            continue;
        wg_cube_sides(&window->cube, cell, around);
        for (int way = 0; way < 4; way++)
            if (height[around[way]] <= 0) {
                land = cell;
                sea = around[way];
            }
    }
    if (land == WG_NONE)
        return (wg_vec3){1, 0, 0};
    double share = height[land] / ((double)height[land] - height[sea]);
    return wg_vec3_unit(wg_vec3_add(wg_vec3_scale(wg_cube_direction(&window->cube, land), 1 - share),
                                    wg_vec3_scale(wg_cube_direction(&window->cube, sea), share)));
}
