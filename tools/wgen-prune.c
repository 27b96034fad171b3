#include "cli/stage.h"
#include "graph/prune/prune.h"
#include "world/network.h"

static const wg_option options[] = {
    {WG_OPTION("min-angle", NUMBER, wg_prune_params, min_angle), "DEGREES",
     "the least angle between links at a node", 0, 180},
    {WG_OPTION("max-degree", INT, wg_prune_params, max_degree), "N",
     "the most links at a node; by default any number", 1, WG_MAX_NODES},
    {WG_OPTION("detour", INT, wg_prune_params, detour), "K",
     "drop a link whose ends stay within K hops; by default none", 1, WG_MAX_DETOUR},
    {NULL}};

static void defaults(void *params)
{
    wg_prune_defaults(params);
}

static bool run(wg_context *context, wg_world *world, const void *params)
{
    return wg_prune_run(context, world, params);
}

int main(int argc, char **argv)
{
    static const wg_stage stage = {
        .command =
            {.name = "wgen-prune",
             .summary = "settle crossings in favour of the shorter link, and thin on request",
             .example =
                 "wgen-nodes -s 7 | wgen-prune --min-angle 40 | wgen-connect > overworld.wgen",
             .options = options,
             .params_size = sizeof(wg_prune_params),
             .defaults = defaults},
        .suits = wg_has_nodes,
        .needs = "nodes; run wgen-nodes first",
        .run = run,
        .idempotent = true};
    return wg_stage_main(argc, argv, &stage);
}
