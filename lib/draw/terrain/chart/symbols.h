/* The small drawings that stand for landforms on a chart. */
#ifndef WG_DRAW_TERRAIN_CHART_SYMBOLS_H
#define WG_DRAW_TERRAIN_CHART_SYMBOLS_H

#include "draw/canvas/canvas.h"

typedef enum wg_landform { WG_PEAK, WG_HILL, WG_TREE, WG_FIR, WG_DUNE, WG_TUFT } wg_landform;

typedef struct wg_landmark {
    wg_landform form;
    wg_point foot; /* the middle of its base */
    float size;    /* half its width */
    uint64_t seed;
} wg_landmark;

typedef struct wg_inks {
    wg_colour ink, rock, shadow, leaf;
    float line;
} wg_inks;

void wg_draw_landmark(wg_canvas *canvas, const wg_landmark *mark, const wg_inks *inks);

#endif
