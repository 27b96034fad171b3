/* What lies at one point of a picture, found without drawing it. */
#ifndef WG_DRAW_SCENE_PROBE_H
#define WG_DRAW_SCENE_PROBE_H

#include "draw/scene/scene.h"

/* Writes JSON about the `position` in the world if that is given, or else the `pixel`, or else the
 * middle of the picture. */
bool wg_write_probe(wg_sink *sink, const wg_scene *scene, wg_maybe_pair pixel,
                    wg_maybe_pair position);

#endif
