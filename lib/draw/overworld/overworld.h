/* The picture of a flat overworld. */
#ifndef WG_DRAW_OVERWORLD_OVERWORLD_H
#define WG_DRAW_OVERWORLD_OVERWORLD_H

#include "draw/scene/scene.h"

extern const wg_painter wg_overworld_painter;

/* The whole picture at the usual size, whose ground a window magnifies. */
bool wg_overworld_frame_usual(wg_context *context, const wg_scene *scene, wg_scene *usual);

#endif
