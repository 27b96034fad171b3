#include "graph/prune/prune.h"

#include "graph/checksums.h"
#include "graph/prune/crossings.h"
#include "graph/prune/thinning.h"

static bool thin(wg_context *context, const wg_graph *graph, const wg_link_index *link_index,
                 const wg_prune_params *params, bool *dropped)
{
    wg_world *world = graph->world;
    wg_limits limits = {WG_OR(params->min_angle, 0), WG_OR(params->max_degree, 0)};
    if (limits.min_angle > 0) {
        wg_set_number(context, world, "min-angle", limits.min_angle);
        wg_set_number(context, world, "promise.min-angle", limits.min_angle);
    }
    if (limits.max_degree) {
        wg_set_number(context, world, "max-degree", limits.max_degree);
        wg_set_number(context, world, "promise.max-degree", limits.max_degree);
    }
    if (params->detour.given)
        wg_set_number(context, world, "promise.detour", params->detour.value);
    if (wg_failed(context) || ((limits.min_angle > 0 || limits.max_degree) &&
                               !wg_thin_to_limits(context, graph, link_index, limits, dropped)))
        return false;
    return (!params->detour.given ||
            wg_thin_detours(context, graph, link_index, params->detour.value, dropped)) &&
           wg_waive_limits(context, graph, link_index, dropped);
}

/* Pinned links come first, so only a node or another of them can beat one. */
static bool refuse_lost_pins(wg_context *context, const wg_graph *graph,
                             const wg_link_index *link_index, const bool *dropped)
{
    for (size_t i = 0; graph->pins.links.count && i < link_index->links.count; i++) {
        const wg_indexed_link *link = &link_index->links.items[i];
        uint32_t pin = wg_graph_pin(graph, link->a, link->b);
        if (dropped[i] && pin != WG_NONE) {
            wg_set_error(context, WG_UNMET,
                         "the link crosses another that is pinned, or runs through a node");
            return wg_blame_pin(context, wg_pin_at(graph->world, pin));
        }
    }
    return true;
}

/* `rows` has the row of each of the index's links. */
static bool remove_links(wg_context *context, const wg_graph *graph, const uint32_t *rows,
                         const bool *dropped, size_t count)
{
    size_t total = graph->network.link_count, kept = 0;
    uint32_t *keep = WG_NEW(context, uint32_t, total);
    if (!keep)
        return false;
    for (size_t row = 0, link = 0; row < total; row++) {
        bool indexed = link < count && rows[link] == row;
        keep[kept] = (uint32_t)row;
        kept += !indexed || !dropped[link];
        link += indexed;
    }
    return kept == total || wg_table_select(context, graph->network.links, keep, kept);
}

bool wg_prune_run(wg_context *context, wg_world *world, const wg_prune_params *params)
{
    wg_graph graph;
    wg_link_index link_index;
    uint32_t *rows;
    wg_review_placement(context, world);
    bool settled = wg_is_settled(context, world);
    bool thins = params->min_angle.given || params->max_degree.given || params->detour.given ||
                 wg_has_any_part(world, "set:min-angle set:max-degree");
    if (!wg_set(context, world, "promise.uncrossed", "yes") || (settled && !thins))
        return !wg_failed(context);
    if (!wg_graph_open(context, world, &graph) ||
        !wg_link_index_of_links(context, &graph.network, &graph.sites, &link_index, &rows))
        return false;
    bool *dropped = WG_NEW(context, bool, link_index.links.count);
    return dropped && (settled || wg_settle_crossings(context, &graph, &link_index, dropped)) &&
           refuse_lost_pins(context, &graph, &link_index, dropped) &&
           thin(context, &graph, &link_index, params, dropped) &&
           remove_links(context, &graph, rows, dropped, link_index.links.count) &&
           wg_mark_settled(context, world);
}
