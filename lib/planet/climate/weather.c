#include "planet/climate/weather.h"

#include "base/parallel.h"

#define WET_MONTH 60.0f /* millimetres that keep the ground cool */

typedef struct seasonal_step {
    wg_weather *weather;
    bool (*run)(wg_context *context, wg_weather *weather, int season);
} seasonal_step;

static bool run_season(wg_context *worker, void *argument, size_t season, size_t end)
{
    (void)end;
    const seasonal_step *step = argument;
    return step->run(worker, step->weather, (int)season);
}

static bool each_season(wg_context *context, size_t seasons, seasonal_step step)
{
    return wg_parallel(context, seasons, 1, run_season, &step);
}

/* Some of the rain of spring and autumn lasts into it, and land with none bakes. */
static void settle_solstice(wg_weather *weather, int season)
{
    for (int cell = 0; cell < WG_FIELD_CELLS; cell++) {
        weather->rain[season][cell] =
            wg_lerp(weather->rain[season][cell], weather->rain[WG_EQUINOX][cell],
                    weather->physics->lingering);
        float dryness = WET_MONTH / (WET_MONTH + weather->rain[season][cell]);
        float sunny = wg_smoothstep(0, 25, weather->air[season][cell]);
        weather->air[season][cell] +=
            weather->physics->dry_heat * weather->land[cell] * dryness * sunny;
    }
}

static void outline_continents(wg_weather *weather)
{
    float stretch = weather->stretch;
    wg_field_blur(weather->height, 0.8f * stretch, 0.8f * stretch, weather->inland);
    wg_field_gradient(weather->inland, &weather->uphill);
    wg_field_blur(weather->land, stretch, 0.6f * stretch, weather->inland);
    wg_field_gradient(weather->inland, &weather->landward);
}

bool wg_weather_run(wg_context *context, wg_weather *weather)
{
    outline_continents(weather);
    wg_weather_waves(context, weather);
    if (!wg_weather_sun(context, weather) ||
        !each_season(context, WG_RAIN_SEASONS, (seasonal_step){weather, wg_weather_wind}) ||
        !each_season(context, WG_SEASONS, (seasonal_step){weather, wg_weather_currents}) ||
        !wg_weather_sea(context, weather) ||
        !each_season(context, WG_SEASONS, (seasonal_step){weather, wg_weather_heat}))
        return false;
    for (int cell = 0; cell < WG_FIELD_CELLS; cell++)
        weather->air[WG_EQUINOX][cell] =
            (weather->air[WG_JANUARY][cell] + weather->air[WG_JULY][cell]) / 2;
    if (!each_season(context, WG_RAIN_SEASONS, (seasonal_step){weather, wg_weather_rain}))
        return false;
    settle_solstice(weather, WG_JANUARY);
    settle_solstice(weather, WG_JULY);
    return true;
}
