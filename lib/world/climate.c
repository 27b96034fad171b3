#include "world/climate.h"

#include "world/planet.h"

void wg_undo_rivers(wg_world *world)
{
    float *height = wg_layer(world, "height", WG_F32);
    const float *cut = wg_layer(world, "cut", WG_F32);
    const uint8_t *sunken = wg_layer(world, "sunken", WG_U8);
    for (size_t cell = 0; height && cut && cell < wg_cell_count(world); cell++) {
        /* Heights may have been edited since, and then the edited coast stands. */
        float before = height[cell] + cut[cell];
        if ((sunken && sunken[cell]) || (before > 0 && height[cell] > 0))
            height[cell] = WG_CLAMP(before, -WG_HIGHEST, WG_HIGHEST);
    }
    wg_drop(world, WG_RIVERS_PRODUCTS);
}
