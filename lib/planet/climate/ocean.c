/* Gyres follow Stommel's model: the stream function, held at zero on land, is fed by the curl of
 * the wind and drifts west, so that swift currents hug the western shores. The surface also drifts
 * with the wind. Currents then carry heat, and cold water wells up where they leave a coast. */
#include "planet/climate/weather.h"

enum { COLUMNS = WG_FIELD_COLUMNS, ROWS = WG_FIELD_ROWS, GYRE_SWEEPS = 5, SEA_SWEEPS = 5 };
#define BOUNDARY_WIDTH 0.15f /* of a western current, in megametres */
#define GYRE_DECAY 0.08f     /* a megametre */
#define LAND_DECAY 30.0f
#define GYRE_STRENGTH 0.022f
#define WIND_DRIFT 0.015f /* the share of the wind's speed that the water takes */
#define SEA_MIXING 0.08f  /* square megametres */
#define ICE_GLARE 4.0f    /* degrees lost under ice that lasts the summer */
#define WARM_SPREAD 0.4f  /* megametres over which a sea's warmth sways the rain */

bool wg_weather_currents(wg_context *context, wg_weather *weather, int season)
{
    wg_transport *gyre = WG_NEW(context, wg_transport, 1);
    float *stream = WG_NEW(context, float, WG_FIELD_CELLS);
    if (!gyre || !stream)
        return false;
    const wg_flow *wind = &weather->wind[season];
    wg_flow *current = &weather->current[season];
    /* The divergence of the wind turned to the left is its clockwise curl. */
    for (int cell = 0; cell < WG_FIELD_CELLS; cell++) {
        current->east[cell] = -wind->north[cell];
        current->north[cell] = wind->east[cell];
    }
    wg_field_divergence(current, gyre->gain);
    for (int cell = 0; cell < WG_FIELD_CELLS; cell++) {
        float land = wg_smoothstep(0.2f, 0.8f, weather->land[cell]);
        gyre->flow.east[cell] = -1;
        gyre->mixing[cell] = BOUNDARY_WIDTH;
        gyre->loss[cell] = GYRE_DECAY + LAND_DECAY * land;
        gyre->gain[cell] *= GYRE_STRENGTH * (1 - land);
    }
    wg_transport_solve(gyre, GYRE_SWEEPS, stream);
    wg_field_gradient(stream, current);
    for (int cell = 0; cell < WG_FIELD_CELLS; cell++) {
        float east = -current->north[cell], north = current->east[cell];
        float drift = WIND_DRIFT * (1 - weather->land[cell]);
        current->east[cell] = east + drift * wind->east[cell];
        current->north[cell] = north + drift * wind->north[cell] / 2;
    }
    return true;
}

static float yearly(const wg_coarse_field january, const wg_coarse_field july, int cell)
{
    return (january[cell] + july[cell]) / 2;
}

/* Wind drives water to its right in the north, and to its left in the south. */
static float upwelling(const wg_weather *weather, const wg_flow *landward, int cell)
{
    const wg_flow *wind = weather->wind;
    float latitude = wg_field_latitude(cell / COLUMNS);
    float offshore = yearly(wind[0].east, wind[1].east, cell) * landward->north[cell] -
                     yearly(wind[0].north, wind[1].north, cell) * landward->east[cell];
    offshore *= WG_CLAMP(latitude / 5, -1.0f, 1.0f) * wg_bell(latitude, 0, 45);
    /* Only on an ocean's eastern side is cold water near the surface. */
    return WG_MAX(offshore, 0.0f) * wg_saturate(2 * landward->east[cell]);
}

bool wg_weather_sea(wg_context *context, wg_weather *weather)
{
    const wg_physics *physics = weather->physics;
    const wg_flow *current = weather->current;
    wg_transport *water = WG_NEW(context, wg_transport, 1);
    wg_flow *landward = WG_NEW(context, wg_flow, 1);
    if (!water || !landward)
        return false;
    float *heat = weather->sea_warmth;
    wg_field_blur(weather->land, 0.2f, 0.2f, heat);
    wg_field_gradient(heat, landward);
    for (int cell = 0; cell < WG_FIELD_CELLS; cell++) {
        float memory = physics->sea_memory, latitude = wg_field_latitude(cell / COLUMNS);
        float drawn = physics->overturning * (1 - weather->land[cell]) *
                      weather->enclosed[cell / COLUMNS] *
                      (wg_bell(latitude, 58, 16) - wg_bell(latitude, -58, 16));
        water->flow.east[cell] = memory * yearly(current[0].east, current[1].east, cell);
        water->flow.north[cell] =
            memory * (yearly(current[0].north, current[1].north, cell) + drawn);
        water->mixing[cell] = SEA_MIXING;
        water->loss[cell] = 1;
        heat[cell] = weather->calm_heat[cell];
        water->gain[cell] = heat[cell] - physics->upwelling * upwelling(weather, landward, cell);
    }
    wg_transport_solve(water, SEA_SWEEPS, heat);
    for (int cell = 0; cell < WG_FIELD_CELLS; cell++) {
        float swing = physics->sea_season * weather->july_sun[cell / COLUMNS];
        float glare = ICE_GLARE * wg_smoothstep(-3, -10, heat[cell]);
        weather->sea[WG_JANUARY][cell] = heat[cell] - glare - swing;
        weather->sea[WG_JULY][cell] = heat[cell] - glare + swing;
        heat[cell] -= weather->calm_heat[cell];
    }
    float mean[ROWS];
    wg_field_zonal_means(heat, mean);
    for (int cell = 0; cell < WG_FIELD_CELLS; cell++)
        heat[cell] -= mean[cell / COLUMNS];
    wg_field_blur(heat, WARM_SPREAD, WARM_SPREAD, heat);
    return true;
}
