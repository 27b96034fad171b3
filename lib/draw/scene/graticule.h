#ifndef WG_DRAW_SCENE_GRATICULE_H
#define WG_DRAW_SCENE_GRATICULE_H

#include "draw/scene/scene.h"

bool wg_draw_graticule(wg_context *context, const wg_scene *scene, wg_canvas *canvas);

#endif
