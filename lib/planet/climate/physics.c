/* Each began as a physical estimate, and was then tuned, with a penalty for straying from it,
 * against Earth's observed Koppen map. After a change, run test/earth/koppen.py. */
#include "planet/climate/physics.h"

const wg_physics wg_earth_physics = {
    .mean_heat = 17.5f,
    .sun_heat = 15.1f,
    .polar_summer = 0.149f,
    .open_sea_chill = 7.75f,
    .land_summer = 4.33f,
    .land_winter = 9.93f,
    .sea_season = 2.21f,
    .snow_chill = 0.4f,
    .dry_heat = 7.61f,
    .lapse = 4.94f,
    .air_reach = 0.265f,
    .air_mixing = 0.605f,
    .belt_swing = 6.44f,
    .land_swing = 4.87f,
    .high_latitude = 33.4f,
    .monsoon = 6.81f,
    .monsoon_reach = 0.631f,
    .monsoon_latitude = 44.8f,
    .plateau_heat = 1.18f,
    .friction = 0.282f,
    .jet = 3.1f,
    .sea_memory = 14.0f,
    .overturning = 0.143f,
    .upwelling = 0.414f,
    .rainfall = 235.0f,
    .vapour_growth = 0.0396f,
    .thinning = 0.349f,
    .evaporation = 2.15f,
    .vapour_reach = 0.306f,
    .vapour_mixing = 0.403f,
    .recycling = 0.72f,
    .forest_recycling = 0.317f,
    .lingering = 0.328f,
    .tropical_lift = 0.884f,
    .tropical_width = 9.95f,
    .sinking = 3.17f,
    .sinking_latitude = 21.0f,
    .summer_sinking = 0.185f,
    .sinking_width = 11.8f,
    .storm_lift = 0.0474f,
    .storm_latitude = 37.7f,
    .inland_sinking = 0.778f,
    .east_coast_lift = 5.97f,
    .island_lift = 0.617f,
    .plateau_lift = 1.05f,
    .poleward_lift = 0.262f,
    .summer_lift = 0.868f,
    .warm_sea_lift = 0.346f,
    .slope_lift = 0.0713f,
    .ridge_lift = 0.491f,
    .height_lift = 0.119f,
};

wg_physics wg_stretched_physics(float stretch)
{
    wg_physics physics = wg_earth_physics;
    physics.air_reach *= stretch;
    physics.air_mixing *= stretch * stretch;
    physics.monsoon_reach *= stretch;
    physics.vapour_reach *= stretch;
    physics.vapour_mixing *= stretch * stretch;
    physics.slope_lift *= stretch;
    return physics;
}
