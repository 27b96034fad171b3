#include "cli/cli.h"
#include "exchange/heightmap/picture_import.h"

static const wg_option options[] = {
    {WG_OPTION("size", SIZE, wg_mask_params, space.size), "N",
     "cells along a face (512), or the tile map's WxH (the picture's)", 1, WG_MAX_GRID},
    {WG_OPTION("flat", FLAG, wg_mask_params, space.flat), NULL,
     "make a tile map for wgen-coast, not a planet"},
    {WG_OPTION("threshold", NUMBER, wg_mask_params, threshold), "PERCENT",
     "the brightness from which a pixel is land", 0, 100},
    {WG_OPTION("invert", FLAG, wg_mask_params, invert), NULL, "the land is dark, the water bright"},
    {0}};

static void defaults(void *params)
{
    *(wg_mask_params *)params = wg_mask_defaults();
}

static bool import(wg_context *context, const wg_source *source, const void *params,
                   wg_world *world)
{
    return wg_import_mask(context, source, params, world);
}

static bool run(wg_cli *cli, void *params)
{
    (void)params;
    return wg_run_import(cli, import);
}

const wg_command wg_mask_command = {
    .name = "wgen-import mask",
    .summary = "take land and water from a painted PNG",
    .example = "wgen-import mask continents.png | wgen-sphere -s 7 - | wgen-render > planet.png",
    .options = options,
    .takes = WG_TAKES_OUTPUT | WG_TAKES_FORM | WG_TAKES_SEED,
    .params_size = sizeof(wg_mask_params),
    .defaults = defaults,
    .run = run};
