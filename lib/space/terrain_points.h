/* Points on a terrain: unit vectors on a cube, and on a grid a column and row from its corner. */
#ifndef WG_SPACE_TERRAIN_POINTS_H
#define WG_SPACE_TERRAIN_POINTS_H

#include "space/cube_regions.h"
#include "space/terrain.h"

static inline wg_vec3 wg_terrain_centre(const wg_terrain *terrain, uint32_t cell)
{
    if (terrain->cube)
        return wg_cube_direction(terrain->cube, cell);
    uint32_t row = cell / terrain->columns;
    return (wg_vec3){cell % terrain->columns + 0.5, row + 0.5, 0};
}

/* How far apart the centres of neighbours are, at most. */
static inline double wg_terrain_step(const wg_terrain *terrain)
{
    return terrain->cube ? wg_cube_spacing(terrain->cube) : 1;
}

static inline wg_vec3 wg_terrain_between(const wg_terrain *terrain, wg_vec3 from, wg_vec3 to,
                                         double share)
{
    wg_vec3 point = wg_vec3_between(from, to, share);
    return terrain->cube ? wg_vec3_unit(point) : point;
}

/* Along the ground. */
static inline double wg_terrain_length(const wg_terrain *terrain, wg_vec3 a, wg_vec3 b)
{
    return terrain->cube ? wg_vec3_angle(a, b) : wg_vec3_length(wg_vec3_sub(a, b));
}

/* From a table's x and y, and back. */
static inline wg_vec3 wg_terrain_point(const wg_terrain *terrain, wg_fix x, wg_fix y)
{
    return terrain->cube ? wg_vec3_from_fix(x, y)
                         : (wg_vec3){wg_fix_to_double(x), wg_fix_to_double(y), 0};
}

static inline void wg_terrain_position(const wg_terrain *terrain, wg_vec3 point, wg_fix *x,
                                       wg_fix *y)
{
    double across = point.x, down = point.y;
    if (terrain->cube)
        wg_vec3_to_lon_lat(point, &across, &down);
    *x = wg_fix_from_double(across);
    *y = wg_fix_from_double(down);
}

/* The cell that holds the point, or for one off a grid the nearest. */
static inline uint32_t wg_terrain_cell_near(const wg_terrain *terrain, wg_vec3 point)
{
    if (terrain->cube)
        return wg_cube_cell_at(terrain->cube, point);
    return (uint32_t)WG_CLAMP(point.y, 0, terrain->rows - 1) * terrain->columns +
           (uint32_t)WG_CLAMP(point.x, 0, terrain->columns - 1);
}

/* As wg_terrain_around(). */
static inline void wg_terrain_neighbours(const wg_terrain *terrain, uint32_t cell,
                                         uint32_t around[WG_WAYS])
{
    wg_terrain_around(terrain, cell % terrain->columns, cell / terrain->columns, around);
}

static inline bool wg_terrain_regions(wg_context *context, const wg_terrain *terrain,
                                      const uint8_t *class, wg_cube_regions *regions)
{
    return terrain->cube
               ? wg_cube_find_regions(context, terrain->cube, class, regions)
               : wg_grid_find_regions(context, terrain->columns, terrain->rows, class, regions);
}

#endif
