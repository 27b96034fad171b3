/* Points, boxes, pens and lettering: what is drawn, whether as pixels or as SVG. */
#ifndef WG_DRAW_IMAGE_SHAPES_H
#define WG_DRAW_IMAGE_SHAPES_H

#include "draw/image/colour.h"

typedef struct wg_point {
    float x, y;
} wg_point;

static inline wg_point wg_point_between(wg_point from, wg_point to, float share)
{
    return (wg_point){wg_lerp(from.x, to.x, share), wg_lerp(from.y, to.y, share)};
}

typedef struct wg_rectangle {
    float left, top, right, bottom;
} wg_rectangle;

static inline wg_rectangle wg_rectangle_around(wg_point centre, float across, float down)
{
    return (wg_rectangle){centre.x - across, centre.y - down, centre.x + across, centre.y + down};
}

/* The least box that holds both. */
static inline wg_rectangle wg_rectangle_join(wg_rectangle a, wg_rectangle b)
{
    return (wg_rectangle){WG_MIN(a.left, b.left), WG_MIN(a.top, b.top), WG_MAX(a.right, b.right),
                          WG_MAX(a.bottom, b.bottom)};
}

/* Ends and joins are round. */
typedef struct wg_pen {
    wg_colour colour;
    float width;
    float dash, gap; /* lengths along the line, without the round ends; solid if gap is 0 */
    bool closed;     /* the line returns to its first point */
} wg_pen;

/* As shares of the size: capitals' height, and the reach above and below the baseline. */
#define WG_CAP_HEIGHT 0.70f
#define WG_ASCENT 0.80f
#define WG_DESCENT 0.22f

typedef enum wg_align { WG_LEFT, WG_CENTRE, WG_RIGHT } wg_align;

typedef struct wg_lettering {
    float size; /* the em, in pixels; legible from 10 */
    wg_colour colour;
    wg_colour halo;   /* none if clear */
    float halo_width; /* pixels beyond the strokes; 0 suits the size */
    float spacing;    /* more room between letters, as a share of the size */
    wg_align align;
    bool bold, italic, capitals;
} wg_lettering;

#endif
