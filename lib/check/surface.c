#include "check/surface.h"

#include "world/planet.h"

bool wg_surface_open(wg_context *context, const wg_world *world, wg_surface *on)
{
    *on = (wg_surface){.world = world,
                       .columns = (uint32_t)world->space.columns,
                       .rows = (uint32_t)world->space.rows,
                       .cells = (uint32_t)wg_cell_count(world),
                       .height = wg_layer_need(context, world, "height", WG_F32, "wgen-sphere")};
    on->land = wg_land_heights(context, world);
    return on->height && on->land &&
           (world->space.kind != WG_CUBE || wg_cube_open(context, world->space.columns, &on->cube));
}

bool wg_broken_at_cell(wg_context *context, const wg_surface *on, uint32_t cell, const char *what)
{
    if (!on->cube.size)
        return wg_broken(context, "%s at %u,%u", what, cell % on->columns, cell / on->columns);
    double longitude, latitude;
    wg_vec3_to_lon_lat(wg_cube_direction(&on->cube, cell), &longitude, &latitude);
    return wg_broken(context, "%s at %.2f,%.2f (cell %u)", what, longitude, latitude, cell);
}
