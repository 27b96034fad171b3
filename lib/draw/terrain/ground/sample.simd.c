/* From pixels to places, and from places to the textures' values there. */
#include "draw/terrain/ground/texture_lanes.h"
#include "space/cube_lanes.h"

/* The B of Mitchell and Netravali's cubics: 0 is sharp and rings, and 1 is a soft B-spline. */
#define LEVEL_SOFTNESS 0.3f
#define LAKE_SOFTNESS 0.7f
#define CRAG_HEIGHT 2.2f /* times the roughness */

void WG_KERNEL(wg_find_levels)(const float *heights, size_t count, float *levels)
{
    for (size_t at = 0; at < count; at += WG_LANES) {
        wg_floats height = wg_load_some(heights + at, count - at);
        /* Sea level itself is water, so water is at least a little deep. */
        wg_floats root = wg_sqrt(wg_max(wg_abs(height), wg_splat(0.01f)));
        wg_store_some(levels + at, wg_select(height > 0, root, -root), count - at);
    }
}

/* The sea counts as level, or every coast would be a crest. */
void WG_KERNEL(wg_compare_levels)(const float *levels, int stride, bool signs, size_t count,
                                  float *means)
{
    const int ways[] = {-2,          2,           -2 * stride, 2 * stride,
                        -stride - 1, -stride + 1, stride - 1,  stride + 1};
    for (size_t at = 0; at < count; at += WG_LANES) {
        wg_floats zero = wg_splat(0), here = wg_max(wg_load_some(levels + at, count - at), zero),
                  sum = zero;
        for (size_t way = 0; way < WG_COUNT(ways); way++) {
            wg_floats there = wg_load_some(levels + at + ways[way], count - at);
            wg_floats drop = wg_select(there > 0, here - there, zero);
            sum += signs ? drop : wg_abs(drop);
        }
        wg_store_some(means + at, sum / 8, count - at);
    }
}

/* Within a quarter turn of 0, to 1e-7. */
WG_INLINE wg_floats sine(wg_floats angle)
{
    wg_floats square = angle * angle, sum = 1.0f / 362880 - square * (1.0f / 39916800);
    sum = ((sum * square - 1.0f / 5040) * square + 1.0f / 120) * square - 1.0f / 6;
    return angle + angle * square * sum;
}

/* `east` is in radii from the middle of the picture. */
WG_INLINE wg_points on_globe(wg_floats east, float north)
{
    wg_floats ahead = wg_sqrt(wg_max(1 - north * north - east * east, wg_splat(0)));
    return (wg_points){ahead, east, wg_splat(north)};
}

/* `turn` is in half turns, and may pass the map's edge a little. */
WG_INLINE void set_meridians(wg_strip *strip, size_t at, wg_floats turn)
{
    wg_floats half = wg_within(turn, -1.1f, 1.1f) * (float)(WG_PI / 2);
    wg_floats half_sine = sine(half), half_cosine = sine((float)(WG_PI / 2) - wg_abs(half));
    wg_store(strip->cosine + at, half_cosine * half_cosine - half_sine * half_sine);
    wg_store(strip->sine + at, 2 * half_sine * half_cosine);
}

WG_INLINE wg_points on_parallel(const wg_strip *strip, size_t at, wg_view_row row)
{
    return (wg_points){wg_load(strip->cosine + at) * (float)row.cosine,
                       wg_load(strip->sine + at) * (float)row.cosine, wg_splat((float)row.sine)};
}

void WG_KERNEL(wg_strip_place)(const wg_view *view, int y, wg_strip *strip)
{
    bool flat = view->projection == WG_FLAT, globe = view->projection == WG_GLOBE;
    wg_view_row row = flat ? (wg_view_row){0} : wg_view_row_at(view, y + 0.5);
    float step = (float)(1 / (flat || globe ? view->scale : WG_MAX(row.reach, 1)));
    float left = (float)(view->origin_x + 0.5);
    float flat_y = (float)((y + 0.5 - view->origin_y) / view->scale), axes[3][3];
    for (int axis = 0; axis < 3; axis++) {
        axes[axis][0] = (float)view->axes[axis].x;
        axes[axis][1] = (float)view->axes[axis].y;
        axes[axis][2] = (float)view->axes[axis].z;
    }
    bool other_meridians = !flat && !globe && step != strip->step;
    strip->step = step;
    for (size_t at = 0; at < strip->count; at += WG_LANES) {
        wg_floats east = (wg_to_floats(wg_lane_numbers() + (int32_t)at) - left) * step;
        wg_points place = {east, wg_splat(flat_y), wg_splat(0)};
        if (other_meridians)
            set_meridians(strip, at, east);
        if (!flat) {
            wg_points own = globe ? on_globe(east, (float)row.sine) : on_parallel(strip, at, row);
            place = (wg_points){own.x * axes[0][0] + own.y * axes[1][0] + own.z * axes[2][0],
                                own.x * axes[0][1] + own.y * axes[1][1] + own.z * axes[2][1],
                                own.x * axes[0][2] + own.y * axes[1][2] + own.z * axes[2][2]};
        }
        wg_store(strip->x + at, place.x);
        wg_store(strip->y + at, place.y);
        wg_store(strip->z + at, place.z);
    }
}

/* On a cube, in tangents; on a grid, in its cells. */
WG_INLINE wg_spots find_spots(const wg_lattice *lattice, const wg_strip *strip, size_t at)
{
    wg_points place = wg_points_load(strip->x + at, strip->y + at, strip->z + at, WG_LANES);
    return lattice->round ? wg_cube_project(place) : (wg_spots){{0}, place.x, place.y};
}

/* The taps' texels go to `texel`. */
WG_INLINE wg_taps find_taps(const wg_lattice *lattice, wg_spots spots, int32_t *texel)
{
    float columns = (float)lattice->columns, rows = (float)lattice->rows;
    spots = lattice->round ? wg_tangents_to_cells(lattice->columns, spots)
                           : (wg_spots){{0},
                                        spots.column * (columns / (float)lattice->cell_columns),
                                        spots.row * (rows / (float)lattice->cell_rows)};
    wg_floats column = wg_within(spots.column, 0, columns) + (WG_BORDER - 0.5f);
    wg_floats row = wg_within(spots.row, 0, rows) + (WG_BORDER - 0.5f);
    wg_ints i = wg_to_ints(column), j = wg_to_ints(row);
    wg_ints found = (spots.face * (lattice->rows + 2 * WG_BORDER) + j) * lattice->stride + i;
    memcpy(texel, &found, sizeof found);
    return (wg_taps){texel, column - wg_to_floats(i), row - wg_to_floats(j)};
}

WG_INLINE void cubic_weights(wg_floats share, float softness, wg_floats weights[4])
{
    float tension = (1 - softness) / 2;
    for (int side = 0; side < 2; side++) {
        wg_floats near = side ? 1 - share : share, far = 1 - near;
        weights[1 + side] =
            ((2 - 1.5f * softness - tension) * near + (2 * softness + tension - 3)) * near * near +
            (1 - softness / 3);
        weights[3 * side] = ((softness / 6 + tension) * far - tension) * far * far;
    }
}

WG_INLINE wg_floats read_cubic(const float *texels, int stride, wg_taps taps, float softness)
{
    wg_floats across[4], down[4], sum = {0};
    cubic_weights(taps.across, softness, across);
    cubic_weights(taps.down, softness, down);
    for (int row = 0; row < 4; row++) {
        const float *first = texels + ((row - 1) * stride - 1);
        wg_floats line = {0}, texel[4];
        wg_gather_pairs(first, taps.texel, &texel[0], &texel[1]);
        wg_gather_pairs(first + 2, taps.texel, &texel[2], &texel[3]);
        for (int column = 0; column < 4; column++)
            line += across[column] * texel[column];
        sum += down[row] * line;
    }
    return sum;
}

WG_INLINE void read_strip(const wg_ground *ground, const wg_strip strip, const float *texels,
                          float softness, float *values)
{
    int stride = ground->lattice.stride;
    bool cubic = ground->cubic;
    for (size_t at = 0; at < strip.count; at += WG_LANES) {
        wg_taps taps = wg_strip_taps(&strip, at);
        wg_store(values + at, cubic ? read_cubic(texels, stride, taps, softness)
                                    : wg_read_linear(texels, stride, taps));
    }
}

/* Sharp-crested noise where the land is high and uneven. It never moves a coast. */
WG_INLINE void add_crags(const wg_ground *ground, wg_strip *strip, size_t at)
{
    wg_floats level = wg_load(strip->level + at), sum = {0};
    if (!wg_any(level > 0))
        return;
    wg_points place =
        wg_points_scale(wg_points_load(strip->x + at, strip->y + at, strip->z + at, WG_LANES),
                        ground->crags.frequency);
    float strength = CRAG_HEIGHT;
    for (int octave = 0; octave < ground->crags.octaves; octave++) {
        sum += strength *
               (0.18f - wg_abs(wg_noise_lanes(ground->crags.seed + (uint32_t)octave, place)));
        place = wg_next_octave(place);
        strength *= ground->crags.gain;
    }
    wg_floats rough =
        wg_read_linear(ground->rough, ground->lattice.stride, wg_strip_taps(strip, at));
    wg_floats rise = wg_within(sum * rough / wg_max(level, wg_splat(1)), -0.5f, 0.5f) *
                     wg_within(level * (1.0f / 30), 0, 1);
    wg_store(strip->level + at, wg_select(level > 0, level + level * rise, level));
}

/* Two short loops overlap better than a long one. The spots wait where the taps will be. */
WG_INLINE void set_taps(const wg_lattice lattice, const wg_strip strip, const float *wanted)
{
    for (size_t at = 0; at < strip.count; at += WG_LANES) {
        wg_spots spots = find_spots(&lattice, &strip, at);
        memcpy(strip.texel + at, &spots.face, sizeof spots.face);
        wg_store(strip.across + at, spots.column);
        wg_store(strip.down + at, spots.row);
    }
    for (size_t at = 0; at < strip.count; at += WG_LANES) {
        wg_spots spots = {.column = wg_load(strip.across + at), .row = wg_load(strip.down + at)};
        memcpy(&spots.face, strip.texel + at, sizeof spots.face);
        wg_taps taps = find_taps(&lattice, spots, strip.texel + at);
        wg_store(strip.across + at, taps.across);
        wg_store(strip.down + at, taps.down);
        __builtin_prefetch(wanted + taps.texel[0]);
        __builtin_prefetch(wanted + taps.texel[0] + lattice.stride);
    }
}

void WG_KERNEL(wg_strip_sample)(const wg_ground *ground, wg_strip *strip)
{
    set_taps(ground->lattice, *strip, ground->level);
    read_strip(ground, *strip, ground->level, LEVEL_SOFTNESS, strip->level);
    for (size_t at = 0; ground->rough && at < strip->count; at += WG_LANES)
        add_crags(ground, strip, at);
    for (size_t at = 0; ground->broad && at < strip->count; at += WG_LANES) {
        int32_t texel[WG_LANES];
        wg_taps taps = find_taps(&ground->coarse, find_spots(&ground->coarse, strip, at), texel);
        wg_store(strip->broad + at, read_cubic(ground->broad, ground->coarse.stride, taps, 1));
    }
    if (ground->lake)
        read_strip(ground, *strip, ground->lake, LAKE_SOFTNESS, strip->lake);
}
