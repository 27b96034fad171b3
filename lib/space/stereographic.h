/* The stereographic projection, which keeps shapes, and is true to scale in its middle. */
#ifndef WG_SPACE_STEREOGRAPHIC_H
#define WG_SPACE_STEREOGRAPHIC_H

#include "space/vector.h"

#define WG_WIDEST_PROJECTION WG_PI /* radians */

typedef struct wg_stereographic {
    wg_vec3 middle, east, north;
} wg_stereographic;

/* The unit vector that lies x radians east of the middle, and y north. */
static inline wg_vec3 wg_stereographic_direction(const wg_stereographic *view, double x, double y)
{
    double bulge = (x * x + y * y) / 4;
    wg_vec3 aside = wg_vec3_add(wg_vec3_scale(view->east, x), wg_vec3_scale(view->north, y));
    return wg_vec3_scale(wg_vec3_add(aside, wg_vec3_scale(view->middle, 1 - bulge)),
                         1 / (1 + bulge));
}

/* The reverse, in steps of that many radians. The far side of the globe is merely far away. */
static inline wg_vec3 wg_stereographic_point(const wg_stereographic *view, double step,
                                             wg_vec3 direction)
{
    double scale = 2 / (fmax(1 + wg_vec3_dot(direction, view->middle), 1e-3) * step);
    return (wg_vec3){scale * wg_vec3_dot(direction, view->east),
                     scale * wg_vec3_dot(direction, view->north), 0};
}

#endif
