#include "cli/stage.h"
#include "graph/connect/connect.h"
#include "level/join.h"
#include "world/network.h"

typedef struct settings {
    wg_connect_params graph;
    wg_join_params tiles;
} settings;

static const char *const gate_words[] = {"all", NULL};

static const wg_option options[] = {
    {WG_OPTION("gates", INT, settings, graph.gates), "N",
     "links across each border between environments, or all; at first 2", 1, WG_MAX_GATES,
     gate_words},
    {WG_OPTION("start", TEXT, settings, graph.journey.start), "WHERE",
     "the node (id or name) or environment to start in; at first a remote node"},
    {WG_OPTION("difficulty", RANGE, settings, graph.journey.difficulty), "A..B",
     "difficulty at the start and at the hardest node; at first 1..20", 0, WG_MAX_DIFFICULTY},
    {WG_OPTION("lairs", INT, settings, graph.journey.lairs), "N",
     "lairs in each environment, where there is room; at first 1", 0, WG_MAX_LAIRS},
    {WG_OPTION("lair-size", RANGE, settings, graph.journey.lair_size), "A..B",
     "nodes in a lair; at first 2..5", 1, WG_MAX_LAIR_SIZE},
    {WG_OPTION("locks", INT, settings, graph.journey.locks), "N",
     "environments or lairs to lock; at first none", 0, WG_MAX_NODES},
    {WG_OPTION("names", FILE, settings, graph.journey.names), "FILE",
     "the table of syllables for names", .folder = "names"},
    {WG_OPTION("rename", FLAG, settings, graph.journey.rename), NULL,
     "replace the names that nodes have already"},
    {WG_OPTION("travel", CHOICE, settings, tiles.travel), NULL,
     "what is passable on a tile map; by default the map's own", .choices = wg_travel_names},
    {NULL}};

static void defaults(void *argument)
{
    settings *params = argument;
    wg_connect_defaults(&params->graph);
    wg_join_defaults(&params->tiles);
}

static bool suits(const wg_world *world)
{
    return wg_has_nodes(world) || wg_has_tiles(world);
}

static bool run(wg_context *context, wg_world *world, const void *argument)
{
    const settings *params = argument;
    return wg_has_nodes(world) ? wg_connect_run(context, world, &params->graph)
                               : wg_join_run(context, world, &params->tiles);
}

int main(int argc, char **argv)
{
    static const wg_stage stage = {
        .command = {.name = "wgen-connect",
                    .summary =
                        "join an overworld without crossings, and lay out the journey through it",
                    .example =
                        "wgen-nodes -s 7 | wgen-prune | wgen-connect --locks 2 > overworld.wgen",
                    .options = options,
                    .params_size = sizeof(settings),
                    .defaults = defaults},
        .suits = suits,
        .needs = "nodes or a tile map; run wgen-nodes or wgen-tiles first",
        .run = run,
        .idempotent = true};
    return wg_stage_main(argc, argv, &stage);
}
