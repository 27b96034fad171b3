/* The coarse weather, charted so that any cell of the planet can read its own climate off it. */
#ifndef WG_PLANET_CLIMATE_CHART_H
#define WG_PLANET_CLIMATE_CHART_H

#include "base/simd.h"
#include "planet/climate/koppen.h"
#include "space/cube_sample.h"

/* The relief is charted finer than the weather, for the rain on single ranges. */
enum {
    WG_RELIEF_SCALE = 4,
    WG_RELIEF_COLUMNS = WG_RELIEF_SCALE * WG_FIELD_COLUMNS,
    WG_RELIEF_ROWS = WG_RELIEF_SCALE * WG_FIELD_ROWS,
    WG_RELIEF_CELLS = WG_RELIEF_COLUMNS * WG_RELIEF_ROWS
};

/* All that is known of a place, side by side, so that one vector blends it. */
enum {
    WG_CHART_HEAT = 0,                                 /* by season, at sea level */
    WG_CHART_RAIN = WG_CHART_HEAT + WG_SEASONS,        /* by season; square roots */
    WG_CHART_SEA = WG_CHART_RAIN + WG_RAIN_SEASONS,    /* by season */
    WG_CHART_HEIGHT = WG_CHART_SEA + WG_SEASONS,       /* kilometres */
    WG_CHART_WIND = WG_CHART_HEIGHT + 1,               /* by season, east and north, as stored */
    WG_CHART_CURRENT = WG_CHART_WIND + 2 * WG_SEASONS, /* likewise */
    WG_CHART_VALUES = WG_CHART_CURRENT + 2 * WG_SEASONS
};
typedef float wg_chart_entry[WG_CHART_VALUES];

typedef struct wg_chart {
    wg_chart_entry entry[WG_FIELD_CELLS];
    float ridge[WG_RELIEF_CELLS]; /* kilometres above the land just upwind */
} wg_chart;

#define WG_HIGHEST_RELIEF 12.0f /* kilometres; the weather takes no notice of more */

/* Gives a map's heights in metres at some unit vectors. */
typedef void wg_height_sampler(const wg_context *context, const void *map, const float *x,
                               const float *y, const float *z, size_t count, float *height);

/* Fills `relief` with kilometres, and the weather's land and height from it. */
bool wg_chart_relief(wg_context *context, wg_height_sampler *sample, const void *map, float *relief,
                     wg_weather *weather);
bool wg_chart_draw(wg_context *context, const wg_weather *weather, const float *relief,
                   wg_chart *chart);

#define WG_WETTEST_MONTH 1100.0f /* millimetres; a downpour nears this, but never passes it */

/* The chart at up to WG_BATCH places. */
typedef struct wg_readings {
    float x[WG_BATCH], y[WG_BATCH], z[WG_BATCH]; /* given: unit vectors */
    float value[WG_CHART_VALUES][WG_BATCH];
    float ridge[WG_BATCH];
} wg_readings;

WG_DECLARE_KERNEL(void, wg_chart_read,
                  (const wg_chart *chart, size_t count, wg_readings *readings));
/* Sets all but x and y, for places that lie `share` of the way from some to others. */
WG_DECLARE_KERNEL(void, wg_blend_readings,
                  (const wg_readings *from, const wg_readings *to, float share, size_t count,
                   wg_readings *readings));

#endif
