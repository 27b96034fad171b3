#include "cli/stage.h"
#include "planet/rivers/rivers.h"
#include "world/planet.h"

static const wg_option options[] = {{WG_OPTION("erosion", NUMBER, wg_rivers_params, erosion),
                                     "PERCENT", "how deep rivers cut their valleys", 0, 1000},
                                    {WG_OPTION("lakes", NUMBER, wg_rivers_params, lakes), "PERCENT",
                                     "how well hollows hold their water; 0 cuts them open", 0,
                                     1000},
                                    {0}};

static void defaults(void *params)
{
    *(wg_rivers_params *)params = wg_rivers_defaults();
}

static bool run(wg_context *context, wg_world *world, const void *params)
{
    return wg_rivers_run(context, world, params);
}

static const wg_stage stage = {
    .command = {.name = "wgen-rivers",
                .summary = "drain a planet's land, cut valleys and fill lakes",
                .example = "wgen-sphere -s 7 | wgen-plates | wgen-climate | wgen-rivers | "
                           "wgen-render > planet.png",
                .options = options,
                .params_size = sizeof(wg_rivers_params),
                .defaults = defaults},
    .suits = wg_is_planet,
    .needs = "a whole planet with a climate, not a crop; run wgen-sphere and wgen-climate first",
    .run = run};

int main(int argc, char **argv)
{
    return wg_stage_main(argc, argv, &stage);
}
