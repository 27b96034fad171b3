#include "exchange/dot/dot_read.h"
#include "world/definition.h"

#include <string.h>

typedef struct dot_params {
    wg_source file;
    wg_maybe_int graph;
    wg_dot_graph *graphs; /* all of the file's */
    size_t graph_count;
} dot_params;

static const wg_option options[] = {
    {WG_OPERAND(FILE, dot_params, file), .help = "room graphs in Graphviz's DOT"},
    {WG_OPTIONAL("graph", INT, dot_params, graph), "N",
     "read only this graph, counting from 1; by default every one", 1, INT32_MAX},
    {0}};

static bool count(wg_context *context, const wg_world *source, void *params, size_t *worlds)
{
    dot_params *chosen = params;
    (void)source;
    if (!wg_dot_read(context, &chosen->file, &chosen->graphs, &chosen->graph_count))
        return false;
    *worlds = chosen->graph.given ? 1 : chosen->graph_count;
    return (size_t)WG_OR(chosen->graph, 1) <= chosen->graph_count ||
           wg_fail_usage(context, "%s has no graph %d, only %zu", chosen->file.name,
                         chosen->graph.value, chosen->graph_count);
}

static bool derive(wg_context *context, const wg_world *source, size_t index, void *params,
                   wg_world *world)
{
    dot_params *alone = params;
    alone->graph.value = WG_OR(alone->graph, (int)index + 1);
    alone->graph.given = alone->graph_count > 1;
    const wg_dot_graph *graph = &alone->graphs[alone->graph.value - 1];
    bool keeps_own_seed = *graph->seed && strcmp(source->seed, "0") == 0;
    if ((!keeps_own_seed || wg_world_set_seed(context, world, graph->seed)) &&
        wg_dot_to_plan(context, graph, world))
        return true;
    if (alone->graph.given)
        wg_prefix_error(context, "graph %d", alone->graph.value);
    wg_prefix_error(context, "%s", alone->file.name);
    return false;
}

static const wg_product products[] = {{"table:room table:door set:name set:promise.winnable"}, {0}};

const wg_stage wg_dot_import = {{"import dot", "a plan from each room graph in a Graphviz file",
                                 "wgen-import dot keep.dot | wgen-render > keep.png", options,
                                 sizeof(dot_params)},
                                .starts = true,
                                .products = products,
                                .count = count,
                                .derive = derive,
                                .extensions = WG_WORDS("dot", "gv")};
