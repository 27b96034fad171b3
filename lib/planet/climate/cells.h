/* From readings of the chart to the layers of the cells. */
#ifndef WG_PLANET_CLIMATE_CELLS_H
#define WG_PLANET_CLIMATE_CELLS_H

#include "planet/climate/biomes.h"
#include "planet/climate/chart.h"

enum { WG_VELOCITIES = 4 * WG_SEASONS }; /* in the chart's order */

typedef struct wg_climate_cells {
    const wg_physics *physics;
    const wg_biomes *biomes;
    float variety;
    const float *height;
    const float *land; /* from wg_land_heights() */
    float *temperature, *rain;
    uint8_t *swing, *koppen, *biome, *velocity[WG_VELOCITIES], *ice[WG_SEASONS];
} wg_climate_cells;

/* Writes `count` cells from `first` on. `warm` and `wet` hold a noise for each. */
WG_DECLARE_KERNEL(void, wg_describe_cells,
                  (const wg_climate_cells *cells, const wg_readings *readings, const float *warm,
                   const float *wet, size_t first, size_t count));

#endif
