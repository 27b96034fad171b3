/* Simplex noise on whole vectors, for *.simd.c files. See space/noise.h.
 *
 * Space is skewed into cubes of six tetrahedra. Each corner of the point's tetrahedron has a
 * gradient, made of three bit fields of the corner's hash, which needs no table and so no gather.
 * A corner's weight reaches zero exactly at the opposite side, so the noise has no creases. */
#ifndef WG_SPACE_NOISE_LANES_H
#define WG_SPACE_NOISE_LANES_H

#include "base/lanes.h"
#include "space/noise.h"

typedef struct wg_points {
    wg_floats x, y, z;
} wg_points;

/* A value, and its gradient. */
typedef struct wg_sloped {
    wg_floats value;
    wg_points slope;
} wg_sloped;

#define WG_NOISE_STEP_X 0x9e3779b1u
#define WG_NOISE_STEP_Y 0x85ebca77u
#define WG_NOISE_STEP_Z 0xc2b2ae3du
#define WG_NOISE_STEP_SEED 0x27d4eb2fu
/* Brings the greatest possible sum, with gradients of up to 2^31 an axis, to just under 1. */
#define WG_NOISE_SCALE (62.0f * 0x1p-31f)

WG_INLINE wg_points wg_points_load(const float *x, const float *y, const float *z, size_t count)
{
    return (wg_points){wg_load_some(x, count), wg_load_some(y, count), wg_load_some(z, count)};
}

WG_INLINE wg_points wg_points_scale(wg_points at, float factor)
{
    return (wg_points){at.x * factor, at.y * factor, at.z * factor};
}

WG_INLINE wg_floats wg_points_dot(wg_points a, wg_points b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

WG_INLINE wg_points wg_points_cross(wg_points a, wg_points b)
{
    return (wg_points){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* The corners of the tetrahedron round a point: a hash of each, and the way from it to the point.
 */
typedef struct wg_simplex {
    wg_uints hash[4];
    wg_points from[4];
} wg_simplex;

WG_INLINE wg_floats wg_one_where(wg_ints mask)
{
    return (wg_floats)(mask & (wg_ints)wg_splat(1));
}

/* The forms differ in the sign of a zero, which the noise's sums lose. */
WG_INLINE wg_floats wg_lattice_floor(wg_floats value)
{
#if defined(WG_FOR_AVX512)
    return _mm512_floor_ps(value);
#elif defined(WG_FOR_AVX2)
    return _mm256_floor_ps(value);
#else
    wg_floats whole = wg_to_floats(wg_to_ints(value));
    return whole - wg_one_where(whole > value);
#endif
}

/* The corner that lies one step on from the first along each axis whose mask is set. */
WG_INLINE void wg_simplex_step(wg_simplex *simplex, int corner, wg_ints x, wg_ints y, wg_ints z)
{
    wg_points from = simplex->from[0];
    float unskew = (float)corner / 6;
    simplex->hash[corner] = simplex->hash[0] + ((wg_uints)x & WG_NOISE_STEP_X) +
                            ((wg_uints)y & WG_NOISE_STEP_Y) + ((wg_uints)z & WG_NOISE_STEP_Z);
    simplex->from[corner] =
        (wg_points){from.x + unskew - wg_one_where(x), from.y + unskew - wg_one_where(y),
                    from.z + unskew - wg_one_where(z)};
}

/* In the skewed cube i, j, k, for a point that lies `from` its first corner. */
WG_INLINE wg_simplex wg_simplex_in(uint32_t seed, wg_ints i, wg_ints j, wg_ints k, wg_points from)
{
    wg_ints xy = from.x >= from.y, yz = from.y >= from.z, xz = from.x >= from.z;
    wg_simplex simplex;
    simplex.hash[0] = (wg_uints)i * WG_NOISE_STEP_X + (wg_uints)j * WG_NOISE_STEP_Y +
                      (wg_uints)k * WG_NOISE_STEP_Z + seed * WG_NOISE_STEP_SEED;
    simplex.from[0] = from;
    wg_simplex_step(&simplex, 1, xy & xz, ~xy & yz, ~(xz | yz));
    wg_simplex_step(&simplex, 2, xy | xz, ~xy | yz, ~(xz & yz));
    simplex.hash[3] = simplex.hash[0] + (WG_NOISE_STEP_X + WG_NOISE_STEP_Y + WG_NOISE_STEP_Z);
    simplex.from[3] = (wg_points){from.x - 0.5f, from.y - 0.5f, from.z - 0.5f};
    return simplex;
}

WG_INLINE wg_simplex wg_simplex_round(uint32_t seed, wg_points at)
{
    wg_floats skew = (at.x + at.y + at.z) * (1.0f / 3);
    wg_points corner = {wg_lattice_floor(at.x + skew), wg_lattice_floor(at.y + skew),
                        wg_lattice_floor(at.z + skew)};
    wg_ints i = wg_to_ints(corner.x), j = wg_to_ints(corner.y), k = wg_to_ints(corner.z);
    wg_floats unskew = (corner.x + corner.y + corner.z) * (1.0f / 6);
    wg_points from = {at.x - corner.x + unskew, at.y - corner.y + unskew, at.z - corner.z + unskew};
    return wg_simplex_in(seed, i, j, k, from);
}

WG_INLINE wg_uints wg_noise_scramble(wg_uints hash)
{
    return (hash ^ (hash >> 15)) * 0x2c1b3c6du;
}

WG_INLINE void wg_noise_corner(wg_sloped *sum, wg_uints hash, wg_points from)
{
    hash = wg_noise_scramble(hash);
    wg_points gradient = {wg_to_floats((wg_ints)hash), wg_to_floats((wg_ints)(hash << 8)),
                          wg_to_floats((wg_ints)(hash << 16))};
    wg_floats near = wg_max(0.5f - wg_points_dot(from, from), wg_splat(0));
    wg_floats squared = near * near, weight = squared * squared;
    wg_floats rise = wg_points_dot(gradient, from), fade = -8 * squared * near * rise;
    sum->value += weight * rise;
    sum->slope.x += weight * gradient.x + fade * from.x;
    sum->slope.y += weight * gradient.y + fade * from.y;
    sum->slope.z += weight * gradient.z + fade * from.z;
}

WG_INLINE wg_sloped wg_simplex_noise(const wg_simplex *simplex)
{
    wg_sloped sum = {0};
    wg_noise_corner(&sum, simplex->hash[0], simplex->from[0]);
    wg_noise_corner(&sum, simplex->hash[1], simplex->from[1]);
    wg_noise_corner(&sum, simplex->hash[2], simplex->from[2]);
    wg_noise_corner(&sum, simplex->hash[3], simplex->from[3]);
    return (wg_sloped){sum.value * WG_NOISE_SCALE, wg_points_scale(sum.slope, WG_NOISE_SCALE)};
}

WG_INLINE wg_sloped wg_noise_sloped(uint32_t seed, wg_points at)
{
    wg_simplex simplex = wg_simplex_round(seed, at);
    return wg_simplex_noise(&simplex);
}

/* The compiler leaves out the work on the gradient. */
WG_INLINE wg_floats wg_noise_lanes(uint32_t seed, wg_points at)
{
    return wg_noise_sloped(seed, at).value;
}

/* Twice as far out, turned and shifted, so that no two octaves' lattices line up. */
WG_INLINE wg_points wg_next_octave(wg_points at)
{
    return (wg_points){1.6f * at.y + 1.2f * at.z + 0.37f,
                       0.72f * at.y - 1.6f * at.x - 0.96f * at.z + 0.71f,
                       1.28f * at.z - 1.2f * at.x - 0.96f * at.y + 0.19f};
}

WG_INLINE wg_floats wg_fractal_lanes(const wg_fractal *fractal, wg_points at)
{
    wg_floats sum = {0};
    float strength = 1;
    at = wg_points_scale(at, fractal->frequency);
    for (int octave = 0; octave < fractal->octaves; octave++) {
        sum += strength * wg_noise_lanes(fractal->seed + (uint32_t)octave, at);
        at = wg_next_octave(at);
        strength *= fractal->gain;
    }
    return sum;
}

#endif
