#include "cli/stage.h"
#include "planet/plates/plates.h"
#include "world/planet.h"

#define OPTION(name, kind, field) WG_OPTION(name, kind, wg_plates_params, field)

static const wg_option options[] = {
    {OPTION("plates", INT, plates), "N", "how many plates", 2, WG_MOST_PLATES},
    {OPTION("activity", NUMBER, activity), "PERCENT",
     "how much the plates' boundaries raise and sink", 0, 300},
    {OPTION("hotspots", INT, hotspots), "N", "how many chains of volcanoes", 0, WG_MOST_HOTSPOTS},
    {OPTION("relief", NUMBER, relief), "PERCENT", "how high the land rises", 1, 400},
    {0}};

static void defaults(void *params)
{
    *(wg_plates_params *)params = wg_plates_defaults();
}

static bool run(wg_context *context, wg_world *world, const void *params)
{
    return wg_plates_run(context, world, params);
}

int main(int argc, char **argv)
{
    static const wg_stage stage = {
        .command = {.name = "wgen-plates",
                    .summary = "fit plates to a planet, and raise the relief that they make",
                    .example = "wgen-sphere -s 7 | wgen-plates | wgen-render > planet.png",
                    .options = options,
                    .params_size = sizeof(wg_plates_params),
                    .defaults = defaults},
        .suits = wg_is_planet,
        .needs = "a whole planet with heights, not a crop; run wgen-sphere first",
        .run = run};
    return wg_stage_main(argc, argv, &stage);
}
