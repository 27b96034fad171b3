/* Erosion goes as the root of the flow times the slope. One implicit step of that law, taken from
 * the mouths upstream, is stable at any strength (Braun and Willett, 2013). A stream also saws
 * through a dam, as far as its flow allows, and the sides of its valley follow it down. */
#include "planet/rivers/drainage.h"

#include <float.h>
#include <string.h>

#define LEAST_RUNOFF 0.01f  /* the share of rain that even a desert sheds */
#define USUAL_RUNOFF 350.0f /* millimetres a year */
#define HEAVIEST_RAIN 100000.0f
#define LEAST_KEPT 0.2f    /* the share of its height that land keeps */
#define FAINTEST_CUT 1e-4f /* dropped, since denormal numbers are slow */
#define LEAST_FALL 0.002f  /* metres a kilometre, on a bed cut through a dam */

/* In millimetres a year: Turc's balance, and little from ground that never thaws. */
static float runoff(float rain, float degrees)
{
    rain = WG_CLAMP(rain, 0.0f, HEAVIEST_RAIN);
    float wetness = rain / wg_evaporation(degrees);
    float shed = 1 - 1 / sqrtf(0.95f + wetness * wetness);
    return rain * WG_MAX(shed * wg_smoothstep(-26, -10, degrees), LEAST_RUNOFF);
}

void wg_gather_flow(wg_drainage *drainage, const float *rain, const float *temperature)
{
    const wg_terrain *terrain = &drainage->terrain;
    float *sum = wg_cleared_spare(drainage);
    for (uint32_t cell = 0; cell < terrain->cells; cell++)
        if (drainage->land[cell])
            sum[cell] =
                WG_FLOW_FOR_RAIN * wg_terrain_area(terrain, cell) *
                (rain && temperature ? runoff(rain[cell], temperature[cell]) : USUAL_RUNOFF);
    for (uint32_t i = 0; i < drainage->land_cells; i++) {
        uint32_t cell = drainage->order[i];
        drainage->flow[cell] = WG_MAX(drainage->flow[cell], sum[cell]);
        sum[drainage->drain[cell]] += drainage->flow[cell];
    }
}

/* Downstream, no bed stays above one upstream of it, unless the stream is too weak. */
static void breach(const wg_drainage *drainage, const wg_erosion *erosion, float *bed)
{
    const float *height = drainage->terrain.height;
    float fall = LEAST_FALL * drainage->terrain.spacing;
    memcpy(bed, height, drainage->terrain.cells * sizeof *bed);
    for (uint32_t i = 0; i < drainage->land_cells; i++) {
        uint32_t cell = drainage->order[i], next = drainage->drain[cell];
        float deepest =
            height[cell] - (drainage->laid[cell] ? erosion->course_breach : erosion->breach) *
                               sqrtf(sqrtf(drainage->flow[cell]));
        bool spared = height[cell] <= 0 || (erosion->spared && erosion->spared[cell] > 0);
        bed[cell] = spared ? height[cell] : WG_MAX(WG_MAX(bed[cell], deepest), FLT_MIN);
        bed[next] = WG_MIN(bed[next], WG_MAX(bed[cell] - fall, bed[cell] * 0.999f));
    }
}

/* Leaves in `bed` how far each cell is cut down. */
static void incise(const wg_drainage *drainage, const wg_erosion *erosion, float *bed)
{
    const float *height = drainage->terrain.height;
    float spacing = drainage->terrain.spacing;
    for (uint32_t i = drainage->land_cells; i-- > 0;) {
        uint32_t cell = drainage->order[i], next = drainage->drain[cell];
        float base = next == cell ? bed[cell] : drainage->land[next] ? height[next] - bed[next] : 0;
        float reach = WG_MIN(erosion->reach * sqrtf(drainage->flow[cell]), erosion->longest_reach);
        float ground = WG_MIN(bed[cell], base + (bed[cell] - base) * spacing / (spacing + reach));
        bed[cell] = height[cell] > 0 ? height[cell] - ground : 0;
    }
}

/* Each cell takes the greatest of its own cut and a share of its neighbours'. */
static void widen_row(const wg_terrain *terrain, uint32_t row, bool backwards, const float kept[2],
                      float *cut)
{
    for (uint32_t i = 0; i < terrain->columns; i++) {
        uint32_t column = backwards ? terrain->columns - 1 - i : i, around[WG_WAYS];
        uint32_t cell = row * terrain->columns + column;
        if (terrain->height[cell] <= 0)
            continue;
        wg_terrain_around(terrain, column, row, around);
        float side =
            WG_MAX(WG_MAX(cut[around[2]], cut[around[3]]), WG_MAX(cut[around[0]], cut[around[1]]));
        float corner =
            WG_MAX(WG_MAX(cut[around[4]], cut[around[5]]), WG_MAX(cut[around[6]], cut[around[7]]));
        float spread = WG_MAX(corner * kept[1], side * kept[0]);
        cut[cell] = spread > FAINTEST_CUT ? WG_MAX(cut[cell], spread) : cut[cell];
    }
}

static void widen(const wg_terrain *terrain, float width, float *cut)
{
    double steps = terrain->spacing / fmax(width, terrain->spacing / 100);
    const float kept[] = {(float)wg_exp(-steps), (float)wg_exp(-steps * sqrt(2))};
    for (uint32_t row = 0; row < terrain->rows; row++)
        widen_row(terrain, row, false, kept, cut);
    for (uint32_t row = terrain->rows; row-- > 0;)
        widen_row(terrain, row, true, kept, cut);
}

/* The cut fades out towards a lake, which would else be left standing above its shores. */
static bool spare_shores(wg_context *context, const wg_terrain *terrain, const wg_erosion *erosion,
                         float *cut)
{
    float *nearness = WG_NEW(context, float, terrain->cells);
    bool any = false;
    for (uint32_t cell = 0; nearness && cell < terrain->cells; cell++)
        if (erosion->spared[cell] > 0) {
            nearness[cell] = 1;
            any = true;
        }
    if (any) {
        widen(terrain, 2 * erosion->width, nearness);
        for (uint32_t cell = 0; cell < terrain->cells; cell++)
            cut[cell] *= 1 - nearness[cell];
    }
    wg_release(context, nearness);
    return nearness != NULL;
}

bool wg_erode(wg_context *context, const wg_drainage *drainage, const wg_erosion *erosion)
{
    const wg_terrain *terrain = &drainage->terrain;
    float *cut = drainage->spare;
    breach(drainage, erosion, cut);
    incise(drainage, erosion, cut);
    widen(terrain, erosion->width, cut);
    if (erosion->spared && !spare_shores(context, terrain, erosion, cut))
        return false;
    for (uint32_t cell = 0; cell < terrain->cells; cell++) {
        float height = terrain->height[cell], least = WG_MAX(LEAST_KEPT * height, FLT_MIN);
        if (height > 0)
            terrain->height[cell] = WG_MAX(height - cut[cell], least);
    }
    return true;
}

void wg_find_levels(const wg_drainage *drainage, const wg_erosion *erosion, float *bed,
                    float *level)
{
    breach(drainage, erosion, bed);
    for (uint32_t i = drainage->land_cells; i-- > 0;) {
        uint32_t cell = drainage->order[i];
        level[cell] = WG_MAX(bed[cell], level[drainage->drain[cell]]);
    }
}
