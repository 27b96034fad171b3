/* Each sample's cover. Noise shakes what the rules measure, so that their borders are ragged. */
#include "planet/crop/cropping.h"
#include "planet/crop/ground/lanes.h"
#include "planet/rivers/drainage.h"

#define PATCH_WIDTH 2500.0f /* metres across the widest woods and clearings */
#define ROAD_HALF_WIDTH 3.0f
#define SHORE_FIELD 0.012f /* of the shore's field, that counts as the shore */
#define WETNESS_SWAY 0.55f /* as shares, for each unit of noise */
#define SLOPE_SWAY 0.3f
#define WARMTH_SWAY 2.2f    /* degrees */
#define FLOOR_WETNESS 22.0f /* that a valley's floor gains, and a river's bank */
#define BANK_WETNESS 45.0f

void WG_KERNEL(wg_keep_block)(const wg_crop_tile *tile, wg_tile_part part,
                              const wg_ground_block *block, const uint8_t *land,
                              const wg_block_weather *weather)
{
    const wg_cropping *cropping = tile->grid->cropping;
    const wg_grain *grain = &tile->tract.grain;
    float mottle[WG_BLOCK] = {0}, wetness[WG_BLOCK] = {0};
    int32_t footing[WG_BLOCK] = {0};
    int octave = wg_octave_within(grain, PATCH_WIDTH);
    float road =
        grain->cell > 4 * PATCH_WIDTH / 100 ? 0 : WG_MAX(ROAD_HALF_WIDTH, 0.6f * grain->cell);
    WG_EACH_VECTOR (i, block) {
        wg_store(mottle + i, wg_block_noise(grain, block, i, octave, 8, 0.8f));
        wg_ints kind = WG_LIES_ON_LAND - (wg_ints){0};
        kind =
            wg_select_ints(wg_load(block->sand + i) > 0.6f, WG_LIES_ON_DUNES - (wg_ints){0}, kind);
        kind =
            wg_select_ints(wg_load(block->built + i) > 0.9f, WG_LIES_ON_PLACE - (wg_ints){0}, kind);
        kind = wg_select_ints(wg_load(block->shore + i) < SHORE_FIELD,
                              WG_LIES_ON_SHORE - (wg_ints){0}, kind);
        kind =
            wg_select_ints(wg_load(block->road + i) < road, WG_LIES_ON_ROAD - (wg_ints){0}, kind);
        kind = wg_select_ints(wg_load(block->river + i) > 0, WG_LIES_ON_RIVER - (wg_ints){0}, kind);
        kind = wg_select_ints(wg_load(block->lake + i) > 0, WG_LIES_ON_LAKE - (wg_ints){0}, kind);
        memcpy(footing + i, &kind, sizeof kind);
    }
    for (size_t i = 0; i < block->count; i++) {
        float climate = 100 * weather->rain[i] / wg_evaporation(weather->warmth[i]);
        wetness[i] =
            (climate + FLOOR_WETNESS * (1 - block->aside[i]) * climate / (fabsf(climate) + 30)) *
                (1 + WETNESS_SWAY * mottle[i]) +
            BANK_WETNESS * block->bank[i];
    }
    size_t count = (size_t)part.columns;
    for (int y = 0; y < part.rows; y++) {
        size_t from = (size_t)y * count, to = wg_tile_cell(tile, part.left, part.top + y);
        const float *const sources[] = {block->ground, block->lake,     block->river,
                                        wetness,       weather->warmth, mottle};
        float *const targets[] = {tile->height,  tile->lake,   tile->river,
                                  tile->wetness, tile->warmth, tile->mottle};
        for (size_t array = 0; array < WG_COUNT(sources); array++)
            wg_copy_block_row(targets[array] + to, sources[array] + from, count, sizeof(float));
        wg_copy_block_row(tile->land + to, land + from, count, 1);
        for (size_t x = 0; x < count; x++)
            tile->rules[to + x] =
                cropping->covers->on[land[from + x] ? footing[from + x] : WG_LIES_ON_SEA] &
                cropping->in_biome[weather->biome[from + x]];
    }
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
    return wg_max(side, corner * 0.70710678f);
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
        while (possible) {
            int index = 31 - __builtin_clz(possible);
            const wg_cover_rule *rule = &covers->rule[index];
            wg_ints fits = (wg_ints)((wg_uints)rules << (31 - index)) >> 31;
            for (int measure = 0; measure < WG_COVER_MEASURES; measure++)
                fits &= ~((value[measure] < rule->low[measure]) |
                          (value[measure] > rule->high[measure]));
            cover = wg_select_ints(fits, rule->cover - (wg_ints){0}, cover);
            possible ^= UINT32_C(1) << index;
        }
        uint8_t *to = tile->grid->cover + wg_tile_grid_cell(tile, column, row);
        for (int lane = 0; lane < WG_MIN(WG_LANES, tile->columns - 1 - column); lane++)
            to[lane] = (uint8_t)cover[lane];
    }
}
