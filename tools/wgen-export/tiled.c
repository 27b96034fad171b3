/* wgen-export tiled */
#include "draw/level/level.h"
#include "exchange/path.h"
#include "exchange/tiled/write/export.h"
#include "export.h"
#include "world/tilemap.h"

#include <unistd.h>

static const wg_option options[] = {
    {WG_OPTION("tileset", FILE, wg_tiled_params, tileset), "FILE",
     "lay your own tiles, by the rules in this file"},
    {WG_OPTION("tile-size", INT, wg_tiled_params, tile_size), "PIXELS",
     "the side of a generated tile", 2, WG_MAX_TILE_PIXELS},
    {WG_OPTION("palette", FILE, wg_tiled_params, palette), "FILE", "colours for generated tiles",
     .folder = "palettes"},
    {WG_OPTION("generated", FLAG, wg_tiled_params, generated), NULL,
     "use generated tiles even where the level has art from Tiled"},
    {WG_OPTION("images", TEXT, wg_tiled_params, images), "FOLDER",
     "where the paths of that art's images start; without it, here"},
    {0},
};

static void set_defaults(void *params)
{
    *(wg_tiled_params *)params = wg_tiled_defaults();
}

static bool exists(const char *path)
{
    return access(path, F_OK) == 0;
}

static bool write_world(wg_cli *cli, const wg_world *world)
{
    if (wg_same_word(wg_output_extension(cli), "tmx"))
        return wg_fail_usage(cli->context,
                             "the map is JSON, so name it .tmj; Tiled can save it as .tmx");
    wg_sink *sink = wg_open_output(cli, world, WG_OUTPUT_SINGLE);
    const char *folder = sink ? wg_export_folder(cli, world) : NULL;
    if (!folder)
        return false;
    wg_tiled_place place = {wg_real_path(cli->context, "."), wg_real_path(cli->context, folder),
                            wg_folder_at(folder), wg_load_file, exists};
    return place.working && place.folder && wg_write_tiled(sink, world, cli->params, &place);
}

const wg_command wg_tiled_command = {
    .name = "wgen-export tiled",
    .summary = "a level as a Tiled map, with its tileset beside it",
    .example = "wgen-tiles -s 7 | wgen-export tiled -o level.tmj",
    .options = options,
    .takes = WG_TAKES_OUTPUT,
    .params_size = sizeof(wg_tiled_params),
    .defaults = set_defaults,
    .run = wg_run_export,
    .user = &(const wg_format){wg_has_tiles, "a level", write_world},
    .extensions = WG_EXTENSIONS("tmj"),
};
