/* Noise for the fine detail of a planet, at a small part of the cost of simplex noise.
 *
 * Each face of the cube is ruled into squares, whose corners are hashed by their place in space, so
 * two faces agree along their edge. The squares lie along the cells' rows, and so most of the work
 * on one row serves the next. They are skewed near the cube's corners, which would show in features
 * much wider than a thousand kilometres; space/cube_noise.h is for those. */
#ifndef WG_SPACE_FACE_NOISE_H
#define WG_SPACE_FACE_NOISE_H

#include "base/simd.h"
#include "space/cube.h"
#include "space/noise.h"

/* The most rows that are worked out together. */
enum { WG_NOISE_ROWS = 32 };

/* Fills `values` for `rows` of a layer's rows from `first` on. The octaves have the spread and the
 * spacing of wg_fractal_at()'s on the unit sphere. Those whose hills would be under `finest`
 * radians apart are left out, and the last comes in gradually. */
WG_DECLARE_KERNEL(void, wg_face_fractal,
                  (const wg_cube *cube, const wg_fractal *fractal, float finest, size_t first,
                   size_t rows, float *values));

#endif
