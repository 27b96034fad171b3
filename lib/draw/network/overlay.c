#include "draw/network/overlay.h"

#include "draw/network/legend.h"
#include "draw/network/names.h"
#include "draw/network/signs.h"

#define PLACES_HORIZON 0.25 /* places would pile up on the rim of a globe */

bool wg_overlay_open(wg_context *context, const wg_scene *scene, wg_map_layout **map)
{
    *map = NULL;
    if (scene->params.bare || scene->params.layer || !wg_has_nodes(scene->world))
        return true;
    wg_scene *facing = WG_NEW(context, wg_scene, 1);
    *map = WG_NEW(context, wg_map_layout, 1);
    if (!facing || !*map)
        return false;
    *facing = *scene;
    facing->view.horizon = PLACES_HORIZON;
    return wg_map_open(context, facing, *map);
}

bool wg_overlay_finish(wg_context *context, wg_map_layout *map, wg_canvas *canvas, float border)
{
    bool lettered = !map->scene->params.no_labels;
    wg_legend legend = lettered ? wg_legend_place(map, canvas, border) : (wg_legend){0};
    if (lettered && !wg_map_set_names(context, map, canvas, NULL))
        return false;
    wg_map_draw_places(map, canvas);
    wg_legend_draw(map, canvas, &legend);
    return !wg_failed(context);
}

bool wg_network_draw(wg_context *context, const wg_scene *scene, wg_canvas *canvas)
{
    wg_map_layout *map;
    return wg_overlay_open(context, scene, &map) &&
           (!map || (wg_map_draw_links(context, map, canvas) &&
                     wg_overlay_finish(context, map, canvas, 0)));
}
