#include "draw/scene/scene.h"

const char *const wg_style_names[] = {"relief", "natural", "chart", "political", NULL};
const char *const wg_ground_style_names[] = {"relief", "natural", "chart", NULL};

const wg_column *wg_layer_to_show(wg_context *context, const wg_world *world, const char *name)
{
    const wg_column *layer = wg_layer_find(world, name);
    if (layer)
        return layer;
    wg_sink names = wg_sink_to_memory(context);
    for (size_t at = 0; at < world->layer_count; at++)
        wg_put_format(&names, "%s%s", at ? ", " : "", world->layers[at].name);
    const char *list = wg_sink_text(&names);
    if (list)
        wg_set_error(context, WG_BAD_INPUT, "there is no layer '%.64s'; this world has %s", name,
                     *list ? list : "none, so leave out --layer");
    return NULL;
}
