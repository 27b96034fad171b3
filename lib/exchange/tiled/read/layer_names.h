/* The layers that options name. */
#ifndef WG_EXCHANGE_TILED_READ_LAYER_NAMES_H
#define WG_EXCHANGE_TILED_READ_LAYER_NAMES_H

#include "exchange/tiled/classes.h"
#include "exchange/tiled/read/import.h"

/* Whether the layer, or a group round it, is among `names`, which may be NULL. */
bool wg_layer_is_named(const wg_tiled_map *map, const wg_map_layer *layer, const char *names);
/* Gives the named layers their WG_LAYER_CLASS. Fails if none of the maps has a layer so named. */
bool wg_class_named_layers(wg_context *context, wg_tiled_map *maps, size_t count,
                           const wg_tiled_import_params *params);

#endif
