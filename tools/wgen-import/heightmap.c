#include "cli/cli.h"
#include "exchange/heightmap/picture_import.h"

static const wg_option options[] = {
    {WG_OPTION("range", PAIR, wg_heightmap_params, range), "MIN,MAX",
     "the heights of black and of white, in metres", -1000000, 1000000},
    {WG_OPTION("size", SIZE, wg_heightmap_params, space.size), "N",
     "cells along a face (512), or the grid's WxH (the picture's)", 1, WG_MAX_GRID},
    {WG_OPTION("flat", FLAG, wg_heightmap_params, space.flat), NULL, "make a grid, not a planet"},
    {0}};

static void defaults(void *params)
{
    *(wg_heightmap_params *)params = wg_heightmap_defaults();
}

static bool import(wg_context *context, const wg_source *source, const void *params,
                   wg_world *world)
{
    return wg_import_heightmap(context, source, params, world);
}

static bool run(wg_cli *cli, void *params)
{
    wg_pair range = ((const wg_heightmap_params *)params)->range;
    if (!wg_run_import(cli, import))
        return false;
    if (!wg_option_given(cli, "range"))
        wg_warn(cli->context,
                "took black as %g m and white as %g m; --range gives the true heights", range.x,
                range.y);
    return true;
}

const wg_command wg_heightmap_command = {
    .name = "wgen-import heightmap",
    .summary = "make a planet, or a grid, from a PNG of heights",
    .example = "wgen-import heightmap earth.png --range -11000,8850 | wgen-climate | "
               "wgen-render > earth-map.png",
    .options = options,
    .takes = WG_TAKES_OUTPUT | WG_TAKES_FORM | WG_TAKES_SEED,
    .params_size = sizeof(wg_heightmap_params),
    .defaults = defaults,
    .run = run};
