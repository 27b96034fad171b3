/* Samples with no height. Surveys leave holes where they could not see, and leave out the sea. */
#include "exchange/heightmap/steps.h"
#include "space/grid.h"

#include <math.h>

enum { SWEEPS = 24 /* at each scale */, SHORE_PART = 4 /* of a sea's rim is shore, at least */ };
#define LOWEST_SHORE_METRES (-5.0)
#define HIGHEST_SHORE_METRES 30.0
#define SHORE_SLOPE 0.02 /* so that a wide pixel of shore may be higher still */

typedef struct field {
    int width, height;
    float *value;
} field;

typedef struct void_rim {
    size_t length, shore;
    bool at_edge;
} void_rim;

/* The cells beside one; where the field ends, the cell itself. */
static void find_beside(field map, size_t cell, size_t beside[4])
{
    size_t width = (size_t)map.width, x = cell % width, y = cell / width;
    beside[0] = cell - (x > 0);
    beside[1] = cell + (x + 1 < width);
    beside[2] = y > 0 ? cell - width : cell;
    beside[3] = y + 1 < (size_t)map.height ? cell + width : cell;
}

/* A void is the sea if it reaches the picture's edge, and much of its rim is at sea level. */
static bool flood_seas(wg_context *context, field map, double pixel_metres, size_t *flooded)
{
    size_t cells = (size_t)map.width * (size_t)map.height;
    uint8_t *is_void = WG_NEW(context, uint8_t, cells);
    uint32_t *label = WG_NEW(context, uint32_t, cells), count;
    if (!is_void || !label)
        return false;
    for (size_t cell = 0; cell < cells; cell++)
        is_void[cell] = (bool)isnan(map.value[cell]);
    if (!wg_grid_components(context, (wg_mask){map.width, map.height, is_void}, label, &count))
        return false;
    void_rim *rims = WG_NEW(context, void_rim, (size_t)count + 1);
    double highest = fmax(HIGHEST_SHORE_METRES, SHORE_SLOPE * pixel_metres);
    for (size_t cell = 0, beside[4]; rims && cell < cells; cell++) {
        if (!is_void[cell])
            continue;
        find_beside(map, cell, beside);
        for (int side = 0; side < 4; side++) {
            float value = map.value[beside[side]];
            rims[label[cell]].at_edge |= beside[side] == cell;
            rims[label[cell]].length += !is_void[beside[side]];
            rims[label[cell]].shore += value >= LOWEST_SHORE_METRES && value <= highest;
        }
    }
    for (size_t cell = 0; rims && cell < cells; cell++) {
        const void_rim *rim = &rims[label[cell]];
        if (rim->at_edge && rim->shore >= rim->length / SHORE_PART + 1) {
            map.value[cell] = 0;
            ++*flooded;
        }
    }
    return rims != NULL;
}

/* Each cell is the mean of those of its four that have values, if any. */
static field halve(wg_context *context, field fine)
{
    field coarse = {(fine.width + 1) / 2, (fine.height + 1) / 2};
    coarse.value = WG_NEW(context, float, (size_t)coarse.width *coarse.height);
    for (int y = 0; coarse.value && y < coarse.height; y++)
        for (int x = 0; x < coarse.width; x++) {
            float sum = 0, count = 0;
            for (int part = 0; part < 4; part++) {
                float value =
                    fine.value[(size_t)WG_MIN(2 * y + part / 2, fine.height - 1) * fine.width +
                               WG_MIN(2 * x + part % 2, fine.width - 1)];
                sum += isnan(value) ? 0 : value;
                count += isnan(value) ? 0 : 1;
            }
            coarse.value[(size_t)y * coarse.width + x] = count > 0 ? sum / count : NAN;
        }
    return coarse;
}

/* Stretches a membrane over the voids: first at half the size, so that a few sweeps settle it. Some
 * cell must have a value. */
static bool stretch(wg_context *context, field map)
{
    WG_ARRAY(uint32_t) voids = {0};
    for (size_t cell = 0; cell < (size_t)map.width * (size_t)map.height; cell++)
        if (isnan(map.value[cell]) && !WG_PUSH(context, voids, (uint32_t)cell))
            return false;
    if (voids.count == 0)
        return true;
    field coarse = halve(context, map);
    if (!coarse.value || !stretch(context, coarse))
        return false;
    for (size_t i = 0; i < voids.count; i++) {
        size_t x = voids.items[i] % (size_t)map.width, y = voids.items[i] / (size_t)map.width;
        map.value[voids.items[i]] = coarse.value[y / 2 * (size_t)coarse.width + x / 2];
    }
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        for (size_t i = 0, beside[4]; i < voids.count; i++) {
            find_beside(map, voids.items[i], beside);
            map.value[voids.items[i]] = ((map.value[beside[0]] + map.value[beside[1]]) +
                                         (map.value[beside[2]] + map.value[beside[3]])) /
                                        4;
        }
        if (!wg_progress(context, "filling voids", (uint64_t)sweep, SWEEPS))
            return false;
    }
    return true;
}

bool wg_fill_voids(wg_context *context, const wg_source *source, wg_voids voids, wg_band *heights)
{
    field map = {heights->header.width, heights->header.height, heights->samples};
    size_t cells = (size_t)map.width * (size_t)map.height, count = 0, flooded = 0;
    for (size_t cell = 0; cell < cells; cell++) {
        count += isnan(map.value[cell]) != 0;
        if (voids == WG_FLOOD_VOIDS && isnan(map.value[cell]))
            map.value[cell] = 0;
    }
    if (count == cells)
        return wg_fail(context, "%s holds no height: every pixel is a void", source->name);
    if (count == 0 || voids == WG_FLOOD_VOIDS)
        return true;
    wg_scope scope = wg_scope_open(context);
    if (voids == WG_JUDGE_VOIDS &&
        !flood_seas(context, map, wg_pixel_metres(&heights->header).y, &flooded))
        return false;
    wg_scope_close(context, scope);
    if (flooded)
        wg_warn(context,
                "%s: took %zu void pixels off the coast as sea; --voids fill makes them land",
                source->name, flooded);
    if (count > flooded && voids == WG_JUDGE_VOIDS)
        wg_warn(context, "%s: filled %zu void pixel%s from the heights around", source->name,
                count - flooded, count - flooded == 1 ? "" : "s");
    return stretch(context, map);
}
