#include "graph/realms/land/rate.h"

#include "base/lanes.h"

#define HIGH 3000.0f /* metres that add 1 to the ruggedness, */
#define STEEP 4.5f   /* and times the usual rise that do */
#define HILLY 0.62f
#define MOUNTAINOUS 1.1f
#define FROST (-6.0f) /* degrees Celsius, over the year */

WG_INLINE wg_floats ruggedness(const wg_geography *ground, const wg_land_row *row, size_t at,
                               size_t count)
{
    const float *sides[] = {row->height - 1, row->height + 1, row->above, row->below};
    wg_floats height = wg_load_some(row->height + at, count), rise = {0};
    for (int side = 0; side < WG_SIDE_WAYS; side++)
        rise += wg_abs(wg_max(wg_load_some(sides[side] + at, count), wg_splat(0)) - height);
    return height * (1 / HIGH) + rise * (1 / (WG_SIDE_WAYS * (STEEP * ground->usual_rise + 1)));
}

WG_INLINE wg_ints cover_where(wg_ints mask, wg_land_cover cover, wg_ints elsewhere)
{
    return wg_select_ints(mask, (wg_ints){0} + (int32_t)cover, elsewhere);
}

/* Each rule overrides those before it. */
WG_INLINE wg_ints cover_of(wg_floats warmth, wg_floats rain, wg_floats rugged, wg_ints going)
{
    wg_ints cover = (wg_ints){0} + WG_COVER_FIELD;
    cover = cover_where(rain > 48 * warmth + 560, WG_COVER_FOREST, cover);
    cover = cover_where(rugged > HILLY, WG_COVER_HILLS, cover);
    cover = cover_where(rain < 11 * warmth + 90, WG_COVER_DESERT, cover);
    cover = cover_where(warmth < FROST, WG_COVER_FROST, cover);
    cover = cover_where(rugged > MOUNTAINOUS, WG_COVER_MOUNTAINS, cover);
    cover = cover_where(going == WG_GOING_ICE, WG_COVER_FROST, cover);
    return cover_where(going == WG_GOING_LAKE, WG_COVER_LAKE, cover);
}

WG_INLINE void rate_lanes(const wg_land *land, const wg_land_row *row, size_t at, size_t count)
{
    const wg_geography *ground = land->ground;
    size_t cell = row->first + at;
    wg_floats warmth = wg_load_some(row->warmth + at, count);
    wg_floats rain = wg_load_some(row->rain + at, count),
              rugged = ruggedness(ground, row, at, count);
    wg_ints going = wg_load_bytes(ground->going + cell, count), open = going == WG_GOING_OPEN;
    wg_floats mild = wg_ease_between(-5, 12, warmth) * (1 - 0.3f * wg_ease_between(21, 28, warmth));
    wg_floats wet = wg_ease((rain - 6 * warmth) / wg_max(16 * warmth + 400, wg_splat(1)));
    wg_floats watered = wet;
    if (land->least_river > 0)
        watered = wg_select(wg_load_some(ground->flow + cell, count) >= land->least_river,
                            wg_splat(1), wet);
    wg_floats food = (float)WG_FULL * mild * watered / (1 + 2 * rugged * rugged);
    wg_floats toll = 1 + wg_within(rugged, 0, 1.5f) + 4.5f * wg_ease_between(0.3f, 0, wet) +
                     4.5f * wg_ease_between(-2, -10, warmth);
    toll = wg_select(open, (float)WG_EASY_TOLL * toll, wg_splat(WG_FULL));
    wg_store_bytes(land->cover + cell, cover_of(warmth, rain, rugged, going), count);
    wg_store_bytes(land->food + cell, wg_to_ints(wg_within(food, 0, WG_FULL)) & open, count);
    wg_store_bytes(land->toll + cell, wg_to_ints(toll), count);
}

/* The last vector of a long stretch overlaps the one before. */
void WG_KERNEL(wg_land_rate)(const wg_land *land, const wg_land_row *row, size_t begin, size_t end)
{
    if (end - begin < WG_LANES) {
        rate_lanes(land, row, begin, end - begin);
        return;
    }
    for (size_t at = begin; at < end; at += WG_LANES)
        rate_lanes(land, row, WG_MIN(at, end - WG_LANES), WG_LANES);
}
