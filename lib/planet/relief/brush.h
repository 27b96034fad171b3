/* A round brush, for drawing on a sketch's fields. */
#ifndef WG_PLANET_RELIEF_BRUSH_H
#define WG_PLANET_RELIEF_BRUSH_H

#include "planet/relief/sketch.h"

typedef struct wg_brush {
    const wg_sketch *sketch;
    uint32_t count;    /* of the cells under the last dab */
    uint32_t *cell;    /* those cells */
    float *distance;   /* of each from the dab's centre, in kilometres */
    uint32_t *touched; /* the last dab to reach each cell of the sketch */
    uint32_t dabs;
} wg_brush;

bool wg_brush_open(wg_context *context, const wg_sketch *sketch, wg_brush *brush);
/* Lists the cells within the radius, and the centre's own in any case. */
void wg_brush_dab(wg_brush *brush, wg_vec3 centre, float radius_km);

/* A point that moves over the globe. */
typedef struct wg_walker {
    wg_vec3 at, heading;
} wg_walker;

/* Turns left by an angle in radians, then goes on by a short way. */
void wg_walker_go(wg_walker *walker, double turn, double kilometres);

#endif
