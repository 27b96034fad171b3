/* The cells of a planet or a flat map, as the checks of climate and rivers see them. */
#ifndef WG_CHECK_SURFACE_H
#define WG_CHECK_SURFACE_H

#include "check/check.h"
#include "space/cube.h"

typedef struct wg_surface {
    const wg_world *world;
    wg_cube cube; /* of size 0 on a grid */
    uint32_t columns, rows, cells;
    const float *height;
    const float *land; /* above 0 on land */
} wg_surface;

bool wg_surface_open(wg_context *context, const wg_world *world, wg_surface *on);
/* As wg_broken(), saying where the cell is. */
bool wg_broken_at_cell(wg_context *context, const wg_surface *on, uint32_t cell, const char *what);

/* As a share of the whole. */
static inline double wg_surface_area(const wg_surface *on, uint32_t cell)
{
    return on->cube.size ? wg_cube_area(&on->cube, cell) : 1.0 / on->cells;
}

#endif
