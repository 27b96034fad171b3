#include "cli/stage.h"
#include "planet/relief/outline.h"
#include "planet/sphere/sphere.h"

#define OPTION(name, kind, field) WG_OPTION(name, kind, wg_sphere_params, field)

static const wg_option options[] = {
    {OPTION("size", INT, size), "N", "cells along each edge of the cube", 1, WG_MAX_CUBE},
    {OPTION("land", NUMBER, land), "PERCENT", "how much of the globe is land", 1, 90},
    {OPTION("continents", INT, continents), "N", "how many continents", 1, WG_MOST_CONTINENTS},
    {OPTION("balance", NUMBER, balance), "RATIO",
     "the most that the largest continent may be, times the smallest", 1.1, 100},
    {OPTION("regions", INT, regions), "N",
     "how many Voronoi regions continents grow through; 300 or more, to suit them", 2,
     WG_MOST_REGIONS},
    {OPTION("warp", NUMBER, warp), "PERCENT", "how ragged the coasts are; 0 leaves them plain", 0,
     200},
    {OPTION("island-density", NUMBER, islands), "PERCENT", "how thickly island groups lie offshore",
     0, 400},
    {OPTION("relief", NUMBER, relief), "PERCENT", "how high the land rises", 1, 400},
    {OPTION("radius-km", NUMBER, radius), "KM", "the planet's radius, if not Earth's",
     WG_LEAST_RADIUS_KM, WG_GREATEST_RADIUS_KM},
    {OPTION("stop-after", CHOICE, stop_after), NULL, "the last step to take",
     .choices = wg_sphere_steps},
    {0}};

static void defaults(void *params)
{
    *(wg_sphere_params *)params = wg_sphere_defaults();
}

static bool prepare(wg_cli *cli, void *params, bool *done)
{
    static const char *const shaping[] = {"size", "land",    "continents",     "balance",
                                          "warp", "regions", "island-density", "stop-after"};
    (void)params;
    (void)done;
    for (size_t index = 0; index < WG_COUNT(shaping); index++)
        if (cli->operand_count > 0 && wg_option_given(cli, shaping[index]))
            return wg_fail_usage(cli->context,
                                 "a world that is read keeps its size and outline; leave out --%s",
                                 shaping[index]);
    return true;
}

static bool run(wg_context *context, wg_world *world, const void *params)
{
    return wg_sphere_run(context, world, params);
}

int main(int argc, char **argv)
{
    static const wg_stage stage = {
        .command = {.name = "wgen-sphere",
                    .summary = "make a planet with continents, or raise relief on a painted one",
                    .example = "wgen-sphere -s 7 | wgen-render > planet.png",
                    .options = options,
                    .params_size = sizeof(wg_sphere_params),
                    .defaults = defaults},
        .starts = true,
        .suits = wg_sphere_suits,
        .needs = "a painted planet; run wgen-import mask first",
        .run = run,
        .prepare = prepare};
    return wg_stage_main(argc, argv, &stage);
}
