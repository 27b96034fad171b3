#include "kit/polygon.h"

#define HAIR 0.002 /* tiles */

double wg_wrap_degrees(double degrees)
{
    if (fabs(degrees) < 1000 && degrees == (int)degrees)
        return ((int)degrees % 360 + 360) % 360;
    const wg_fix circle = 360 * WG_FIX_ONE;
    return wg_fix_to_double((wg_fix_from_double(degrees) % circle + circle) % circle);
}

static wg_pair after(const wg_polygon *polygon, size_t corner)
{
    return polygon->corners[corner + 1 == polygon->count ? 0 : corner + 1];
}

static double turning(wg_pair a, wg_pair b, wg_pair c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

double wg_polygon_area(const wg_polygon *polygon)
{
    double twice = 0;
    for (size_t i = 1; i + 1 < polygon->count; i++)
        twice += turning(polygon->corners[0], polygon->corners[i], polygon->corners[i + 1]);
    return twice / 2;
}

static bool segments_meet(wg_pair a, wg_pair b, wg_pair c, wg_pair d)
{
    if (WG_MAX(a.x, b.x) < WG_MIN(c.x, d.x) || WG_MAX(c.x, d.x) < WG_MIN(a.x, b.x) ||
        WG_MAX(a.y, b.y) < WG_MIN(c.y, d.y) || WG_MAX(c.y, d.y) < WG_MIN(a.y, b.y))
        return false;
    return turning(a, b, c) * turning(a, b, d) <= 0 && turning(c, d, a) * turning(c, d, b) <= 0;
}

bool wg_polygon_is_simple(const wg_polygon *polygon)
{
    for (size_t i = 0; i < polygon->count; i++)
        for (size_t j = i + 2; j < polygon->count - (i == 0); j++)
            if (segments_meet(polygon->corners[i], after(polygon, i), polygon->corners[j],
                              after(polygon, j)))
                return false;
    return true;
}

static wg_pair outward(const wg_polygon *polygon, size_t corner, double winding)
{
    wg_pair from = polygon->corners[corner], to = after(polygon, corner);
    double dx = to.x - from.x, dy = to.y - from.y;
    double length = copysign(sqrt(dx * dx + dy * dy), winding);
    return (wg_pair){dy / length, -dx / length};
}

void wg_polygon_edge_socket(const wg_polygon *polygon, size_t corner, wg_socket *socket)
{
    wg_pair from = polygon->corners[corner], to = after(polygon, corner);
    wg_pair out = outward(polygon, corner, wg_polygon_area(polygon));
    socket->at = (wg_pair){(from.x + to.x) / 2, (from.y + to.y) / 2};
    socket->facing = wg_wrap_degrees(wg_atan2(out.y, out.x) / WG_DEGREE);
}

void wg_polygon_inset(const wg_polygon *polygon, wg_pair *corners)
{
    const double sharpest = 0.002; /* bounds the mitre of a spike */
    double winding = wg_polygon_area(polygon);
    wg_pair before = outward(polygon, polygon->count - 1, winding);
    for (size_t i = 0; i < polygon->count; i++) {
        wg_pair next = outward(polygon, i, winding);
        double mitre = HAIR / fmax(1 + before.x * next.x + before.y * next.y, sharpest);
        corners[i] = (wg_pair){polygon->corners[i].x - (before.x + next.x) * mitre,
                               polygon->corners[i].y - (before.y + next.y) * mitre};
        before = next;
    }
}

size_t wg_polygon_crossings(const wg_polygon *polygon, double y, double x[WG_KIT_MAX_CORNERS])
{
    size_t count = 0;
    for (size_t i = 0; i < polygon->count; i++) {
        wg_pair a = polygon->corners[i], b = after(polygon, i);
        if ((a.y <= y) == (b.y <= y))
            continue;
        double at = a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x);
        size_t place = count++;
        for (; place > 0 && x[place - 1] > at; place--)
            x[place] = x[place - 1];
        x[place] = at;
    }
    return count;
}

static bool contains(const wg_polygon *polygon, wg_pair point)
{
    double x[WG_KIT_MAX_CORNERS];
    size_t count = wg_polygon_crossings(polygon, point.y, x), left = 0;
    while (left < count && x[left] < point.x)
        left++;
    return left % 2;
}

bool wg_polygons_overlap(const wg_polygon *a, const wg_polygon *b)
{
    for (size_t i = 0; i < a->count; i++)
        for (size_t j = 0; j < b->count; j++)
            if (segments_meet(a->corners[i], after(a, i), b->corners[j], after(b, j)))
                return true;
    return contains(a, b->corners[0]) || contains(b, a->corners[0]);
}
