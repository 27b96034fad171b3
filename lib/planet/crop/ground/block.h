/* A few hundred points that lie close together, and the steps that give them their ground. */
#ifndef WG_PLANET_CROP_GROUND_BLOCK_H
#define WG_PLANET_CROP_GROUND_BLOCK_H

#include "base/simd.h"
#include "planet/crop/ground/country.h"

/* A point in whole steps, of which the radius has this many. Differences between them are exact,
 * so that half a metre is as well placed on one side of the planet as on the other. */
#define WG_SPOT_STEPS 0x1p29
typedef struct wg_fixed_point {
    int32_t x, y, z;
} wg_fixed_point;

static inline wg_fixed_point wg_spot_at(wg_vec3 point, double radius)
{
    double scale = WG_SPOT_STEPS / radius;
    return (wg_fixed_point){(int32_t)(point.x * scale), (int32_t)(point.y * scale),
                            (int32_t)(point.z * scale)};
}

static inline wg_vec3 wg_spot_point(wg_fixed_point spot, double radius)
{
    return wg_vec3_scale((wg_vec3){spot.x, spot.y, spot.z}, radius / WG_SPOT_STEPS);
}

/* A straight line, as the kernels want it. */
typedef struct wg_chord {
    wg_fixed_point from;
    float x, y, z; /* the unit vector along it, times the metres in a step */
    float length;
} wg_chord;

wg_chord wg_chord_between(wg_vec3 from, wg_vec3 to, double radius);

/* A piece of a valley, or of the channel in one. It runs upstream. */
typedef struct wg_valley {
    wg_chord line;
    float height, grade; /* at its lower end, and its rise for a metre */
    float floor, flare;  /* half its width there, and what that gains in a metre */
    float slope;         /* of its sides */
    float toe;           /* the width over which they curve up from the floor */
    float reach;         /* from the line; it cuts nothing beyond */
    float edge;          /* what the toe adds to the distance, at the floor's edge */
    float depth;         /* of a channel's water */
} wg_valley;

typedef enum wg_feature_kind {
    WG_PORT_SHORE, /* brings the shore to its place */
    WG_DELTA,
    WG_FOLDS,
    WG_DUNES,
    WG_VOLCANO,
    WG_PLACE,
    WG_ROAD
} wg_feature_kind;

typedef struct wg_feature {
    wg_feature_kind kind;
    wg_chord line; /* from its middle, across its grain; only a road has a length */
    float reach;
    float amount; /* its height, its strength, or how far a shore is moved */
    float rough;  /* the same for a shore with only the noise that the net is grown on */
    float tilt;   /* what a shore's field gains for each metre along the line */
    float period; /* of its folds or dunes */
    uint32_t seed;
} wg_feature;

enum { WG_BLOCK = WG_BATCH, WG_MOST_OCTAVES = 26, WG_NET_OCTAVES = 4 };

/* Points are taken in groups, and a group is passed over by whatever cannot change it. That alters
 * no bit of the result, so it does not matter how points are grouped. */
enum { WG_GROUP = 32, WG_GROUPS = WG_BLOCK / WG_GROUP };

/* A ball round each group. */
typedef struct wg_group_balls {
    int32_t x[WG_GROUPS], y[WG_GROUPS], z[WG_GROUPS];
    float radius[WG_GROUPS]; /* metres; far below 0 for a group that is empty */
} wg_group_balls;

/* The arrays are whole groups long, and the last point fills them out. */
typedef struct wg_ground_block {
    size_t count;
    int32_t x[WG_BLOCK], y[WG_BLOCK], z[WG_BLOCK];
    wg_group_balls balls;
    float field[WG_COUNTRY_FIELDS][WG_BLOCK];
    float noise[WG_MOST_OCTAVES][WG_BLOCK]; /* from the widest */
    float ground[WG_BLOCK];
    float shore[WG_BLOCK]; /* the field, made ragged */
    float wild[WG_BLOCK];  /* 0 at a place or on a road, to 1 well away */
    float built[WG_BLOCK]; /* 1 at a place, to 0 at its edge */
    float aside[WG_BLOCK]; /* 0 on a valley's floor, to 1 well up its side */
    float steep[WG_BLOCK]; /* the share of their slope that valleys' sides have here */
    float bare[WG_BLOCK];  /* 1 where no gully scores the ground, to 0 */
    float hard[WG_BLOCK];  /* 1 among folded ridges, which streams hardly cut */
    float sand[WG_BLOCK];  /* 1 among dunes */
    float ash[WG_BLOCK];   /* 1 on a volcano */
    float road[WG_BLOCK];  /* metres to the nearest */
    float lake[WG_BLOCK], river[WG_BLOCK]; /* their depths */
    float bank[WG_BLOCK];                  /* 1 beside a river, to 0 */
} wg_ground_block;

static inline void wg_block_put(wg_ground_block *block, size_t index, wg_fixed_point spot)
{
    block->x[index] = spot.x;
    block->y[index] = spot.y;
    block->z[index] = spot.z;
}

/* How noise is laid over the planet. Octave k has hills about 2^(widest - k) steps apart. */
typedef struct wg_grain {
    uint32_t seed;
    int widest, octaves;
    float step;                    /* metres */
    float cell;                    /* metres between samples; 0 while the net is grown */
    float detail;                  /* 1 for the usual */
    float weight[WG_MOST_OCTAVES]; /* 1, or less for one that is nearly too fine to show */
} wg_grain;

static inline float wg_octave_metres(const wg_grain *grain, int octave)
{
    return grain->step * (float)(INT32_C(1) << (grain->widest - octave));
}

typedef struct wg_feature_list {
    const wg_feature **items;
    size_t count;
} wg_feature_list;

typedef struct wg_valley_list {
    const wg_valley **items;
    size_t count;
} wg_valley_list;

/* In this order. The first gives the ground before any valley, and is all that the net needs. */
WG_DECLARE_KERNEL(void, wg_raise_uplands,
                  (const wg_grain *grain, wg_feature_list features, wg_ground_block *block));
/* Raises the ground where it is lower than a stream, sloping away from it for up to `reach`. */
WG_DECLARE_KERNEL(void, wg_embank_valleys,
                  (const wg_grain *grain, wg_valley_list valleys, float slope, float reach,
                   wg_ground_block *block));
/* Some valleys of one level, whose streams lie that far apart. Tributaries cut no slope into a
 * place. */
WG_DECLARE_KERNEL(void, wg_carve_valleys,
                  (const wg_grain *grain, wg_valley_list valleys, float spacing, float strength,
                   bool tributaries, wg_ground_block *block));
WG_DECLARE_KERNEL(void, wg_finish_ground,
                  (const wg_grain *grain, wg_feature_list features, wg_ground_block *block));
WG_DECLARE_KERNEL(void, wg_lay_channels,
                  (const wg_grain *grain, wg_valley_list channels, wg_ground_block *block));
WG_DECLARE_KERNEL(void, wg_fill_waters, (const wg_grain *grain, wg_ground_block *block));

#endif
