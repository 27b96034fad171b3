/* A layer's cells with no header, row by row, least byte first. */
#include "exchange/cells.h"
#include "exchange/sampling.h"
#include "world/definition.h"

typedef struct raw_params {
    const char *layer;
} raw_params;

static const char *describe(wg_context *context, const wg_world *world, wg_type type)
{
    wg_sample_kind kind = type == WG_F32                     ? WG_FLOATING
                          : type == WG_I32 || type == WG_FIX ? WG_SIGNED
                                                             : WG_UNSIGNED;
    wg_raster_header header = wg_raster_header_of(world->space.columns, world->space.rows,
                                                  (wg_sample_type){kind, (int)wg_type_size(type)});
    header.gain = type == WG_FIX ? wg_fix_to_double(1) : 1;
    header.layout = world->space.kind == WG_CUBE ? WG_AS_CELLS : WG_AS_MAP;
    return wg_place_raster(context, world, &header) ? wg_raster_header_text(context, &header)
                                                    : NULL;
}

static bool write_world(wg_sink *sink, const wg_world *world, const void *chosen,
                        const wg_output *output)
{
    const raw_params *params = chosen;
    const char *name = params->layer ? params->layer : world->layers[0].name;
    const wg_column *layer = wg_layer_of_numbers(sink->context, world, name);
    if (!layer)
        return false;
    const char *header = describe(sink->context, world, layer->type);
    wg_put_little_array(sink, layer->cells, wg_cell_count(world), wg_type_size(layer->type));
    return wg_sink_flush(sink) && header && wg_put_header_beside(sink->context, output, header);
}

static const wg_option options[] = {
    {WG_OPTION("layer", TEXT, raw_params, layer), "NAME",
     "the layer to write; by default the first", .basic = true},
    {0},
};

static bool suits(const wg_world *world)
{
    return world->layer_count > 0;
}

const wg_export wg_raw_export = {{"export raw",
                                  "a layer's cells untouched, and a header beside them",
                                  "wgen-sphere -s 7 | wgen-export raw --layer height -o height.bin",
                                  options, sizeof(raw_params)},
                                 .extensions = WG_WORDS("bin"),
                                 .binary = true,
                                 .suits = suits,
                                 .needs = "a world with layers",
                                 .write = write_world};
