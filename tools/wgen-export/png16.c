/* wgen-export png16, and all that raw16 shares with it. */
#include "exchange/path.h"
#include "exchange/terrain/terrain.h"
#include "export.h"

#include <string.h>

const wg_option wg_terrain_options[] = {
    {WG_OPTION("for", CHOICE, wg_terrain_params, engine), NULL,
     "suit this engine's sizes, row order and zero level", .choices = wg_engine_names},
    {WG_OPTION("width", INT, wg_terrain_params, width), "PIXELS",
     "the width; without it, about a pixel a cell", 2, WG_MAX_RASTER},
    {WG_OPTION("range", PAIR, wg_terrain_params, range), "MIN,MAX",
     "the values of black and white; without it, the lowest and highest", -WG_LARGEST_VALUE,
     WG_LARGEST_VALUE},
    {WG_OPTION("layer", TEXT, wg_terrain_params, layer), "NAME",
     "another layer than height; one of classes, such as biome, gives a mask for each"},
    {0},
};

static bool write_masks(wg_cli *cli, const wg_world *world, wg_sink *sink, const char **advice)
{
    const wg_terrain_params *params = cli->params;
    const char *path = wg_output_path(cli, world), *folder_path = wg_export_folder(cli, world);
    const char *stem = path ? wg_path_stem(cli->context, path) : params->layer;
    const char *extension = path && stem  ? wg_base_name(path) + strlen(stem)
                            : params->raw ? ".r16"
                                          : ".png";
    wg_folder folder = wg_folder_at(folder_path);
    return !wg_failed(cli->context) &&
           wg_write_masks(sink, world, params, &folder, stem, extension, advice);
}

static bool write_world(wg_cli *cli, const wg_world *world)
{
    const wg_terrain_params *params = cli->params;
    const char *advice = NULL;
    wg_sink *sink = wg_open_output(cli, world, WG_OUTPUT_BINARY | WG_OUTPUT_SINGLE);
    if (!sink ||
        !(wg_is_class_layer(world, params->layer) ? write_masks(cli, world, sink, &advice)
                                                  : wg_write_terrain(sink, world, params, &advice)))
        return false;
    if (wg_sink_flush(sink))
        wg_say(cli, "%s", advice);
    return !wg_failed(cli->context);
}

const wg_format wg_terrain_format = {wg_has_heights, "a planet, or a grid of heights", write_world};

static void set_defaults(void *params)
{
    *(wg_terrain_params *)params = wg_terrain_defaults();
}

const wg_command wg_png16_command = {
    .name = "wgen-export png16",
    .summary = "heights as a 16-bit grey PNG, or masks for painting terrain",
    .example = "wgen-sphere -s 7 | wgen-crop | wgen-export png16 --for unreal -o terrain.png",
    .options = wg_terrain_options,
    .takes = WG_TAKES_OUTPUT,
    .params_size = sizeof(wg_terrain_params),
    .defaults = set_defaults,
    .run = wg_run_export,
    .user = &wg_terrain_format,
    .extensions = WG_EXTENSIONS("png"),
};
