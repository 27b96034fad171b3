#include "planet/climate/cells.h"

#include "space/cube_lanes.h"

#define PATCH_DEGREES 2.3f  /* of temperature, for each unit of noise */
#define PATCH_RAIN 0.3f     /* of the rain's logarithm */
#define ICE_RAGGEDNESS 3.0f /* floes drift, so their edge strays further than the heat does */
#define EQUATORIAL 0.15f    /* the sine of a latitude */
#define COLDEST (-270.0f)
#define DEEPEST_LAND (-2000.0f) /* metres; the air grows no warmer below this */

/* As wg_year. */
typedef struct years {
    wg_floats heat[WG_SEASONS], rain[WG_RAIN_SEASONS];
} years;

/* As wg_compounded(). */
WG_INLINE wg_floats compounded(wg_floats exponent)
{
    wg_floats small = wg_within(exponent, -16, 16) * (1.0f / 16);
    wg_floats value = 1 + small * (1 + small * (0.5f + small * (1.0f / 6)));
    for (int squaring = 0; squaring < 4; squaring++)
        value *= value;
    return value;
}

/* Given the heights in kilometres, and what chance adds to the temperature and to the logarithm of
 * the rain. */
WG_INLINE years years_at(const wg_physics *physics, const wg_readings *readings, size_t place,
                         wg_floats height, wg_floats warmer, wg_floats wetter)
{
    const float(*value)[WG_BATCH] = readings->value;
    wg_floats lift = physics->ridge_lift * wg_load(readings->ridge + place) +
                     physics->height_lift * (height - wg_load(value[WG_CHART_HEIGHT] + place));
    wg_floats factor = compounded(wg_within(lift, -1.2f, 1) + wetter);
    years year;
    for (int season = 0; season < WG_SEASONS; season++)
        year.heat[season] =
            wg_load(value[WG_CHART_HEAT + season] + place) - physics->lapse * height + warmer;
    for (int season = 0; season < WG_RAIN_SEASONS; season++) {
        wg_floats root = wg_load(value[WG_CHART_RAIN + season] + place),
                  rain = root * root * factor;
        year.rain[season] = rain * WG_WETTEST_MONTH / (WG_WETTEST_MONTH + rain);
    }
    return year;
}

/* Near the equator, summer is the wetter solstice, or else classes would change along a ruled line.
 */
static uint8_t class_of(const years *all, int lane, float north)
{
    wg_year year = {
        {all->heat[WG_JANUARY][lane], all->heat[WG_JULY][lane]},
        {all->rain[WG_JANUARY][lane], all->rain[WG_JULY][lane], all->rain[WG_EQUINOX][lane]}};
    bool july = fabsf(north) < EQUATORIAL ? year.rain[WG_JULY] > year.rain[WG_JANUARY] : north > 0;
    return wg_koppen_of(&year, july ? WG_JULY : WG_JANUARY);
}

/* A place takes the first of its class's rules that fits, so that one is tried last. */
WG_INLINE wg_ints biomes_of(const wg_biomes *biomes, uint8_t koppen,
                            const wg_floats measure[WG_BIOME_MEASURES])
{
    wg_ints biome = {0};
    for (size_t index = biomes->rule_count[koppen]; index-- > 0;) {
        const wg_biome_rule *rule = &biomes->rule[koppen][index];
        wg_ints fails = {0};
        for (int i = 0; i < WG_BIOME_MEASURES; i++)
            fails |= (measure[i] < rule->low[i]) | (measure[i] > rule->high[i]);
        biome = wg_select_ints(fails, biome, (wg_ints){0} + rule->biome);
    }
    return biome;
}

/* Neighbours are mostly of one class, so each class that is met is looked up once. */
WG_INLINE wg_ints biomes_by_class(const wg_biomes *biomes, wg_ints koppen,
                                  const wg_floats measure[WG_BIOME_MEASURES])
{
    wg_ints biome = {0};
    for (unsigned left = (1U << WG_LANES) - 1; left;) {
        int32_t class = koppen[__builtin_ctz(left)];
        biome = wg_select_ints(koppen == class, biomes_of(biomes, (uint8_t) class, measure), biome);
        left &= ~wg_lane_bits(koppen == class);
    }
    return biome;
}

WG_INLINE void store_sea_and_air(const wg_climate_cells *cells, const wg_readings *readings,
                                 size_t place, size_t cell, size_t count, wg_ints land,
                                 wg_floats warmer)
{
    for (int season = 0; season < WG_SEASONS; season++) {
        wg_floats sea =
            wg_load(readings->value[WG_CHART_SEA + season] + place) + ICE_RAGGEDNESS * warmer;
        wg_floats frozen = wg_ease_between(WG_FIRST_ICE, WG_SOLID_ICE, sea);
        wg_store_bytes(cells->ice[season] + cell, wg_to_ints(100 * frozen + 0.5f) & ~land, count);
    }
    for (int i = 0; i < WG_VELOCITIES; i++) {
        wg_ints stored = wg_to_ints(wg_load(readings->value[WG_CHART_WIND + i] + place));
        if (WG_CHART_WIND + i >= WG_CHART_CURRENT)
            stored = wg_select_ints(land, (wg_ints){0} + WG_STILL, stored);
        wg_store_bytes(cells->velocity[i] + cell, stored, count);
    }
}

WG_INLINE void describe_lanes(const wg_climate_cells *cells, const wg_readings *readings,
                              const float *warm, const float *wet, size_t first, size_t place,
                              size_t count)
{
    size_t cell = first + place;
    wg_floats height = wg_load_some(cells->height + cell, count);
    wg_ints land = wg_load_some(cells->land + cell, count) > 0, koppen = {0};
    wg_floats warmer = cells->variety * PATCH_DEGREES * wg_load_some(warm + place, count);
    wg_floats wetter = cells->variety * PATCH_RAIN * wg_load_some(wet + place, count);
    wg_floats lofty = wg_select(land, wg_max(height, wg_splat(DEEPEST_LAND)) / 1000, wg_splat(0));
    years year = years_at(cells->physics, readings, place, lofty, warmer, wetter);
    const wg_floats measure[] = {
        wg_max((year.heat[WG_JANUARY] + year.heat[WG_JULY]) / 2, wg_splat(COLDEST)),
        4 * (year.rain[WG_JANUARY] + year.rain[WG_JULY] + year.rain[WG_EQUINOX]), height};
    wg_floats swing = wg_abs(year.heat[WG_JULY] - year.heat[WG_JANUARY]);
    if (wg_any(land)) {
        uint8_t classes[WG_LANES] = {0};
        for (unsigned lanes = wg_lane_bits(land); lanes; lanes &= lanes - 1) {
            int lane = __builtin_ctz(lanes);
            classes[lane] = class_of(&year, lane, readings->z[place + (size_t)lane]);
        }
        koppen = wg_load_bytes(classes, WG_LANES);
    }
    wg_store_some(cells->temperature + cell, measure[WG_BIOME_HEAT], count);
    wg_store_some(cells->rain + cell, measure[WG_BIOME_RAIN], count);
    wg_store_bytes(cells->swing + cell, wg_to_ints(wg_min(swing + 0.5f, wg_splat(UINT8_MAX))),
                   count);
    wg_store_bytes(cells->koppen + cell, koppen, count);
    wg_store_bytes(cells->biome + cell, biomes_by_class(cells->biomes, koppen, measure), count);
    store_sea_and_air(cells, readings, place, cell, count, land, warmer);
}

void WG_KERNEL(wg_describe_cells)(const wg_climate_cells *cells, const wg_readings *readings,
                                  const float *warm, const float *wet, size_t first, size_t count)
{
    size_t place = 0;
    for (; place + WG_LANES <= count; place += WG_LANES)
        describe_lanes(cells, readings, warm, wet, first, place, WG_LANES);
    if (place < count)
        describe_lanes(cells, readings, warm, wet, first, place, count - place);
}
