/* Where a world's positions fall on its picture. */
#ifndef WG_DRAW_VIEW_H
#define WG_DRAW_VIEW_H

#include "draw/canvas.h"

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
    double axes[3][3];         /* of a planet: towards the centre, east of it, and north of it */
} wg_view;

/* The pixel of a position: x and y, or longitude and latitude. Tile x,y reaches from x,y to
 * x+1,y+1. False on the far side of a globe. */
bool wg_view_point(const wg_view *view, double x, double y, wg_point *pixel);
/* Strokes a line through `count` positions. On a planet it follows great circles, and is cut at
 * the map's edge and at the horizon. */
void wg_view_stroke(wg_canvas *canvas, const wg_view *view, const wg_pair *positions, size_t count,
                    wg_pen pen);

#endif
