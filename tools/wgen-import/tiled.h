/* The options that class the tiles of Tiled's maps, for levels and kits alike. */
#ifndef WG_IMPORT_TILED_H
#define WG_IMPORT_TILED_H

#include "cli/cli.h"
#include "exchange/tiled/read/import.h"

#define WG_CLASS_OPTION(name, tile_class)                                                          \
    {                                                                                              \
        WG_OPTION(name, TEXT, wg_tiled_import_params, layers[tile_class]), "LAYERS",               \
            "layers, parted by commas, whose tiles and objects are " name                          \
    }

#define WG_TILED_OPTIONS                                                                           \
    WG_CLASS_OPTION("floor", WG_FLOOR), WG_CLASS_OPTION("blocked", WG_BLOCKED),                    \
        WG_CLASS_OPTION("shallow", WG_SHALLOW), WG_CLASS_OPTION("deep", WG_DEEP),                  \
        {WG_OPTION("property", TEXT, wg_tiled_import_params, property), "NAME",                    \
         "the tile property that holds a class, or is true where a tile blocks"},                  \
    {                                                                                              \
        WG_OPTION("travel", CHOICE, wg_tiled_import_params, travel), NULL,                         \
            "what is passable; without it, walk", .choices = wg_travel_names                       \
    }

static inline void wg_tiled_option_defaults(void *params)
{
    *(wg_tiled_import_params *)params = wg_tiled_import_defaults(wg_load_file);
}

#endif
