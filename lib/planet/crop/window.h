/* A crop's place on its planet, and the steps that fill it. */
#ifndef WG_PLANET_CROP_WINDOW_H
#define WG_PLANET_CROP_WINDOW_H

#include "space/cube_sample.h"
#include "space/stereographic.h"
#include "world/world.h"

typedef struct wg_window {
    const wg_world *planet;
    const float *planet_land; /* from wg_land_heights() */
    wg_cube cube;
    double radius; /* of the planet, in kilometres */
    wg_stereographic view;
    int columns, rows; /* with the margins */
    int margin;  /* cells on each side that are worked on and then trimmed, so no edge shows */
    double step; /* radians across a cell */
    uint64_t seed;
    float detail; /* 1 for the usual */

    /* By cell. `drain` and `flow` are NULL unless the planet has rivers, and so is `lake`. */
    float *height, *lake, *flow;
    uint32_t *drain;
    uint8_t *land;
} wg_window;

/* The unit vector at a column and row, counted from the grid's corner. */
static inline wg_vec3 wg_window_direction(const wg_window *window, double column, double row)
{
    return wg_stereographic_direction(&window->view,
                                      (column - window->columns / 2.0) * window->step,
                                      (window->rows / 2.0 - row) * window->step);
}

/* The reverse, as x and y. */
static inline wg_vec3 wg_window_point(const wg_window *window, wg_vec3 direction)
{
    wg_vec3 at = wg_stereographic_point(&window->view, window->step, direction);
    return (wg_vec3){window->columns / 2.0 + at.x, window->rows / 2.0 - at.y, 0};
}

/* How many of the crop's cells span one of the planet's. */
static inline double wg_window_zoom(const wg_window *window)
{
    return wg_cube_spacing(&window->cube) / window->step;
}

/* Up to WG_BATCH cells, and where they lie. */
typedef struct wg_window_batch {
    size_t first, count;
    wg_vec3 direction[WG_BATCH];
    float x[WG_BATCH], y[WG_BATCH], z[WG_BATCH];
} wg_window_batch;

typedef void wg_window_task(const wg_context *worker, const wg_window *window, void *argument,
                            const wg_window_batch *batch);
/* Runs the task over the whole grid, on every thread. */
bool wg_window_each(wg_context *context, const wg_window *window, wg_window_task *task,
                    void *argument);

/* Puts the view's middle on the shore: the mouth of the largest river, or else the foot of the
 * highest coast. */
bool wg_window_find_coast(wg_context *context, wg_window *window);
/* Puts the view's middle where the place with that id or name will stand. */
bool wg_window_find_place(wg_context *context, wg_window *window, const char *name);
/* Moves a port, or any place that the finer relief drowns, to the nearest shore of that relief. */
bool wg_window_settle(wg_context *context, const wg_window *window, bool port, wg_vec3 *place);
/* Fills `height` and `land`, and `lake` if there is one. */
bool wg_window_relief(wg_context *context, const wg_window *window);
/* Cuts valleys, and fills `drain` and `flow` if there are such. */
bool wg_window_waters(wg_context *context, const wg_window *window);
/* Fills `cells` with each of the planet's other layers, in scratch memory; NULL for those that the
 * window has itself. */
bool wg_window_layers(wg_context *context, const wg_window *window, void **cells);
/* Leaves the world only the places in the window, in the grid's coordinates. */
bool wg_window_places(wg_context *context, const wg_window *window, wg_world *world);

#endif
