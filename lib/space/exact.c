#include "space/exact.h"

typedef struct wide_vector {
    wg_wide x, y, z;
} wide_vector;

static wg_wide product(double a, double b)
{
    return (wg_wide)(int64_t)a * (int64_t)b;
}

static wide_vector exact_cross(wg_vec3 a, wg_vec3 b)
{
    return (wide_vector){product(a.y, b.z) - product(a.z, b.y),
                         product(a.z, b.x) - product(a.x, b.z),
                         product(a.x, b.y) - product(a.y, b.x)};
}

static int sign(wg_wide value)
{
    return (value > 0) - (value < 0);
}

wg_vec3 wg_globe_point(wg_fix longitude, wg_fix latitude)
{
    wg_vec3 unit = wg_vec3_from_fix(longitude, latitude);
    wg_vec3 point = wg_vec3_scale(unit, WG_GLOBE_RADIUS);
    return (wg_vec3){round(point.x), round(point.y), round(point.z)};
}

wg_wide wg_exact_square(wg_vec3 a, wg_vec3 b)
{
    wg_vec3 step = wg_vec3_sub(b, a);
    return product(step.x, step.x) + product(step.y, step.y) + product(step.z, step.z);
}

wg_vec3 wg_normal(wg_vec3 a, wg_vec3 b)
{
    wide_vector normal = exact_cross(a, b);
    return (wg_vec3){(double)normal.x, (double)normal.y, (double)normal.z};
}

int wg_side_in_full(const wg_vec3 *a, const wg_vec3 *b, const wg_vec3 *c)
{
    wg_vec3 u = wg_vec3_sub(*b, *a), v = wg_vec3_sub(*c, *a);
    if (wg_same_point(u, v))
        return 0;
    double rough = wg_vec3_dot(*a, wg_vec3_cross(u, v));
    double magnitude = fabs(a->x) * (fabs(u.y * v.z) + fabs(u.z * v.y)) +
                       fabs(a->y) * (fabs(u.z * v.x) + fabs(u.x * v.z)) +
                       fabs(a->z) * (fabs(u.x * v.y) + fabs(u.y * v.x));
    if (fabs(rough) > magnitude * WG_DETERMINANT_ERROR)
        return (rough > 0) - (rough < 0);
    wide_vector normal = exact_cross(u, v);
    return sign(normal.x * (int64_t)a->x + normal.y * (int64_t)a->y + normal.z * (int64_t)a->z);
}

/* Given two parallel vectors. */
static bool opposed(wide_vector a, wide_vector b)
{
    return sign(a.x) * sign(b.x) < 0 || sign(a.y) * sign(b.y) < 0 || sign(a.z) * sign(b.z) < 0;
}

bool wg_lies_on(wg_vec3 a, wg_vec3 b, wg_vec3 point)
{
    if (wg_side(a, b, point) != 0)
        return false;
    wide_vector whole = exact_cross(a, b);
    if (!whole.x && !whole.y && !whole.z)
        return wg_same_point(a, point) || wg_same_point(b, point);
    return !opposed(exact_cross(a, point), whole) && !opposed(exact_cross(point, b), whole);
}

/* Two great circles meet twice. Comparing across the pairs rules out the far meeting. */
bool wg_cross(wg_vec3 a, wg_vec3 b, wg_vec3 c, wg_vec3 d)
{
    int side = wg_side(a, b, d);
    return side != 0 && wg_side(a, b, c) == -side && wg_side(c, d, a) == side &&
           wg_side(c, d, b) == -side;
}

/* The way that a link leaves `at`, of any length. */
static wg_vec3 heading(wg_vec3 at, wg_vec3 to, bool round)
{
    wg_vec3 step = wg_vec3_sub(to, at);
    if (!round)
        return step;
    return wg_vec3_sub(step, wg_vec3_scale(at, wg_vec3_dot(step, at) / wg_vec3_dot(at, at)));
}

double wg_square_to_link(wg_vec3 a, wg_vec3 b, wg_vec3 point, bool round)
{
    wg_vec3 along = heading(a, b, round), offset = wg_vec3_sub(point, a);
    if (wg_vec3_dot(along, offset) <= 0 ||
        wg_vec3_dot(heading(b, a, round), wg_vec3_sub(point, b)) <= 0)
        return fmin(wg_square(a, point), wg_square(b, point));
    wg_vec3 across = wg_vec3_cross(round ? a : (wg_vec3){0, 0, 1}, along);
    double distance = wg_vec3_dot(across, offset);
    double square = distance * distance / wg_vec3_dot(across, across);
    /* On a globe that was the distance to the arc's plane; this is the chord to the arc. */
    return round ? 2 * square / (1 + sqrt(fmax(1 - square / wg_vec3_dot(a, a), 0))) : square;
}

double wg_corner(wg_vec3 at, wg_vec3 a, wg_vec3 b, bool round)
{
    wg_vec3 u = heading(at, a, round), v = heading(at, b, round);
    return wg_atan2(wg_vec3_length(wg_vec3_cross(u, v)), wg_vec3_dot(u, v)) / WG_DEGREE;
}
