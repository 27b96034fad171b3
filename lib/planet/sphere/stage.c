#include "planet/sphere/character.h"
#include "world/definition.h"

#define OPTION(name, kind, field) WG_OPTION(name, kind, wg_sphere_params, field)
#define OPTIONAL(name, kind, field) WG_OPTIONAL(name, kind, wg_sphere_params, field)

static const char *const steps[] = {"regions", "continents", "warp", "coast", "heights", NULL};

static const wg_option options[] = {
    {OPTION("size", INT, size), "N", "cells along a face of the cube", 1, WG_MAX_CUBE,
     .usual = "512", .basic = true, .new_only = true},
    {OPTION("land", NUMBER, land), "PERCENT", "how much of the globe is land", 1, 90, .usual = "29",
     .basic = true, .new_only = true},
    {OPTIONAL("continents", INT, continents), "N",
     "how many continents; by default the seed picks, or 6 with --balance", 1, WG_MOST_CONTINENTS,
     .basic = true, .new_only = true},
    {OPTIONAL("balance", NUMBER, balance), "RATIO",
     "the most that the largest continent may be, times the smallest; by default the seed picks, "
     "or 4 with --continents",
     1.1, 100, .new_only = true},
    {OPTIONAL("regions", INT, regions), "N",
     "how many Voronoi regions continents grow through; by default 300 or more", 2, WG_MOST_REGIONS,
     .new_only = true},
    {OPTION("warp", NUMBER, warp), "PERCENT", "how ragged the coasts are; 0 leaves them plain", 0,
     200, .usual = "100", .basic = true, .new_only = true},
    {OPTION("island-density", NUMBER, islands), "PERCENT", "how thickly island groups lie offshore",
     0, 400, .usual = "100", .new_only = true},
    {OPTION("relief", NUMBER, relief), "PERCENT", "how high the land rises", 1, 400,
     .usual = "100"},
    {OPTIONAL("radius-km", NUMBER, radius), "KM", "the planet's radius; by default Earth's",
     WG_LEAST_RADIUS_KM, WG_GREATEST_RADIUS_KM},
    {OPTION("stop-after", CHOICE, stop_after), NULL, "the last step to take", .choices = steps,
     .usual = "heights", .new_only = true},
    {0}};

static const wg_product products[] = {
    {"layer:height layer:continent set:radius-km set:promise.seams"}, {WG_OUTLINE_PARTS}, {0}};

static bool prepare(wg_context *context, void *params, bool has_input)
{
    (void)has_input;
    const wg_sphere_params *asked = params;
    int continents = WG_OR(asked->continents, asked->balance.given ? WG_USUAL_CONTINENTS : 1);
    return !asked->regions.given || asked->regions.value >= continents ||
           wg_fail_usage(context, "%d continents need as many regions; raise --regions",
                         continents);
}

static bool suits(const wg_world *world)
{
    return wg_is_planet(world) || (world->space.kind == WG_CUBE && wg_layer(world, "mask", WG_U8));
}

static bool run(wg_context *context, wg_world *world, const void *params)
{
    return wg_sphere_run(context, world, params);
}

const wg_stage wg_sphere_stage = {
    {"sphere", "make a planet with continents, or raise relief on a painted one",
     "wgen-sphere -s 7 | wgen-render > planet.png", options, sizeof(wg_sphere_params), prepare},
    .starts = true,
    .suits = suits,
    .needs = "a painted planet; run wgen-import mask first, without --flat",
    .products = products,
    .edits = "layer:mask",
    .run = run};
