/* Values over a cube or a grid, laid out to be read between the cells without a test for edges:
 * each face has a border, copied from the faces around it or from a grid's own rim. */
#ifndef WG_DRAW_TERRAIN_GROUND_TEXTURE_H
#define WG_DRAW_TERRAIN_GROUND_TEXTURE_H

#include "space/cube.h"
#include "world/world.h"

enum { WG_BORDER = 2 }; /* texels */

/* What all the textures of one picture share. A texel may stand for several cells, so that a
 * small picture of a large world does not sparkle. */
typedef struct wg_lattice {
    bool round;
    int faces;
    int columns, rows; /* of a face, without its border */
    int stride;        /* from one row of texels to the next */
    int cell_columns, cell_rows;
    wg_cube cube; /* with a cell for each texel, if round */
} wg_lattice;

/* Writes the values of `count` cells from `first` on. They all lie in one row. */
typedef void wg_cell_values(const wg_context *context, const void *source, size_t first,
                            size_t count, float *values);

/* `share` is the texels to a cell along each axis, at most 1. */
bool wg_lattice_open(wg_context *context, const wg_space *space, double share, wg_lattice *lattice);
/* In scratch memory. */
float *wg_texture_new(wg_context *context, const wg_lattice *lattice, wg_cell_values *values,
                      const void *source);

static inline size_t wg_texel(const wg_lattice *lattice, int face, int column, int row)
{
    return (size_t)(face * (lattice->rows + 2 * WG_BORDER) + row + WG_BORDER) *
               (size_t)lattice->stride +
           (size_t)(column + WG_BORDER);
}

#endif
