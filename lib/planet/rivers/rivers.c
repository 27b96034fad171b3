#include "planet/rivers/rivers.h"

#include "planet/rivers/lakes.h"
#include "world/climate.h"
#include "world/planet.h"

#include <string.h>

#define REACH 1.2f /* kilometres; see wg_erosion */
#define LONGEST_REACH 150.0f
#define VALLEY_WIDTH 18.0f /* kilometres */
#define BREACH 12.0f       /* metres */
#define COURSE_BREACH 16.0f

wg_rivers_params wg_rivers_defaults(void)
{
    return (wg_rivers_params){.erosion = 100, .lakes = 100};
}

static bool shape_land(wg_context *context, const wg_hollows *hollows, const float *rain,
                       const wg_rivers_params *params)
{
    wg_drainage *drainage = hollows->drainage;
    float depth = (float)params->erosion / 100, softness = (float)(100 / fmax(params->lakes, 1e-6));
    wg_erosion erosion = {REACH * depth, LONGEST_REACH * depth, VALLEY_WIDTH, BREACH * softness,
                          COURSE_BREACH * softness};
    wg_gather_flow(drainage, rain, hollows->temperature);
    if (!wg_erode(context, drainage, &erosion))
        return false;
    wg_find_levels(drainage, &erosion, hollows->bed, hollows->level);
    if (!wg_close_lakes(context, hollows) || !wg_order_drainage(context, drainage))
        return false;
    memset(drainage->flow, 0, drainage->terrain.cells * sizeof *drainage->flow);
    wg_gather_flow(drainage, rain, hollows->temperature);
    wg_find_levels(drainage, &erosion, hollows->bed, hollows->level);
    return wg_fill_lakes(context, hollows);
}

bool wg_rivers_run(wg_context *context, wg_world *world, const wg_rivers_params *params)
{
    if (!wg_is_planet(world))
        return wg_fail(context, "rivers need a planet with heights; run wgen-sphere first");
    const float *rain = wg_layer_need(context, world, "rain", WG_F32, "wgen-climate");
    const float *temperature = wg_layer_need(context, world, "temperature", WG_F32, "wgen-climate");
    double radius;
    wg_cube cube;
    if (!rain || !temperature || !wg_planet_radius(context, world, &radius) ||
        !wg_cube_open(context, world->space.columns, &cube))
        return false;

    wg_drainage drainage;
    wg_terrain terrain = wg_cube_terrain(&cube, radius, wg_layer(world, "height", WG_F32));
    uint32_t *drain = wg_layer_new(context, world, "drain", WG_U32);
    float *flow = wg_layer_new(context, world, "flow", WG_F32);
    wg_hollows hollows = {&drainage, temperature,
                          .bed = wg_layer_new(context, world, "lake", WG_F32)};
    hollows.level = WG_NEW(context, float, cube.cells);
    return hollows.bed && hollows.level &&
           wg_drainage_open(context, terrain, wg_world_seed(world, "rivers"), drain, flow,
                            &drainage) &&
           wg_lay_great_rivers(context, &drainage, radius) && wg_route(context, &drainage) &&
           shape_land(context, &hollows, rain, params) &&
           wg_set(context, world, "promise.drainage", "yes");
}
