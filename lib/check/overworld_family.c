#include "check/overworld.h"

bool *wg_waived_nodes(wg_context *context, const wg_network *network, const char *promise)
{
    const wg_world *world = network->nodes->world;
    const wg_table *table = wg_table_find(world, "waiver");
    const wg_str *promises = wg_cells(table, "promise", WG_STR);
    const uint32_t *nodes = wg_cells(table, "node", WG_U32);
    bool *waived = WG_NEW(context, bool, network->node_count);
    wg_str wanted = wg_find_text(world, promise);
    for (size_t i = 0; waived && promises && nodes && i < table->rows; i++) {
        uint32_t row = wg_id_row(&network->index, nodes[i]);
        if (promises[i] == wanted && row != WG_NONE)
            waived[row] = true;
    }
    return waived;
}

static const wg_check checks[] = {
    {"count", "there are exactly this many nodes", wg_verify_count},
    {"spacing", "no two nodes are closer than this", wg_verify_spacing},
    {"floor", "every node stands on a floor tile", wg_verify_floor},
    {"territories", "each environment is one piece of ground, and holds its nodes",
     wg_verify_territories},
    {"clearance", "no link enters another node's disc", wg_verify_clearance},
    {"uncrossed", "links meet only at shared ends, and run through no node", wg_verify_uncrossed},
    {"min-angle", "links at a node are at least this many degrees apart", wg_verify_min_angle},
    {"max-degree", "no node has more links than this", wg_verify_max_degree},
    {"detour", "no local link has a way round of this many hops or fewer", wg_verify_detour},
    {"connected", "every node can be reached", wg_verify_connected},
    {"environments", "each environment is connected within itself", wg_verify_environments},
    {"gates", "each border has this many gates, where they fit", wg_verify_gates},
    {NULL}};

const wg_family wg_overworld_family = {checks, wg_describe_overworld};
