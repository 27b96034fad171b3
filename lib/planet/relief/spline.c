/* Each row of the sketch is stretched once, and kept while the planet's rows are blended from the
 * four nearest. Past a face's edge the spline takes the cells of the next face, so that both give
 * the same values on the edge. */
#include "planet/relief/spline.h"

#include "base/parallel.h"

enum { MARGIN = 2, TAPS = WG_SPLINE_TAPS, GROUP = 4, TASKS_PER_FACE = 4 };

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
    knot found = {(int)whole - 1};
    wg_spline_weights((float)(place - whole), found.weight);
    return found;
}

/* Beyond a corner of the cube there are no cells; the mean of the three that meet there serves. */
static float corner_value(const wg_cube *sketch, const float *field, int face, int i, int j)
{
    int last = sketch->size - 1, rim_i = i < 0 ? 0 : last, rim_j = j < 0 ? 0 : last;
    return (field[wg_cube_cell(sketch, face, rim_i, rim_j)] +
            field[wg_cube_cell(sketch, face, i < 0 ? -1 : last + 1, rim_j)] +
            field[wg_cube_cell(sketch, face, rim_i, j < 0 ? -1 : last + 1)]) /
           3;
}

/* `line` gets the fields side by side, so that they are blended together. */
static void stretch_row(const splining *job, int face, int j, float (*line)[WG_MOST_FIELDS],
                        float *result)
{
    int size = job->sketch->size, count = job->count;
    for (int i = -MARGIN; i < size + MARGIN; i++) {
        bool inner = i >= 0 && i < size && j >= 0 && j < size;
        uint32_t cell = inner ? (uint32_t)((face * size + j) * size + i)
                              : wg_cube_cell(job->sketch, face, i, j);
        for (int field = 0; field < count; field++)
            line[i][field] = cell != WG_NONE
                                 ? job->fields[field][cell]
                                 : corner_value(job->sketch, job->fields[field], face, i, j);
    }
    for (int i = 0; i < job->cube->size; i++) {
        knot across = job->knots[i];
        float(*from)[WG_MOST_FIELDS] = line + across.first, blend[WG_MOST_FIELDS];
        for (int group = 0; group < count; group += GROUP)
            for (int field = group; field < group + GROUP; field++)
                blend[field] =
                    across.weight[0] * from[0][field] + across.weight[1] * from[1][field] +
                    across.weight[2] * from[2][field] + across.weight[3] * from[3][field];
        for (int field = 0; field < count; field++)
            result[(size_t)field * job->stride + (size_t)i] = blend[field];
    }
}

static bool visit_rows(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const splining *job = argument;
    size_t size = (size_t)job->cube->size, per_tap = job->stride * (size_t)job->count;
    float *ring = WG_NEW(worker, float, TAPS *per_tap);
    float(*line)[WG_MOST_FIELDS] = wg_pool_alloc(
        worker, &worker->scratch, (size_t)job->sketch->size + 2 * MARGIN, sizeof *line);
    if (!ring || !line)
        return false;
    int stretched = -MARGIN; /* the first row of the sketch that is not yet in the ring */
    for (size_t row = begin; row < end; row++) {
        const knot *down = &job->knots[row % size];
        wg_spline_row view = {job->cube, row, .stride = job->stride};
        for (int tap = 0; tap < TAPS; tap++) {
            int j = down->first + tap;
            float *slot = ring + (size_t)(j + MARGIN) % TAPS * per_tap;
            if (j >= stretched || row % size == 0)
                stretch_row(job, (int)(row / size), j, line + MARGIN, slot);
            view.tap[tap] = slot;
            view.weight[tap] = down->weight[tap];
        }
        stretched = down->first + TAPS;
        job->visit(job->argument, &view);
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
