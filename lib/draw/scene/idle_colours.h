/* Finds the names in a user's palette that change nothing, which are most likely misspelt. */
#ifndef WG_DRAW_SCENE_IDLE_COLOURS_H
#define WG_DRAW_SCENE_IDLE_COLOURS_H

#include "draw/scene/scene.h"

/* `usual` is the scene's palette before the user's was added. False only if memory runs out. */
bool wg_warn_of_idle_colours(wg_context *context, const wg_scene *scene, const wg_palette *usual);

#endif
