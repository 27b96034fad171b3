#include "planet/climate/climate.h"
#include "world/definition.h"
#include "world/planet.h"

#define OPTION(name, kind, field) WG_OPTION(name, kind, wg_climate_params, field)
#define OPTIONAL(name, kind, field) WG_OPTIONAL(name, kind, wg_climate_params, field)

static const wg_option options[] = {
    {OPTION("tilt", NUMBER, tilt), "DEGREES", "the tilt of the axis, which makes the seasons", 0,
     90, .usual = "23.44", .basic = true},
    {OPTION("warmth", NUMBER, warmth), "DEGREES",
     "how much warmer than Earth, or if negative colder", -100, 100, .usual = "0", .basic = true},
    {OPTION("wetness", NUMBER, wetness), "PERCENT", "how much rain falls, relative to Earth", 0,
     1000, .usual = "100", .basic = true},
    {OPTION("variety", NUMBER, variety), "PERCENT",
     "how much chance varies the belts of wind, heat and rain", 0, 300, .usual = "100"},
    {OPTIONAL("latitude", NUMBER, latitude), "DEGREES",
     "where a flat map's middle lies; by default its own, or 42", -90, 90},
    {OPTIONAL("span", NUMBER, span), "KM", "how wide a flat map is; by default its own, or 500",
     0.01, 20000},
    {OPTION("biomes", FILE, biomes), "FILE", "the table that names biomes", .folder = "biomes",
     .usual = "earth"},
    {0}};

static const wg_product products[] = {
    {"layer:temperature layer:swing layer:rain layer:koppen layer:biome table:koppen table:biome "
     "layer:wind_east_jan layer:wind_north_jan layer:current_east_jan layer:current_north_jan "
     "layer:wind_east_jul layer:wind_north_jul layer:current_east_jul layer:current_north_jul "
     "layer:ice_jan layer:ice_jul set:tilt set:promise.climate " WG_SEA_PARTS,
     .from = "layer:height set:radius-km"},
    {0}};

static bool run(wg_context *context, wg_world *world, const void *params)
{
    return wg_climate_run(context, world, params);
}

const wg_stage wg_climate_stage = {
    {"climate", "give a planet or a flat map seasons, winds, rain and biomes",
     "wgen-sphere -s 7 | wgen-plates | wgen-climate | wgen-render --layer biome > biomes.png",
     options, sizeof(wg_climate_params)},
    .suits = wg_is_whole_map,
    .needs = "heights: a whole planet, or an imported heightmap; run wgen-sphere first",
    .reads = "layer:cut layer:continent layer:plate column:node.x column:node.y",
    .products = products,
    .edits = "column:node.biome column:origin.biome set:latitude set:span-km",
    .run = run};
