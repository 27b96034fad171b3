/* A layer's cells with no header, row by row, least byte first. */
#include "draw/picture.h"
#include "exchange/cells.h"
#include "exchange/plain.h"

bool wg_write_raw(wg_sink *sink, const wg_world *world, const wg_raw_params *params)
{
    const char *name = params->layer ? params->layer : world->layers[0].name;
    const wg_column *layer = wg_layer_to_show(sink->context, world, name);
    if (!layer)
        return false;
    if (layer->type == WG_STR)
        return wg_fail(sink->context, "layer %s holds text, which has no raw form; use json", name);
    wg_put_little_array(sink, layer->cells, wg_cell_count(world), wg_type_size(layer->type));
    return !wg_failed(sink->context);
}
