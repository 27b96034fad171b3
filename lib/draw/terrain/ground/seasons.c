/* The climate as the ground's textures. A world without one is given a rough one, from latitude
 * and height, so that any planet can be drawn in any style. */
#include "draw/scene/scale.h"
#include "draw/terrain/ground/ground.h"
#include "draw/terrain/ground/rivers.h"
#include "world/climate.h"
#include "world/planet.h"

typedef struct layers {
    const wg_world *world;
    wg_cube cube;
    float sine; /* of a grid's latitude */
    const float *height, *flow, *temperature, *rain;
    const uint8_t *swing, *ice[2];
    float stream; /* the flow that greens a valley */
} layers;

/* The sine of the latitude, squared. */
static float poleward(const layers *from, size_t cell)
{
    float sine = from->world->space.kind == WG_CUBE
                     ? (float)wg_cube_direction(&from->cube, (uint32_t)cell).z
                     : from->sine;
    return sine * sine;
}

static float mean_temperature(const layers *from, size_t cell)
{
    if (from->temperature)
        return WG_CLAMP(from->temperature[cell], -200, 200);
    return wg_guess_temperature(poleward(from, cell), from->height[cell]);
}

static void warmth_values(const wg_context *context, const void *source, size_t first, size_t count,
                          float *values)
{
    (void)context;
    const layers *from = source;
    for (size_t cell = first; cell < first + count; cell++)
        values[cell - first] =
            mean_temperature(from, cell) +
            (from->swing ? (float)from->swing[cell] / 2 : 18 * poleward(from, cell));
}

/* Wet at the equator and in the westerlies, and dry between them and on high ground. */
static float guessed_rain(const layers *from, size_t cell)
{
    float pole = poleward(from, cell);
    float belts =
        220 + 2000 * wg_smoothstep(0.17f, 0, pole) + 750 * wg_smoothstep(0.2f, 0.5f, pole);
    return belts * (0.4f + 1.1f * wg_smoothstep(1400, 0, from->height[cell]));
}

/* Koppen's steppe begins at about 1, and his desert at 0.7. */
static void wetness_values(const wg_context *context, const void *source, size_t first,
                           size_t count, float *values)
{
    (void)context;
    const layers *from = source;
    for (size_t cell = first; cell < first + count; cell++) {
        float rain = from->rain ? WG_CLAMP(from->rain[cell], 0, 5000) : guessed_rain(from, cell);
        float warmth = mean_temperature(from, cell);
        float wetness = sqrtf(rain / (19 * WG_MAX(warmth, 0) + 170));
        if (from->flow && from->flow[cell] > 0)
            wetness += 0.3f * (from->flow[cell] / (from->flow[cell] + from->stream));
        values[cell - first] = wetness;
    }
}

/* The sea is shown nearly as in its summer, but with its polar cap closed. Land, which has no such
 * layers, and a sea without them, are frozen as far as their year is cold. */
static void ice_values(const wg_context *context, const void *source, size_t first, size_t count,
                       float *values)
{
    (void)context;
    const layers *from = source;
    for (size_t cell = first; cell < first + count; cell++) {
        float cold = wg_iciness(mean_temperature(from, cell));
        if (from->ice[0] && from->ice[1] && from->height[cell] <= 0) {
            float winter = WG_MAX(from->ice[0][cell], from->ice[1][cell]);
            float summer = WG_MIN(from->ice[0][cell], from->ice[1][cell]);
            float polar = winter > 0 ? wg_smoothstep(0.945f, 1, poleward(from, cell)) : 0;
            cold = (winter * (0.22f + 0.12f * cold + 0.5f * polar) +
                    0.5f * summer * (1 - 0.5f * polar)) /
                   100;
        }
        values[cell - first] = cold;
    }
}

bool wg_ground_add_climate(wg_context *context, const wg_scene *scene, wg_ground *ground)
{
    const wg_world *world = scene->world;
    layers from = {world,
                   .height = wg_land_heights(context, world),
                   .flow = wg_layer(world, "flow", WG_F32),
                   .temperature = wg_layer(world, "temperature", WG_F32),
                   .rain = wg_layer(world, "rain", WG_F32),
                   .swing = wg_layer(world, "swing", WG_U8),
                   .ice = {wg_layer(world, "ice_jan", WG_U8), wg_layer(world, "ice_jul", WG_U8)}};
    wg_flat_map map;
    if (!from.height || !wg_flat_map_open(context, world, &map) ||
        !wg_least_river(context, scene, &from.stream) ||
        (ground->lattice.round && !wg_cube_open(context, world->space.columns, &from.cube)))
        return false;
    from.sine = (float)wg_sin(map.latitude * WG_DEGREE);
    ground->warmth = wg_texture_new(context, &ground->lattice, warmth_values, &from);
    ground->wetness = wg_texture_new(context, &ground->lattice, wetness_values, &from);
    ground->ice = wg_texture_new(context, &ground->lattice, ice_values, &from);
    return ground->warmth && ground->wetness && ground->ice;
}
