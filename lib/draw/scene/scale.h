/* How much of a planet or a grid a picture shows, and how large things are on it. */
#ifndef WG_DRAW_SCENE_SCALE_H
#define WG_DRAW_SCENE_SCALE_H

#include "draw/scene/scene.h"

/* Pixels across a cell; on a planet, at the middle of the map. */
static inline double wg_cell_pixels(const wg_scene *scene)
{
    const wg_space *space = &scene->world->space;
    return scene->view.scale * (space->kind == WG_CUBE ? WG_PI / 2 / space->columns : 1);
}

/* The width of a fine line, which grows more slowly than the picture. */
static inline float wg_line_unit(const wg_view *view)
{
    float side = sqrtf((float)view->width * (float)(view->height - view->footer));
    if (view->sign_scale > 0)
        return view->sign_scale;
    return WG_MAX(sqrtf(side / (view->projection == WG_FLAT ? 700 : 1400)), 0.6f);
}

/* The kilometres across a pixel, or 0 for a grid of unknown extent. */
bool wg_pixel_kilometres(wg_context *context, const wg_scene *scene, double *kilometres);

/* The least of 1, 2 or 5 times a power of ten that is `least` or more. `least` is above 0. */
double wg_round_step(double least);
/* The view of a planet, and the longitude and latitude at its middle. */
bool wg_frame_planet(wg_context *context, const wg_world *world, const wg_picture_params *params,
                     wg_pair *centre, wg_view *view);

#endif
