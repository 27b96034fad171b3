#include "planet/plates/plates.h"
#include "world/definition.h"
#include "world/planet.h"

#define OPTION(name, kind, field) WG_OPTION(name, kind, wg_plates_params, field)

static const wg_option options[] = {
    {OPTION("plates", INT, plates), "N", "how many plates", 2, WG_MOST_PLATES, .usual = "18",
     .basic = true},
    {OPTION("activity", NUMBER, activity), "PERCENT",
     "how much the plates' boundaries raise and sink", 0, 300, .usual = "100", .basic = true},
    {OPTION("hotspots", INT, hotspots), "N", "how many chains of volcanoes", 0, WG_MOST_HOTSPOTS,
     .usual = "20"},
    {OPTION("relief", NUMBER, relief), "PERCENT", "how high the land rises", 1, 400, .usual = "100",
     .basic = true},
    {0}};

static const wg_product products[] = {
    {"layer:plate table:plate set:land-tolerance", .from = "layer:height table:craton"}, {0}};

static bool run(wg_context *context, wg_world *world, const void *params)
{
    return wg_plates_run(context, world, params);
}

const wg_stage wg_plates_stage = {
    {"plates", "fit plates to a planet, and raise the relief that they make",
     "wgen-sphere -s 7 | wgen-plates | wgen-render > planet.png", options,
     sizeof(wg_plates_params)},
    .suits = wg_is_planet,
    .needs = "a whole planet with heights, not a crop; run wgen-sphere first",
    .reads = "set:promise.land set:promise.continents set:promise.balance set:promise.ocean "
             "set:promise.sea-route",
    .products = products,
    .edits = "layer:height",
    .run = run};
