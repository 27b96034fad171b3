/* wgen-connect joins an overworld's nodes or a level's tiles, so it is defined above them both. */
#include "graph/connect/connect.h"
#include "level/coast.h"
#include "world/definition.h"
#include "world/overworld.h"

typedef struct settings {
    wg_connect_params graph;
    wg_maybe_int travel;
} settings;

#define OPTION(name, kind, field) WG_OPTION(name, kind, settings, graph.field)
#define OPTIONAL(name, kind, field) WG_OPTIONAL(name, kind, settings, graph.field)

/* None has a default of its own, since a run keeps what the last one was asked for. */
static const wg_option options[] = {
    {OPTIONAL("gates", INT, gates), "N",
     "links across each border between environments, or all; by default 2", 1, WG_MAX_GATES,
     WG_WORDS("all"), .basic = true},
    {OPTION("start", TEXT, journey.start), "WHERE",
     "the node (id or name) or environment to start in; by default a remote node"},
    {OPTIONAL("difficulty", RANGE, journey.asked.difficulty), "A..B",
     "difficulty at the start and at the hardest node; by default 1..20", 0, WG_MAX_DIFFICULTY},
    {OPTIONAL("lairs", INT, journey.asked.lairs), "N",
     "lairs in each environment, where there is room; by default 1", 0, WG_MAX_LAIRS,
     .basic = true},
    {OPTIONAL("lair-size", RANGE, journey.asked.lair_size), "A..B",
     "nodes in a lair; by default 2..5", 1, WG_MAX_LAIR_SIZE},
    {OPTIONAL("locks", INT, journey.asked.locks), "N",
     "environments or lairs to lock; by default none", 0, WG_MAX_NODES, .basic = true},
    {OPTION("names", FILE, journey.names), "FILE", "the table of syllables for names",
     .folder = "names"},
    {OPTION("rename", FLAG, journey.rename), NULL, "replace the nodes' names, but for pinned ones"},
    {WG_OPTIONAL("travel", CHOICE, settings, travel), NULL,
     "what is passable, if the world is a level; by default as it says",
     .choices = wg_travel_names},
    {0}};

static const wg_product products[] = {
    {WG_CONNECT_PRODUCTS " " WG_JOURNEY_PRODUCTS, .from = WG_NETWORK_SHAPE},
    {WG_ROUTE_PRODUCTS, .from = WG_NETWORK_SHAPE " layer:height layer:lake layer:koppen"},
    {"column:node.name column:node.seed column:node.site column:node.coined table:given-link"},
    {0}};

static bool suits(const wg_world *world)
{
    return wg_has_nodes(world) || wg_has_tiles(world);
}

static bool run(wg_context *context, wg_world *world, const void *argument)
{
    const settings *params = argument;
    if (wg_has_nodes(world))
        return wg_connect_run(context, world, &params->graph);
    return (!params->travel.given ||
            wg_set(context, world, "travel", wg_travel_names[params->travel.value])) &&
           wg_coast_join(context, world);
}

const wg_stage wg_connect_stage = {
    {"connect", "join an overworld without crossings, and lay out the journey through it",
     "wgen-nodes -s 7 | wgen-prune | wgen-connect --locks 2 > overworld.wgen", options,
     sizeof(settings)},
    .idempotent = true,
    .suits = suits,
    .needs = "nodes or a tile map; run wgen-nodes or wgen-tiles first",
    .reads = "table:territory layer:temperature layer:flow",
    .products = products,
    .edits = "table:node table:link table:waiver layer:tile table:legend",
    .run = run};
