/* Fields on the coarse grid of longitude and latitude where the weather is worked out.
 *
 * The grid is the same for every size of planet, so that deserts stay where they are. Rows run
 * from south to north. Lengths are megametres on a globe of Earth's size, and
 * wg_weather's `stretch` allows for another. */
#ifndef WG_PLANET_CLIMATE_FIELD_H
#define WG_PLANET_CLIMATE_FIELD_H

#include "base/maths.h"
#include "base/memory.h"

enum {
    WG_FIELD_COLUMNS = 192,
    WG_FIELD_ROWS = 96,
    WG_FIELD_CELLS = WG_FIELD_COLUMNS * WG_FIELD_ROWS
};
#define WG_FIELD_STEP ((float)(6.371 * WG_PI / WG_FIELD_ROWS)) /* megametres between rows */

typedef float wg_coarse_field[WG_FIELD_CELLS];

typedef struct wg_flow {
    wg_coarse_field east, north;
} wg_flow;

/* In degrees. */
static inline float wg_field_latitude(int row)
{
    return ((float)row + 0.5f) * (180.0f / WG_FIELD_ROWS) - 90;
}

/* Megametres between a row's columns, but not so few near the poles as to spoil a sum. */
float wg_field_column_step(int row);
/* Per megametre. */
void wg_field_gradient(const wg_coarse_field field, wg_flow *gradient);
void wg_field_divergence(const wg_flow *flow, wg_coarse_field divergence);
/* Each cell spreads over about `across` megametres of its row and `along` of its meridian. */
void wg_field_blur(const wg_coarse_field field, float across, float along, wg_coarse_field blurred);
/* Each row's mean. */
void wg_field_zonal_means(const wg_coarse_field field, float mean[WG_FIELD_ROWS]);

/* The steady state of something that is carried, mixed, made and lost:
 *
 *     flow . grad q  -  mixing * laplacian q  +  loss * q  =  gain
 *
 * Losses must be positive. The rest is the solver's working space. */
typedef struct wg_transport {
    wg_flow flow;
    wg_coarse_field mixing, loss, gain;
    wg_coarse_field west, east, south, north, pivot, echo;
    float closing[WG_FIELD_ROWS];
} wg_transport;

/* Improves the guess in `quantity`, by that many sweeps from the poles to the equator and back. */
void wg_transport_solve(wg_transport *transport, int sweeps, wg_coarse_field quantity);

#endif
