/* A lattice of level L has a point at every 2^L cells, and runs on a little past the face's edges,
 * so that no face needs another. Each level is the one above it, doubled, plus its own octaves. */
#include "space/cube_noise.h"

#include <string.h>

#define LATTICE 8.0 /* the least points from one hill to the next */

/* With fewer points along a face, a lattice would reach too far round the globe. */
enum { FEWEST_POINTS = 12 };

/* Some points of one level's lattice, counted from the face's first cell. */
typedef struct patch {
    int level, face, left, top, columns, rows;
} patch;

/* The octaves that the lattice of this level shows. */
static int octaves_at(const wg_cube *cube, const wg_fractal *fractal, int level)
{
    double shortest = LATTICE * wg_cube_spacing(cube) * (1 << level);
    int octaves = 0;
    while (cube->size >> level >= FEWEST_POINTS && octaves < fractal->octaves &&
           WG_HILL_SPACING / fractal->frequency / (float)(1 << octaves) >= shortest)
        octaves++;
    return octaves;
}

static float tangent_at(const wg_cube *cube, int level, int point)
{
    int cell = point * (1 << level);
    return cell >= 0 && cell < cube->size
               ? cube->tangent[cell]
               : (float)wg_tan(WG_PI / 2 * ((cell + 0.5) / cube->size - 0.5));
}

static int half_down(int value)
{
    return (value - (value & 1)) / 2;
}

/* The points of the next level that a patch is interpolated from. */
static patch patch_above(patch fine)
{
    int left = half_down(fine.left) - 1, top = half_down(fine.top) - 1;
    return (patch){fine.level + 1,
                   fine.face,
                   left,
                   top,
                   half_down(fine.left + fine.columns - 1) + 3 - left,
                   half_down(fine.top + fine.rows - 1) + 3 - top};
}

static bool double_patch(wg_context *context, patch coarse, const float *from, patch fine,
                         float *to)
{
    size_t width = (size_t)coarse.columns, skipped = fine.left & 1;
    float *between = WG_NEW(context, float, 3 * width);
    if (!between)
        return false;
    float *doubled = between + width;
    for (int row = fine.top; row < fine.top + fine.rows; row++, to += fine.columns) {
        const float *line = from + (size_t)(half_down(row) - coarse.top) * width;
        if (row & 1) {
            WG_DISPATCH(context, wg_row_between)(line - width, width, between);
            line = between;
        }
        size_t count = (size_t)fine.columns + skipped;
        WG_DISPATCH(context, wg_row_doubled)(line, count, skipped ? doubled : to);
        if (skipped)
            memcpy(to, doubled + skipped, (size_t)fine.columns * sizeof *to);
    }
    return true;
}

static bool fill_patch(wg_context *context, const wg_cube *cube, wg_fractal fractal, patch own,
                       float *values)
{
    size_t columns = (size_t)own.columns;
    wg_fractal smooth = fractal;
    smooth.octaves = octaves_at(cube, &fractal, own.level + 1);
    if (smooth.octaves > 0) {
        patch above = patch_above(own);
        float *coarse = WG_NEW(context, float, (size_t)above.columns *(size_t)above.rows);
        if (!coarse || !fill_patch(context, cube, smooth, above, coarse) ||
            !double_patch(context, above, coarse, own, values))
            return false;
    } else {
        memset(values, 0, columns * (size_t)own.rows * sizeof *values);
    }
    if (smooth.octaves == fractal.octaves)
        return true;
    float *u = WG_NEW(context, float, columns + WG_MAX_LANES);
    if (!u)
        return false;
    for (int column = 0; column < own.columns; column++)
        u[column] = tangent_at(cube, own.level, own.left + column);
    for (int row = own.top; row < own.top + own.rows; row++, values += columns) {
        WG_DISPATCH(context, wg_add_face_octaves)
        (&fractal, smooth.octaves, own.face, u, tangent_at(cube, own.level, row), columns, values);
    }
    return true;
}

bool wg_cube_fractal(wg_context *context, const wg_cube *cube, const wg_fractal *fractal,
                     size_t first, size_t rows, float *values)
{
    size_t size = (size_t)cube->size;
    for (size_t done = 0; done < rows;) {
        size_t top = (first + done) % size, run = WG_MIN(rows - done, size - top);
        patch own = {0, (int)((first + done) / size), 0, (int)top, cube->size, (int)run};
        wg_scope scope = wg_scope_open(context);
        if (!fill_patch(context, cube, *fractal, own, values + done * size))
            return false;
        wg_scope_close(context, scope);
        done += run;
    }
    return true;
}
