#include "planet/crop/window.h"

#include "base/parallel.h"

enum { CELLS_A_TASK = 32 * WG_BATCH, SHORE_STEPS = 20 };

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

/* Halves the way from land to sea, on the relief as the crop will have it. */
static bool close_on_shore(wg_context *context, wg_window *window, wg_vec3 land, wg_vec3 sea)
{
    float height;
    wg_window probe = *window;
    probe.columns = probe.rows = 1;
    probe.height = &height;
    probe.lake = NULL;
    for (int step = 0; step < SHORE_STEPS; step++) {
        probe.middle = wg_vec3_unit(wg_vec3_add(land, sea));
        if (!wg_window_relief(context, &probe))
            return false;
        *(height > 0 ? &land : &sea) = probe.middle;
    }
    window->middle = land;
    return true;
}

bool wg_window_find_coast(wg_context *context, wg_window *window)
{
    const float *height = wg_layer(window->planet, "height", WG_F32);
    const uint32_t *drain = wg_layer(window->planet, "drain", WG_U32);
    const float *merit = drain ? wg_layer(window->planet, "flow", WG_F32) : height;
    uint32_t land = WG_NONE, sea = WG_NONE, around[4];
    for (uint32_t cell = 0; cell < window->cube.cells; cell++) {
        if (height[cell] <= 0 || (land != WG_NONE && merit[cell] <= merit[land]))
            continue;
        if (drain)
            around[0] = drain[cell];
        else
            wg_cube_sides(&window->cube, cell, around);
        for (int way = 0; way < (drain ? 1 : 4); way++)
            if (height[around[way]] <= 0) {
                land = cell;
                sea = around[way];
            }
    }
    window->middle = (wg_vec3){1, 0, 0};
    return land == WG_NONE ||
           close_on_shore(context, window, wg_cube_direction(&window->cube, land),
                          wg_cube_direction(&window->cube, sea));
}
