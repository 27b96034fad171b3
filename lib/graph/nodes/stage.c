#include "graph/nodes/nodes.h"
#include "world/definition.h"
#include "world/overworld.h"

#define OPTION(name, kind, field) WG_OPTION(name, kind, wg_nodes_params, field)
#define OPTIONAL(name, kind, field) WG_OPTIONAL(name, kind, wg_nodes_params, field)

static const wg_option options[] = {
    {OPTIONAL("count", INT, count), "N", "how many nodes", 1, WG_MAX_NODES, .usual = "48",
     .basic = true},
    {OPTION("envs", TEXT, envs), "SPEC",
     "environments: CxR, or names with optional counts, as in forest:20,desert",
     .usual = WG_USUAL_ENVS, .basic = true},
    {OPTION("layout", CHOICE, layout), NULL, "the shape of their territories",
     .choices = WG_WORDS("square", "organic"), .usual = "square", .basic = true},
    {OPTIONAL("size", SIZE, size), "WxH", "the extent of a new plane", 1, WG_MAX_PLANE,
     .usual = "100x100"},
    {OPTIONAL("spacing", NUMBER, spacing), "LENGTH",
     "the least distance between nodes; by default what suits the count", 1e-6, WG_MAX_PLANE},
    {OPTION("nearest", INT, nearest), "N", "how many neighbours each node tries to link to", 0,
     WG_MAX_NEAREST, .usual = "2", .basic = true},
    {OPTIONAL("radius", NUMBER, radius), "LENGTH",
     "how far links keep from other nodes; by default a share of the local spacing", 0,
     WG_MAX_PLANE},
    {0}};

/* The nodes themselves outlive any change to the ground, since a user may have worked on them. */
static const wg_product products[] = {
    {"table:node table:link table:territory set:radius set:promise.count set:promise.spacing "
     "set:promise.territories set:promise.clearance table:coined-env"},
    {"set:promise.floor", .from = "layer:tile"},
    {WG_PLACES_PRODUCTS, .from = "layer:height"},
    {0}};

static bool prepare(wg_context *context, void *argument, bool has_input)
{
    const wg_nodes_params *params = argument;
    wg_env_plan plan;
    (void)has_input;
    return wg_plan_environments(context, params->envs, (size_t)params->count.value,
                                params->count.given, &plan);
}

static bool run(wg_context *context, wg_world *world, const void *params)
{
    return wg_nodes_run(context, world, params);
}

const wg_stage wg_nodes_stage = {
    {"nodes", "scatter the places of an overworld, and propose links between them",
     "wgen-nodes -s 7 | wgen-prune | wgen-connect | wgen-render > overworld.png", options,
     sizeof(wg_nodes_params), prepare},
    .starts = true,
    .suits = wg_nodes_suits,
    .needs = "a planet, a heightmap, a tile map or points; run wgen-sphere, wgen-tiles or "
             "wgen-import first",
    .reads = "layer:temperature layer:rain layer:flow layer:lake layer:biome layer:koppen",
    .products = products,
    .run = run};
