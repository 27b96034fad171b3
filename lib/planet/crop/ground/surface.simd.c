/* What lies on the carved ground: cones, dunes, towers of limestone, ledges, roughness and lakes.
 */
#include "planet/crop/ground/lanes.h"

#define CRATER 0.055f /* of a volcano's radius */
#define TOWER_WIDTH 900.0f
#define TOWER_HEIGHT 190.0f
#define LEDGE 70.0f      /* metres between the hard beds of a mesa */
#define ROUGHEST 1300.0f /* metres between the widest bumps that are added after the valleys */
#define GRIT 70.0f       /* metres between the widest crags */
#define GRIT_GAIN 0.48f
#define BUMP_GAIN 0.5f
#define LAKE_SHORE 0.5f
#define LAKE_RIM 0.22f /* of the lake's field, over which the ground comes to its level */

/* A concave cone with gullies and a crater, which buries the valleys under it. */
static void raise_volcano(const wg_grain *grain, const wg_feature *volcano, wg_ground_block *block)
{
    int octave = wg_octave_within(grain, volcano->reach / 5);
    WG_EACH_VECTOR (i, block) {
        wg_bearing at = wg_bearing_from(&volcano->line, grain->step, block, i);
        wg_floats wander = wg_block_noise(grain, block, i, octave, 3, 0.5f);
        wg_floats out = wg_sqrt(at.square) * (1.6f / volcano->reach) * (1 + 0.15f * wander);
        wg_floats rest = wg_unit_clamp(1 - wg_max(out, wg_splat(CRATER)));
        wg_floats gullies =
            wg_abs(wg_spoke_noise(volcano->seed, &at, grain->step, 2.2f, 0.3f * wander)) +
            0.5f * wg_abs(wg_spoke_noise(volcano->seed + 1, &at, grain->step, 5, 0.6f * wander));
        wg_floats cone = rest * rest * (0.35f + 0.65f * rest) *
                             (1 + (gullies - 0.3f) * 1.3f * wg_min(out, wg_splat(0.45f))) -
                         1.5f * wg_max(CRATER - wg_max(out, wg_splat(CRATER / 3)), wg_splat(0));
        wg_floats ground = wg_load(block->ground + i);
        wg_floats share = wg_load(block->wild + i) * wg_ease(4 * wg_load(block->shore + i));
        wg_store(block->ground + i, ground + volcano->amount * cone * share);
    }
}

/* A gentle back to the wind, and a steep face. Gives the height in `dune`. */
static void pile_dunes(const wg_grain *grain, const wg_feature *dunes, const wg_ground_block *block,
                       float *dune)
{
    const float back = 0.72f;
    int octave = wg_octave_within(grain, 4 * dunes->period);
    float shown = wg_smoothstep(2.5f, 5, dunes->period / grain->cell);
    unsigned groups = wg_groups_within(&dunes->line, grain->step, block, dunes->reach);
    WG_EACH_IN_GROUPS (i, groups) {
        wg_bearing at = wg_bearing_from(&dunes->line, grain->step, block, i);
        wg_floats phase = wg_fraction(at.along / dunes->period +
                                      1.1f * wg_block_noise(grain, block, i, octave, 4, 0.42f));
        wg_floats shape = wg_min(phase / back, (1 - phase) / (1 - back));
        shape = 0.33f + shown * (shape * shape - 0.33f);
        wg_floats share = wg_feature_share(dunes, at.square);
        wg_floats height = dunes->amount * shape * wg_ease(1.8f * share - 0.2f) *
                           (1 + wg_block_noise(grain, block, i, octave + 1, 2, 0.8f));
        wg_store(dune + i, wg_max(height, wg_load(dune + i)));
    }
}

/* Cliffs and benches in turn. It keeps the order of heights, so it dams nothing. */
WG_INLINE wg_floats cut_ledges(wg_floats ground)
{
    wg_floats phase = wg_fraction(ground / LEDGE);
    return 0.7f * LEDGE * (wg_ease_between(0.3f, 0.7f, phase) - phase);
}

/* Crags and hummocks come in patches, and right down to a valley's floor. */
WG_INLINE wg_floats grit_at(const wg_grain *grain, const wg_ground_block *block, size_t i,
                            int octave)
{
    wg_floats relief = wg_block_field(block, WG_COUNTRY_RELIEF, i);
    wg_floats patch = wg_within(
        1 + 2.5f * wg_block_noise(grain, block, i, WG_MAX(octave - 2, 0), 2, 0.7f), 0.4f, 2);
    wg_floats open = wg_unit_clamp(7 * wg_load(block->aside + i)) *
                     (0.15f + 0.85f * wg_load(block->wild + i)) * (1 - wg_load(block->sand + i));
    return (0.003f + 0.085f * relief / (relief + 1500)) * grain->detail *
           wg_octave_metres(grain, octave) * patch * open *
           wg_block_noise(grain, block, i, octave, WG_MOST_OCTAVES, GRIT_GAIN);
}

void WG_KERNEL(wg_finish_ground)(const wg_grain *grain, wg_feature_list features,
                                 wg_ground_block *block)
{
    float dune[WG_BLOCK] = {0};
    if (grain->detail == 0)
        return;
    for (size_t index = 0; index < features.count; index++) {
        if (features.items[index]->kind == WG_VOLCANO)
            raise_volcano(grain, features.items[index], block);
        if (features.items[index]->kind == WG_DUNES)
            pile_dunes(grain, features.items[index], block, dune);
    }
    int towers = wg_octave_within(grain, TOWER_WIDTH), bumps = wg_octave_within(grain, ROUGHEST);
    float bump = bumps < grain->octaves ? wg_octave_metres(grain, bumps) : 0;
    int grit = wg_octave_within(grain, GRIT);
    float ledges = wg_smoothstep(3 * LEDGE, LEDGE, grain->cell);
    WG_EACH_VECTOR (i, block) {
        wg_floats ground = wg_load(block->ground + i), wild = wg_load(block->wild + i);
        wg_floats relief = wg_block_field(block, WG_COUNTRY_RELIEF, i);
        wg_floats mesa = wg_unit_clamp(wg_block_field(block, WG_COUNTRY_MESA, i));
        wg_floats open = wg_ease(wg_load(block->aside + i)) * wild * wg_unit_clamp(ground / 12);
        wg_floats tower = wg_block_noise(grain, block, i, towers, 2, 0.45f) +
                          0.6f * wg_block_noise(grain, block, i, WG_MAX(towers - 3, 0), 2, 0.7f);
        tower = wg_unit_clamp(1.9f * tower);
        wg_floats rough =
            (0.002f + (0.018f + 0.04f * wg_load(block->bare + i)) * relief / (relief + 900)) *
            bump * grain->detail * (1 - 0.7f * mesa) * (1 - 0.9f * wg_load(block->sand + i));
        wg_floats more = rough * wg_block_noise(grain, block, i, bumps, grit - bumps, BUMP_GAIN);
        more = wg_max(more, -0.5f * wg_abs(ground)) + wg_load(dune + i);
        more += mesa * (1 - wg_load(block->hard + i)) * ledges * cut_ledges(ground);
        more += TOWER_HEIGHT * wg_unit_clamp(wg_block_field(block, WG_COUNTRY_KARST, i)) * tower *
                (2 - tower);
        if (grit < grain->octaves)
            ground += grit_at(grain, block, i, grit) * wg_unit_clamp(wg_abs(ground) / 3);
        wg_store(block->ground + i, ground + open * more);
    }
}

void WG_KERNEL(wg_fill_waters)(const wg_grain *grain, wg_ground_block *block)
{
    int octaves = wg_octave_within(grain, 25);
    WG_EACH_VECTOR (i, block) {
        wg_floats ground = wg_load(block->ground + i),
                  lake = wg_block_field(block, WG_COUNTRY_LAKE, i);
        wg_floats level = wg_block_field(block, WG_COUNTRY_LEVEL, i);
        wg_ints land = (ground > 0) | (wg_block_field(block, WG_COUNTRY_SUNKEN, i) > 0);
        lake += 2.2f * wg_unit_clamp(lake * (1 - lake)) *
                wg_block_noise(grain, block, i, 0, octaves, 0.6f);
        lake = wg_min(lake, LAKE_SHORE - 0.02f + 3 * (1 - wg_load(block->built + i)));
        wg_ints near = land & (level > WG_NO_LAKE), wet = near & (lake > LAKE_SHORE);
        /* The shore comes down to the level, or is raised to it; a river's channel is not. */
        wg_floats rim = wg_ease_between(LAKE_SHORE - LAKE_RIM, LAKE_SHORE, lake);
        wg_floats shore = level + 20 * (LAKE_SHORE - lake);
        rim *= wg_select(ground < shore, 1 - wg_ease(wg_load(block->bank + i)), wg_splat(1));
        ground = wg_select(near, ground + rim * (shore - ground), ground);
        wg_floats depth = (wg_block_field(block, WG_COUNTRY_DEPTH, i) + 1) *
                          wg_unit_clamp(2.5f * (lake - LAKE_SHORE));
        wg_store(block->ground + i, wg_select(wet, level, ground));
        wg_store(block->lake + i, wg_select(wet, depth + 0.05f, wg_splat(0)));
        wg_store(block->river + i, wg_select(land & ~wet, wg_load(block->river + i), wg_splat(0)));
    }
}
