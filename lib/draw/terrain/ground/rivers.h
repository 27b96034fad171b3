/* Rivers, drawn over the ground. */
#ifndef WG_DRAW_TERRAIN_GROUND_RIVERS_H
#define WG_DRAW_TERRAIN_GROUND_RIVERS_H

#include "draw/terrain/ground/ground.h"

/* The flow, in cubic metres a second, below which a river is too small for this picture. */
bool wg_least_river(wg_context *context, const wg_scene *scene, float *flow);
/* Wide rivers end in estuaries of the colour of the ground's sea, unless `ground` is NULL. */
bool wg_draw_rivers(wg_context *context, const wg_scene *scene, const wg_ground *ground,
                    wg_canvas *canvas);

#endif
