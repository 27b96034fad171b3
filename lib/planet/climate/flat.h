/* A flat map's place in the weather. It is laid on a globe of ocean, whose weather is worked out as
 * any planet's; only the rain on its ranges, which that is too coarse for, is its own. */
#ifndef WG_PLANET_CLIMATE_FLAT_H
#define WG_PLANET_CLIMATE_FLAT_H

#include "planet/climate/chart.h"
#include "space/stereographic.h"
#include "world/planet.h"

typedef struct wg_placement {
    wg_flat_map map;
    const float *height; /* from wg_land_heights() */
    wg_stereographic view;
    double step;       /* radians across a cell */
    int block;         /* cells along a side of one of those of `ridge` */
    int columns, rows; /* of `ridge` */
    float *ridge;      /* as the chart's */
} wg_placement;

bool wg_placement_open(wg_context *context, const wg_world *world, const float *height,
                       wg_placement *placement);
/* A wg_height_sampler. Land at the map's edge goes on for some way beyond it. */
void wg_placement_sample(const wg_context *context, const void *placement, const float *x,
                         const float *y, const float *z, size_t count, float *height);
/* Fills `ridge`, in scratch memory. */
bool wg_placement_find_ridges(wg_context *context, const wg_chart *chart, wg_placement *placement);
/* Reads the chart at `count` cells from `first` on. It then leaves, in place of the readings' x and
 * y, places for noise, on a scale that gives even a small map some patches. */
void wg_placement_read(const wg_context *context, const wg_placement *placement,
                       const wg_chart *chart, size_t first, size_t count, wg_readings *readings);
/* The strength of those patches, beside a planet's. */
float wg_placement_patchiness(const wg_placement *placement);

#endif
