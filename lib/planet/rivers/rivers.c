#include "planet/rivers/rivers.h"

#include "base/parallel.h"
#include "planet/rivers/kernels.h"
#include "planet/rivers/lakes.h"
#include "world/climate.h"
#include "world/planet.h"

enum { MOST_NESTING = 8 }; /* of closed hollows within one that lies below 0 */
#define REACH 1.2f         /* kilometres; see wg_erosion */
#define LONGEST_REACH 150.0f
#define VALLEY_WIDTH 18.0f /* kilometres */
#define BREACH 12.0f       /* metres */
#define COURSE_BREACH 16.0f
#define DISH_DEPTH 1.0f  /* metres */
#define DISH_WIDTH 30.0f /* cells, at half of that depth */

static bool round_heights(wg_context *context, wg_sweep sweep)
{
    return wg_parallel(context, sweep.drainage->terrain.cells, WG_DRAINAGE_CELLS_A_TASK,
                       WG_DISPATCH(context, wg_round_heights), &sweep);
}

/* A painted hollow has a level floor, which water would cover wholly or not at all. */
static bool dish_sunken_land(wg_context *context, const wg_terrain *terrain, const uint8_t *sunken)
{
    wg_scope scope = wg_scope_open(context);
    uint8_t *rim = WG_NEW(context, uint8_t, terrain->cells);
    if (!rim)
        return false;
    for (uint32_t cell = 0; cell < terrain->cells; cell++)
        rim[cell] = !sunken[cell];
    const float *distance = wg_terrain_distances(context, terrain, rim);
    for (uint32_t cell = 0; distance && cell < terrain->cells; cell++)
        if (sunken[cell] && terrain->height[cell] > DISH_DEPTH - WG_HIGHEST)
            terrain->height[cell] -=
                DISH_DEPTH * distance[cell] / (distance[cell] + DISH_WIDTH * terrain->spacing);
    wg_scope_close(context, scope);
    return distance != NULL;
}

/* On a planet with no sea, nothing bounds the lake where all water ends but the air's thirst. A
 * river that leaves a flat map has only its own bed for a level. */
static void reset_ends(const wg_hollows *hollows, bool seek_lake)
{
    const wg_drainage *drainage = hollows->drainage;
    const wg_terrain *terrain = &drainage->terrain;
    if (terrain->cube && drainage->land_cells < terrain->cells)
        return;
    float highest = 0;
    for (uint32_t i = drainage->land_cells; i-- > 0;) {
        uint32_t cell = drainage->order.items[i];
        highest = WG_MAX(highest, terrain->height[cell]);
        if (drainage->drain[cell] == cell && wg_terrain_is_edge(terrain, cell))
            hollows->level[cell] = 0;
        else if (drainage->drain[cell] == cell && seek_lake)
            hollows->level[cell] = highest;
    }
}

/* Closes the hollows that their rivers cannot fill. */
static bool close_hollows(wg_context *context, const wg_hollows *hollows, const float *rain,
                          const wg_erosion *erosion)
{
    bool nested = true;
    for (int round = 0; nested && round < MOST_NESTING; round++)
        if (!wg_close_lakes(context, hollows, erosion, &nested) ||
            !wg_order_drainage(context, hollows->drainage) ||
            !wg_gather_flow(context, hollows->drainage, rain, hollows->temperature))
            return false;
    return true;
}

static bool shape_land(wg_context *context, const wg_hollows *hollows, const float *rain,
                       bool sunken, const wg_rivers_params *params)
{
    wg_drainage *drainage = hollows->drainage;
    float depth = (float)params->erosion / 100, softness = (float)(100 / fmax(params->lakes, 1e-6));
    wg_erosion erosion = {REACH * depth, LONGEST_REACH * hollows->scale * depth,
                          VALLEY_WIDTH * hollows->scale, BREACH * softness,
                          COURSE_BREACH * softness};
    if (!wg_gather_flow(context, drainage, rain, hollows->temperature))
        return false;
    /* A sunken hollow that never overflows must cut no gorge through its rim. */
    if (sunken && !close_hollows(context, hollows, rain, &(wg_erosion){0}))
        return false;
    reset_ends(hollows, !sunken);
    return wg_erode(context, drainage, &erosion) &&
           close_hollows(context, hollows, rain, &erosion) &&
           wg_fill_lakes(context, hollows, &erosion);
}

/* The map's size beside that of a face of Earth's cube, at most 1. */
static float scale_of(const wg_terrain *terrain)
{
    uint32_t side = terrain->cube ? terrain->columns : WG_MAX(terrain->columns, terrain->rows);
    return WG_MIN(terrain->spacing / (float)(WG_EARTH_RADIUS_KM * (WG_PI / 2 / side)), 1.0f);
}

static bool open_drainage(wg_context *context, wg_world *world, wg_drainage *drainage)
{
    wg_terrain terrain;
    const float *raised = wg_land_heights(context, world);
    if (!raised || !wg_terrain_open(context, world, &terrain))
        return false;
    uint32_t *drain = wg_layer_new(context, world, "drain", WG_U32);
    float *flow = wg_layer_new(context, world, "flow", WG_F32);
    return wg_drainage_open(context, terrain, raised, wg_world_seed(world, "rivers"), drain, flow,
                            drainage);
}

bool wg_rivers_run(wg_context *context, wg_world *world, const wg_rivers_params *params)
{
    const float *rain = wg_layer_need(context, world, "rain", WG_F32, "wgen-climate");
    const float *temperature = wg_layer_need(context, world, "temperature", WG_F32, "wgen-climate");
    const uint8_t *sunken = wg_layer(world, "sunken", WG_U8);
    wg_drainage drainage;
    if (wg_layer(world, "cut", WG_F32))
        wg_uncut_heights(world, wg_layer(world, "height", WG_F32));
    if (!rain || !temperature || !open_drainage(context, world, &drainage))
        return false;

    const wg_terrain *terrain = &drainage.terrain;
    wg_hollows hollows = {&drainage, temperature, scale_of(terrain),
                          .bed = wg_layer_new(context, world, "lake", WG_F32)};
    float *cut = wg_layer_new(context, world, "cut", WG_F32);
    hollows.level = WG_NEW(context, float, terrain->cells);
    return hollows.bed && cut && hollows.level &&
           round_heights(context, (wg_sweep){&drainage, cut}) &&
           (!sunken || dish_sunken_land(context, terrain, sunken)) &&
           wg_cut_trunk_valleys(context, &drainage, (float)params->erosion / 100) &&
           wg_lay_great_rivers(context, &drainage) && wg_route(context, &drainage) &&
           shape_land(context, &hollows, rain, sunken != NULL, params) &&
           round_heights(context, (wg_sweep){&drainage, cut, .subtract = true}) &&
           wg_set(context, world, "promise.drainage", "yes");
}
