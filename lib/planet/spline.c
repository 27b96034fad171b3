/* Each row of the sketch is stretched once, and kept while the planet's rows are blended from the
 * four nearest. Past a face's edge the spline takes the cells of the next face, so that both give
 * the same values on the edge. */
#include "planet/spline.h"

#include "base/parallel.h"

#include <string.h>

enum { MARGIN = 2, TAPS = 4, TASKS_PER_FACE = 4 };

typedef struct knot {
    int first; /* of the four cells of the sketch; from -MARGIN */
    float weight[TAPS];
} knot;

typedef struct splining {
    const wg_cube *sketch, *cube;
    const float *const *fields;
    int count;
    const knot *knots; /* of each column, and so of each row */
    size_t stride;     /* a row's length in whole vectors */
    wg_row_visit *visit;
    const void *argument;
} splining;

static knot knot_at(int index, int size, int sketch_size)
{
    double place = (index + 0.5) * sketch_size / size - 0.5, whole = floor(place);
    float t = (float)(place - whole), rest = 1 - t;
    return (knot){(int)whole - 1,
                  {rest * rest * rest / 6, (4 + t * t * (3 * t - 6)) / 6,
                   (4 + rest * rest * (3 * rest - 6)) / 6, t * t * t / 6}};
}

/* Beyond a corner of the cube there are no cells; the mean of the three that meet there serves. */
static float margin_value(const wg_cube *sketch, const float *field, int face, int i, int j)
{
    uint32_t cell = wg_cube_cell(sketch, face, i, j);
    if (cell != WG_NONE)
        return field[cell];
    int last = sketch->size - 1, rim_i = i < 0 ? 0 : last, rim_j = j < 0 ? 0 : last;
    return (field[wg_cube_cell(sketch, face, rim_i, rim_j)] +
            field[wg_cube_cell(sketch, face, i < 0 ? -1 : last + 1, rim_j)] +
            field[wg_cube_cell(sketch, face, rim_i, j < 0 ? -1 : last + 1)]) /
           3;
}

static void stretch_row(const splining *job, const float *field, int face, int j, float *line,
                        float *result)
{
    int size = job->sketch->size;
    bool inner = j >= 0 && j < size;
    if (inner)
        memcpy(line, field + (face * size + j) * size, (size_t)size * sizeof *line);
    for (int i = -MARGIN; i < size + MARGIN; i = inner && i == -1 ? size : i + 1)
        line[i] = margin_value(job->sketch, field, face, i, j);
    for (int i = 0; i < job->cube->size; i++) {
        const float *from = line + job->knots[i].first, *weight = job->knots[i].weight;
        result[i] =
            weight[0] * from[0] + weight[1] * from[1] + weight[2] * from[2] + weight[3] * from[3];
    }
}

static bool visit_rows(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const splining *job = argument;
    size_t size = (size_t)job->cube->size, per_field = (TAPS + 1) * job->stride;
    float *room = WG_NEW(worker, float, per_field *(size_t)job->count);
    float *line = WG_NEW(worker, float, (size_t)job->sketch->size + 2 * MARGIN);
    if (!room || !line)
        return false;
    const float *blended[WG_MOST_FIELDS];
    int stretched = -MARGIN; /* the first row of the sketch that is not yet in the ring */
    for (size_t row = begin; row < end; row++) {
        const knot *down = &job->knots[row % size];
        if (row % size == 0)
            stretched = -MARGIN;
        for (int field = 0; field < job->count; field++) {
            float *ring = room + (size_t)field * per_field, *result = ring + TAPS * job->stride;
            const float *rows[TAPS];
            for (int tap = 0; tap < TAPS; tap++) {
                int j = down->first + tap;
                float *slot = ring + (size_t)(j + MARGIN) % TAPS * job->stride;
                if (j >= stretched)
                    stretch_row(job, job->fields[field], (int)(row / size), j, line + MARGIN, slot);
                rows[tap] = slot;
            }
            WG_DISPATCH(worker, wg_blend_rows)(rows, down->weight, job->stride, result);
            blended[field] = result;
        }
        stretched = down->first + TAPS;
        job->visit(job->argument, job->cube, row, blended);
    }
    return true;
}

bool wg_spline_rows(wg_context *context, const wg_cube *sketch, const float *const *fields,
                    int count, const wg_cube *cube, wg_row_visit *visit, const void *argument)
{
    size_t size = (size_t)cube->size, stride = (size / WG_MAX_LANES + 1) * WG_MAX_LANES;
    knot *knots = WG_NEW(context, knot, size);
    if (!knots)
        return false;
    for (int index = 0; index < cube->size; index++)
        knots[index] = knot_at(index, cube->size, sketch->size);
    splining job = {sketch, cube, fields, count, knots, stride, visit, argument};
    return wg_parallel(context, WG_FACES * size, WG_MAX(size / TASKS_PER_FACE, 64), visit_rows,
                       &job);
}
