/* The picture of any world: an overworld, a level, a planet or a crop of one. */
#ifndef WG_DRAW_PICTURE_H
#define WG_DRAW_PICTURE_H

#include "draw/scene/scene.h"

bool wg_scene_open(wg_context *context, const wg_world *world, const wg_picture_params *params,
                   wg_scene *scene);
/* Paints the scene on a new image in scratch memory. */
bool wg_scene_paint(wg_context *context, const wg_scene *scene, wg_image *image);
bool wg_scene_write_png(wg_sink *sink, const wg_scene *scene);
bool wg_scene_write_svg(wg_sink *sink, const wg_scene *scene);

/* The colours of the ground in the scene's style, without hill shading, for a mesh or a texture.
 * On a planet x, y and z are directions of any length; on a crop x and y are in cells from the
 * top left corner, and z is NULL. */
bool wg_surface_colours(wg_context *context, const wg_scene *scene, const float *x, const float *y,
                        const float *z, size_t count, wg_colour *colours);

#endif
