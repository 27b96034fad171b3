/* The parts of a planet where a layer is above 0, as polygons in longitude and latitude.
 *
 * Rings are simple, and no two touch. Outer rings run counter-clockwise and holes clockwise.
 * Polygons are cut at the date line, and closed along the poles. */
#ifndef WG_EXCHANGE_CONTOUR_H
#define WG_EXCHANGE_CONTOUR_H

#include "world/world.h"

/* In millionths of a degree. */
typedef struct wg_contour_corner {
    int32_t longitude, latitude;
} wg_contour_corner;

typedef struct wg_ring {
    size_t first, count; /* of its corners; the last is joined to the first */
    uint32_t next;       /* the polygon's next hole, or WG_NONE */
    bool outer;
    uint32_t label;
} wg_ring;

typedef struct wg_contours {
    WG_ARRAY(wg_contour_corner) corners;
    WG_ARRAY(wg_ring) rings;
} wg_contours;

/* Samples the layer `width` times round the equator. The result is in scratch memory. Unless
 * `labels` is NULL, it divides those parts by cell, and what has 0 is left out; the rings of two
 * labels share the corners of their border. */
bool wg_find_contours(wg_context *context, const wg_world *world, const float *layer,
                      const uint32_t *labels, int width, wg_contours *contours);

/* To five places, as a wg_fix. The magnitude must be at most 360. */
int32_t wg_round_degrees(double degrees);

#endif
