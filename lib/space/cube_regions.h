/* Connected regions, and distances, over a cube sphere. */
#ifndef WG_SPACE_CUBE_REGIONS_H
#define WG_SPACE_CUBE_REGIONS_H

#include "space/cube.h"

/* A region is all the cells of one class that are joined through their sides. */
typedef struct wg_cube_region {
    double area;    /* as a share of the globe */
    uint32_t first; /* its lowest cell */
    uint8_t class;
} wg_cube_region;

/* Cells that follow each other in a row, up to the next run's first. */
typedef struct wg_cube_run {
    uint32_t first, region;
} wg_cube_run;

typedef struct wg_cube_regions {
    wg_cube_region *region; /* in order of first cell */
    uint32_t count;
    wg_cube_run *run; /* one more closes the last */
    uint32_t run_count;
    uint32_t columns, rows;
    uint32_t *row_run; /* the first run of each row, and one more */
} wg_cube_regions;

/* Finds the regions of every class, such as land (1) and sea (0) at once, in scratch memory. */
bool wg_cube_find_regions(wg_context *context, const wg_cube *cube, const uint8_t *class,
                          wg_cube_regions *regions);
/* The same on a grid, where an area is a share of the grid. */
bool wg_grid_find_regions(wg_context *context, uint32_t columns, uint32_t rows,
                          const uint8_t *class, wg_cube_regions *regions);
uint32_t wg_region_at(const wg_cube_regions *regions, uint32_t cell);
/* Writes each cell's region. */
void wg_cube_label_regions(const wg_cube_regions *regions, uint32_t *label);
/* The largest region of a class, or WG_NONE. */
uint32_t wg_cube_largest_region(const wg_cube_regions *regions, uint8_t class);
/* 1 where the height is above 0, in scratch memory. */
uint8_t *wg_cube_land(wg_context *context, const wg_cube *cube, const float *height);

/* 1 where a cell shares a side with one of another class, in scratch memory. */
uint8_t *wg_cube_borders(wg_context *context, const wg_cube *cube, const uint8_t *class);

/* The great-circle distance from each cell's centre to the nearest cell where `source` is not 0,
 * on a sphere of that radius; and that cell, unless `nearest` is NULL.
 * With no source at all they are half the circumference, and WG_NONE. */
bool wg_cube_distance(wg_context *context, const wg_cube *cube, const uint8_t *source,
                      double radius, float *distance, uint32_t *nearest);

#endif
