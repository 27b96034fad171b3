/* Distance on the sphere, by handing the nearest source from cell to cell, as Danielsson did on
 * the plane. A face is swept down and then up, each row taking offers from the row before and
 * then from both sides. Then every rim takes offers from over its edge, and a face that gained is
 * swept again. Distances are true chords, never sums of steps, so they favour no direction. */
#include "base/parallel.h"
#include "space/cube_kernels.h"
#include "space/cube_regions.h"

enum { MOST_ROUNDS = 6, CELLS_PER_TASK = 1 << 15 };
#define UNREACHED 5.0f /* more than any chord squared */

/* A source that adjoins a cell which differs. */
typedef struct shore {
    float x, y, z;
    uint32_t cell;
} shore;

typedef struct spreading {
    const wg_cube *cube;
    const uint8_t *source;
    const shore *shores; /* the first is far off the sphere, and stands for none */
    uint32_t *best;      /* the shore of each cell */
    float *chord;        /* squared */
    bool changed[WG_FACES];
    bool wants_nearest;
    double radius;
} spreading;

typedef struct line {
    const shore *shores;
    const float *x, *y, *z;
    uint32_t *best;
    float *chord;
} line;

static inline bool offer(const line *row, size_t i, uint32_t offered)
{
    if (offered == row->best[i])
        return false;
    const shore *from = &row->shores[offered];
    float x = from->x - row->x[i], y = from->y - row->y[i], z = from->z - row->z[i];
    float chord = x * x + y * y + z * z;
    bool nearer = chord < row->chord[i];
    row->best[i] = nearer ? offered : row->best[i];
    row->chord[i] = nearer ? chord : row->chord[i];
    return nearer;
}

static void sweep_row(line row, const uint32_t *before, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        if (row.chord[i] == 0)
            continue;
        offer(&row, i, before[i]);
        if (i + 1 < size)
            offer(&row, i, before[i + 1]);
        if (i > 0) {
            offer(&row, i, before[i - 1]);
            offer(&row, i, row.best[i - 1]);
        }
    }
    for (size_t i = size - 1; i-- > 0;)
        offer(&row, i, row.best[i + 1]);
}

static bool sweep_faces(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const spreading *job = argument;
    size_t size = (size_t)job->cube->size;
    float *x = WG_NEW(worker, float, 3 * size);
    if (!x)
        return false;
    for (size_t face = begin; face < end; face++)
        for (size_t step = 0; step < 2 * size - 1 && job->changed[face]; step++) {
            size_t j = step < size ? step : 2 * size - 2 - step, first = (face * size + j) * size;
            size_t before = step == 0 ? first : step < size ? first - size : first + size;
            wg_cube_directions(worker, job->cube, first, size, x, x + size, x + 2 * size);
            sweep_row((line){job->shores, x, x + size, x + 2 * size, job->best + first,
                             job->chord + first},
                      job->best + before, size);
        }
    return true;
}

static bool offer_over_edge(spreading *job, uint32_t cell)
{
    uint32_t around[8];
    wg_vec3 at = wg_cube_direction(job->cube, cell);
    float x = (float)at.x, y = (float)at.y, z = (float)at.z;
    line alone = {job->shores, &x, &y, &z, job->best + cell, job->chord + cell};
    bool gained = false;
    for (int way = wg_cube_neighbours(job->cube, cell, around); way-- > 0;)
        if (around[way] / job->cube->face_cells != cell / job->cube->face_cells)
            gained |= offer(&alone, 0, job->best[around[way]]);
    return gained;
}

static bool offer_over_edges(spreading *job)
{
    uint32_t size = (uint32_t)job->cube->size;
    bool any = false;
    for (uint32_t row = 0; row < WG_FACES * size; row++) {
        for (uint32_t i = 0; i < size; i += wg_cube_rim_step(job->cube, row))
            job->changed[row / size] |= offer_over_edge(job, row * size + i);
        any |= job->changed[row / size];
    }
    return any;
}

static bool find_shores(wg_context *context, spreading *job)
{
    WG_ARRAY(shore) shores = {0};
    uint8_t *border = wg_cube_borders(context, job->cube, job->source);
    if (!border || !WG_PUSH(context, shores, (shore){UNREACHED, 0, 0, WG_NONE}))
        return false;
    for (uint32_t cell = 0; cell < job->cube->cells; cell++) {
        job->chord[cell] = job->source[cell] ? 0 : UNREACHED;
        job->best[cell] = 0;
        if (!(border[cell] && job->source[cell]))
            continue;
        wg_vec3 at = wg_cube_direction(job->cube, cell);
        job->best[cell] = (uint32_t)shores.count;
        if (!WG_PUSH(context, shores, (shore){(float)at.x, (float)at.y, (float)at.z, cell}))
            return false;
    }
    wg_release(context, border);
    job->shores = shores.items;
    return true;
}

static bool finish_cells(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const spreading *job = argument;
    WG_DISPATCH(worker, wg_chords_to_arcs)(job->chord + begin, end - begin, (float)job->radius);
    for (size_t cell = begin; cell < end && job->wants_nearest; cell++)
        job->best[cell] = job->source[cell] ? (uint32_t)cell : job->shores[job->best[cell]].cell;
    return true;
}

bool wg_cube_distance(wg_context *context, const wg_cube *cube, const uint8_t *source,
                      double radius, float *distance, uint32_t *nearest)
{
    wg_scope scope = wg_scope_open(context);
    spreading job = {cube, source, .chord = distance, .wants_nearest = nearest != NULL,
                     .radius = radius};
    job.best = nearest ? nearest : WG_NEW(context, uint32_t, cube->cells);
    if (!job.best || !find_shores(context, &job))
        return false;
    for (int face = 0; face < WG_FACES; face++)
        job.changed[face] = true;
    for (int round = 0; round < MOST_ROUNDS && offer_over_edges(&job); round++) {
        if (!wg_parallel(context, WG_FACES, 1, sweep_faces, &job))
            return false;
        for (int face = 0; face < WG_FACES; face++)
            job.changed[face] = false;
    }
    bool done = wg_parallel(context, cube->cells, CELLS_PER_TASK, finish_cells, &job);
    wg_scope_close(context, scope);
    return done;
}
