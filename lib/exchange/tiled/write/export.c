/* wgen-export tiled */
#include "exchange/tiled/write/export.h"

#include "draw/level/level.h"
#include "world/tilemap.h"

#include <string.h>

static const wg_option options[] = {
    {WG_OPTION("tileset", FILE, wg_tiled_params, tileset), "FILE",
     "lay your own tiles: a Tiled tileset, or a file of rules", .excludes = "generated"},
    {WG_OPTION("terrain", TEXT, wg_tiled_params, terrains), "NAME=TERRAIN",
     "which terrain of that tileset draws a kind of tile or a class", .list = true,
     .needs = "tileset"},
    {WG_OPTION("tile-size", INT, wg_tiled_params, tile_size), "PIXELS",
     "the side of a generated tile", 2, WG_MAX_TILE_PIXELS, .usual = "16", .basic = true},
    {WG_OPTION("palette", FILE, wg_tiled_params, palette), "FILE", "colours for generated tiles",
     .folder = "palettes"},
    {WG_OPTION("generated", FLAG, wg_tiled_params, generated), NULL,
     "use generated tiles even where the level has art from Tiled"},
    {WG_OPTION("images", TEXT, wg_tiled_params, images), "DIR",
     "where the images of art from Tiled are, if they have moved"},
    {0},
};

static bool write_map(wg_sink *sink, const wg_world *world, const void *params,
                      const wg_output *output)
{
    const char *extension = output->name ? strrchr(output->name, '.') : NULL;
    if (extension && wg_same_word(extension, ".tmx"))
        return wg_fail_usage(sink->context,
                             "the map is JSON, so name it .tmj; Tiled can save it as .tmx");
    return wg_write_tiled(sink, world, params, output);
}

const wg_export wg_tiled_export = {
    {"export tiled", "a level as a Tiled map, with its tileset beside it",
     "wgen-tiles -s 7 | wgen-export tiled -o level.tmj", options, sizeof(wg_tiled_params)},
    .extensions = WG_WORDS("tmj"),
    .suits = wg_has_tiles,
    .needs = "a level",
    .write = write_map,
};
