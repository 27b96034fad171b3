#include "cli/stage.h"
#include "level/coast.h"

#include <stdlib.h>

#define OPTION(name, kind, field) WG_OPTION(name, kind, wg_coast_params, field)

static const wg_option options[] = {
    {OPTION("islands", INT, islands), "N", "the most islands to raise", 0, WG_MOST_ISLANDS},
    {OPTION("offshore", NUMBER, offshore), "TILES", "how far from land an island's point must lie",
     0, WG_MAX_GRID},
    {OPTION("pad", NUMBER, pad), "TILES", "how far new land reaches from points and zones", 0,
     WG_WIDEST_PAD},
    {OPTION("warp", NUMBER, warp), "PERCENT", "how ragged new shores are; 0 leaves them plain", 0,
     200},
    {OPTION("blocked", NUMBER, blocked), "PERCENT", "how much new land behind beaches is blocked",
     0, 100},
    {OPTION("shallows", NUMBER, shallows), "TILES", "how far from land water is shallow", 0,
     WG_MAX_GRID},
    {OPTION("travel", CHOICE, travel), NULL, "what is passable, if not as the level says",
     .choices = wg_travel_names},
    {OPTION("stop-after", INT, stop_after), "STEP",
     "the last step to take: points, distance, land, fill, depth or join, or its number",
     WG_COAST_POINTS, WG_COAST_JOIN, .choices = wg_coast_steps},
    {0}};

static void defaults(void *params)
{
    *(wg_coast_params *)params = wg_coast_defaults();
}

/* A step's name and its number are one thing to history. */
static bool prepare(wg_cli *cli, void *params, bool *done)
{
    (void)cli;
    (void)done;
    wg_coast_params *coast = params;
    coast->stop_after = abs(coast->stop_after);
    return true;
}

static bool run(wg_context *context, wg_world *world, const void *params)
{
    return wg_coast_run(context, world, params);
}

int main(int argc, char **argv)
{
    static const wg_stage stage = {
        .command = {.name = "wgen-coast",
                    .summary = "give a level islands, shores and shallows, and join all its ground",
                    .example = "wgen-tiles -s 7 --kit shore | wgen-coast | wgen-render > level.png",
                    .options = options,
                    .params_size = sizeof(wg_coast_params),
                    .defaults = defaults},
        .suits = wg_has_tiles,
        .needs = "a tile map; run wgen-tiles or wgen-import ascii first",
        .run = run,
        .prepare = prepare};
    return wg_stage_main(argc, argv, &stage);
}
