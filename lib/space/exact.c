#include "space/exact.h"

typedef struct wide_vector {
    wg_wide x, y, z;
} wide_vector;

static wg_wide product(double a, double b)
{
    return wg_wide_times(wg_wide_from((int64_t)a), (int64_t)b);
}

static wide_vector exact_cross(wg_vec3 a, wg_vec3 b)
{
    return (wide_vector){wg_wide_sub(product(a.y, b.z), product(a.z, b.y)),
                         wg_wide_sub(product(a.z, b.x), product(a.x, b.z)),
                         wg_wide_sub(product(a.x, b.y), product(a.y, b.x))};
}

static wg_wide sum_of_three(wg_wide a, wg_wide b, wg_wide c)
{
    return wg_wide_add(wg_wide_add(a, b), c);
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
    return sum_of_three(product(step.x, step.x), product(step.y, step.y), product(step.z, step.z));
}

bool wg_is_in_circle(wg_vec3 a, wg_vec3 b, wg_vec3 point)
{
    wg_wide sides = wg_wide_add(wg_exact_square(point, a), wg_exact_square(point, b));
    return wg_wide_compare(sides, wg_exact_square(a, b)) <= 0;
}

wg_vec3 wg_normal(wg_vec3 a, wg_vec3 b)
{
    wide_vector normal = exact_cross(a, b);
    return (wg_vec3){wg_wide_to_double(normal.x), wg_wide_to_double(normal.y),
                     wg_wide_to_double(normal.z)};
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
    return wg_wide_sign(sum_of_three(wg_wide_times(normal.x, (int64_t)a->x),
                                     wg_wide_times(normal.y, (int64_t)a->y),
                                     wg_wide_times(normal.z, (int64_t)a->z)));
}

/* Given two parallel vectors. */
static bool opposed(wide_vector a, wide_vector b)
{
    return wg_wide_sign(a.x) * wg_wide_sign(b.x) < 0 || wg_wide_sign(a.y) * wg_wide_sign(b.y) < 0 ||
           wg_wide_sign(a.z) * wg_wide_sign(b.z) < 0;
}

bool wg_lies_on(wg_vec3 a, wg_vec3 b, wg_vec3 point)
{
    if (wg_side(a, b, point) != 0)
        return false;
    wide_vector whole = exact_cross(a, b);
    if (!wg_wide_sign(whole.x) && !wg_wide_sign(whole.y) && !wg_wide_sign(whole.z))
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
