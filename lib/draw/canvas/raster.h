/* The two rasterisers behind the canvas, and its working memory. */
#ifndef WG_DRAW_CANVAS_RASTER_H
#define WG_DRAW_CANVAS_RASTER_H

#include "draw/image/image.h"
#include "draw/image/shapes.h"

typedef struct wg_span {
    int y, begin, end;
} wg_span;

typedef struct wg_edge {
    double top, bottom, x, slope; /* x is at the top */
    float winding;
    uint32_t next; /* 1 + the next edge that starts in the same row, or 0 */
} wg_edge;

/* Between shapes, `mask`, `cover` and `starts` are all zero. */
typedef struct wg_raster {
    wg_context memory; /* its scratch memory outlives the caller's scopes */
    wg_image *image;
    uint8_t *mask; /* how much of each pixel the strokes so far cover */
    WG_ARRAY(wg_span) spans;
    float *cover;     /* along one row, the changes in a polygon's cover */
    uint32_t *starts; /* for each row, 1 + the first edge that starts in it */
    WG_ARRAY(wg_edge) edges;
    WG_ARRAY(uint32_t) active;
    struct wg_font *font;
} wg_raster;

void wg_raster_rings(wg_raster *raster, const wg_point *points, const size_t *ends, size_t rings,
                     wg_colour colour);
/* Adds the trace of a round pen, whose radius changes on the way, to the mask. */
void wg_raster_trace(wg_raster *raster, wg_point from, float from_radius, wg_point to,
                     float to_radius);
/* Paints through the mask, and clears it. */
void wg_raster_paint(wg_raster *raster, wg_colour colour);

#endif
