#include "draw/terrain/ground/texture.h"

#include "base/parallel.h"
#include "space/cube_sample.h"

enum { ROWS_PER_TASK = 64 };

bool wg_lattice_open(wg_context *context, const wg_space *space, double share, wg_lattice *lattice)
{
    bool round = space->kind == WG_CUBE;
    *lattice = (wg_lattice){round, round ? WG_FACES : 1, .cell_columns = space->columns,
                            .cell_rows = round ? space->columns : space->rows};
    lattice->columns = WG_MAX((int)(lattice->cell_columns * share), 1);
    lattice->rows = WG_MAX((int)(lattice->cell_rows * share), 1);
    lattice->stride = lattice->columns + 2 * WG_BORDER;
    return !round || wg_cube_open(context, lattice->columns, &lattice->cube);
}

typedef struct filling {
    const wg_lattice *lattice;
    wg_cell_values *values;
    const void *source;
    float *texels;
} filling;

/* The first cell of a texel, along one axis. */
static int first_cell(int texel, int texels, int cells)
{
    return (texel * cells + texels / 2) / texels;
}

/* Fills a row of texels with the means of their cells. */
static void shrink_row(const wg_context *worker, const filling *job, int face, int row,
                       float *cells)
{
    const wg_lattice *lattice = job->lattice;
    float *texels = job->texels + wg_texel(lattice, face, 0, row);
    int top = first_cell(row, lattice->rows, lattice->cell_rows);
    int bottom = first_cell(row + 1, lattice->rows, lattice->cell_rows);
    size_t width = (size_t)lattice->cell_columns;
    for (int y = top; y < bottom; y++) {
        job->values(worker, job->source, (size_t)(face * lattice->cell_rows + y) * width, width,
                    cells);
        for (int column = 0, left = 0; column < lattice->columns; column++) {
            int right = first_cell(column + 1, lattice->columns, lattice->cell_columns);
            float sum = 0, count = (float)((right - left) * (bottom - top));
            for (; left < right; left++)
                sum += cells[left];
            texels[column] += sum / count;
        }
    }
}

static bool fill_rows(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const filling *job = argument;
    const wg_lattice *lattice = job->lattice;
    size_t width = (size_t)lattice->cell_columns;
    float *cells = WG_NEW(worker, float, width);
    for (size_t at = begin; cells && at < end; at++) {
        int face = (int)at / lattice->rows, row = (int)at % lattice->rows;
        if (lattice->columns == lattice->cell_columns && lattice->rows == lattice->cell_rows)
            job->values(worker, job->source, at * width, width,
                        job->texels + wg_texel(lattice, face, 0, row));
        else
            shrink_row(worker, job, face, row, cells);
    }
    return cells != NULL;
}

/* The tangents of a face's columns, or rows, go on past its edges: `past` holds those. */
static double tangent_of(const wg_cube *cube, const double past[WG_BORDER], int column)
{
    return column < 0            ? -past[-1 - column]
           : column < cube->size ? cube->tangent[column]
                                 : past[column - cube->size];
}

static float border_value(const wg_lattice *lattice, const float *texels, const double *past,
                          int face, int column, int row)
{
    if (!lattice->round)
        return texels[wg_texel(lattice, 0, WG_CLAMP(column, 0, lattice->columns - 1),
                               WG_CLAMP(row, 0, lattice->rows - 1))];
    const wg_cube *cube = &lattice->cube;
    int size = lattice->columns;
    wg_stencil stencil = wg_cube_stencil(
        cube, wg_cube_point(face, tangent_of(cube, past, column), tangent_of(cube, past, row)));
    float value = 0;
    for (int corner = 0; corner < 4; corner++) {
        int cell = (int)stencil.cell[corner];
        value += stencil.weight[corner] *
                 texels[wg_texel(lattice, cell / size / size, cell % size, cell / size % size)];
    }
    return value;
}

static bool fill_border(wg_context *worker, void *argument, size_t face, size_t end)
{
    (void)worker, (void)end;
    const filling *job = argument;
    const wg_lattice *lattice = job->lattice;
    const double widest = 85 * WG_DEGREE;
    double past[WG_BORDER];
    for (int i = 0; i < WG_BORDER; i++)
        past[i] = wg_tan(WG_MIN(WG_PI / 2 * ((i + 0.5) / lattice->columns + 0.5), widest));
    for (int row = -WG_BORDER; row < lattice->rows + WG_BORDER; row++) {
        for (int column = -WG_BORDER; column < lattice->columns + WG_BORDER; column++) {
            if (column == 0 && row >= 0 && row < lattice->rows)
                column = lattice->columns;
            job->texels[wg_texel(lattice, (int)face, column, row)] =
                border_value(lattice, job->texels, past, (int)face, column, row);
        }
    }
    return true;
}

float *wg_texture_new(wg_context *context, const wg_lattice *lattice, wg_cell_values *values,
                      const void *source)
{
    filling job = {
        lattice, values, source,
        WG_NEW(context, float, wg_texel(lattice, lattice->faces, -WG_BORDER, -WG_BORDER))};
    size_t faces = (size_t)lattice->faces;
    return job.texels &&
                   wg_parallel(context, faces * (size_t)lattice->rows, ROWS_PER_TASK, fill_rows,
                               &job) &&
                   wg_parallel(context, faces, 1, fill_border, &job)
               ? job.texels
               : NULL;
}
