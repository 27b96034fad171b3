#include "space/cube_noise.h"

#include "space/cube_lanes.h"

void WG_KERNEL(wg_add_face_octaves)(const wg_fractal *fractal, int first, int face, const float *u,
                                    float v, size_t count, float *values)
{
    enum { RUN = 256 / WG_LANES }; /* vectors */
    for (size_t from = 0; from < count; from += RUN * WG_LANES) {
        wg_points places[RUN];
        wg_floats sums[RUN];
        size_t run = 0;
        for (size_t i = from; i < count && run < RUN; i += WG_LANES, run++) {
            places[run] = wg_face_directions(face, wg_load(u + i), wg_splat(v));
            sums[run] = wg_load_some(values + i, count - i);
        }
        for (int octave = first; octave < fractal->octaves; octave++)
            wg_add_octave(fractal, octave, 1, places, run, sums);
        for (size_t index = 0, i = from; index < run; index++, i += WG_LANES)
            wg_store_some(values + i, sums[index], count - i);
    }
}

/* On the cubic through four values. */
static inline float halfway(float before, float from, float to, float after)
{
    return 0.5625f * (from + to) - 0.0625f * (before + after);
}

void WG_KERNEL(wg_row_between)(const float *rows, size_t count, float *restrict between)
{
    for (size_t i = 0; i < count; i++)
        between[i] = halfway(rows[i], rows[count + i], rows[2 * count + i], rows[3 * count + i]);
}

void WG_KERNEL(wg_row_doubled)(const float *row, size_t count, float *restrict doubled)
{
    for (size_t i = 0; i < count / 2; i++) {
        doubled[2 * i] = row[i + 1];
        doubled[2 * i + 1] = halfway(row[i], row[i + 1], row[i + 2], row[i + 3]);
    }
    if (count % 2)
        doubled[count - 1] = row[count / 2 + 1];
}
