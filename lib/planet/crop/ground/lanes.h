/* What the ground's kernels share. */
#ifndef WG_PLANET_CROP_GROUND_LANES_H
#define WG_PLANET_CROP_GROUND_LANES_H

#include "planet/crop/ground/block.h"
#include "space/noise_lanes.h"

WG_INLINE size_t wg_padded_count(const wg_ground_block *block)
{
    return (block->count + WG_GROUP - 1) / WG_GROUP * WG_GROUP;
}

#define WG_EACH_VECTOR(i, block) for (size_t i = 0; (i) < wg_padded_count(block); (i) += WG_LANES)

/* The vectors of those groups whose bit is set in `groups`, which is used up. */
#define WG_EACH_IN_GROUPS(i, groups)                                                               \
    for (; (groups); (groups) &= (groups)-1)                                                       \
        for (size_t first_ = (size_t)__builtin_ctz(groups) * WG_GROUP, (i) = first_;               \
             (i) < first_ + WG_GROUP; (i) += WG_LANES)

WG_INLINE wg_ints wg_load_ints(const int32_t *from)
{
    wg_ints result;
    memcpy(&result, from, sizeof result);
    return result;
}

WG_INLINE wg_floats wg_block_field(const wg_ground_block *block, int field, size_t i)
{
    return wg_load(block->field[field] + i);
}

/* Only for bounds: a result must not depend on how many lanes there are. */
WG_INLINE float wg_greatest_lane(wg_floats values)
{
    float greatest = values[0];
    for (int lane = 1; lane < WG_LANES; lane++)
        greatest = WG_MAX(greatest, values[lane]);
    return greatest;
}

/* Where points lie from a chord, in metres. */
typedef struct wg_bearing {
    wg_points from;    /* its start, in steps */
    wg_floats along;   /* it, and beyond either end */
    wg_floats nearest; /* the same, but within it */
    wg_floats square;  /* of the distance to it */
} wg_bearing;

WG_INLINE wg_bearing wg_bearing_from(const wg_chord *line, float step, const wg_ground_block *block,
                                     size_t i)
{
    wg_points from = {wg_to_floats(wg_load_ints(block->x + i) - line->from.x),
                      wg_to_floats(wg_load_ints(block->y + i) - line->from.y),
                      wg_to_floats(wg_load_ints(block->z + i) - line->from.z)};
    wg_floats along = from.x * line->x + from.y * line->y + from.z * line->z;
    wg_floats nearest = wg_within(along, 0, line->length);
    wg_floats square =
        wg_points_dot(from, from) * (step * step) - nearest * (along + along - nearest);
    return (wg_bearing){from, along, nearest, wg_max(square, wg_splat(0))};
}

static const unsigned wg_group_bits[WG_GROUPS] = {1, 2, 4, 8, 16, 32, 64, 128};

#define WG_DISTANCE_SLACK 2e-3f /* of a distance and of a chord's length, for rounding */

/* Where the middle of a group lies from a chord; see wg_bearing. */
typedef struct wg_group_bearing {
    float along, square;
} wg_group_bearing;

WG_INLINE wg_group_bearing wg_group_from(const wg_chord *line, float step,
                                         const wg_group_balls *balls, int group)
{
    float x = (float)(balls->x[group] - line->from.x), y = (float)(balls->y[group] - line->from.y),
          z = (float)(balls->z[group] - line->from.z);
    float along = x * line->x + y * line->y + z * line->z, nearest = WG_MAX(along, 0.0f);
    nearest = WG_MIN(nearest, line->length);
    return (wg_group_bearing){along, (x * x + y * y + z * z) * (step * step) -
                                         nearest * (along + along - nearest)};
}

/* A bit for each group that may come within that distance of a chord. */
WG_INLINE unsigned wg_groups_within(const wg_chord *line, float step, const wg_ground_block *block,
                                    float reach)
{
    unsigned groups = 0;
    reach += WG_DISTANCE_SLACK * line->length;
#pragma GCC unroll 1
    for (int group = 0; group < WG_GROUPS; group++) {
        float far = (reach + block->balls.radius[group]) * (1 / (1 - WG_DISTANCE_SLACK));
        bool within = wg_group_from(line, step, &block->balls, group).square < far * fabsf(far);
        groups |= -(unsigned)within & wg_group_bits[group];
    }
    return groups;
}

/* 1 at a feature's middle, easing to 0 at its reach. */
WG_INLINE wg_floats wg_feature_share(const wg_feature *feature, wg_floats square)
{
    wg_floats rest = wg_max(1 - square * (1 / (feature->reach * feature->reach)), wg_splat(0));
    return rest * rest;
}

/* The first octave whose hills are no further apart than that; `octaves` if there is none. */
WG_INLINE int wg_octave_within(const wg_grain *grain, float metres)
{
    int octave = 0;
    while (octave < grain->octaves && wg_octave_metres(grain, octave) > metres)
        octave++;
    return octave;
}

/* The sum of up to `count` octaves from `first` on, each `gain` times as strong as the last. */
WG_INLINE wg_floats wg_block_noise(const wg_grain *grain, const wg_ground_block *block, size_t i,
                                   int first, int count, float gain)
{
    wg_floats sum = {0};
    float strength = 1;
    for (int octave = first; octave < WG_MIN(first + count, grain->octaves); octave++) {
        sum += strength * wg_load(block->noise[octave] + i);
        strength *= gain;
    }
    return sum;
}

WG_INLINE wg_floats wg_fraction(wg_floats value)
{
    value = wg_within(value, -1e6f, 1e6f);
    return value - wg_to_floats(wg_floor_to_ints(value));
}

/* Noise that is the same along each line out from a feature's middle, but for `twist`. */
WG_INLINE wg_floats wg_spoke_noise(uint32_t seed, const wg_bearing *at, float step, float spokes,
                                   wg_floats twist)
{
    wg_floats scale = spokes * step / (wg_sqrt(at->square) + 1);
    return wg_noise_lanes(seed, (wg_points){at->from.x * scale + twist, at->from.y * scale - twist,
                                            at->from.z * scale + twist});
}

#endif
