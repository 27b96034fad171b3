#include "world/network.h"

#include "base/source.h"
#include "world/parts.h"

bool wg_id_index_build(wg_context *context, const wg_table *table, wg_id_index *index)
{
    const uint32_t *id = wg_cells_need(context, table, "id", WG_U32);
    if (!id)
        return false;
    size_t row = 0;
    while (row < table->rows && id[row] == row)
        row++;
    *index = (wg_id_index){.rows = table->rows, .identity = row == table->rows};
    for (row = 0; row < table->rows && !index->identity; row++) {
        if (!wg_map_put(context, &index->map, id[row], (uint32_t)row))
            return false;
        if (index->map.count == row)
            return wg_fail(context, "two rows of table '%s' have the id %u; ids must be unique",
                           table->name, id[row]);
    }
    return true;
}

bool wg_has_nodes(const wg_world *world)
{
    const wg_table *nodes = wg_table_find(world, "node");
    return nodes && nodes->rows > 0;
}

static const wg_str *strings_or_empty(wg_context *context, const wg_table *table, const char *name)
{
    const wg_str *strings = wg_cells(table, name, WG_STR);
    return strings ? strings : WG_NEW(context, wg_str, table ? table->rows : 0);
}

/* One end of every link, as rows. */
static const uint32_t *link_ends(wg_context *context, const wg_network *network, bool second)
{
    if (!network->links)
        return WG_NEW(context, uint32_t, 0);
    const uint32_t *a = wg_cells_need(context, network->links, "a", WG_U32);
    const uint32_t *b = wg_cells_need(context, network->links, "b", WG_U32), *ids = second ? b : a;
    bool identity = network->index.identity;
    uint32_t *rows = identity ? NULL : WG_NEW(context, uint32_t, network->link_count);
    if (!a || !b || (!identity && !rows))
        return NULL;
    if (identity &&
        WG_DISPATCH(context, wg_largest)(ids, network->link_count) < network->node_count)
        return ids;
    for (size_t link = 0; link < network->link_count; link++) {
        uint32_t row = wg_id_row(&network->index, ids[link]);
        if (row == WG_NONE) {
            wg_set_error(context, WG_BAD_INPUT,
                         "'link %u %u' leads to node %u, which does not exist; remove the link or "
                         "add the node",
                         a[link], b[link], ids[link]);
            return NULL;
        }
        if (rows)
            rows[link] = row;
    }
    return identity ? ids : rows;
}

bool wg_network_open(wg_context *context, const wg_world *world, wg_network *network)
{
    wg_table *nodes = wg_table_need(context, world, "node", "wgen-nodes");
    *network = (wg_network){.nodes = nodes, .links = wg_table_find(world, "link")};
    if (!nodes || !wg_id_index_build(context, nodes, &network->index))
        return false;
    network->node_count = nodes->rows;
    network->link_count = network->links ? network->links->rows : 0;
    network->id = wg_cells(nodes, "id", WG_U32);
    network->x = wg_cells_need(context, nodes, "x", WG_FIX);
    network->y = wg_cells_need(context, nodes, "y", WG_FIX);
    network->env = strings_or_empty(context, nodes, "env");
    network->a = link_ends(context, network, false);
    network->b = link_ends(context, network, true);
    network->kind = strings_or_empty(context, network->links, "kind");
    return !wg_failed(context);
}

static uint32_t find_node(const wg_world *world, const wg_network *network, const char *wanted)
{
    const wg_str *names = wg_cells(network->nodes, "name", WG_STR);
    int64_t id;
    if (wg_parse_integer(wanted, 0, UINT32_MAX, &id))
        return wg_id_row(&network->index, (uint32_t)id);
    for (uint32_t row = 0; names && wanted[0] && row < network->node_count; row++)
        if (wg_same_word(wg_text(world, names[row]), wanted))
            return row;
    return WG_NONE;
}

bool wg_network_find(wg_context *context, const wg_world *world, const wg_network *network,
                     const char *wanted, uint32_t *row)
{
    *row = find_node(world, network, wanted);
    return *row != WG_NONE ||
           wg_fail(context,
                   "the overworld has no node %.60s; 'wgen-export csv --table node' lists them",
                   wanted);
}

static bool build_adjacency(wg_context *context, size_t node_count, const uint32_t *a,
                            const uint32_t *b, size_t link_count, uint32_t *link,
                            wg_adjacency *adjacency)
{
    uint32_t *first = WG_NEW(context, uint32_t, node_count + 2);
    uint32_t *node = WG_NEW(context, uint32_t, 2 * link_count);
    if (!first || !node)
        return false;
    /* Counted two places on and filled one place on, `first` ends up in its own place. */
    for (size_t i = 0; i < link_count; i++) {
        first[a[i] + 2]++;
        first[b[i] + 2]++;
    }
    for (size_t i = 0; i < node_count; i++)
        first[i + 2] += first[i + 1];
    for (size_t i = 0; i < link_count; i++) {
        uint32_t one = a[i], other = b[i];
        uint32_t from_one = first[one + 1]++, from_other = first[other + 1]++;
        node[from_one] = other;
        node[from_other] = one;
        if (link)
            link[from_one] = link[from_other] = (uint32_t)i;
    }
    *adjacency = (wg_adjacency){first, node, link};
    return true;
}

bool wg_neighbours_build(wg_context *context, size_t node_count, const uint32_t *a,
                         const uint32_t *b, size_t link_count, wg_adjacency *adjacency)
{
    return build_adjacency(context, node_count, a, b, link_count, NULL, adjacency);
}

bool wg_adjacency_build(wg_context *context, size_t node_count, const uint32_t *a,
                        const uint32_t *b, size_t link_count, wg_adjacency *adjacency)
{
    uint32_t *link = WG_NEW(context, uint32_t, 2 * link_count);
    return link && build_adjacency(context, node_count, a, b, link_count, link, adjacency);
}
