#include "level/coast.h"
#include "world/definition.h"

#include <stdlib.h>

static const char *const steps[] = {"points", "distance", "land", "fill", "depth", "join", NULL};

#define OPTION(name, kind, field) WG_OPTION(name, kind, wg_coast_params, field)

static const wg_option options[] = {
    {OPTION("islands", INT, islands), "N", "the most islands to raise", 0, WG_MOST_ISLANDS,
     .usual = "10", .basic = true},
    {OPTION("offshore", NUMBER, offshore), "TILES", "how far from land an island's point must lie",
     0, WG_MAX_GRID, .usual = "12"},
    {OPTION("pad", NUMBER, pad), "TILES", "how far new land reaches from points and zones", 0,
     WG_WIDEST_PAD, .usual = "5", .basic = true},
    {OPTION("warp", NUMBER, warp), "PERCENT", "how ragged new shores are; 0 leaves them plain", 0,
     200, .usual = "100"},
    {OPTION("blocked", NUMBER, blocked), "PERCENT", "how much new land behind beaches is blocked",
     0, 100, .usual = "30"},
    {OPTION("shallows", NUMBER, shallows), "TILES", "how far from land water is shallow", 0,
     WG_MAX_GRID, .usual = "3"},
    {WG_OPTIONAL("travel", CHOICE, wg_coast_params, travel), NULL,
     "what is passable; by default as the level says", .choices = wg_travel_names},
    {OPTION("stop-after", INT, stop_after), "STEP",
     "the last step to take: points, distance, land, fill, depth or join, or its number",
     WG_COAST_POINTS, WG_COAST_JOIN, .choices = steps, .usual = "6"},
    {0}};

/* A step's name and its number are one thing to history. */
static bool prepare(wg_context *context, void *params, bool has_input)
{
    wg_coast_params *coast = params;
    (void)context;
    (void)has_input;
    coast->stop_after = abs(coast->stop_after);
    return true;
}

static bool run(wg_context *context, wg_world *world, const void *params)
{
    return wg_coast_run(context, world, params);
}

static const wg_product products[] = {{WG_COAST_PRODUCTS}, {0}};

const wg_stage wg_coast_stage = {
    {"coast", "give a level islands, shores and shallows, and join all its ground",
     "wgen-tiles -s 7 --kit shore | wgen-coast | wgen-render > level.png", options,
     sizeof(wg_coast_params), prepare},
    .suits = wg_has_tiles,
    .needs = "a tile map; run wgen-tiles or wgen-import ascii first",
    .reads = "layer:zone table:exit table:gate table:stock",
    .products = products,
    .edits = "layer:tile table:legend table:mark",
    .run = run};
