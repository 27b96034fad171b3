#include "world/planet.h"

#define LEAST_SPAN_KM 1e-6
#define GREATEST_SPAN_KM 1e7

bool wg_flat_map_open(wg_context *context, const wg_world *world, wg_flat_map *map)
{
    double span = WG_USUAL_SPAN_KM, latitude = WG_USUAL_LATITUDE;
    bool known = wg_get_number(context, world, "span-km", LEAST_SPAN_KM, GREATEST_SPAN_KM, &span) &&
                 wg_get_number(context, world, "crop-lat", -90, 90, &latitude) &&
                 wg_get_number(context, world, "latitude", -90, 90, &latitude);
    *map = (wg_flat_map){world->space.columns, world->space.rows, span / world->space.columns,
                         latitude};
    return known;
}

const float *wg_land_heights(wg_context *context, const wg_world *world)
{
    return wg_raise_sunken(context, world,
                           wg_layer_need(context, world, "height", WG_F32, "wgen-sphere"));
}

const float *wg_raise_sunken(wg_context *context, const wg_world *world, const float *height)
{
    const uint8_t *sunken = wg_layer(world, "sunken", WG_U8);
    if (!height || !sunken)
        return height;
    float *raised = WG_NEW(context, float, wg_cell_count(world));
    for (size_t cell = 0; raised && cell < wg_cell_count(world); cell++)
        raised[cell] = sunken[cell] ? WG_MAX(height[cell], WG_SUNKEN_HEIGHT) : height[cell];
    return raised;
}

void wg_uncut_heights(const wg_world *world, float *uncut)
{
    const float *height = wg_layer(world, "height", WG_F32), *cut = wg_layer(world, "cut", WG_F32);
    const uint8_t *sunken = wg_layer(world, "sunken", WG_U8);
    for (size_t cell = 0, cells = wg_cell_count(world); cell < cells; cell++) {
        /* Heights may have been edited since, and then the edited coast stands. */
        float before = cut ? height[cell] + cut[cell] : height[cell];
        bool land = (sunken && sunken[cell]) || (before > 0 && height[cell] > 0);
        uncut[cell] = land ? WG_CLAMP(before, -WG_HIGHEST, WG_HIGHEST) : height[cell];
    }
}
