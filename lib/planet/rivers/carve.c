/* Erosion goes as the root of the flow times the slope. One implicit step of that law, taken from
 * the mouths upstream, is stable at any strength (Braun and Willett, 2013). A stream also saws
 * through a dam, as far as its flow allows, and the sides of its valley follow it down. */
#include "planet/rivers/drainage.h"

#include <float.h>
#include <string.h>

#define LEAST_RUNOFF 0.01f   /* the share of rain that even a desert sheds */
#define HEAVIEST_RAIN 100000.0f
#define LEAST_KEPT 0.3f      /* the share of its height that a valley's side keeps */
#define LEAST_FALL 0.002f    /* metres a kilometre, on a bed cut through a dam */
#define VALLEY_WIDTH 0.25f   /* for the reach of the stream in it */

/* In millimetres a year: Turc's balance, and little from ground that never thaws. */
static float runoff(float rain, float degrees)
{
    rain = WG_CLAMP(rain, 0.0f, HEAVIEST_RAIN);
    float wetness = rain / wg_evaporation(degrees);
    float shed = 1 - 1 / sqrtf(0.95f + wetness * wetness);
    return rain * WG_MAX(shed * wg_smoothstep(-26, -10, degrees), LEAST_RUNOFF);
}

bool wg_gather_flow(wg_context *context, wg_drainage *drainage, const float *rain,
                    const float *temperature)
{
    const wg_terrain *terrain = &drainage->terrain;
    float *sum = WG_NEW(context, float, terrain->cells);
    if (!sum)
        return false;
    for (uint32_t cell = 0; cell < terrain->cells; cell++)
        if (terrain->height[cell] > 0)
            sum[cell] = WG_FLOW_FOR_RAIN * wg_terrain_area(terrain, cell) *
                        runoff(rain[cell], temperature[cell]);
    for (uint32_t i = 0; i < drainage->land; i++) {
        uint32_t cell = drainage->order[i];
        drainage->flow[cell] = WG_MAX(drainage->flow[cell], sum[cell]);
        sum[drainage->drain[cell]] += drainage->flow[cell];
    }
    wg_release(context, sum);
    return true;
}

/* Downstream, no bed stays above one upstream of it, unless the stream is too weak. */
static void breach(const wg_drainage *drainage, const wg_erosion *erosion, float *bed)
{
    const float *height = drainage->terrain.height;
    float fall = LEAST_FALL * drainage->terrain.spacing;
    memcpy(bed, height, drainage->terrain.cells * sizeof *bed);
    for (uint32_t i = 0; i < drainage->land; i++) {
        uint32_t cell = drainage->order[i], next = drainage->drain[cell];
        float strength = drainage->laid[cell] ? erosion->course_breach : erosion->breach;
        float deepest = height[cell] - strength * sqrtf(sqrtf(drainage->flow[cell]));
        bed[cell] = WG_MAX(bed[cell], deepest);
        bed[next] = WG_MIN(bed[next], WG_MAX(bed[cell] - fall, bed[cell] * 0.999f));
    }
}

bool wg_carve(wg_context *context, const wg_drainage *drainage, const wg_erosion *erosion,
              float *bed, float *level)
{
    const float *height = drainage->terrain.height;
    float spacing = drainage->terrain.spacing;
    float *slump = WG_NEW(context, float, drainage->terrain.cells); /* of the cells that drain here */
    float *width = WG_NEW(context, float, drainage->terrain.cells);
    if (!slump || !width)
        return false;
    breach(drainage, erosion, bed);
    for (uint32_t i = drainage->land; i-- > 0;) {
        uint32_t cell = drainage->order[i], next = drainage->drain[cell];
        float base = next == cell ? WG_MAX(level[cell], bed[cell]) : height[next] > 0 ? level[next] : 0;
        float reach = WG_MIN(erosion->reach * sqrtf(drainage->flow[cell]), erosion->longest_reach);
        float ground = bed[cell];
        if (ground > base) {
            float slumped = WG_MAX(height[cell] - slump[next], LEAST_KEPT * height[cell]);
            ground = base + (ground - base) * spacing / (spacing + reach);
            ground = WG_MIN(ground, WG_MAX(slumped, wg_lerp(base, ground, 0.5f)));
        }
        bed[cell] = WG_MAX(ground, FLT_MIN);
        level[cell] = WG_MAX(bed[cell], base);
        width[cell] = WG_MAX(width[next], VALLEY_WIDTH * reach);
        slump[cell] = WG_MAX(height[cell] - level[cell], 0.0f) * width[cell] / (width[cell] + spacing);
        width[cell] = WG_MAX(width[cell] - 0.5f * spacing, 0.0f);
    }
    wg_release(context, slump);
    wg_release(context, width);
    return true;
}
