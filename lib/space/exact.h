/* Exact tests on segments and great-circle arcs, which are the same tests.
 *
 * A point is a vector of whole numbers, held in doubles. On a plane it is (x, y, 1) in millionths;
 * on a globe it is a unit vector times WG_GLOBE_RADIUS, rounded. Either way the link from a to b
 * is the cone that they span, and every question comes down to the sign of a determinant. */
#ifndef WG_SPACE_EXACT_H
#define WG_SPACE_EXACT_H

#include "base/number.h"
#include "space/vector.h"
#include "space/wide.h"

#define WG_GLOBE_RADIUS 0x1p40 /* determinants just fit 128 bits */

static inline wg_vec3 wg_flat_point(wg_fix x, wg_fix y)
{
    return (wg_vec3){(double)x, (double)y, 1};
}

wg_vec3 wg_globe_point(wg_fix longitude, wg_fix latitude);

static inline bool wg_same_point(wg_vec3 a, wg_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* The squared distance, or chord, to within a part in WG_SQUARE_SLACK - 1. */
#define WG_SQUARE_SLACK (1 + 0x1p-48)
static inline double wg_square(wg_vec3 a, wg_vec3 b)
{
    wg_vec3 step = wg_vec3_sub(b, a);
    return wg_vec3_dot(step, step);
}

/* Whether the point is nearer to both a and b than they are to each other. */
static inline bool wg_is_between(wg_vec3 a, wg_vec3 b, wg_vec3 point)
{
    double to_a = wg_square(a, point), to_b = wg_square(b, point);
    return WG_MAX(to_a, to_b) < wg_square(a, b);
}

wg_wide wg_exact_square(wg_vec3 a, wg_vec3 b);
/* Whether the point is in or on the circle that has a and b at either side. */
bool wg_is_in_circle(wg_vec3 a, wg_vec3 b, wg_vec3 point);
/* The cross product, rounded only at the end. Zero for the same point or antipodes. */
wg_vec3 wg_normal(wg_vec3 a, wg_vec3 b);

/* A determinant in doubles is within this share of the sum of its terms' magnitudes. */
#define WG_DETERMINANT_ERROR 0x1p-49

int wg_side_in_full(const wg_vec3 *a, const wg_vec3 *b, const wg_vec3 *c);

/* 1 or -1 for the side of the line from a to b that c is on, and 0 on the line. */
static inline int wg_side(wg_vec3 a, wg_vec3 b, wg_vec3 c)
{
    double first = (b.x - a.x) * (c.y - a.y), second = (b.y - a.y) * (c.x - a.x);
    if (a.z == 1 && b.z == 1 && c.z == 1 &&
        fabs(first - second) > (fabs(first) + fabs(second)) * WG_DETERMINANT_ERROR)
        return first > second ? 1 : -1;
    return wg_side_in_full(&a, &b, &c);
}
/* Whether the point lies on the link from a to b, ends included. */
bool wg_lies_on(wg_vec3 a, wg_vec3 b, wg_vec3 point);
/* Whether two links cross at a single point that is an end of neither. */
bool wg_cross(wg_vec3 a, wg_vec3 b, wg_vec3 c, wg_vec3 d);

/* These two are rounded. The squared distance from a point to a link: */
double wg_square_to_link(wg_vec3 a, wg_vec3 b, wg_vec3 point, bool round);
/* The angle between the links from `at` to a and to b, in degrees. */
double wg_corner(wg_vec3 at, wg_vec3 a, wg_vec3 b, bool round);

#endif
