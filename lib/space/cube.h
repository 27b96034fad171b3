/* The tangent-spaced cube sphere: where its cells are, and which adjoin.
 *
 * Cell (face * N + j) * N + i is in column i and row j of a face. A layer's row is face * N + j.
 * Directions given to these functions need not have unit length, but must be finite. */
#ifndef WG_SPACE_CUBE_H
#define WG_SPACE_CUBE_H

#include "base/memory.h"
#include "space/vector.h"

enum { WG_FACES = 6 };

typedef struct wg_cube {
    int size;             /* N */
    uint32_t face_cells;  /* N * N */
    uint32_t cells;       /* 6 * N * N */
    const float *tangent; /* u of each column, and v of each row; zeros follow, for whole vectors */
    const float *area;    /* of each cell of a face, as a share of the globe */
} wg_cube;

/* The tables are in scratch memory. */
bool wg_cube_open(wg_context *context, int size, wg_cube *cube);

/* The point (u, v) of a face, on the cube of half-side 1. */
static inline wg_vec3 wg_cube_point(int face, double u, double v)
{
    switch (face) {
    case 0:
        return (wg_vec3){1, u, v};
    case 1:
        return (wg_vec3){-u, 1, v};
    case 2:
        return (wg_vec3){-u, -v, 1};
    case 3:
        return (wg_vec3){-1, -v, -u};
    case 4:
        return (wg_vec3){v, -1, -u};
    default:
        return (wg_vec3){v, u, -1};
    }
}

/* The unit vector through a cell's centre. */
static inline wg_vec3 wg_cube_direction(const wg_cube *cube, uint32_t cell)
{
    uint32_t size = (uint32_t)cube->size, row = cell / size;
    return wg_vec3_unit(
        wg_cube_point((int)(row / size), cube->tangent[cell % size], cube->tangent[row % size]));
}

/* The unit vectors of `count` cells from `first` on, much faster. */
void wg_cube_directions(const wg_context *context, const wg_cube *cube, size_t first, size_t count,
                        float *x, float *y, float *z);
uint32_t wg_cube_cell_at(const wg_cube *cube, wg_vec3 direction);
/* The same for a few, in the time of one. */
enum { WG_FEW_PLACES = 4 };
void wg_cube_cells_at(const wg_cube *cube, const wg_vec3 directions[WG_FEW_PLACES],
                      uint32_t cells[WG_FEW_PLACES]);

/* A cell's share of the globe. All of them add up to 1. */
static inline float wg_cube_area(const wg_cube *cube, uint32_t cell)
{
    return cube->area[cell % cube->face_cells];
}

/* The same for the N cells of a layer's row. */
static inline const float *wg_cube_row_areas(const wg_cube *cube, size_t row)
{
    return cube->area + row % (size_t)cube->size * (size_t)cube->size;
}

/* The angle between neighbours along a face's midlines, in radians. Elsewhere it is less, down to
 * 0.71 of this along the middle of an edge. */
static inline double wg_cube_spacing(const wg_cube *cube)
{
    return WG_PI / 2 / cube->size;
}

/* The cell in column i and row j of a face, either of which may lie up to N beyond its edge. If
 * both do, there is no such cell, and the answer is WG_NONE. */
uint32_t wg_cube_cell(const wg_cube *cube, int face, int i, int j);

/* The step along a layer's row from one cell on the face's rim to the next. */
static inline uint32_t wg_cube_rim_step(const wg_cube *cube, size_t row)
{
    uint32_t last = (uint32_t)cube->size - 1, j = (uint32_t)row % (uint32_t)cube->size;
    return j == 0 || j == last ? 1 : last;
}

/* For the cells on a face's rim; use the two functions after it. */
int wg_cube_rim_neighbours(const wg_cube *cube, uint32_t cell, int wanted, uint32_t *around);

static inline bool wg_cube_is_inner(const wg_cube *cube, uint32_t cell)
{
    uint32_t size = (uint32_t)cube->size, i = cell % size, j = cell / size % size;
    return i > 0 && j > 0 && i + 1 < size && j + 1 < size;
}

/* The cells that share a side: towards lower i, higher i, lower j and higher j. */
static inline void wg_cube_sides(const wg_cube *cube, uint32_t cell, uint32_t around[4])
{
    if (!wg_cube_is_inner(cube, cell)) {
        wg_cube_rim_neighbours(cube, cell, 4, around);
        return;
    }
    around[0] = cell - 1;
    around[1] = cell + 1;
    around[2] = cell - (uint32_t)cube->size;
    around[3] = cell + (uint32_t)cube->size;
}

/* Of a cell that is on no edge, in rows of that size. */
static inline void wg_inner_neighbours(uint32_t cell, uint32_t size, uint32_t around[8])
{
    around[0] = cell - 1;
    around[1] = cell + 1;
    around[2] = cell - size;
    around[3] = cell + size;
    around[4] = cell - size - 1;
    around[5] = cell - size + 1;
    around[6] = cell + size - 1;
    around[7] = cell + size + 1;
}

/* Those four, then the cells that share only a corner. Gives their number: 8, or 7 at a corner
 * of the cube, or 4 if N is 1. */
static inline int wg_cube_neighbours(const wg_cube *cube, uint32_t cell, uint32_t around[8])
{
    if (!wg_cube_is_inner(cube, cell))
        return wg_cube_rim_neighbours(cube, cell, 8, around);
    wg_inner_neighbours(cell, (uint32_t)cube->size, around);
    return 8;
}

#endif
