#include "cli/stage.h"
#include "planet/climate/climate.h"
#include "world/planet.h"

static const wg_option options[] = {
    {WG_OPTION("tilt", NUMBER, wg_climate_params, tilt), "DEGREES",
     "the tilt of the axis, which makes the seasons", 0, 90},
    {WG_OPTION("warmth", NUMBER, wg_climate_params, warmth), "DEGREES",
     "how much warmer than Earth, or if negative colder", -100, 100},
    {WG_OPTION("wetness", NUMBER, wg_climate_params, wetness), "PERCENT",
     "how much rain falls, beside Earth's", 0, 1000},
    {WG_OPTION("variety", NUMBER, wg_climate_params, variety), "PERCENT",
     "how far chance bends the belts and mottles them", 0, 300},
    {WG_OPTION("latitude", NUMBER, wg_climate_params, latitude), "DEGREES",
     "where a flat map's middle lies (its own, or 42)", -90, 90},
    {WG_OPTION("span", NUMBER, wg_climate_params, span), "KM",
     "how wide a flat map is (its own, or 500)", 0.01, 20000},
    {WG_OPTION("biomes", FILE, wg_climate_params, biomes), "FILE", "the table that names biomes",
     .folder = "biomes"},
    {0}};

static void defaults(void *params)
{
    *(wg_climate_params *)params = wg_climate_defaults();
}

static bool run(wg_context *context, wg_world *world, const void *params)
{
    return wg_climate_run(context, world, params);
}

static const wg_stage stage = {
    .command = {.name = "wgen-climate",
                .summary = "give a planet seasons, winds, currents, rain and biomes",
                .example = "wgen-sphere -s 7 | wgen-plates | wgen-climate | "
                           "wgen-render --layer biome > biomes.png",
                .options = options,
                .params_size = sizeof(wg_climate_params),
                .defaults = defaults},
    .suits = wg_is_whole_map,
    .needs = "a planet or a flat heightmap, not a crop; run wgen-sphere first",
    .run = run};

int main(int argc, char **argv)
{
    return wg_stage_main(argc, argv, &stage);
}
