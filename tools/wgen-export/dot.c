/* wgen-export dot */
#include "exchange/dot/dot.h"
#include "export.h"
#include "world/network.h"

static const wg_option options[] = {
    {WG_OPTION("scale", NUMBER, wg_dot_params, scale), "POINTS",
     "points to one unit of the world; without it, enough for labels", 0.000001, 1000000},
    {0},
};

static bool suits(const wg_world *world)
{
    return wg_has_nodes(world);
}

static bool write_world(wg_cli *cli, const wg_world *world)
{
    wg_sink *sink = wg_open_output(cli, world, 0);
    return sink && wg_write_dot(sink, world, cli->params);
}

const wg_command wg_dot_command = {
    .name = "wgen-export dot",
    .summary = "the graph with its positions, for Graphviz",
    .example = "wgen-nodes -s 7 | wgen-prune | wgen-export dot | neato -n2 -Tsvg > graph.svg",
    .options = options,
    .takes = WG_TAKES_OUTPUT,
    .params_size = sizeof(wg_dot_params),
    .run = wg_run_export,
    .user = &(const wg_format){suits, "a world with nodes", write_world},
    .extensions = WG_EXTENSIONS("dot", "gv"),
};
