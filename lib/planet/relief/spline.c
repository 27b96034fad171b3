/* Each row of the sketch is stretched once, and kept while the planet's rows are blended from the
 * four nearest. Past a face's edge the spline takes the cells of the next face, so that both give
 * the same values on the edge. */
#include "planet/relief/spline.h"

#include "base/parallel.h"

enum { MARGIN = 2, TAPS = WG_SPLINE_TAPS, TASKS_PER_FACE = 4 };

typedef struct splining {
    const wg_cube *sketch, *cube;
    wg_row_contents contents;
    const wg_knot *knots; /* of each column, and so of each row */
    size_t stride;        /* a row's length in whole vectors */
    wg_row_visit *visit;
    const void *argument;
} splining;

static wg_knot knot_at(int index, int size, int sketch_size)
{
    double place = (index + 0.5) * sketch_size / size - 0.5, whole = floor(place);
    wg_knot found = {(int)whole - 1};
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
static void gather_row(const splining *job, int face, int j, float (*line)[WG_MOST_FIELDS])
{
    int size = job->sketch->size, count = job->contents.field_count;
    const float *const *fields = job->contents.fields;
    bool on_face = j >= 0 && j < size;
    for (int field = 0; on_face && field < count; field++) {
        const float *values = fields[field] + (face * size + j) * size;
        for (int i = 0; i < size; i++)
            line[i][field] = values[i];
    }
    for (int i = -MARGIN; i < size + MARGIN; i += on_face && i == -1 ? size + 1 : 1) {
        uint32_t cell = wg_cube_cell(job->sketch, face, i, j);
        for (int field = 0; field < count; field++)
            line[i][field] = cell != WG_NONE ? fields[field][cell]
                                             : corner_value(job->sketch, fields[field], face, i, j);
    }
}

/* The noises are worked out for a band of rows at a time, which `bands` holds. */
static void add_noises(const wg_context *worker, const splining *job, size_t begin, size_t end,
                       float *bands, wg_spline_row *view)
{
    size_t size = (size_t)job->cube->size, within = (view->row - begin) % WG_NOISE_ROWS;
    for (int noise = 0; noise < job->contents.noise_count; noise++) {
        float *band = bands + (size_t)noise * WG_NOISE_ROWS * size;
        if (within == 0) {
            WG_DISPATCH(worker, wg_face_fractal)
            (job->cube, &job->contents.noises[noise], job->contents.finest, view->row,
             WG_MIN(end - view->row, (size_t)WG_NOISE_ROWS), band);
        }
        view->noise[noise] = band + within * size;
    }
}

static bool visit_rows(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const splining *job = argument;
    __typeof__(wg_stretch_fields_base) *stretch = WG_DISPATCH(worker, wg_stretch_fields);
    int fields = job->contents.field_count;
    size_t size = (size_t)job->cube->size, per_tap = job->stride * (size_t)((fields + 3) / 4 * 4);
    float *ring = WG_NEW(worker, float, TAPS *per_tap);
    float *bands = WG_NEW(worker, float,
                          (size_t)job->contents.noise_count *WG_NOISE_ROWS *size + WG_MAX_LANES);
    float(*line)[WG_MOST_FIELDS] = wg_pool_alloc(
        worker, &worker->scratch, (size_t)job->sketch->size + 2 * MARGIN, sizeof *line);
    if (!ring || !bands || !line)
        return false;
    int stretched = -MARGIN; /* the first row of the sketch that is not yet in the ring */
    for (size_t row = begin; row < end; row++) {
        const wg_knot *down = &job->knots[row % size];
        wg_spline_row view = {job->cube, row, .stride = job->stride};
        for (int tap = 0; tap < TAPS; tap++) {
            int j = down->first + tap;
            float *slot = ring + (size_t)(j + MARGIN) % TAPS * per_tap;
            if (j >= stretched || row % size == 0) {
                gather_row(job, (int)(row / size), j, line + MARGIN);
                stretch((const float *)(line + MARGIN), fields, job->knots, size, job->stride,
                        slot);
            }
            view.tap[tap] = slot;
            view.weight[tap] = down->weight[tap];
        }
        stretched = down->first + TAPS;
        add_noises(worker, job, begin, end, bands, &view);
        job->visit(job->argument, &view);
    }
    return true;
}

bool wg_spline_rows(wg_context *context, const wg_cube *sketch, wg_row_contents contents,
                    const wg_cube *cube, wg_row_visit *visit, const void *argument)
{
    size_t size = (size_t)cube->size, stride = (size / WG_MAX_LANES + 1) * WG_MAX_LANES;
    wg_knot *knots = WG_NEW(context, wg_knot, stride);
    if (!knots)
        return false;
    for (int index = 0; index < cube->size; index++)
        knots[index] = knot_at(index, cube->size, sketch->size);
    splining job = {sketch, cube, contents, knots, stride, visit, argument};
    return wg_parallel(context, WG_FACES * size, WG_MAX(size / TASKS_PER_FACE, 64), visit_rows,
                       &job);
}
