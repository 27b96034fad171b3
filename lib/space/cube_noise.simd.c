#include "space/cube_noise.h"

#include "space/cube_lanes.h"

/* Where the origin and the axes land in some octave, to go there without those before it. */
typedef struct octave_frame {
    wg_points origin, axis[3];
} octave_frame;

WG_INLINE octave_frame frame_of_octave(float frequency, int octave)
{
    wg_points at = {{0, frequency}, {0, 0, frequency}, {0, 0, 0, frequency}};
    for (; octave > 0; octave--)
        at = wg_next_octave(at);
    octave_frame frame = {{wg_splat(at.x[0]), wg_splat(at.y[0]), wg_splat(at.z[0])}};
    for (int axis = 0; axis < 3; axis++)
        frame.axis[axis] =
            (wg_points){at.x[axis + 1] - frame.origin.x, at.y[axis + 1] - frame.origin.y,
                        at.z[axis + 1] - frame.origin.z};
    return frame;
}

WG_INLINE wg_points in_octave(const octave_frame *frame, wg_points at)
{
    const wg_points *axis = frame->axis;
    return (wg_points){axis[0].x * at.x + axis[1].x * at.y + (axis[2].x * at.z + frame->origin.x),
                       axis[0].y * at.x + axis[1].y * at.y + (axis[2].y * at.z + frame->origin.y),
                       axis[0].z * at.x + axis[1].z * at.y + (axis[2].z * at.z + frame->origin.z)};
}

/* Adds one octave at `count` vectors of places. A loop this plain keeps the processor busy. */
static void add_octave(const wg_fractal *fractal, int octave, const wg_points *places, size_t count,
                       wg_floats *sums)
{
    const octave_frame frame = frame_of_octave(fractal->frequency, octave);
    uint32_t seed = fractal->seed + (uint32_t)octave;
    float share = 1;
    for (; octave > 0; octave--)
        share *= fractal->gain;
    for (size_t i = 0; i < count; i++)
        sums[i] += share * wg_noise_lanes(seed, in_octave(&frame, places[i]));
}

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
            add_octave(fractal, octave, places, run, sums);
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
