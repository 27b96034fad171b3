/* Valleys, and the channels in them. A valley is a floor and two sides that climb from it, and the
 * ground is the lowest of those; so ridges are sharp, and lie where sides meet. */
#include "planet/crop/ground/lanes.h"

#include <float.h>

#define FLOOR_SLOPE 0.004f /* across it, towards the stream */
#define SIDE_NOISE 0.4f    /* how much the sides bulge and hollow */
#define PINCHED 0.75f      /* a floor's width where a spur juts into it, and in a bay */
#define SWOLLEN 1.25f
#define HEAD_SLOPE 0.09f  /* added past a piece's upper end, so that it cuts no step in the next */
#define FADE 0.4f         /* the outer share of its reach, over which a valley fades out */
#define FOOT 120.0f       /* metres from a floor, over which `aside` reaches 1 */
#define SCORED 25.0f      /* metres that gullies cut, for a slope to be half as bare */
#define BANK_HEIGHT 0.35f /* of a river's depth */

enum { SIDE_OCTAVES = 5, SPUR_OCTAVES = 3, VALLEYS_AT_ONCE = 128 };

WG_INLINE wg_floats height_along(const wg_valley *valley, wg_floats along)
{
    return valley->height + valley->grade * along;
}

/* Of some values, each times `sign`. */
WG_INLINE float greatest_of(const float *values, size_t first, size_t count, float sign)
{
    wg_floats greatest = sign * wg_load(values + first);
    for (size_t i = first + WG_LANES; i < first + count; i += WG_LANES)
        greatest = wg_max(greatest, sign * wg_load(values + i));
    return wg_greatest_lane(greatest);
}

static void embank(const wg_grain *grain, const wg_valley *valley, float slope, float reach,
                   float useful, const wg_ground_block *block, float *fill)
{
    unsigned groups = wg_groups_within(&valley->line, grain->step, block, WG_MIN(reach, useful));
    WG_EACH_IN_GROUPS (i, groups) {
        wg_bearing at = wg_bearing_from(&valley->line, grain->step, block, i);
        wg_floats distance = wg_sqrt(at.square), ground = wg_load(block->ground + i);
        wg_floats bank = height_along(valley, wg_within(at.along, -reach, valley->line.length)) -
                         slope * wg_max(distance - valley->floor / 2, wg_splat(0));
        wg_floats share = wg_unit_clamp((reach - distance) * (1.5f / reach)) *
                          wg_unit_clamp(6 * wg_load(block->shore + i));
        wg_store(fill + i, wg_max(wg_load(fill + i), (bank - ground) * share));
    }
}

void WG_KERNEL(wg_embank_valleys)(const wg_grain *grain, wg_valley_list valleys, float slope,
                                  float reach, wg_ground_block *block)
{
    float fill[WG_BLOCK];
    if (valleys.count == 0)
        return;
    memset(fill, 0, sizeof fill);
    float lowest = -greatest_of(block->ground, 0, wg_padded_count(block), -1);
    for (size_t index = 0; index < valleys.count; index++) {
        const wg_valley *valley = valleys.items[index];
        float above = valley->height + valley->grade * valley->line.length + 1 - lowest;
        if (above < 0)
            continue;
        float useful = above / slope + valley->floor; /* beyond, it is below the lowest ground */
        embank(grain, valley, slope + 1.3f * valley->grade, WG_MIN(reach, valley->reach), useful,
               block, fill);
    }
    WG_EACH_VECTOR (i, block)
        wg_store(block->ground + i, wg_load(block->ground + i) + wg_load(fill + i));
}

/* The distance over which `aside` reaches 1. */
WG_INLINE float foot_of(const wg_grain *grain, const wg_valley *valley)
{
    return WG_MIN(WG_MAX(FOOT, grain->cell), valley->reach / 3);
}

/* What the curve of the toe, and a sample's own width, add to the floor's half-width. */
WG_INLINE float edge_of(const wg_grain *grain, const wg_valley *valley)
{
    return valley->edge + 0.3f * grain->cell;
}

/* For each group: the highest that its ground can be after this level, and its steepness. */
typedef struct bounds {
    float top[WG_GROUPS], gentlest[WG_GROUPS], steepest[WG_GROUPS];
} bounds;

static bounds find_bounds(const float *steepness, const wg_ground_block *block)
{
    bounds known = {0};
    for (size_t group = 0; group * WG_GROUP < block->count; group++) {
        known.top[group] = greatest_of(block->ground, group * WG_GROUP, WG_GROUP, 1);
        known.gentlest[group] = -greatest_of(steepness, group * WG_GROUP, WG_GROUP, -1);
        known.steepest[group] = greatest_of(steepness, group * WG_GROUP, WG_GROUP, 1);
    }
    return known;
}

/* Gives the lowest that a valley's side can be in each group, and lowers the tops to the highest.
 */
WG_INLINE void bound_valley(const wg_grain *grain, const wg_valley *valley,
                            const wg_group_balls *restrict balls, bounds *restrict known,
                            float *restrict lowest)
{
    const wg_valley own = *valley;
    float step = grain->step, foot = foot_of(grain, &own), widening = own.flare * own.line.length;
    float narrowest = PINCHED * (own.floor + WG_MIN(widening, 0.0f)) + edge_of(grain, &own);
    float widest = SWOLLEN * (own.floor + WG_MAX(widening, 0.0f)) + edge_of(grain, &own);
    float high = own.height + own.grade * own.line.length;
#pragma GCC unroll 1
    for (int group = 0; group < WG_GROUPS; group++) {
        wg_group_bearing at = wg_group_from(&own.line, step, balls, group);
        float distance = sqrtf(WG_MAX(at.square, 0.0f) + own.toe * own.toe);
        float doubt = balls->radius[group] + WG_DISTANCE_SLACK * (distance + own.line.length);
        float least = distance - doubt, most = distance + doubt, beyond = least - widest;
        float low = own.height + own.slope * known->gentlest[group] * beyond;
        low = beyond < foot ? -FLT_MAX : low;
        lowest[group] = least < own.reach ? low : FLT_MAX;
        float side = high +
                     (own.grade + HEAD_SLOPE) * WG_MAX(at.along + doubt - own.line.length, 0.0f) +
                     FLOOR_SLOPE * most +
                     own.slope * known->steepest[group] * WG_MAX(most - narrowest, 0.0f);
        side = most < (1 - FADE) * own.reach ? side : FLT_MAX;
        known->top[group] = WG_MIN(side, known->top[group]);
    }
}

/* A bit for each group that a valley may cut, or lie close to. */
WG_INLINE unsigned groups_cut(const float *lowest, const bounds *known)
{
    const float doubt = 0.5f; /* metres, for rounding */
    unsigned groups = 0;
#pragma GCC unroll 1
    for (int group = 0; group < WG_GROUPS; group++)
        groups |= -(unsigned)(lowest[group] < known->top[group] + doubt) & wg_group_bits[group];
    return groups;
}

/* What noise makes of all the valleys of one level, as factors. */
typedef struct sides {
    float steepness[WG_BLOCK], width[WG_BLOCK];
} sides;

static void cut_valley(const wg_grain *grain, const wg_valley *valley, unsigned groups,
                       const sides *shape, const wg_ground_block *block, float *cut, float *aside)
{
    const wg_valley own = *valley;
    float step = grain->step, toe = own.toe * own.toe, fade = 1 / (FADE * own.reach);
    float edge = edge_of(grain, &own), foot = 1 / foot_of(grain, &own);
    WG_EACH_IN_GROUPS (i, groups) {
        wg_bearing at = wg_bearing_from(&own.line, step, block, i);
        wg_floats distance = wg_sqrt(at.square + toe);
        wg_floats floor = (own.floor + own.flare * at.nearest) * wg_load(shape->width + i);
        wg_floats beyond = wg_max(distance - edge - floor, wg_splat(0));
        wg_floats side =
            height_along(&own, at.nearest) +
            (own.grade + HEAD_SLOPE) * wg_max(at.along - own.line.length, wg_splat(0)) +
            FLOOR_SLOPE * (distance - own.toe) + own.slope * beyond * wg_load(shape->steepness + i);
        wg_floats inside = wg_min((own.reach - distance) * fade, wg_splat(1));
        wg_floats deep = wg_max(wg_load(block->ground + i) - side, wg_splat(0)) * inside;
        wg_store(cut + i, wg_max(deep, wg_load(cut + i)));
        wg_store(aside + i, wg_min(wg_max(beyond * foot, 1 - inside), wg_load(aside + i)));
    }
}

void WG_KERNEL(wg_carve_valleys)(const wg_grain *grain, wg_valley_list valleys, float spacing,
                                 float strength, bool tributaries, wg_ground_block *block)
{
    if (valleys.count == 0)
        return;
    sides shape;
    float cut[WG_BLOCK], aside[WG_BLOCK];
    float scoring = wg_smoothstep(3000, 1000, spacing) / SCORED;
    int octave = wg_octave_within(grain, WG_MIN(spacing, 6000));
    WG_EACH_VECTOR (i, block) {
        wg_floats noise = wg_block_noise(grain, block, i, octave, SIDE_OCTAVES, 0.47f);
        wg_floats spurs = wg_block_noise(grain, block, i, octave, SPUR_OCTAVES, 0.33f);
        wg_store(shape.width + i, wg_within(1 - 0.5f * spurs, PINCHED, SWOLLEN));
        wg_store(shape.steepness + i,
                 wg_max(1 + SIDE_NOISE * noise, wg_splat(0.3f)) * wg_load(block->steep + i));
        wg_store(cut + i, wg_splat(0));
        wg_store(aside + i, wg_splat(1));
    }
    bounds known = find_bounds(shape.steepness, block);
    for (size_t first = 0; first < valleys.count; first += VALLEYS_AT_ONCE) {
        const wg_valley **some = valleys.items + first;
        size_t count = WG_MIN(valleys.count - first, VALLEYS_AT_ONCE);
        float lowest[VALLEYS_AT_ONCE][WG_GROUPS];
        for (size_t index = 0; index < count; index++)
            bound_valley(grain, some[index], &block->balls, &known, lowest[index]);
        for (size_t index = 0; index < count; index++) {
            unsigned groups = groups_cut(lowest[index], &known);
            if (groups)
                cut_valley(grain, some[index], groups, &shape, block, cut, aside);
        }
    }
    WG_EACH_VECTOR (i, block) {
        wg_floats ground = wg_load(block->ground + i), deep = wg_load(cut + i),
                  up = wg_load(aside + i);
        /* Shoulders are rounded, most where ice has passed over them. */
        wg_floats round = up * WG_MIN(spacing, 3000) * 1e-5f *
                          wg_block_field(block, WG_COUNTRY_RELIEF, i) *
                          (0.6f + 2.5f * wg_block_field(block, WG_COUNTRY_GLACIAL, i)) *
                          wg_unit_clamp(1 - wg_block_field(block, WG_COUNTRY_MESA, i));
        deep -= round * deep / (deep + round + 1e-3f);
        if (tributaries)
            deep *= 1 - wg_load(block->built + i);
        wg_store(block->bare + i, wg_load(block->bare + i) / (1 + strength * deep * scoring));
        wg_floats lowered = ground - strength * deep;
        /* A place keeps its feet dry, even by a fjord. */
        wg_floats dry = wg_min(ground, wg_splat(2)) - 2000 * (1 - wg_load(block->built + i));
        wg_store(block->ground + i, wg_max(lowered, dry));
        wg_store(block->aside + i, wg_min(wg_load(block->aside + i), 1 - strength * (1 - up)));
    }
}

void WG_KERNEL(wg_lay_channels)(const wg_grain *grain, wg_valley_list channels,
                                wg_ground_block *block)
{
    float nearness[WG_BLOCK], water[WG_BLOCK];
    WG_EACH_VECTOR (i, block) {
        wg_store(block->river + i, wg_splat(0));
        wg_store(block->bank + i, wg_splat(0));
        wg_store(nearness + i, wg_splat(1e9f));
        wg_store(water + i, wg_splat(0));
    }
    for (size_t index = 0; index < channels.count; index++) {
        const wg_valley own = *channels.items[index];
        float rise = BANK_HEIGHT * own.depth + 0.2f;
        unsigned groups = wg_groups_within(&own.line, grain->step, block, own.reach);
        WG_EACH_IN_GROUPS (i, groups) {
            wg_bearing at = wg_bearing_from(&own.line, grain->step, block, i);
            wg_floats ashore = wg_sqrt(at.square) - own.floor;
            wg_floats share = wg_unit_clamp(1 - ashore * (1 / (own.reach - own.floor)));
            wg_ints nearer = (ashore < wg_load(nearness + i)) & (share > 0);
            wg_floats level = height_along(&own, at.nearest) + wg_within(0.5f * ashore, 0, rise);
            wg_store(nearness + i, wg_select(nearer, ashore, wg_load(nearness + i)));
            wg_store(water + i, wg_select(nearer, level, wg_load(water + i)));
            wg_store(block->bank + i, wg_max(share, wg_load(block->bank + i)));
            wg_store(block->river + i,
                     wg_max(own.depth * (1 - at.square * (1 / (own.floor * own.floor))),
                            wg_load(block->river + i)));
        }
    }
    if (channels.count == 0)
        return;
    WG_EACH_VECTOR (i, block) {
        wg_floats ground = wg_load(block->ground + i), level = wg_load(water + i);
        wg_floats share = wg_ease(wg_load(block->bank + i));
        wg_floats laid = wg_select(share >= 1, level, ground + share * (level - ground));
        laid = wg_select((level <= 0) & (wg_load(block->built + i) > 0), ground, laid);
        /* A river ends where it meets the sea. */
        wg_ints land = (ground > 0) | (wg_block_field(block, WG_COUNTRY_SUNKEN, i) > 0);
        laid = wg_min(laid, ground + wg_unit_clamp(6 * wg_load(block->shore + i)) * 1e4f);
        wg_store(block->ground + i, wg_select(land, laid, ground));
    }
}
