#include "planet/crop/crop.h"
#include "world/definition.h"
#include "world/planet.h"

#include <math.h>

#define OPTION(name, kind, field) WG_OPTION(name, kind, wg_crop_params, field)

static const wg_option options[] = {
    {WG_OPTIONAL("at", PAIR, wg_crop_params, at), "LON,LAT",
     "the middle of the window; by default the shore by the largest river", -360, 360,
     .basic = true, .excludes = "node"},
    {OPTION("node", TEXT, node), "ID|NAME", "put that place in the middle"},
    {OPTION("span", NUMBER, span), "KM", "the width of the window", 0.1, 1000000, .usual = "500",
     .basic = true},
    {OPTION("size", SIZE, size), "N", "cells along a side, or WxH", 1, WG_MAX_GRID, .usual = "1024",
     .basic = true},
    {OPTION("roughness", NUMBER, detail), "PERCENT", "how much finer relief to add", 0, 400,
     .usual = "100"},
    {0}};

static const wg_product products[] = {{"set:crop-lon set:crop-lat set:span-km"}, {0}};

static bool prepare(wg_context *context, void *params, bool has_input)
{
    (void)has_input;
    const wg_crop_params *asked = params;
    return !asked->at.given || fabs(asked->at.value.y) <= 90 ||
           wg_fail_usage(context, "--at is LON,LAT, and a latitude is from -90 to 90");
}

static bool run(wg_context *context, wg_world *world, const void *params)
{
    return wg_crop_run(context, world, params);
}

/* It makes every layer anew, in another space, and so edits none. */
const wg_stage wg_crop_stage = {
    {"crop", "cut a window out of a planet, as a grid with finer relief",
     "wgen-sphere -s 7 | wgen-plates | wgen-crop --at 20,45 --span 300 | wgen-render > terrain.png",
     options, sizeof(wg_crop_params), prepare},
    .suits = wg_is_planet,
    .needs = "a whole planet with heights, not a crop; run wgen-sphere first",
    .reads =
        "layer:height layer:sunken layer:drain layer:flow layer:lake layer:rain layer:temperature "
        "set:radius-km column:node.port",
    .products = products,
    .edits = "column:node.x column:node.y column:route.x column:route.y",
    .run = run};
