#include "cli/stage.h"
#include "planet/crop/crop.h"
#include "world/planet.h"

#include <math.h>

static const wg_option options[] = {
    {WG_OPTION("at", PAIR, wg_crop_params, at), "LON,LAT",
     "the middle of the window; by default the shore by the largest river", -360, 360},
    {WG_OPTION("node", TEXT, wg_crop_params, node), "ID|NAME", "put that place in the middle"},
    {WG_OPTION("span", NUMBER, wg_crop_params, span), "KM", "the width of the window", 0.1,
     1000000},
    {WG_OPTION("size", SIZE, wg_crop_params, size), "N", "cells along a side, or WxH", 1,
     WG_MAX_GRID},
    {WG_OPTION("roughness", NUMBER, wg_crop_params, detail), "PERCENT",
     "how much finer relief to add", 0, 400},
    {0}};

static void defaults(void *params)
{
    *(wg_crop_params *)params = wg_crop_defaults();
}

static bool prepare(wg_cli *cli, void *params, bool *done)
{
    (void)done;
    if (wg_option_given(cli, "at") && wg_option_given(cli, "node"))
        return wg_fail_usage(cli->context, "--at and --node both choose the middle; give one");
    if (wg_option_given(cli, "at") && fabs(((wg_crop_params *)params)->at.y) > 90)
        return wg_fail_usage(cli->context, "--at is LON,LAT, and a latitude is from -90 to 90");
    return true;
}

static bool run(wg_context *context, wg_world *world, const void *params)
{
    return wg_crop_run(context, world, params);
}

static const wg_stage stage = {
    .command = {.name = "wgen-crop",
                .summary = "cut a window out of a planet, as a grid with finer relief",
                .example = "wgen-sphere -s 7 | wgen-plates | wgen-crop --at 20,45 --span 300 | "
                           "wgen-render > terrain.png",
                .options = options,
                .params_size = sizeof(wg_crop_params),
                .defaults = defaults},
    .suits = wg_is_planet,
    .needs = "a whole planet with heights, not a crop; run wgen-sphere first",
    .run = run,
    .prepare = prepare};

int main(int argc, char **argv)
{
    return wg_stage_main(argc, argv, &stage);
}
