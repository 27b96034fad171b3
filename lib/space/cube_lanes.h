/* Places on the cube sphere on whole vectors, for *.simd.c files. */
#ifndef WG_SPACE_CUBE_LANES_H
#define WG_SPACE_CUBE_LANES_H

#include "space/cube.h"
#include "space/noise_lanes.h"

/* A face, and a position on it in cells: the first cell spans 0 to 1. */
typedef struct wg_spots {
    wg_ints face;
    wg_floats column, row;
} wg_spots;

/* Only for skipping work that would change no lane. */
WG_INLINE bool wg_any(wg_ints mask)
{
#if defined(WG_FOR_AVX512)
    return _mm512_test_epi32_mask((__m512i)mask, (__m512i)mask) != 0;
#elif defined(WG_FOR_AVX2)
    return _mm256_movemask_ps((__m256)mask) != 0;
#else
    return (mask[0] | mask[1] | mask[2] | mask[3]) != 0;
#endif
}

/* A bit for each lane of the mask, the first lowest. */
WG_INLINE unsigned wg_lane_bits(wg_ints mask)
{
#if defined(WG_FOR_AVX512)
    return _mm512_test_epi32_mask((__m512i)mask, (__m512i)mask);
#elif defined(WG_FOR_AVX2)
    return (unsigned)_mm256_movemask_ps((__m256)mask);
#else
    return (unsigned)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
#endif
}

/* As wg_cube_point(), but of unit length. */
WG_INLINE wg_points wg_face_directions(int face, wg_floats u, wg_floats v)
{
    wg_floats w = 1 / wg_sqrt(1 + u * u + v * v);
    u *= w;
    v *= w;
    switch (face) {
    case 0:
        return (wg_points){w, u, v};
    case 1:
        return (wg_points){-u, w, v};
    case 2:
        return (wg_points){-u, -v, w};
    case 3:
        return (wg_points){-w, -v, -u};
    case 4:
        return (wg_points){v, -w, -u};
    default:
        return (wg_points){v, u, -w};
    }
}

/* The directions of a layer's row, from one column on. Lanes past its end hold unit vectors too. */
WG_INLINE wg_points wg_row_directions(const wg_cube *cube, size_t row, size_t column)
{
    size_t size = (size_t)cube->size;
    return wg_face_directions((int)(row / size), wg_load(cube->tangent + column),
                              wg_splat(cube->tangent[row % size]));
}

/* From a tangent of -1..1 to a share of the face, 0..1. The arc tangent is Hastings's polynomial,
 * good to 2e-8. */
WG_INLINE wg_floats wg_face_share(wg_floats tangent)
{
    tangent = wg_min(wg_max(tangent, wg_splat(-1)), wg_splat(1));
    wg_floats square = tangent * tangent, fourth = square * square;
    /* In parts that do not wait for one another. */
    wg_floats low = (0.1999355085f * square - 0.3333314528f) +
                    (0.1065626393f * square - 0.1420889944f) * fourth;
    wg_floats high = (0.0429096138f * square - 0.0752896400f) +
                     (0.0028662257f * square - 0.0161657367f) * fourth;
    wg_floats linear = tangent * (float)(2 / WG_PI);
    return (low + high * (fourth * fourth)) * (square * linear) + (linear + 0.5f);
}

/* As wg_cube_locate(), but gives tangents in place of columns and rows. */
WG_INLINE wg_spots wg_cube_project(wg_points at)
{
    wg_floats x = wg_abs(at.x), y = wg_abs(at.y), z = wg_abs(at.z);
    wg_ints on_x = (x >= y) & (x >= z), on_y = ~on_x & (y >= z), on_z = ~(on_x | on_y);
    wg_floats out = wg_select(on_x, at.x, wg_select(on_y, at.y, at.z));
    wg_ints back = out < 0;
    wg_floats u = wg_select(back, wg_select(on_z, at.y, -at.z), wg_select(on_x, at.y, -at.x));
    wg_floats v = wg_select(back, wg_select(on_x, -at.y, at.x), wg_select(on_z, -at.y, at.z));
    wg_floats inverse = 1 / wg_max(wg_abs(out), wg_splat(1e-30f));
    return (wg_spots){(on_y & 1) + (on_z & 2) + (back & 3), u * inverse, v * inverse};
}

WG_INLINE wg_spots wg_tangents_to_cells(int size, wg_spots spots)
{
    return (wg_spots){spots.face, wg_face_share(spots.column) * (float)size,
                      wg_face_share(spots.row) * (float)size};
}

WG_INLINE wg_spots wg_cube_locate(int size, wg_points at)
{
    return wg_tangents_to_cells(size, wg_cube_project(at));
}

WG_INLINE wg_ints wg_spots_cells(int size, wg_spots spots)
{
    wg_floats last = wg_splat((float)size - 1);
    return (spots.face * size + wg_to_ints(wg_min(spots.row, last))) * size +
           wg_to_ints(wg_min(spots.column, last));
}

#endif
