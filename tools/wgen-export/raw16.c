/* wgen-export raw16 */
#include "exchange/terrain/terrain.h"
#include "export.h"

static void set_defaults(void *params)
{
    wg_terrain_params *terrain = params;
    *terrain = wg_terrain_defaults();
    terrain->raw = true;
}

const wg_command wg_raw16_command = {
    .name = "wgen-export raw16",
    .summary = "heights as headerless 16-bit samples, least byte first",
    .example = "wgen-sphere -s 7 | wgen-crop | wgen-export raw16 --for unity -o terrain.raw",
    .options = wg_terrain_options,
    .takes = WG_TAKES_OUTPUT,
    .params_size = sizeof(wg_terrain_params),
    .defaults = set_defaults,
    .run = wg_run_export,
    .user = &wg_terrain_format,
    .extensions = WG_EXTENSIONS("r16", "raw"),
};
