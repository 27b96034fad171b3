#include "cli/stage.h"
#include "graph/nodes/nodes.h"

static const char *const layouts[] = {"square", "organic", NULL};

static const wg_option options[] = {
    {WG_OPTION("count", INT, wg_nodes_params, count), "N", "how many nodes", 1, WG_MAX_NODES},
    {WG_OPTION("envs", TEXT, wg_nodes_params, envs), "SPEC",
     "environments: CxR, or names with optional counts, as in forest:20,desert"},
    {WG_OPTION("layout", CHOICE, wg_nodes_params, layout), NULL, "the shape of their territories",
     .choices = layouts},
    {WG_OPTION("size", SIZE, wg_nodes_params, size), "WxH", "the extent of a new plane", 1,
     WG_MAX_PLANE},
    {WG_OPTION("spacing", NUMBER, wg_nodes_params, spacing), "LENGTH",
     "the least distance between nodes; by default what suits the count", 1e-6, WG_MAX_PLANE},
    {WG_OPTION("nearest", INT, wg_nodes_params, nearest), "K",
     "how many neighbours each node tries to link to", 0, WG_MAX_NEAREST},
    {WG_OPTION("radius", NUMBER, wg_nodes_params, radius), "LENGTH",
     "how far links keep from other nodes; by default a share of the local spacing", 0,
     WG_MAX_PLANE},
    {NULL}};

static void defaults(void *params)
{
    wg_nodes_defaults(params);
}

static bool prepare(wg_cli *cli, void *argument, bool *done)
{
    const wg_nodes_params *params = argument;
    wg_env_plan plan;
    *done = false;
    return wg_plan_environments(cli->context, params->envs, (size_t)params->count,
                                wg_option_given(cli, "count"), &plan);
}

static bool run(wg_context *context, wg_world *world, const void *params)
{
    return wg_nodes_run(context, world, params);
}

int main(int argc, char **argv)
{
    static const wg_stage stage = {
        .command = {.name = "wgen-nodes",
                    .summary = "scatter the places of an overworld, and propose links between them",
                    .example =
                        "wgen-nodes -s 7 | wgen-prune | wgen-connect | wgen-render > overworld.png",
                    .options = options,
                    .params_size = sizeof(wg_nodes_params),
                    .defaults = defaults},
        .starts = true,
        .suits = wg_nodes_suits,
        .needs = "a planet, a tile map or points; run wgen-sphere, wgen-tiles or wgen-import first",
        .run = run,
        .prepare = prepare};
    return wg_stage_main(argc, argv, &stage);
}
