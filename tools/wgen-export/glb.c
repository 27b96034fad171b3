/* wgen-export glb */
#include "exchange/glb/glb.h"
#include "exchange/sampling.h"
#include "export.h"

static const wg_option options[] = {
    {WG_OPTION("detail", INT, wg_glb_params, detail), "N",
     "squares along a cube's face or a crop's side; without it, one a cell, up to 256 or 512", 1,
     WG_MAX_DETAIL},
    {WG_OPTION("exaggerate", NUMBER, wg_glb_params, exaggeration), "FACTOR",
     "multiply heights by this; without it, 15 on an Earth-sized globe and 1 on a crop", 0, 1000},
    {WG_OPTION("sea-floor", FLAG, wg_glb_params, sea_floor), NULL,
     "model the sea's floor in place of its surface"},
    {WG_OPTION("style", CHOICE, wg_glb_params, picture.style), NULL,
     "how to colour the ground; without it, the best that the layers allow",
     .choices = wg_style_names},
    {WG_OPTION("palette", FILE, wg_glb_params, picture.palette), "FILE",
     "colours to lay over the style's own", .folder = "palettes"},
    {0},
};

static void set_defaults(void *params)
{
    *(wg_glb_params *)params = wg_glb_defaults();
}

static bool write_world(wg_cli *cli, const wg_world *world)
{
    wg_sink *sink = wg_open_output(cli, world, WG_OUTPUT_BINARY | WG_OUTPUT_SINGLE);
    return sink && wg_write_glb(sink, world, cli->params);
}

const wg_command wg_glb_command = {
    .name = "wgen-export glb",
    .summary = "a coloured mesh of a globe or of a crop's terrain",
    .example = "wgen-sphere -s 7 | wgen-export glb -o globe.glb",
    .options = options,
    .takes = WG_TAKES_OUTPUT,
    .params_size = sizeof(wg_glb_params),
    .defaults = set_defaults,
    .run = wg_run_export,
    .user = &(const wg_format){wg_has_heights, "a planet, or a grid of heights", write_world},
    .extensions = WG_EXTENSIONS("glb"),
};
