#include "planet/climate/chart.h"

#include "base/lanes.h"

/* The angle of (x, y) in half turns, to a few millionths. */
WG_INLINE wg_floats half_turns(wg_floats y, wg_floats x)
{
    wg_floats wide = wg_abs(x), high = wg_abs(y);
    wg_floats ratio = wg_min(wide, high) / wg_max(wg_max(wide, high), wg_splat(1e-20f));
    wg_floats square = ratio * ratio;
    wg_floats angle =
        ratio *
        (0.999866f + square * (-0.3302995f +
                               square * (0.180141f + square * (-0.085133f + square * 0.0208351f))));
    angle *= (float)(1 / WG_PI);
    angle = wg_select(high > wide, 0.5f - angle, angle);
    angle = wg_select(x < 0, 1 - angle, angle);
    return wg_select(y < 0, -angle, angle);
}

/* The four cells round each place, on a grid of longitude and latitude. */
typedef struct corners {
    wg_ints south, north, west, east;
    wg_floats across, along;
} corners;

WG_INLINE void find_corners(wg_floats longitude, wg_floats latitude, int rows, corners *found)
{
    int columns = 2 * rows;
    wg_floats x = (longitude + 1) * (float)rows - 0.5f, y = (latitude + 0.5f) * (float)rows - 0.5f;
    wg_ints west = wg_floor_to_ints(x), south = wg_floor_to_ints(y);
    wg_ints east = west + 1, north = south + 1;
    *found = (corners){.south = (south - (south < 0)) * columns,
                       .north = (north + (north >= rows)) * columns,
                       .west = west + ((west < 0) & columns),
                       .east = east - ((east >= columns) & columns),
                       .across = x - wg_to_floats(west),
                       .along = y - wg_to_floats(south)};
}

WG_INLINE void blend_entry(const wg_chart *chart, const corners *at, int lane, float *entry)
{
    const wg_chart_entry *south = chart->entry + at->south[lane];
    const wg_chart_entry *north = chart->entry + at->north[lane];
    for (int i = 0; i < WG_CHART_VALUES; i += WG_LANES) {
        wg_floats lower = wg_load(south[at->west[lane]] + i);
        wg_floats upper = wg_load(north[at->west[lane]] + i);
        lower += (wg_load(south[at->east[lane]] + i) - lower) * at->across[lane];
        upper += (wg_load(north[at->east[lane]] + i) - upper) * at->across[lane];
        wg_store(entry + i, lower + (upper - lower) * at->along[lane]);
    }
}

WG_INLINE wg_floats blend_ridge(const wg_chart *chart, const corners *at)
{
    wg_floats south = wg_between(wg_gather(chart->ridge, at->south + at->west),
                                 wg_gather(chart->ridge, at->south + at->east), at->across);
    wg_floats north = wg_between(wg_gather(chart->ridge, at->north + at->west),
                                 wg_gather(chart->ridge, at->north + at->east), at->across);
    return wg_between(south, north, at->along);
}

/* From an entry for each lane to a row for each value. */
WG_INLINE void store_entries(wg_chart_entry *entries, size_t first, wg_readings *readings)
{
    for (size_t lane = 0; lane < WG_LANES; lane += 4)
        for (int value = 0; value < WG_CHART_VALUES; value += 4) {
            const wg_four rows[] = {
                wg_load_four(entries[lane] + value), wg_load_four(entries[lane + 1] + value),
                wg_load_four(entries[lane + 2] + value), wg_load_four(entries[lane + 3] + value)};
            wg_store_turned(&readings->value[value][first + lane], WG_BATCH, rows);
        }
}

void WG_KERNEL(wg_chart_read)(const wg_chart *chart, size_t count, wg_readings *readings)
{
    for (size_t first = 0; first < count; first += WG_LANES) {
        wg_floats x = wg_load(readings->x + first), y = wg_load(readings->y + first);
        wg_floats longitude = half_turns(y, x);
        wg_floats latitude = half_turns(wg_load(readings->z + first), wg_sqrt(x * x + y * y));
        corners coarse, fine;
        find_corners(longitude, latitude, WG_FIELD_ROWS, &coarse);
        find_corners(longitude, latitude, WG_RELIEF_ROWS, &fine);
        wg_chart_entry entries[WG_LANES];
        for (int lane = 0; lane < WG_LANES; lane++)
            blend_entry(chart, &coarse, lane, entries[lane]);
        store_entries(entries, first, readings);
        wg_store(readings->ridge + first, blend_ridge(chart, &fine));
    }
}

WG_INLINE void blend_values(const float *from, const float *to, float share, size_t count,
                            float *values)
{
    for (size_t i = 0; i < count; i += WG_LANES)
        wg_store(values + i, wg_between(wg_load(from + i), wg_load(to + i), wg_splat(share)));
}

void WG_KERNEL(wg_blend_readings)(const wg_readings *from, const wg_readings *to, float share,
                                  size_t count, wg_readings *readings)
{
    blend_values(from->z, to->z, share, count, readings->z);
    blend_values(from->ridge, to->ridge, share, count, readings->ridge);
    for (int value = 0; value < WG_CHART_VALUES; value++)
        blend_values(from->value[value], to->value[value], share, count, readings->value[value]);
}
