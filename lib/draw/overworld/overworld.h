/* The picture of a flat overworld. */
#ifndef WG_DRAW_OVERWORLD_OVERWORLD_H
#define WG_DRAW_OVERWORLD_OVERWORLD_H

#include "draw/scene/scene.h"

extern const wg_painter wg_overworld_painter;

#endif
