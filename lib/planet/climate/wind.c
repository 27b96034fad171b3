/* Pressure is a set of belts, which follow the sun, plus a low over land that is being heated and
 * a high over land that is cooling. The wind is the balance of its gradient, the Coriolis force
 * and friction. That gives trades, westerlies and monsoons. */
#include "planet/climate/weather.h"

enum { COLUMNS = WG_FIELD_COLUMNS, ROWS = WG_FIELD_ROWS };
#define EARTH_TILT 23.44f
#define WIND_FOR_GRADIENT 0.57f /* metres a second, at a pole, for a hectopascal a megametre */
#define SUBTROPICAL_HIGH 11.0f  /* hectopascals */
#define SUBPOLAR_LOW 11.0f
#define SURFACE_MEANDER 0.3f /* the share of the waves aloft that shows in the pressure below */
#define EQUATORIAL_LOW 2.0f

/* The belts cannot shift at a pole. */
static float freedom(float latitude)
{
    return wg_smoothstep(90, 50, fabsf(latitude));
}

static void place_belts(wg_weather *weather, int season, wg_coarse_field spread)
{
    const wg_physics *physics = weather->physics;
    float swing = wg_season_sign(season) * 2 * weather->tilt / (weather->tilt + EARTH_TILT);
    wg_field_blur(weather->land, 1.5f * weather->stretch, 1.5f * weather->stretch, spread);
    for (int y = 0; y < ROWS; y++) {
        float latitude = wg_field_latitude(y), tropical = wg_bell(latitude, 0, 30);
        float free = freedom(latitude);
        for (int cell = y * COLUMNS; cell < (y + 1) * COLUMNS; cell++) {
            float shift =
                swing * (physics->belt_swing + physics->land_swing * tropical * spread[cell]);
            weather->belt[season][cell] = latitude - free * (shift + weather->meander[cell]);
        }
    }
}

static void heat_lows(const wg_weather *weather, int season, wg_coarse_field pressure)
{
    const wg_physics *physics = weather->physics;
    for (int cell = 0; cell < WG_FIELD_CELLS; cell++) {
        int y = cell / COLUMNS;
        float sun = wg_season_sign(season) * weather->july_sun[y];
        float plateau = sun > 0 ? physics->plateau_heat * WG_MIN(weather->height[cell], 6.0f) : 0;
        pressure[cell] = -physics->monsoon * sun * weather->land[cell] * (1 + plateau) *
                         wg_bell(wg_field_latitude(y), 0, physics->monsoon_latitude);
    }
    float reach = physics->monsoon_reach * weather->stretch;
    wg_field_blur(pressure, reach, reach * 0.7f, pressure);
}

static void blow(const wg_physics *physics, const wg_coarse_field pressure, wg_flow *wind)
{
    wg_field_gradient(pressure, wind);
    for (int y = 0; y < ROWS; y++) {
        float turning = (float)wg_sin(wg_field_latitude(y) * WG_DEGREE), drag = physics->friction;
        float scale = -WIND_FOR_GRADIENT / (turning * turning + drag * drag);
        for (int cell = y * COLUMNS; cell < (y + 1) * COLUMNS; cell++) {
            float east = wind->east[cell], north = wind->north[cell];
            wind->east[cell] = scale * (drag * east + turning * north);
            wind->north[cell] = scale * (drag * north - turning * east);
        }
    }
}

bool wg_weather_wind(wg_context *context, wg_weather *weather, int season)
{
    const wg_physics *physics = weather->physics;
    wg_flow *wind = &weather->wind[season];
    float *pressure = WG_NEW(context, float, WG_FIELD_CELLS);
    if (!pressure)
        return false;
    place_belts(weather, season, pressure);
    heat_lows(weather, season, pressure);
    blow(physics, pressure, wind);
    for (int cell = 0; cell < WG_FIELD_CELLS; cell++) {
        float side = WG_CLAMP(wg_field_latitude(cell / COLUMNS) / 15, -1.0f, 1.0f);
        float straightening = (1 - SURFACE_MEANDER) * weather->meander[cell] *
                              freedom(wg_field_latitude(cell / COLUMNS));
        float belt = fabsf(weather->belt[season][cell] + straightening);
        weather->poleward[season][cell] = side * wind->north[cell];
        pressure[cell] += SUBTROPICAL_HIGH * wg_bell(belt, physics->high_latitude, 18) -
                          SUBPOLAR_LOW * wg_bell(belt, 64, 15) -
                          EQUATORIAL_LOW * wg_bell(belt, 0, 12);
    }
    blow(physics, pressure, wind);
    return true;
}

void wg_weather_steering(const wg_weather *weather, int season, float reach, wg_flow *flow)
{
    for (int cell = 0; cell < WG_FIELD_CELLS; cell++) {
        float jet = weather->physics->jet * wg_bell(fabsf(weather->belt[season][cell]), 48, 18);
        flow->east[cell] = reach * (weather->wind[season].east[cell] + jet);
        flow->north[cell] = reach * weather->wind[season].north[cell];
    }
}
