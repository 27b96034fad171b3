#include "exchange/dot/dot.h"
#include "world/definition.h"
#include "world/plan.h"

static const wg_option options[] = {
    {WG_OPTIONAL("scale", NUMBER, wg_dot_params, scale), "POINTS",
     "points to one unit of the world; by default enough for labels", 0.000001, 1000000},
    {0},
};

static bool suits(const wg_world *world)
{
    return wg_has_nodes(world) || wg_has_plan(world);
}

static bool write_world(wg_sink *sink, const wg_world *world, const void *chosen,
                        const wg_output *output)
{
    (void)output;
    return wg_has_plan(world) ? wg_write_dot_plan(sink, world) : wg_write_dot(sink, world, chosen);
}

const wg_export wg_dot_export = {
    {"export dot", "a network with its positions, or a plan, for Graphviz",
     "wgen-nodes -s 7 | wgen-prune | wgen-export dot | neato -n2 -Tsvg > graph.svg", options,
     sizeof(wg_dot_params)},
    .extensions = WG_WORDS("dot", "gv"),
    .several = true,
    .suits = suits,
    .needs = "a world with nodes, or a plan",
    .write = write_world};
