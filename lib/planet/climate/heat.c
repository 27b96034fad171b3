/* Sunshine sets a temperature for each latitude. Land swings far from it with the seasons and the
 * sea little; the air tends to the surface below it while the wind carries it on, which gives
 * mild windward coasts and harsh interiors. */
#include "planet/climate/weather.h"

enum { COLUMNS = WG_FIELD_COLUMNS, ROWS = WG_FIELD_ROWS, ORBIT_STEPS = 12, HEAT_SWEEPS = 4 };
#define SOLAR_CONSTANT 13.61 /* hundreds of watts a square metre */
#define SEA_GRIP 2.5f        /* how much faster air takes the temperature of water than of land */
#define ICE_GRIP 0.6f        /* how far ice cuts the air off from the water */
#define MEANDER_HEAT 0.5f    /* degrees for each degree of latitude that the belts are bent */

/* The mean over a day. */
static double daily_sunshine(double latitude, double declination)
{
    double high = wg_sin(latitude) * wg_sin(declination);
    double wide = wg_cos(latitude) * wg_cos(declination);
    double sunset = wide > fabs(high) ? wg_acos(-high / wide) : high > 0 ? WG_PI : 0;
    return SOLAR_CONSTANT / WG_PI * (sunset * high + wide * wg_sin(sunset));
}

static void measure_sunshine(wg_weather *weather, int y)
{
    double latitude = wg_field_latitude(y) * WG_DEGREE, tilt = weather->tilt * WG_DEGREE, sum = 0;
    for (int step = 0; step < ORBIT_STEPS; step++) {
        double season = wg_cos(WG_PI * (step + 0.5) / ORBIT_STEPS);
        sum += daily_sunshine(latitude, wg_asin(wg_sin(tilt) * season));
    }
    weather->sunshine[y] = (float)(sum / ORBIT_STEPS - SOLAR_CONSTANT / 4);
    weather->july_sun[y] =
        (float)(daily_sunshine(latitude, tilt) - daily_sunshine(latitude, -tilt)) / 2;
}

/* Greatest under the westerlies, and some of it reaches the pole behind them. */
static float channel_chill(float latitude)
{
    return WG_MAX(wg_bell(latitude, 58, 14), 0.2f * wg_smoothstep(50, 65, latitude));
}

bool wg_weather_sun(wg_context *context, wg_weather *weather)
{
    const wg_physics *physics = weather->physics;
    float *spread = WG_NEW(context, float, WG_FIELD_CELLS), land[ROWS];
    if (!spread)
        return false;
    wg_field_blur(weather->land, 0, 0.5f, spread);
    wg_field_zonal_means(spread, land);
    /* With no coast to lean on, no current can carry heat across to the pole. */
    for (int y = 0; y < ROWS; y++)
        weather->enclosed[y] = weather->has_other_land ? 1 : wg_smoothstep(0, 0.35f, land[y]);
    for (int cell = 0; cell < WG_FIELD_CELLS; cell++)
        spread[cell] = (1 - weather->enclosed[cell / COLUMNS]) *
                       channel_chill(fabsf(wg_field_latitude(cell / COLUMNS)));
    wg_field_blur(spread, 0, 0.8f, spread);
    for (int y = 0; y < ROWS; y++) {
        measure_sunshine(weather, y);
        float sun = weather->sunshine[y], latitude = wg_field_latitude(y);
        float heat = physics->mean_heat + weather->warmth + physics->sun_heat * sun;
        float bend = MEANDER_HEAT * WG_CLAMP(latitude / 45, -1.3f, 1.3f);
        for (int cell = y * COLUMNS; cell < (y + 1) * COLUMNS; cell++)
            weather->calm_heat[cell] =
                heat + bend * weather->meander[cell] - physics->open_sea_chill * spread[cell];
    }
    return true;
}

bool wg_weather_heat(wg_context *context, wg_weather *weather, int season)
{
    const wg_physics *physics = weather->physics;
    wg_transport *heat = WG_NEW(context, wg_transport, 1);
    if (!heat)
        return false;
    wg_weather_steering(weather, season, physics->air_reach, &heat->flow);
    for (int cell = 0; cell < WG_FIELD_CELLS; cell++) {
        float sun = wg_season_sign(season) * weather->july_sun[cell / COLUMNS];
        float summer =
            physics->land_summer * (1 - physics->polar_summer * weather->sunshine[cell / COLUMNS]);
        float ground = weather->calm_heat[cell] + sun * (sun > 0 ? summer : physics->land_winter);
        float frost = physics->lapse * weather->height[cell] - ground;
        ground -= physics->snow_chill * WG_CLAMP(frost, 0.0f, 40.0f);
        float ice = ICE_GRIP * wg_sea_ice(weather->sea[season][cell]);
        float water = wg_lerp(weather->sea[season][cell], WG_MIN(ground, 0.0f), ice);
        float land = weather->land[cell], grip = (1 - land) * wg_lerp(SEA_GRIP, 1, ice);
        /* Crossing fewer kilometres of land, the air keeps more of what the sea gave it. */
        float firm = land / weather->stretch;
        grip += WG_MAX(land - firm, 0.0f);
        heat->mixing[cell] = physics->air_mixing;
        heat->loss[cell] = firm + grip;
        heat->gain[cell] = firm * ground + grip * water;
        weather->air[season][cell] = heat->gain[cell] / heat->loss[cell];
    }
    wg_transport_solve(heat, HEAT_SWEEPS, weather->air[season]);
    return true;
}
