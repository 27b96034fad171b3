#include "space/overworld_index.h"

bool wg_overworld_open(wg_context *context, const wg_world *world, wg_overworld *overworld)
{
    wg_network *network = &overworld->network;
    *overworld = (wg_overworld){.world = world};
    if (world->space.kind == WG_CUBE)
        overworld->height = wg_layer(world, "height", WG_F32);
    return wg_network_open(context, world, network) &&
           wg_adjacency_build(context, network->node_count, network->a, network->b,
                              network->link_count, &overworld->links) &&
           (!overworld->height || wg_cube_open(context, world->space.columns, &overworld->cube));
}
