#include "planet/rivers/rivers.h"
#include "world/definition.h"
#include "world/planet.h"

#define OPTION(name, kind, field) WG_OPTION(name, kind, wg_rivers_params, field)

static const wg_option options[] = {
    {OPTION("erosion", NUMBER, erosion), "PERCENT", "how deep rivers cut their valleys", 0, 1000,
     .usual = "100", .basic = true},
    {OPTION("lakes", NUMBER, lakes), "PERCENT",
     "how well hollows hold their water; 0 cuts them open", 0, 1000, .usual = "100", .basic = true},
    {0}};

static const wg_product products[] = {
    {"layer:drain layer:flow layer:lake set:promise.drainage",
     .from = "layer:height layer:sunken layer:rain layer:temperature set:radius-km set:span-km"},
    {"layer:cut", .from = "layer:height"},
    {0}};

static bool run(wg_context *context, wg_world *world, const void *params)
{
    return wg_rivers_run(context, world, params);
}

const wg_stage wg_rivers_stage = {
    {"rivers", "drain the land, cut valleys and fill lakes",
     "wgen-sphere -s 7 | wgen-plates | wgen-climate | wgen-rivers | wgen-render > planet.png",
     options, sizeof(wg_rivers_params)},
    .suits = wg_is_whole_map,
    .needs = "a planet or a flat heightmap, not a crop; run wgen-sphere and wgen-climate first",
    .products = products,
    .edits = "layer:height",
    .run = run};
