/* The weather of three seasons on the coarse grid: sun, then wind, sea, heat and rain. */
#ifndef WG_PLANET_CLIMATE_WEATHER_H
#define WG_PLANET_CLIMATE_WEATHER_H

#include "planet/climate/field.h"
#include "planet/climate/physics.h"
#include "world/climate.h"

/* After the two solstices comes the equinox, which stands for both spring and autumn. */
enum { WG_EQUINOX = WG_SEASONS, WG_RAIN_SEASONS };

typedef struct wg_weather {
    /* Given. */
    const wg_physics *physics;
    float tilt, warmth;  /* degrees of angle and of heat */
    float wetness;       /* 1 for Earth's */
    float variety;       /* 1 for the usual */
    float stretch;       /* the grid's megametres in one of the planet's */
    bool has_other_land; /* somewhere off a flat map, to turn the currents poleward */
    uint32_t seed;
    wg_coarse_field land;   /* the share of the cell */
    wg_coarse_field height; /* kilometres, counting the sea as 0 */

    /* Worked out. Temperatures are degrees Celsius at sea level. */
    wg_coarse_field meander;       /* degrees of latitude by which standing waves bend the belts */
    float sunshine[WG_FIELD_ROWS]; /* the year's, from the globe's mean, in 100 W a square metre */
    float july_sun[WG_FIELD_ROWS]; /* what July has more, and January less */
    float enclosed[WG_FIELD_ROWS]; /* 0 where the sea runs right round, 1 between continents */
    wg_coarse_field inland;        /* the share of land for a thousand kilometres around */
    wg_flow landward, uphill;      /* the gradients of that, and of the height as smoothed */
    wg_coarse_field calm_heat;     /* the year's temperature if nothing moved */
    wg_coarse_field belt[WG_RAIN_SEASONS];     /* latitude counted from the tropical rain belt */
    wg_flow wind[WG_RAIN_SEASONS];             /* metres a second, at the surface */
    wg_coarse_field poleward[WG_RAIN_SEASONS]; /* the part of it that land's heat sends poleward */
    wg_flow current[WG_SEASONS];
    wg_coarse_field sea_warmth;      /* how much warmer the sea is than its latitude */
    wg_coarse_field sea[WG_SEASONS]; /* below freezing under ice */
    wg_coarse_field air[WG_RAIN_SEASONS];
    wg_coarse_field rain[WG_RAIN_SEASONS]; /* millimetres a month */
} wg_weather;

bool wg_weather_run(wg_context *context, wg_weather *weather);

/* Its steps, in order. Those that take `season` may run side by side. */
void wg_weather_waves(const wg_context *context, wg_weather *weather);
bool wg_weather_sun(wg_context *context, wg_weather *weather);
bool wg_weather_wind(wg_context *context, wg_weather *weather, int season);
bool wg_weather_currents(wg_context *context, wg_weather *weather, int season);
bool wg_weather_sea(wg_context *context, wg_weather *weather);
bool wg_weather_heat(wg_context *context, wg_weather *weather, int season);
bool wg_weather_rain(wg_context *context, wg_weather *weather, int season);

/* The wind that carries heat and vapour, scaled by `reach`. */
void wg_weather_steering(const wg_weather *weather, int season, float reach, wg_flow *flow);

/* 1 in July, -1 in January and 0 between. */
static inline float wg_season_sign(int season)
{
    return season == WG_EQUINOX ? 0.0f : season == WG_JULY ? 1.0f : -1.0f;
}

#define WG_FIRST_ICE (-2.0f) /* degrees */
#define WG_SOLID_ICE (-7.0f)

/* The share of the sea that is frozen. */
static inline float wg_sea_ice(float degrees)
{
    return wg_smoothstep(WG_FIRST_ICE, WG_SOLID_ICE, degrees);
}

/* Close to the exponential between -8 and 8, always positive, and many times cheaper. */
static inline float wg_compounded(float exponent)
{
    float small = WG_CLAMP(exponent, -16.0f, 16.0f) * (1.0f / 16);
    float value = 1 + small * (1 + small * (0.5f + small * (1.0f / 6)));
    value *= value;
    value *= value;
    value *= value;
    return value * value;
}

/* 1 at `middle`, and about a third at `width` from it. */
static inline float wg_bell(float value, float middle, float width)
{
    float away = (value - middle) / width, fall = WG_MAX(1 - away * away * (1.0f / 8), 0.0f);
    fall *= fall;
    fall *= fall;
    return fall * fall;
}

#endif
