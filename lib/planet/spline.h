/* A sketch's fields at the planet's own size, a row at a time, as smooth cubic B-splines. */
#ifndef WG_PLANET_SPLINE_H
#define WG_PLANET_SPLINE_H

#include "base/simd.h"
#include "space/cube.h"

enum { WG_MOST_FIELDS = 16 };

/* Gets one row of every field. Each may be read on to the end of a whole vector. */
typedef void wg_row_visit(const void *argument, const wg_cube *cube, size_t row,
                          const float *const *fields);

/* Visits every row of `cube`, on all threads. `fields` are layers of `sketch`. */
bool wg_spline_rows(wg_context *context, const wg_cube *sketch, const float *const *fields,
                    int count, const wg_cube *cube, wg_row_visit *visit, const void *argument);

/* The sum of four rows, each times its weight. `count` is a whole number of vectors. */
WG_DECLARE_KERNEL(void, wg_blend_rows,
                  (const float *const rows[4], const float weight[4], size_t count, float *result));

#endif
