#include "space/cube_noise.h"

#include "space/cube_lanes.h"

void WG_KERNEL(wg_add_face_octaves)(const wg_fractal *fractal, int first, int face, const float *u,
                                    float v, size_t count, float *values)
{
    const wg_fractal sum = *fractal;
    for (size_t i = 0; i < count; i += WG_LANES) {
        wg_points at = wg_face_directions(face, wg_load(u + i), wg_splat(v));
        wg_floats value = wg_load_some(values + i, count - i);
        float strength = 1;
        at = wg_points_scale(at, sum.frequency);
        for (int octave = 0; octave < sum.octaves; octave++) {
            if (octave >= first)
                value += strength * wg_noise_lanes(sum.seed + (uint32_t)octave, at);
            at = wg_next_octave(at);
            strength *= sum.gain;
        }
        wg_store_some(values + i, value, count - i);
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
