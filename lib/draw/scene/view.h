/* Where a world's positions fall on its picture. */
#ifndef WG_DRAW_SCENE_VIEW_H
#define WG_DRAW_SCENE_VIEW_H

#include "draw/canvas/canvas.h"
#include "space/vector.h"

typedef enum wg_projection {
    WG_FLAT = -1, /* a plane or a grid */
    WG_EQUIRECTANGULAR,
    WG_GLOBE,
    WG_EQUAL_AREA
} wg_projection;
extern const char *const wg_projection_names[]; /* ends with NULL */

typedef struct wg_view {
    int width, height;
    wg_projection projection;
    double scale;              /* pixels to a unit of a flat world, or to a planet's radius */
    double origin_x, origin_y; /* the pixel of a flat world's 0,0, or of a planet's centre */
    wg_vec3 axes[3];           /* of a planet: towards the centre, east of it, and north of it */
    int footer;                /* rows at the bottom that hold a key, not the map */
    double horizon;            /* a globe hides what faces the viewer by less than this cosine */
    bool window;               /* it shows part of a picture, and so has no legend, key or title */
    wg_size whole;             /* that picture's size; without a window, its own */
    int left, top;             /* the window's corner on it */
    float sign_scale; /* of signs, names and lines; 0 where they follow the picture's size */
} wg_view;

/* Where the pixels of one view of a flat world fall on another. */
typedef struct wg_lens {
    float scale;
    wg_point shift;
} wg_lens;

static inline wg_lens wg_lens_between(const wg_view *from, const wg_view *to)
{
    double scale = to->scale / from->scale;
    return (wg_lens){(float)scale,
                     {(float)(to->origin_x - from->origin_x * scale),
                      (float)(to->origin_y - from->origin_y * scale)}};
}

static inline wg_point wg_through(wg_lens lens, wg_point point)
{
    return (wg_point){point.x * lens.scale + lens.shift.x, point.y * lens.scale + lens.shift.y};
}

static inline bool wg_view_meets(const wg_view *view, wg_rectangle box)
{
    return box.right > 0 && box.bottom > 0 && box.left < (float)view->width &&
           box.top < (float)view->height;
}

/* The view of a planet, `width` pixels wide, with `centre` in the middle. */
wg_view wg_planet_view(wg_projection projection, int width, wg_pair centre);

/* The pixel of a position: x and y, or longitude and latitude. Tile x,y reaches from x,y to
 * x+1,y+1. False on the far side of a globe. */
bool wg_view_point(const wg_view *view, double x, double y, wg_point *pixel);
/* The same for a unit vector, on a planet. */
bool wg_view_direction(const wg_view *view, wg_vec3 direction, wg_point *pixel);
/* Whether the short arc between two unit vectors leaves the map at one side for the other. */
bool wg_view_wraps(const wg_view *view, wg_vec3 from, wg_vec3 to);

/* A row of a planet's picture. But for a globe, it shows one latitude about the view's axes. */
typedef struct wg_view_row {
    double sine, cosine; /* of that latitude */
    double reach;        /* pixels from the middle to the map's edge; 0 beyond the poles */
} wg_view_row;

wg_view_row wg_view_row_at(const wg_view *view, double y);
/* The unit vector shown at a pixel of a planet's picture; false off the map. */
bool wg_view_unproject(const wg_view *view, wg_point pixel, wg_vec3 *direction);

/* Strokes a line through `count` positions. On a planet it follows great circles, and is cut at
 * the map's edge and at the horizon. */
void wg_view_stroke(wg_canvas *canvas, const wg_view *view, const wg_pair *positions, size_t count,
                    wg_pen pen);

#endif
