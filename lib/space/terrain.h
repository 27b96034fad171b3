/* The ground that water and roads run over: a planet's cube, or a flat map's grid. */
#ifndef WG_SPACE_TERRAIN_H
#define WG_SPACE_TERRAIN_H

#include "space/cube.h"
#include "world/planet.h"

typedef struct wg_terrain {
    const wg_cube *cube; /* NULL for a grid */
    uint32_t columns, rows, cells;
    float spacing; /* kilometres between neighbours; on a cube, along a face's midlines */
    float *height;
} wg_terrain;

/* A planet's or a flat map's, with its layer `height`. The cube is in scratch memory. */
bool wg_terrain_open(wg_context *context, const wg_world *world, wg_terrain *terrain);
wg_terrain wg_cube_terrain(const wg_cube *cube, double radius_km, float *height);
wg_terrain wg_grid_terrain(int columns, int rows, double cell_km, float *height);

/* A cell's neighbours: to the left, right, above and below, then above left, above right, below
 * left and below right. One that does not exist is the cell itself. */
enum { WG_WAYS = 8, WG_SIDE_WAYS = 4 };

void wg_terrain_rim(const wg_terrain *terrain, uint32_t column, uint32_t row,
                    uint32_t around[WG_WAYS]);

static inline void wg_terrain_around(const wg_terrain *terrain, uint32_t column, uint32_t row,
                                     uint32_t around[WG_WAYS])
{
    uint32_t size = terrain->columns, cell = row * size + column;
    uint32_t j = terrain->cube ? row % size : row, last = terrain->cube ? size : terrain->rows;
    if (column == 0 || column + 1 == size || j == 0 || j + 1 == last) {
        wg_terrain_rim(terrain, column, row, around);
        return;
    }
    wg_inner_neighbours(cell, size, around);
}

/* Whether the cell lies on a grid's edge. A cube has none. */
static inline bool wg_terrain_is_edge(const wg_terrain *terrain, uint32_t cell)
{
    uint32_t columns = terrain->columns;
    return !terrain->cube && columns > 0 &&
           (cell < columns || cell >= terrain->cells - columns || (cell + 1) % columns < 2);
}

/* Whether they are two cells that share a side or a corner. */
bool wg_terrain_touch(const wg_terrain *terrain, uint32_t a, uint32_t b);

/* In square kilometres. */
static inline float wg_terrain_area(const wg_terrain *terrain, uint32_t cell)
{
    float square = terrain->spacing * terrain->spacing;
    if (!terrain->cube)
        return square;
    return square * wg_cube_area(terrain->cube, cell) * (float)terrain->cube->face_cells *
           (float)(16 / WG_PI);
}

/* A point is a direction on a cube, and a column and row on a grid, counted from its corner.
 * WG_NONE if it is off the grid. */
uint32_t wg_terrain_cell_at(const wg_terrain *terrain, wg_vec3 point);

/* Numbers the parts of a mask that are joined through cells' sides. Labels are below *count, and
 * those of cells outside the mask mean nothing. */
bool wg_terrain_parts(wg_context *context, const wg_terrain *terrain, const uint8_t *mask,
                      uint32_t *label, uint32_t *count);
/* Kilometres from each cell to the nearest of the mask, in scratch memory. */
float *wg_terrain_distances(wg_context *context, const wg_terrain *terrain, const uint8_t *mask);

#endif
