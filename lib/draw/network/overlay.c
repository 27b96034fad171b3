#include "draw/network/overlay.h"

#include "draw/network/legend.h"
#include "draw/network/names.h"
#include "draw/network/signs.h"

#define PLACES_HORIZON 0.25 /* places would pile up on the rim of a globe */

bool wg_network_draw(wg_context *context, const wg_scene *scene, wg_canvas *canvas,
                     const wg_rectangle *taken, size_t count)
{
    if (scene->params.bare || scene->params.layer || !wg_has_nodes(scene->world))
        return true;
    wg_scene facing = *scene;
    facing.view.horizon = PLACES_HORIZON;
    wg_map_layout map;
    if (!wg_map_open(context, &facing, &map))
        return false;
    bool lettered = !scene->params.no_labels;
    if (lettered) {
        for (size_t index = 0; index < count; index++)
            wg_occupancy_take(&map.occupancy, taken[index], WG_BY_SIGN);
        wg_occupancy_take(&map.occupancy, wg_legend_box(&map, canvas, false), WG_BY_SIGN);
        if (!wg_map_set_names(context, &map, canvas, NULL))
            return false;
    }
    if (!wg_map_draw(context, &map, canvas))
        return false;
    if (lettered)
        wg_legend_draw(&map, canvas, false);
    return !wg_failed(context);
}
