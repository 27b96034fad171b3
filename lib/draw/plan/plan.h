/* The picture of a plan: its rooms, and the doors, locks and keys between them. */
#ifndef WG_DRAW_PLAN_PLAN_H
#define WG_DRAW_PLAN_PLAN_H

#include "draw/scene/scene.h"

extern const wg_painter wg_plan_painter;

#endif
