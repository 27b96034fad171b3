/* wgen-export geotiff */
#include "exchange/geotiff/geotiff.h"
#include "exchange/sampling.h"
#include "export.h"

static const wg_option options[] = {
    {WG_OPTION("layer", TEXT, wg_geotiff_params, layer), "NAME",
     "the layer to write; without it, height"},
    {WG_OPTION("width", INT, wg_geotiff_params, width), "PIXELS",
     "the width; without it, four times the planet's size", 2, WG_MAX_RASTER},
    {0},
};

static bool suits(const wg_world *world)
{
    return world->space.kind == WG_CUBE && world->layer_count > 0;
}

static bool write_world(wg_cli *cli, const wg_world *world)
{
    wg_sink *sink = wg_open_output(cli, world, WG_OUTPUT_BINARY | WG_OUTPUT_SINGLE);
    return sink && wg_write_geotiff(sink, world, cli->params);
}

const wg_command wg_geotiff_command = {
    .name = "wgen-export geotiff",
    .summary = "a planet's layer, georeferenced",
    .example = "wgen-sphere -s 7 | wgen-export geotiff -o height.tif",
    .options = options,
    .takes = WG_TAKES_OUTPUT,
    .params_size = sizeof(wg_geotiff_params),
    .run = wg_run_export,
    .user = &(const wg_format){suits, "a planet", write_world},
    .extensions = WG_EXTENSIONS("tif", "tiff"),
};
