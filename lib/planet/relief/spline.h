/* A sketch's fields at the planet's own size, a row at a time, as smooth cubic B-splines. */
#ifndef WG_PLANET_RELIEF_SPLINE_H
#define WG_PLANET_RELIEF_SPLINE_H

#include "base/simd.h"
#include "space/cube.h"

enum { WG_MOST_FIELDS = 16, WG_SPLINE_TAPS = 4 };

/* The weights of four cells in a row, at a place `share` of the way from the second to the third.
 */
static inline void wg_spline_weights(float share, float weight[WG_SPLINE_TAPS])
{
    float rest = 1 - share;
    weight[0] = rest * rest * rest / 6;
    weight[1] = (4 + share * share * (3 * share - 6)) / 6;
    weight[2] = (4 + rest * rest * (3 * rest - 6)) / 6;
    weight[3] = share * share * share / 6;
}

/* One row of the planet. A field's value is the weighted sum of four rows of the sketch, already
 * stretched to its length, so a kernel pays only for the fields that it reads; see wg_row_field().
 */
typedef struct wg_spline_row {
    const wg_cube *cube;
    size_t row;
    const float *tap[WG_SPLINE_TAPS]; /* each holds every field in turn */
    float weight[WG_SPLINE_TAPS];
    size_t stride; /* from one field to the next: a whole number of vectors */
} wg_spline_row;

typedef void wg_row_visit(const void *argument, const wg_spline_row *row);

/* Visits every row of `cube`, on all threads. `fields` are layers of `sketch`. */
bool wg_spline_rows(wg_context *context, const wg_cube *sketch, const float *const *fields,
                    int count, const wg_cube *cube, wg_row_visit *visit, const void *argument);

#endif
