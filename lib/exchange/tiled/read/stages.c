/* wgen-import tiled and wgen-import kit */
#include "exchange/tiled/read/import.h"

#define CLASS_OPTION(name, tile_class)                                                             \
    {                                                                                              \
        WG_OPTION(name, TEXT, wg_tiled_import_params, layers[tile_class]), "LAYERS",               \
            "layers, separated by commas, whose tiles and objects are " name,                      \
            .list = true, .basic = (tile_class) == WG_BLOCKED                                      \
    }

#define CLASSING_OPTIONS                                                                           \
    CLASS_OPTION("floor", WG_FLOOR), CLASS_OPTION("blocked", WG_BLOCKED),                          \
        CLASS_OPTION("shallow", WG_SHALLOW), CLASS_OPTION("deep", WG_DEEP),                        \
        {WG_OPTION("property", TEXT, wg_tiled_import_params, property), "NAME",                    \
         "the tile property that holds a class, or is true where a tile blocks",                   \
         .usual = "class"},                                                                        \
    {                                                                                              \
        WG_OPTIONAL("travel", CHOICE, wg_tiled_import_params, travel), NULL,                       \
            "what is passable; by default as the map says, or walk", .choices = wg_travel_names    \
    }

static const wg_option level_options[] = {
    {WG_OPERAND(FILE, wg_tiled_import_params, map), .value = "FILE", .help = "the map"},
    CLASSING_OPTIONS,
    {WG_OPTION("zone", TEXT, wg_tiled_import_params, zones), "LAYERS",
     "layers that mark your own prefabs, for wgen-coast to pad and spare", .list = true},
    {0},
};

static const wg_option kit_options[] = {
    {WG_OPERAND(FILES, wg_tiled_import_params, rooms), .value = "FILE", .help = "the rooms' maps"},
    CLASSING_OPTIONS,
    {WG_OPTION("name", TEXT, wg_tiled_import_params, name), "NAME", "the kit's name",
     .usual = "rooms"},
    {0},
};

static bool run(wg_context *context, wg_world *world, const void *params)
{
    return wg_import_tiled(context, params, world);
}

static bool answer(wg_sink *sink, const void *params)
{
    return wg_import_kit(sink, params);
}

const wg_stage wg_tiled_import = {
    {"import tiled", "a level from an orthogonal Tiled map, .tmx or .tmj",
     "wgen-import tiled --blocked Walls town.tmx | wgen-coast | wgen-render > town.png",
     level_options, sizeof(wg_tiled_import_params)},
    .starts = true,
    .run = run,
    .extensions = WG_WORDS("tmx", "tmj"),
};

const wg_stage wg_kit_import = {
    {"import kit", "a kit from rooms drawn in Tiled",
     "wgen-import kit --blocked Walls rooms/*.tmx -o rooms.kit", kit_options,
     sizeof(wg_tiled_import_params)},
    .answer = answer,
};
