/* Fractal noise at the cells of a cube, several times as fast as at as many loose points.
 *
 * An octave is worked out on the coarsest lattice that still shows it, of every second, fourth or
 * eighth cell and so on, and is interpolated from there. So the values are close to those of
 * wg_fractal_many(), and not the same. They do not depend on which rows are asked for together. */
#ifndef WG_SPACE_CUBE_NOISE_H
#define WG_SPACE_CUBE_NOISE_H

#include "base/simd.h"
#include "space/cube.h"
#include "space/noise.h"

/* Fills `values` for `rows` of a layer's rows from `first` on. */
bool wg_cube_fractal(wg_context *context, const wg_cube *cube, const wg_fractal *fractal,
                     size_t first, size_t rows, float *values);

/* Adds the octaves from `first` on to a row of points of a face. `u` has room for whole vectors. */
WG_DECLARE_KERNEL(void, wg_add_face_octaves,
                  (const wg_fractal *fractal, int first, int face, const float *u, float v,
                   size_t count, float *values));
/* Gives the values halfway between the middle two of four rows. */
WG_DECLARE_KERNEL(void, wg_row_between, (const float *rows, size_t count, float *between));
/* Doubles a row, from its second value on. It must have three more than half of `count`. */
WG_DECLARE_KERNEL(void, wg_row_doubled, (const float *row, size_t count, float *doubled));

#endif
