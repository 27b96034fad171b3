#include "cli/cli.h"
#include "exchange/dot/dot_read.h"

typedef struct params {
    int graph;
} params;

static const wg_option options[] = {{WG_OPTION("graph", INT, params, graph), "N",
                                     "read only this graph, counting from 1", 1, INT32_MAX},
                                    {0}};

static bool import(wg_cli *cli, const wg_source *source, const wg_dot_graph *graph,
                   const params *alone, bool more)
{
    wg_context *context = cli->context;
    wg_world *world = wg_world_new(context, cli->seed      ? cli->seed
                                            : *graph->seed ? graph->seed
                                                           : "0");
    bool made = world && wg_dot_to_plan(context, graph, world);
    if (!made && alone->graph)
        wg_prefix_error(context, "graph %d", alone->graph);
    if (!made)
        wg_prefix_error(context, "%s", source->name);
    made = made && wg_record(context, cli, alone, source, NULL, world) &&
           wg_emit_world(cli, world, WG_TEXT, more);
    wg_world_free(world);
    return made;
}

static bool run(wg_cli *cli, void *argument)
{
    size_t wanted = (size_t)((const params *)argument)->graph, count;
    wg_source source;
    wg_dot_graph *graphs;
    if (!wg_load_operand(cli, &source) || !wg_dot_read(cli->context, &source, &graphs, &count))
        return false;
    if (wanted > count)
        return wg_fail(cli->context, "%s has no graph %zu, only %zu", source.name, wanted, count);
    for (size_t i = wanted ? wanted : 1, last = wanted ? wanted : count; i <= last; i++) {
        params alone = {count > 1 ? (int)i : 0};
        if (!import(cli, &source, &graphs[i - 1], &alone, i < last))
            return false;
    }
    return true;
}

const wg_command wg_dot_command = {.name = "wgen-import dot",
                                   .summary = "make a plan from each room graph in a Graphviz file",
                                   .example = "wgen-import dot keep.dot | wgen-render > keep.png",
                                   .options = options,
                                   .takes = WG_TAKES_OUTPUT | WG_TAKES_FORM | WG_TAKES_SEED,
                                   .params_size = sizeof(params),
                                   .run = run};
