#include "graph/realms/realms.h"
#include "world/definition.h"
#include "world/overworld.h"

#define OPTION(name, kind, field) WG_OPTION(name, kind, wg_realms_params, field)
#define OPTIONAL(name, kind, field) WG_OPTIONAL(name, kind, wg_realms_params, field)

static const wg_option options[] = {
    {OPTION("years", INT, years), "N", "how long history runs", 1, WG_MOST_YEARS, .usual = "600",
     .basic = true},
    {OPTIONAL("realms", INT, realms), "N",
     "exactly this many realms in every year; by default history decides", 1, WG_MOST_PEOPLED,
     .basic = true},
    {OPTIONAL("cultures", INT, cultures), "N",
     "exactly this many cultures; by default about one for every 20 places", 1, WG_MOST_CULTURES,
     .basic = true},
    {OPTION("languages", FILE, languages), "FILE", "the table of sounds and meanings",
     .folder = "languages"},
    {OPTION("keep-names", FLAG, keep_names), NULL, "leave every place the name that it has"},
    {0}};

/* The nodes' columns outlast the rest, as names do, since a user's own may have the same names. */
static const wg_product products[] = {
    {WG_REALMS_PRODUCTS,
     .from =
         WG_NETWORK_SHAPE " column:node.lair layer:height layer:lake layer:rain table:territory",
     .only_with = WG_REALMS_COLUMNS},
    {"column:node.people column:node.culture column:node.realm column:node.walls "
     "column:node.sieges set:realms.columns table:given-site"},
    {0}};

static bool suits(const wg_world *world)
{
    return wg_has_nodes(world) && (world->space.kind == WG_PLANE || wg_has_ground(world));
}

static bool run(wg_context *context, wg_world *world, const void *params)
{
    return wg_realms_run(context, world, params);
}

const wg_stage wg_realms_stage = {
    {"realms", "people the places, and run a history of realms and wars",
     "wgen-nodes -s 7 | wgen-prune | wgen-connect | wgen-realms > overworld.wgen", options,
     sizeof(wg_realms_params)},
    .suits = suits,
    .needs = "places on a plane, a planet or a heightmap; run wgen-nodes and wgen-connect first",
    .reads =
        "layer:temperature layer:koppen layer:flow layer:drain column:node.port column:node.role",
    .products = products,
    .edits = "column:node.name column:node.coined column:node.site",
    .run = run};
