/* A layer's cells with no header, row by row, least byte first. */
#include "exchange/cells.h"
#include "exchange/raw/raw.h"
#include "exchange/sampling.h"

bool wg_write_raw(wg_sink *sink, const wg_world *world, const wg_raw_params *params)
{
    const char *name = params->layer ? params->layer : world->layers[0].name;
    const wg_column *layer = wg_layer_of_numbers(sink->context, world, name);
    if (!layer)
        return false;
    wg_put_little_array(sink, layer->cells, wg_cell_count(world), wg_type_size(layer->type));
    return !wg_failed(sink->context);
}
