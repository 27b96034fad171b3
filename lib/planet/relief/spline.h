/* A sketch's fields at the planet's own size, a row at a time, as smooth cubic B-splines. */
#ifndef WG_PLANET_RELIEF_SPLINE_H
#define WG_PLANET_RELIEF_SPLINE_H

#include "space/face_noise.h"

enum { WG_MOST_FIELDS = 16, WG_MOST_NOISES = 2, WG_SPLINE_TAPS = 4 };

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
    size_t stride;                      /* from one field to the next: a whole number of vectors */
    const float *noise[WG_MOST_NOISES]; /* a value for each cell */
} wg_spline_row;

typedef void wg_row_visit(const void *argument, const wg_spline_row *row);

/* What the rows hold: layers of the sketch, and noises that are worked out on the planet's cube. */
typedef struct wg_row_contents {
    const float *const *fields;
    int field_count;
    const wg_fractal *noises;
    int noise_count;
    float finest; /* as for wg_face_fractal() */
} wg_row_contents;

/* Visits every row of `cube`, on all threads. */
bool wg_spline_rows(wg_context *context, const wg_cube *sketch, wg_row_contents contents,
                    const wg_cube *cube, wg_row_visit *visit, const void *argument);

/* Where a column or row of the planet lies on the sketch. */
typedef struct wg_knot {
    int first; /* of the four cells of the sketch; may lie off its face */
    float weight[WG_SPLINE_TAPS];
} wg_knot;

/* From a row of the sketch, with its fields side by side, to a row of `size` values for each.
 * Columns and fields are both taken four at a time, and there must be room for that. */
WG_DECLARE_KERNEL(void, wg_stretch_fields,
                  (const float *line, int fields, const wg_knot *knots, size_t size, size_t stride,
                   float *result));

#endif
