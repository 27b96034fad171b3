/* The ground before any valley is cut: the coast, and uplands that stand above the floors. */
#include "planet/crop/ground/lanes.h"

#define SHORE_NOISE 1.15f /* in the shore's field, for the widest octave */
#define SHORE_GAIN 0.6f
#define FINEST_SHORE 25.0f /* metres; a shore is smooth between bays that small */
#define HARBOUR_BAYS 0.3f  /* of the usual, so that a place is not cut off on an islet */
#define SEABED_NOISE 0.5f
#define SHORE_HEIGHT 6.0f /* metres that even the lowest land gains, well inland */
#define PLACE_FLAT 0.07f  /* of its reach, that is level */
#define ROAD_FLAT 0.03f
#define BLUR 1.1f /* cells that a valley widens by, for those too small to show */
#define DELTA_HEIGHT 5.0f

WG_INLINE wg_floats octave_at(const wg_grain *grain, int octave, wg_uints x, wg_uints y, wg_uints z)
{
    int shift = grain->widest - octave;
    uint32_t seed = grain->seed + (uint32_t)octave, within = (UINT32_C(1) << shift) - 1;
    uint32_t aside = seed * WG_NOISE_STEP_X;
    x += aside & within;
    y += aside * WG_NOISE_STEP_Y >> 3 & within;
    z += aside * WG_NOISE_STEP_Z >> 3 & within;
    float scale = 1 / (float)(within + 1);
    wg_points part = {wg_to_floats((wg_ints)(x & within)) * scale,
                      wg_to_floats((wg_ints)(y & within)) * scale,
                      wg_to_floats((wg_ints)(z & within)) * scale};
    wg_floats unskew = (part.x + part.y + part.z) * (1.0f / 6);
    wg_simplex simplex =
        wg_simplex_in(seed, (wg_ints)x >> shift, (wg_ints)y >> shift, (wg_ints)z >> shift,
                      (wg_points){part.x - unskew, part.y - unskew, part.z - unskew});
    return wg_simplex_noise(&simplex).value;
}

/* Space is skewed in whole numbers, so the finest octave is as well placed as the widest. */
static void weave_noise(const wg_grain *grain, wg_ground_block *block)
{
    int32_t skew[WG_BLOCK];
    for (size_t i = 0; i < wg_padded_count(block); i++)
        skew[i] = (block->x[i] + block->y[i] + block->z[i]) / 3;
    for (int octave = 0; octave < grain->octaves; octave++)
        WG_EACH_VECTOR (i, block) {
            wg_ints along = wg_load_ints(skew + i);
            wg_store(block->noise[octave] + i,
                     grain->weight[octave] *
                         octave_at(grain, octave, (wg_uints)(wg_load_ints(block->x + i) + along),
                                   (wg_uints)(wg_load_ints(block->y + i) + along),
                                   (wg_uints)(wg_load_ints(block->z + i) + along)));
        }
}

/* Fills out the last group, and puts a ball round each. */
static void find_balls(const wg_grain *grain, wg_ground_block *block)
{
    const float empty = -1e15f;
    wg_group_balls *balls = &block->balls;
    for (size_t i = block->count, last = i - 1; i < wg_padded_count(block); i++) {
        block->x[i] = block->x[last];
        block->y[i] = block->y[last];
        block->z[i] = block->z[last];
        for (int field = 0; field < WG_COUNTRY_FIELDS; field++)
            block->field[field][i] = block->field[field][last];
    }
    *balls = (wg_group_balls){0};
    for (size_t group = 0; group < WG_GROUPS; group++) {
        size_t first = group * WG_GROUP, last = first + WG_GROUP - 1;
        balls->radius[group] = empty;
        if (first >= block->count)
            continue;
        wg_chord middle = {{(block->x[first] + block->x[last]) / 2,
                            (block->y[first] + block->y[last]) / 2,
                            (block->z[first] + block->z[last]) / 2}};
        wg_floats square = {0};
        for (size_t i = first; i < last; i += WG_LANES)
            square = wg_max(square, wg_bearing_from(&middle, grain->step, block, i).square);
        balls->x[group] = middle.from.x;
        balls->y[group] = middle.from.y;
        balls->z[group] = middle.from.z;
        balls->radius[group] = 1.001f * sqrtf(wg_greatest_lane(square)) + grain->step;
    }
}

/* What the features leave for the uplands to use. */
typedef struct shaping {
    float folds[WG_BLOCK], folded[WG_BLOCK]; /* a weighted sum of ridges, and of its weights */
    float bays[WG_BLOCK];                    /* what the finer octaves add to the shore's field */
    float calm[WG_BLOCK];                    /* the share of the relief that is left */
    float silt[WG_BLOCK];                    /* as the shore's field, for a delta */
} shaping;

static void draw_shore(const wg_grain *grain, wg_ground_block *block, shaping *shape)
{
    int octaves = wg_octave_within(grain, FINEST_SHORE);
    WG_EACH_VECTOR (i, block) {
        wg_floats shore = wg_block_field(block, WG_COUNTRY_SHORE, i);
        wg_floats noise = wg_block_noise(grain, block, i, 0, octaves, SHORE_GAIN);
        wg_floats strength =
            SHORE_NOISE * WG_MIN(grain->detail, 1.5f) * wg_unit_clamp(1 - shore * shore);
        wg_store(block->shore + i, shore + strength * noise);
        wg_store(shape->bays + i,
                 strength * (noise - wg_block_noise(grain, block, i, 0,
                                                    WG_MIN(octaves, WG_NET_OCTAVES), SHORE_GAIN)));
        wg_store(block->wild + i, wg_splat(1));
        wg_store(block->aside + i, wg_splat(1));
        wg_store(block->bare + i, wg_splat(1));
        wg_store(block->road + i, wg_splat(1e6f));
        wg_store(shape->calm + i, wg_splat(1));
        wg_store(shape->silt + i, wg_splat(-1));
        float *const cleared[] = {block->built, block->sand, block->ash, shape->folds,
                                  shape->folded};
        for (size_t array = 0; array < WG_COUNT(cleared); array++)
            wg_store(cleared[array] + i, wg_splat(0));
    }
}

WG_INLINE void raise_to(float *values, wg_floats least)
{
    wg_store(values, wg_max(wg_load(values), least));
}

WG_INLINE void lower_to(float *values, wg_floats most)
{
    wg_store(values, wg_min(wg_load(values), most));
}

WG_INLINE void add_to(float *values, wg_floats more)
{
    wg_store(values, wg_load(values) + more);
}

/* Narrow ridges and broad vales, bent a little by the widest noise. */
WG_INLINE void fold(const wg_grain *grain, const wg_feature *folds, const wg_bearing *at,
                    const wg_ground_block *block, size_t i, shaping *shape)
{
    wg_floats share = wg_feature_share(folds, at->square),
              weight = folds->amount * share * share * share;
    wg_floats phase = at->along / folds->period + 0.7f * wg_block_noise(grain, block, i, 0, 1, 0);
    wg_floats crest = wg_abs(2 * wg_fraction(phase) - 1);
    add_to(shape->folds + i, weight * crest * crest);
    add_to(shape->folded + i, weight);
}

/* A fan with lobes, which reaches furthest straight out to sea. */
WG_INLINE void silt_up(const wg_grain *grain, const wg_feature *delta, const wg_bearing *at,
                       const wg_ground_block *block, size_t i, shaping *shape)
{
    wg_floats out = wg_sqrt(at->square) / delta->reach;
    wg_floats lobes = wg_spoke_noise(delta->seed, at, grain->step, 1.4f, wg_splat(0));
    wg_floats fan = 0.5f - out + 0.25f * at->along / delta->reach + 0.3f * out * lobes +
                    0.22f * wg_block_noise(grain, block, i, 1, 9, 0.62f);
    raise_to(shape->silt + i, wg_select(out < 1, wg_min(fan, 2.5f * (0.87f - out)), wg_splat(-1)));
}

WG_INLINE void make_way(const wg_grain *grain, const wg_feature *works, const wg_bearing *at,
                        wg_ground_block *block, size_t i)
{
    wg_floats distance = wg_sqrt(at->square), out = distance / works->reach;
    wg_floats ragged =
        out * wg_within(1.5f + 2.2f * wg_block_noise(grain, block, i, 1, 3, 0.8f), 1, 3);
    lower_to(block->wild + i,
             wg_ease_between(works->kind == WG_ROAD ? ROAD_FLAT : PLACE_FLAT, 1, ragged));
    if (works->kind == WG_ROAD)
        lower_to(block->road + i, wg_select(out < 1, distance, wg_splat(1e6f)));
    else
        raise_to(block->built + i, wg_ease_between(2 * PLACE_FLAT, PLACE_FLAT / 2, out));
}

static void apply_feature(const wg_grain *grain, const wg_feature *feature, wg_ground_block *block,
                          shaping *shape)
{
    unsigned groups = wg_groups_within(&feature->line, grain->step, block, feature->reach);
    WG_EACH_IN_GROUPS (i, groups) {
        wg_bearing at = wg_bearing_from(&feature->line, grain->step, block, i);
        wg_floats share = wg_feature_share(feature, at.square);
        switch (feature->kind) {
        case WG_PORT_SHORE:
            add_to(
                block->shore + i,
                share * (grain->cell > 0 ? wg_lerp(feature->rough, feature->amount, HARBOUR_BAYS)
                                         : feature->rough) -
                    share * share * share *
                        ((1 - HARBOUR_BAYS) * wg_load(shape->bays + i) - feature->tilt * at.along));
            lower_to(shape->silt + i,
                     wg_select(share > 0, wg_load(shape->silt + i) - share, wg_splat(1)));
            break;
        case WG_DELTA:
            silt_up(grain, feature, &at, block, i, shape);
            break;
        case WG_FOLDS:
            fold(grain, feature, &at, block, i, shape);
            break;
        case WG_DUNES:
            raise_to(block->sand + i, wg_unit_clamp(2.5f * share));
            lower_to(shape->calm + i, 1 - 0.7f * wg_unit_clamp(2 * share));
            break;
        case WG_VOLCANO:
            raise_to(block->ash + i, wg_unit_clamp(4 * share - 2.2f));
            lower_to(shape->calm + i, 1 - 0.85f * wg_ease(1.6f * share));
            break;
        default:
            make_way(grain, feature, &at, block, i);
        }
    }
}

/* The field is blended from posts, so it may miss by a little. The nearest sample must not. */
static void keep_ashore(const wg_grain *grain, const wg_feature *place, wg_ground_block *block)
{
    const float just_ashore = 2e-4f;
    float reach = 0.72f * grain->cell + 1;
    unsigned groups = wg_groups_within(&place->line, grain->step, block, reach);
    WG_EACH_IN_GROUPS (i, groups) {
        wg_floats square = wg_bearing_from(&place->line, grain->step, block, i).square;
        raise_to(block->shore + i, wg_select(square < reach * reach, wg_splat(just_ashore),
                                             wg_load(block->shore + i)));
    }
}

/* The share of the relief that the uplands have at each point. */
WG_INLINE wg_floats upland_share(const wg_grain *grain, wg_ground_block *block,
                                 const shaping *shape, size_t i)
{
    wg_floats noise = wg_block_noise(grain, block, i, 0, WG_NET_OCTAVES, 0.42f);
    wg_floats share = wg_max(1 + 1.5f * noise, wg_splat(0.12f));
    wg_floats table = noise + 0.1f * wg_block_noise(grain, block, i, WG_NET_OCTAVES, 4, 0.55f);
    table = 0.25f + 0.3f * wg_ease_between(-0.2f, -0.17f, table) +
            0.45f * wg_ease_between(0.02f, 0.05f, table) + 0.15f * table;
    share += wg_unit_clamp(wg_block_field(block, WG_COUNTRY_MESA, i)) * (table - share);
    wg_floats folded = wg_load(shape->folded + i);
    wg_floats ridges =
        0.35f + 0.2f * share + wg_load(shape->folds + i) / (folded + 1e-6f) * (0.6f + 0.2f * share);
    wg_store(block->hard + i, wg_unit_clamp(6 * folded));
    share += wg_load(block->hard + i) * (ridges - share);
    share *= 1 - 0.75f * wg_unit_clamp(wg_block_field(block, WG_COUNTRY_KARST, i));
    return share * wg_load(shape->calm + i) * wg_load(block->wild + i);
}

static void raise_plain(wg_ground_block *block)
{
    WG_EACH_VECTOR (i, block) {
        wg_floats ground = wg_block_field(block, WG_COUNTRY_FLOOR, i) +
                           wg_block_field(block, WG_COUNTRY_SEABED, i);
        wg_store(block->ground + i, ground);
        wg_store(block->steep + i, wg_splat(1));
        wg_store(block->shore + i, wg_select(ground > 0, wg_splat(1), wg_splat(-1)));
    }
}

void WG_KERNEL(wg_raise_uplands)(const wg_grain *grain, wg_feature_list features,
                                 wg_ground_block *block)
{
    shaping shape;
    find_balls(grain, block);
    weave_noise(grain, block);
    draw_shore(grain, block, &shape);
    if (grain->detail == 0) {
        raise_plain(block);
        return;
    }
    for (size_t index = 0; index < features.count; index++)
        apply_feature(grain, features.items[index], block, &shape);
    for (size_t index = 0; index < features.count; index++)
        if (features.items[index]->kind == WG_PLACE)
            keep_ashore(grain, features.items[index], block);
    WG_EACH_VECTOR (i, block) {
        wg_floats shore = wg_load(block->shore + i), silt = wg_load(shape.silt + i);
        wg_floats floor = wg_block_field(block, WG_COUNTRY_FLOOR, i);
        wg_floats sunken = wg_unit_clamp(8 * wg_block_field(block, WG_COUNTRY_SUNKEN, i));
        wg_floats land = wg_max(floor, wg_splat(SHORE_HEIGHT));
        land += sunken * (floor - land) +
                wg_block_field(block, WG_COUNTRY_RELIEF, i) * upland_share(grain, block, &shape, i);
        /* Ice leaves cliffs, and a town needs a gentle shore. */
        wg_floats gentle = 0.45f -
                           0.36f * wg_unit_clamp(wg_block_field(block, WG_COUNTRY_GLACIAL, i)) +
                           3 * (1 - wg_load(block->wild + i));
        wg_floats inland = wg_unit_clamp(shore), out = wg_unit_clamp(-shore);
        land *= inland * (1 + gentle) / (inland + gentle);
        wg_floats sea = wg_min(wg_block_field(block, WG_COUNTRY_SEABED, i), wg_splat(-1)) *
                        (1 + SEABED_NOISE * wg_block_noise(grain, block, i, 0, 6, 0.5f) *
                                 WG_MIN(grain->detail, 1) * 0.3f);
        sea *= out * (0.15f + 0.85f * out);
        wg_floats ground = wg_select(shore > 0, land, sea);
        /* A delta's silt lies on whatever is lower, and shoals the sea before it. */
        wg_floats shoal =
            ground + wg_ease_between(-0.3f, 0, silt) * (DELTA_HEIGHT * 4 * silt - ground);
        ground =
            wg_max(ground, wg_select(silt > 0, DELTA_HEIGHT * wg_sqrt(wg_unit_clamp(silt)), shoal));
        wg_store(block->ground + i, ground);
        wg_store(block->shore + i, wg_max(shore, silt));
        wg_floats depth = wg_block_field(block, WG_COUNTRY_RELIEF, i) + 300;
        wg_store(block->steep + i,
                 (0.15f + 0.85f * wg_load(block->wild + i)) * depth / (depth + BLUR * grain->cell));
    }
}
