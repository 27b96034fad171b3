/* wgen-import tiled */
#include "tiled.h"

static const wg_option options[] = {
    WG_TILED_OPTIONS,
    {WG_OPTION("zone", TEXT, wg_tiled_import_params, zones), "LAYERS",
     "layers that mark your own prefabs, for wgen-coast to pad and spare"},
    {0},
};

static bool import(wg_context *context, const wg_source *source, const void *params,
                   wg_world *world)
{
    return wg_import_tiled(context, source, params, world);
}

static bool run(wg_cli *cli, void *params)
{
    (void)params;
    return wg_run_import(cli, import);
}

const wg_command wg_tiled_command = {
    .name = "wgen-import tiled",
    .summary = "a level from an orthogonal Tiled map, .tmx or .tmj",
    .example = "wgen-import tiled --blocked Walls town.tmx | wgen-coast | wgen-render > town.png",
    .options = options,
    .takes = WG_TAKES_OUTPUT | WG_TAKES_FORM | WG_TAKES_SEED,
    .params_size = sizeof(wg_tiled_import_params),
    .defaults = wg_tiled_option_defaults,
    .run = run,
};
