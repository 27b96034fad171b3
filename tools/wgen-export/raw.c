/* wgen-export raw */
#include "exchange/raw/raw.h"
#include "export.h"

static const wg_option options[] = {
    {WG_OPTION("layer", TEXT, wg_raw_params, layer), "NAME",
     "the layer to write; without it, the first"},
    {0},
};

static bool suits(const wg_world *world)
{
    return world->layer_count > 0;
}

static bool write_world(wg_cli *cli, const wg_world *world)
{
    wg_sink *sink = wg_open_output(cli, world, WG_OUTPUT_BINARY | WG_OUTPUT_SINGLE);
    return sink && wg_write_raw(sink, world, cli->params);
}

const wg_command wg_raw_command = {
    .name = "wgen-export raw",
    .summary = "a layer's cells untouched, with no header",
    .example = "wgen-sphere -s 7 | wgen-export raw --layer height -o height.bin",
    .options = options,
    .takes = WG_TAKES_OUTPUT,
    .params_size = sizeof(wg_raw_params),
    .run = wg_run_export,
    .user = &(const wg_format){suits, "a world with layers", write_world},
    .extensions = WG_EXTENSIONS("bin"),
};
