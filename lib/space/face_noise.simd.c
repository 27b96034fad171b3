/* Each corner has a value and a gradient. An octave is swept down a vector of columns: along each
 * line of corners it is blended once, and the rows between two lines only mix those. */
#include "space/face_noise.h"

#include "space/face_lanes.h"

#define SQUARE 0.60f      /* its side, in the noise's units */
#define VALUE_SHARE 0.38f /* without values, the noise would be 0 at every corner */
#define SCALE (0.92f * 0x1p-31f)

/* An octave on some rows of one face. */
typedef struct octave {
    wg_ruling ruling;
    int shift[2];  /* that brings up the gradient along a row, and down a column */
    float sign[2]; /* of those */
    int square[WG_NOISE_ROWS];
    size_t end[WG_NOISE_ROWS];      /* of the rows in the same square */
    float weight[WG_NOISE_ROWS][4]; /* of the value and slope above the row, and below */
} octave;

/* The noise along a line of corners, and its slope down the columns. */
typedef struct line {
    wg_floats value, slope;
} line;

/* Neither its slope nor its bend jumps at either end. */
WG_INLINE wg_floats smoother(wg_floats share)
{
    return share * share * share * (10 + share * (6 * share - 15));
}

/* A gradient is three fields of the hash, one for each axis of space. */
static void aim(octave *own, int way, wg_vec3 along)
{
    own->shift[way] = along.x != 0 ? 0 : along.y != 0 ? 8 : 16;
    own->sign[way] = (float)(along.x + along.y + along.z);
}

static void plan_octave(int face, int top, size_t rows, float strength, octave *own)
{
    wg_vec3 middle = wg_cube_point(face, 0, 0);
    aim(own, 0, wg_vec3_sub(wg_cube_point(face, 1, 0), middle));
    aim(own, 1, wg_vec3_sub(wg_cube_point(face, 0, 1), middle));
    for (size_t row = rows; row-- > 0;) {
        wg_ruled down = wg_rule_cells(&own->ruling, (wg_ints){0} + top + (int32_t)row);
        float lower = strength * smoother(down.share)[0], upper = strength - lower;
        /* The next face would not go on with a slope across the edge. */
        float above = down.square[0] > 0 ? down.share[0] : 0;
        float below = down.square[0] + 1 < own->ruling.squares ? down.share[0] - 1 : 0;
        const float weights[] = {upper * VALUE_SHARE, upper * above * own->sign[1],
                                 lower * VALUE_SHARE, lower * below * own->sign[1]};
        own->square[row] = down.square[0];
        own->end[row] =
            row + 1 < rows && own->square[row + 1] == down.square[0] ? own->end[row + 1] : row + 1;
        memcpy(own->weight[row], weights, sizeof weights);
    }
}

/* The corners to the left of some columns and to their right. */
typedef struct columns {
    wg_uints hash;
    wg_floats weight[2], reach[2]; /* of each one's value, and of its gradient */
} columns;

WG_INLINE columns find_columns(const octave *own, size_t first)
{
    wg_ruled across = wg_rule_cells(&own->ruling, wg_lane_numbers() + (int32_t)first);
    wg_floats right = smoother(across.share), left = 1 - right, none = {0};
    float gain = own->sign[0] / VALUE_SHARE;
    return (columns){(wg_uints)across.square * own->ruling.right + own->ruling.hash,
                     {left, right},
                     {wg_select(across.square > 0, gain * left * across.share, none),
                      wg_select(across.square + 1 < own->ruling.squares,
                                gain * right * (across.share - 1), none)}};
}

WG_INLINE line blend_line(const octave *own, const columns *at, int number)
{
    line parts[2];
    for (uint32_t side = 0; side < 2; side++) {
        wg_uints hash = wg_noise_scramble(
            at->hash + ((uint32_t)number * own->ruling.down + side * own->ruling.right));
        parts[side] = (line){at->weight[side] * wg_to_floats((wg_ints)(hash << 24 | 1 << 23)) +
                                 at->reach[side] * wg_to_floats((wg_ints)(hash << own->shift[0])),
                             at->weight[side] * wg_to_floats((wg_ints)(hash << own->shift[1]))};
    }
    return (line){parts[0].value + parts[1].value, parts[0].slope + parts[1].slope};
}

WG_INLINE void sweep_columns(const octave *own, size_t first, size_t rows, wg_floats *restrict sums)
{
    const columns at = find_columns(own, first);
    int square = own->square[0];
    line below = blend_line(own, &at, square);
    for (size_t row = 0; row < rows;) {
        line above = own->square[row] == square ? below : blend_line(own, &at, own->square[row]);
        square = own->square[row] + 1;
        below = blend_line(own, &at, square);
        for (size_t end = own->end[row]; row < end; row++) {
            const float *weight = own->weight[row];
            sums[row] += (weight[0] * above.value + weight[1] * above.slope) +
                         (weight[2] * below.value + weight[3] * below.slope);
        }
    }
}

static void fill_band(const wg_cube *cube, const wg_fractal *fractal, float finest, size_t first,
                      size_t rows, float *values)
{
    enum { MOST_OCTAVES = 12, BLOCK = 32 / WG_LANES };
    size_t size = (size_t)cube->size;
    int face = (int)(first / size), count = 0;
    octave octaves[MOST_OCTAVES];
    float strength = SCALE, unit = 1 / fractal->frequency;
    for (; count < WG_MIN(fractal->octaves, MOST_OCTAVES) && WG_HILL_SPACING * unit > finest;
         count++) {
        octaves[count].ruling =
            wg_rule_face(cube, face, fractal->seed + (uint32_t)count, SQUARE * unit);
        plan_octave(face, (int)(first % size), rows,
                    strength * wg_octave_fade(WG_HILL_SPACING * unit, finest), &octaves[count]);
        strength *= fractal->gain;
        unit /= 2;
    }
    /* The rows of `values` compete for the cache, so each is written a line or more at a time. */
    for (size_t left = 0; left < size; left += BLOCK * WG_LANES) {
        wg_floats sums[BLOCK][WG_NOISE_ROWS] = {0};
        size_t vectors = WG_MIN((size - left + WG_LANES - 1) / WG_LANES, (size_t)BLOCK);
        for (int index = 0; index < count; index++)
            for (size_t i = 0; i < vectors; i++)
                sweep_columns(&octaves[index], left + i * WG_LANES, rows, sums[i]);
        for (size_t row = 0; row < rows; row++)
            for (size_t i = 0, column = left; i < vectors; i++, column += WG_LANES)
                wg_store_some(values + row * size + column, sums[i][row], size - column);
    }
}

void WG_KERNEL(wg_face_fractal)(const wg_cube *cube, const wg_fractal *fractal, float finest,
                                size_t first, size_t rows, float *values)
{
    size_t size = (size_t)cube->size;
    for (size_t done = 0, run; done < rows; done += run) {
        run = WG_MIN(WG_MIN(rows - done, size - (first + done) % size), (size_t)WG_NOISE_ROWS);
        fill_band(cube, fractal, finest, first + done, run, values + done * size);
    }
}
