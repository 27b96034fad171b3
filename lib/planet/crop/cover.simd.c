/* Each sample's cover. Noise shakes what the rules measure, so that their borders are ragged. */
#include "planet/crop/cropping.h"
#include "planet/crop/ground/lanes.h"
#include "planet/rivers/drainage.h"
#include "space/cube_lanes.h"

#define PATCH_WIDTH 2500.0f /* metres across the widest woods and clearings */
#define ROAD_HALF_WIDTH 3.0f
#define ROAD_CELLS 0.6f         /* the least half-width, so that a road has no gaps */
#define WIDEST_ROAD_CELL 100.0f /* metres; a coarser grid shows none */
#define DUNE_SAND 0.6f
#define PLACE_BUILT 0.9f
#define SHORE_FIELD 0.012f /* of the shore's field, that counts as the shore */
#define WETNESS_SWAY 0.55f /* as shares, for each unit of noise */
#define SLOPE_SWAY 0.3f
#define WARMTH_SWAY 2.2f    /* degrees */
#define FLOOR_WETNESS 22.0f /* that a valley's floor gains, and a river's bank */
#define BANK_WETNESS 45.0f

enum { MOTTLE_OCTAVES = 8 };

/* A bit for each rule that may hold on what the samples lie on. */
WG_INLINE wg_ints rules_by_footing(const wg_covers *covers, const wg_ground_block *block,
                                   const uint8_t *land, float road, size_t i)
{
    const struct {
        wg_ints there;
        wg_footing_kind kind;
    } footings[] = {{wg_load(block->sand + i) > DUNE_SAND, WG_LIES_ON_DUNES},
                    {wg_load(block->built + i) > PLACE_BUILT, WG_LIES_ON_PLACE},
                    {wg_load(block->shore + i) < SHORE_FIELD, WG_LIES_ON_SHORE},
                    {wg_load(block->road + i) < road, WG_LIES_ON_ROAD},
                    {wg_load(block->river + i) > 0, WG_LIES_ON_RIVER},
                    {wg_load(block->lake + i) > 0, WG_LIES_ON_LAKE},
                    {wg_load_bytes(land + i, WG_LANES) == 0, WG_LIES_ON_SEA}};
    wg_ints rules = (wg_ints)(covers->on[WG_LIES_ON_LAND] + (wg_uints){0});
    for (size_t which = 0; which < WG_COUNT(footings); which++)
        rules = wg_select_ints(footings[which].there,
                               (wg_ints)(covers->on[footings[which].kind] + (wg_uints){0}), rules);
    return rules;
}

/* Of four-byte values. */
static void keep_part(const wg_crop_tile *tile, wg_tile_part part, const void *values, void *array)
{
    wg_copy_block((float *)array + wg_tile_cell(tile, part.left, part.top), (size_t)tile->columns,
                  values, part, sizeof(float));
}

void WG_KERNEL(wg_keep_block)(const wg_crop_tile *tile, wg_tile_part part,
                              const wg_ground_block *block, const uint8_t *land,
                              const wg_block_weather *weather)
{
    const wg_cropping *cropping = tile->grid->cropping;
    const wg_grain *grain = &tile->tract.grain;
    float mottle[WG_BLOCK] = {0}, wetness[WG_BLOCK] = {0};
    uint32_t rules[WG_BLOCK] = {0};
    int octave = wg_octave_within(grain, PATCH_WIDTH);
    float road =
        grain->cell > WIDEST_ROAD_CELL ? 0 : WG_MAX(ROAD_HALF_WIDTH, ROAD_CELLS * grain->cell);
    WG_EACH_VECTOR (i, block) {
        wg_store(mottle + i, wg_block_noise(grain, block, i, octave, MOTTLE_OCTAVES, 0.8f));
        wg_store_ints(rules + i, rules_by_footing(cropping->covers, block, land, road, i),
                      WG_LANES);
    }
    for (size_t i = 0; i < block->count; i++) {
        float climate = 100 * weather->rain[i] / wg_evaporation(weather->warmth[i]);
        wetness[i] =
            (climate + FLOOR_WETNESS * (1 - block->aside[i]) * climate / (fabsf(climate) + 30)) *
                (1 + WETNESS_SWAY * mottle[i]) +
            BANK_WETNESS * block->bank[i];
    }
    for (size_t i = 0; i < block->count; i++)
        rules[i] &= cropping->in_biome[weather->biome[i]];
    keep_part(tile, part, block->ground, tile->height);
    keep_part(tile, part, block->lake, tile->lake);
    keep_part(tile, part, block->river, tile->river);
    keep_part(tile, part, wetness, tile->wetness);
    keep_part(tile, part, weather->warmth, tile->warmth);
    keep_part(tile, part, mottle, tile->mottle);
    keep_part(tile, part, rules, tile->rules);
    wg_copy_block(tile->land + wg_tile_cell(tile, part.left, part.top), (size_t)tile->columns, land,
                  part, 1);
}

/* The steepest step to any of the eight around, which is the same however the grid is turned. */
WG_INLINE wg_floats steepest_step(const float *height, ptrdiff_t wide)
{
    const ptrdiff_t sides[] = {-1, 1, -wide, wide},
                    corners[] = {-wide - 1, -wide + 1, wide - 1, wide + 1};
    wg_floats here = wg_load(height), side = {0}, corner = {0};
    for (int way = 0; way < 4; way++) {
        side = wg_max(side, wg_abs(wg_load(height + sides[way]) - here));
        corner = wg_max(corner, wg_abs(wg_load(height + corners[way]) - here));
    }
    return wg_max(side, corner * WG_PER_DIAGONAL);
}

void WG_KERNEL(wg_cover_row)(const wg_crop_tile *tile, int row)
{
    const wg_covers *covers = tile->grid->cropping->covers;
    float per_cell = 1 / tile->tract.grain.cell;
    for (int column = 1; column + 1 < tile->columns; column += WG_LANES) {
        size_t cell = wg_tile_cell(tile, column, row);
        wg_floats mottle = wg_load(tile->mottle + cell);
        const wg_floats value[WG_COVER_MEASURES] = {
            steepest_step(tile->height + cell, tile->columns) * per_cell *
                (1 - SLOPE_SWAY * mottle),
            wg_load(tile->wetness + cell), wg_load(tile->warmth + cell) + WARMTH_SWAY * mottle,
            wg_load(tile->height + cell)};
        wg_ints rules = wg_load_ints((const int32_t *)tile->rules + cell), cover = {0};
        uint32_t possible = 0;
        for (int lane = 0; lane < WG_LANES; lane++)
            possible |= (uint32_t)rules[lane];
        /* A sample that a rule fits has no more rules to try. */
        for (; possible && wg_any(rules != 0); possible &= possible - 1) {
            int index = __builtin_ctz(possible);
            const wg_cover_rule *rule = &covers->rule[index];
            wg_ints fits = (wg_ints)((wg_uints)rules << (31 - index)) >> 31;
            for (int measure = 0; measure < WG_COVER_MEASURES; measure++)
                fits &= ~((value[measure] < rule->low[measure]) |
                          (value[measure] > rule->high[measure]));
            cover |= fits & rule->cover;
            rules &= ~fits;
        }
        wg_store_bytes(tile->grid->cover + wg_tile_grid_cell(tile, column, row), cover,
                       (size_t)(tile->columns - 1 - column));
    }
}
