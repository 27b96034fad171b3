#include "graph/prune/prune.h"
#include "world/definition.h"
#include "world/overworld.h"

#define OPTIONAL(name, kind, field) WG_OPTIONAL(name, kind, wg_prune_params, field)

static const wg_option options[] = {
    {OPTIONAL("min-angle", NUMBER, min_angle), "DEGREES",
     "the least angle between links at a node; by default any", 0, 180, .basic = true},
    {OPTIONAL("max-degree", INT, max_degree), "N",
     "the most links at a node; by default any number", 1, WG_MAX_NODES, .basic = true},
    {OPTIONAL("detour", INT, detour), "N",
     "drop a link whose ends stay within N hops; by default none", 1, WG_MAX_DETOUR},
    {0}};

static const wg_product products[] = {{WG_PRUNE_PRODUCTS, .from = WG_NETWORK_SHAPE}, {0}};

static bool run(wg_context *context, wg_world *world, const void *params)
{
    return wg_prune_run(context, world, params);
}

const wg_stage wg_prune_stage = {
    {"prune", "settle crossings in favour of the shorter link, and thin on request",
     "wgen-nodes -s 7 | wgen-prune --min-angle 40 | wgen-connect > overworld.wgen", options,
     sizeof(wg_prune_params)},
    .idempotent = true,
    .suits = wg_has_nodes,
    .needs = "nodes; run wgen-nodes first",
    .products = products,
    .edits = "table:link",
    .run = run};
