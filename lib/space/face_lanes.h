/* The squares of space/face_noise.h, for *.simd.c files. */
#ifndef WG_SPACE_FACE_LANES_H
#define WG_SPACE_FACE_LANES_H

#include "space/cube_lanes.h"

/* One face, ruled into `squares` a side. */
typedef struct wg_ruling {
    int squares;
    float per_cell;
    uint32_t hash, right, down; /* of its first corner, and what a step each way adds */
} wg_ruling;

/* Where some cells lie along one of its axes: in which square, and how far through it. */
typedef struct wg_ruled {
    wg_ints square;
    wg_floats share;
} wg_ruled;

static inline uint32_t wg_place_hash(wg_vec3 whole)
{
    return (uint32_t)(int32_t)whole.x * WG_NOISE_STEP_X +
           (uint32_t)(int32_t)whole.y * WG_NOISE_STEP_Y +
           (uint32_t)(int32_t)whole.z * WG_NOISE_STEP_Z;
}

/* `side` is about that of a square, in radians. */
static inline wg_ruling wg_rule_face(const wg_cube *cube, int face, uint32_t seed, float side)
{
    int squares = (int)(WG_PI / 2 / side) + 1;
    uint32_t first = wg_place_hash(wg_cube_point(face, -1, -1));
    return (wg_ruling){squares, (float)squares / (float)cube->size,
                       first * (uint32_t)squares + seed * WG_NOISE_STEP_SEED,
                       wg_place_hash(wg_cube_point(face, 1, -1)) - first,
                       wg_place_hash(wg_cube_point(face, -1, 1)) - first};
}

/* For some columns or rows of the face. */
WG_INLINE wg_ruled wg_rule_cells(const wg_ruling *ruling, wg_ints cells)
{
    wg_floats place = (wg_to_floats(cells) + 0.5f) * ruling->per_cell;
    wg_ints square = wg_to_ints(place);
    return (wg_ruled){square, place - wg_to_floats(square)};
}

#endif
