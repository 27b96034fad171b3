/* The political map: realms tinted on a chart, with their names and the land's set along them. */
#ifndef WG_DRAW_POLITICAL_POLITICAL_H
#define WG_DRAW_POLITICAL_POLITICAL_H

#include "draw/scene/scene.h"

extern const wg_painter wg_political_painter;

#endif
