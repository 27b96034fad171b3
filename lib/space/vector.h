/* Vectors in three dimensions, and places on the unit sphere: z is north, x is longitude 0. */
#ifndef WG_SPACE_VECTOR_H
#define WG_SPACE_VECTOR_H

#include "base/maths.h"
#include "base/number.h"
#include "base/random.h"

typedef struct wg_vec3 {
    double x, y, z;
} wg_vec3;

static inline wg_vec3 wg_vec3_add(wg_vec3 a, wg_vec3 b)
{
    return (wg_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline wg_vec3 wg_vec3_sub(wg_vec3 a, wg_vec3 b)
{
    return (wg_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline wg_vec3 wg_vec3_scale(wg_vec3 a, double factor)
{
    return (wg_vec3){a.x * factor, a.y * factor, a.z * factor};
}

/* Along the chord, so not a unit vector. */
static inline wg_vec3 wg_vec3_between(wg_vec3 from, wg_vec3 to, double share)
{
    return wg_vec3_add(from, wg_vec3_scale(wg_vec3_sub(to, from), share));
}

static inline double wg_vec3_dot(wg_vec3 a, wg_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline wg_vec3 wg_vec3_cross(wg_vec3 a, wg_vec3 b)
{
    return (wg_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double wg_vec3_length(wg_vec3 a)
{
    return sqrt(wg_vec3_dot(a, a));
}

/* The zero vector gives longitude 0 on the equator. */
static inline wg_vec3 wg_vec3_unit(wg_vec3 a)
{
    double length = wg_vec3_length(a);
    return length > 0 ? wg_vec3_scale(a, 1 / length) : (wg_vec3){1, 0, 0};
}

/* In degrees. */
wg_vec3 wg_vec3_from_lon_lat(double longitude, double latitude);
void wg_vec3_to_lon_lat(wg_vec3 direction, double *longitude, double *latitude);

/* From the degrees in a table's columns. */
static inline wg_vec3 wg_vec3_from_fix(wg_fix longitude, wg_fix latitude)
{
    return wg_vec3_from_lon_lat(wg_fix_to_double(longitude), wg_fix_to_double(latitude));
}

/* The angle between two directions, in radians. */
double wg_vec3_angle(wg_vec3 a, wg_vec3 b);
/* The unit vectors that point east and north at a place; at a pole, those of longitude 0. */
void wg_vec3_east_north(wg_vec3 place, wg_vec3 *east, wg_vec3 *north);
/* A unit vector, every direction being as likely. */
wg_vec3 wg_vec3_random(wg_random *random);

#endif
