/* The sea fills the air with vapour, the wind carries it, and it falls at a rate of
 *
 *     lift * capacity * (vapour / capacity)^3
 *
 * where the capacity falls with the temperature, and so with height. What falls on a range is
 * missing behind it. Newton's method turns the cube into a few linear problems. */
#include "planet/climate/weather.h"

enum { COLUMNS = WG_FIELD_COLUMNS, NEWTON_STEPS = 3, RAIN_SWEEPS = 2 };
#define REFERENCE_HEAT 15.0f /* degrees at which the capacity is 1 */
#define FIRST_HUMIDITY 0.6f
#define MOST_RECYCLED 0.9f
#define FOREST_WIDTH 11.0f /* degrees */
#define LEAST_LOSS 0.01f
#define STORM_WIDTH 14.0f

typedef struct moist_air {
    wg_transport transport;
    wg_flow slope;
    wg_coarse_field vapour, capacity, rate; /* rain is rate * vapour^3 */
} moist_air;

static float capacity_at(const wg_physics *physics, float degrees)
{
    return wg_compounded(physics->vapour_growth *
                         (WG_CLAMP(degrees, -60.0f, 45.0f) - REFERENCE_HEAT));
}

/* Near the value while that is small, and never past the limit. */
static float ease(float value, float limit)
{
    return value * limit / (limit + fabsf(value));
}

/* From the belts: rising in the tropics and along storm tracks, and sinking between. */
static float belt_lift(const wg_weather *weather, int cell, float belt, float sun)
{
    const wg_physics *physics = weather->physics;
    float island = wg_smoothstep(0, 0.4f, weather->land[cell]) *
                   wg_smoothstep(0.55f, 0.1f, weather->inland[cell]);
    float sinking = physics->sinking * (1 - physics->island_lift * island) *
                    (1 + physics->summer_sinking * ease(sun, 4));
    float stormy = wg_smoothstep(-STORM_WIDTH, STORM_WIDTH, belt - physics->storm_latitude);
    return physics->tropical_lift * wg_bell(belt, 0, physics->tropical_width) -
           sinking * wg_bell(belt, physics->sinking_latitude, physics->sinking_width) +
           physics->storm_lift * stormy;
}

/* From the lie of the continents. Each effect has its own band of latitude. */
static float continent_lift(const wg_weather *weather, int cell, float belt, float sun)
{
    const wg_physics *physics = weather->physics;
    float side = WG_CLAMP(wg_field_latitude(cell / COLUMNS) / 15, -1.0f, 1.0f);
    float plateau =
        side * weather->uphill.north[cell] * WG_MAX(sun + 0.3f, 0.0f) * wg_bell(belt, 20, 25);
    float east_coast = -weather->landward.east[cell] * wg_bell(belt, 26, 16);
    float interior = weather->inland[cell] * weather->inland[cell] * wg_bell(belt, 40, 14);
    return physics->plateau_lift * ease(4 * plateau, 4) + physics->east_coast_lift * east_coast -
           physics->inland_sinking * interior +
           physics->summer_lift * ease(sun, 4) * weather->land[cell];
}

/* The logarithm of what the rain is multiplied by. */
static float lift_at(const wg_weather *weather, const moist_air *air, int season, int cell)
{
    const wg_physics *physics = weather->physics;
    const wg_flow *flow = &air->transport.flow;
    float belt = fabsf(weather->belt[season][cell]);
    float sun = wg_season_sign(season) * weather->july_sun[cell / COLUMNS];
    float climb =
        flow->east[cell] * air->slope.east[cell] + flow->north[cell] * air->slope.north[cell];
    return belt_lift(weather, cell, belt, sun) + continent_lift(weather, cell, belt, sun) +
           physics->poleward_lift * ease(weather->poleward[season][cell], 10) +
           physics->warm_sea_lift * ease(weather->sea_warmth[cell], 6) +
           ease(physics->slope_lift * climb / physics->vapour_reach, 2);
}

static void prepare(const wg_weather *weather, int season, moist_air *air)
{
    const wg_physics *physics = weather->physics;
    wg_weather_steering(weather, season, physics->vapour_reach, &air->transport.flow);
    wg_field_gradient(weather->height, &air->slope);
    for (int cell = 0; cell < WG_FIELD_CELLS; cell++) {
        float lift = wg_compounded(lift_at(weather, air, season, cell));
        float held =
            capacity_at(physics, weather->air[season][cell] -
                                     physics->thinning * physics->lapse * weather->height[cell]);
        float water = season == WG_EQUINOX
                          ? (weather->sea[WG_JANUARY][cell] + weather->sea[WG_JULY][cell]) / 2
                          : weather->sea[season][cell];
        air->rate[cell] = lift / (held * held);
        air->capacity[cell] = capacity_at(physics, WG_MIN(water, weather->air[season][cell] + 3));
        air->vapour[cell] = FIRST_HUMIDITY * held;
        air->transport.mixing[cell] = physics->vapour_mixing;
    }
}

static void linearise(const wg_weather *weather, moist_air *air)
{
    const wg_physics *physics = weather->physics;
    for (int cell = 0; cell < WG_FIELD_CELLS; cell++) {
        float vapour = air->vapour[cell], land = weather->land[cell];
        float filling = physics->evaporation * (1 - land);
        float forest =
            physics->forest_recycling * wg_bell(weather->belt[WG_EQUINOX][cell], 0, FOREST_WIDTH);
        float falling = (1 - WG_MIN(physics->recycling + forest, MOST_RECYCLED) * land) *
                        air->rate[cell] * vapour * vapour;
        float crossed = 1 + land * (1 / weather->stretch - 1); /* kilometres, beside Earth's */
        falling *= crossed;
        air->transport.loss[cell] = filling + 3 * falling + LEAST_LOSS * crossed;
        air->transport.gain[cell] = filling * air->capacity[cell] + 2 * falling * vapour;
    }
}

bool wg_weather_rain(wg_context *context, wg_weather *weather, int season)
{
    moist_air *air = WG_NEW(context, moist_air, 1);
    if (!air)
        return false;
    prepare(weather, season, air);
    /* On a smaller planet, vapour must be carried over more cells. */
    int sweeps = (int)(RAIN_SWEEPS * WG_MAX(weather->stretch, 1.0f));
    for (int step = 0; step < NEWTON_STEPS; step++) {
        linearise(weather, air);
        wg_transport_solve(&air->transport, sweeps, air->vapour);
    }
    float *rain = weather->rain[season], scale = weather->physics->rainfall * weather->wetness;
    for (int cell = 0; cell < WG_FIELD_CELLS; cell++)
        rain[cell] =
            scale * air->rate[cell] * air->vapour[cell] * air->vapour[cell] * air->vapour[cell];
    return true;
}
