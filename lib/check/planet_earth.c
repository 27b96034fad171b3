/* A planet's relief beside Earth's. Steps and coasts depend on the size of a cell, so every planet
 * is measured on a cube of the size at which Earth was. */
#include "check/planet.h"

#include "base/csv.h"
#include "base/sort.h"
#include "space/cube_sample.h"
#include "world/planet.h"

#define GREATEST_ISLAND 0.002 /* as a share of the globe */
#define INTERIOR_KM 1000
#define OPEN_OCEAN_KM 1500

enum { EARTH_SIZE = 256, BLOCK = 4 };

enum {
    ABOVE_500,
    ABOVE_2000,
    UNDER_200,
    OVER_3000,
    COAST_DIMENSION,
    MEDIAN_STEP,
    STEP_CONTRAST,
    ISLANDS,
    MEASURES
};

static const char *const measure_names[] = {"land_above_500m", "land_above_2000m", "sea_under_200m",
                                            "sea_over_3000m",  "coast_dimension",  "median_step_m",
                                            "step_contrast",   "islands",          NULL};
static const int measure_places[MEASURES] = {1, 1, 1, 1, 3, 1, 1, 0};

static double ratio(double part, double whole)
{
    return whole > 0 ? part / whole : NAN;
}

static void measure_shares(const wg_cube *cube, const float *height, double *figure)
{
    double land = 0, sea = 0;
    for (uint32_t cell = 0; cell < cube->cells; cell++) {
        double area = wg_cube_area(cube, cell);
        *(height[cell] > 0 ? &land : &sea) += area;
        figure[ABOVE_500] += height[cell] > 500 ? area : 0;
        figure[ABOVE_2000] += height[cell] > 2000 ? area : 0;
        figure[UNDER_200] += height[cell] <= 0 && height[cell] > -200 ? area : 0;
        figure[OVER_3000] += height[cell] < -3000 ? area : 0;
    }
    for (int measure = ABOVE_500; measure <= OVER_3000; measure++)
        figure[measure] = 100 * ratio(figure[measure], measure < UNDER_200 ? land : sea);
}

static double count_coast_sides(const wg_cube *cube, const uint8_t *land)
{
    uint32_t count = 0, side[4];
    for (uint32_t cell = 0; cell < cube->cells; cell++) {
        wg_cube_sides(cube, cell, side);
        for (int way = 0; way < 4; way++)
            count += land[cell] && !land[side[way]];
    }
    return count;
}

static bool measure_coasts(wg_context *context, const wg_cube *cube, const uint8_t *land,
                           double *figure)
{
    wg_cube coarse;
    wg_cube_regions regions;
    if (!wg_cube_open(context, EARTH_SIZE / BLOCK, &coarse) ||
        !wg_cube_find_regions(context, cube, land, &regions))
        return false;
    uint8_t *block = WG_NEW(context, uint8_t, coarse.cells);
    if (!block)
        return false;
    for (uint32_t cell = 0; cell < cube->cells; cell++)
        block[cell / EARTH_SIZE / BLOCK * (EARTH_SIZE / BLOCK) + cell % EARTH_SIZE / BLOCK] +=
            land[cell];
    for (uint32_t cell = 0; cell < coarse.cells; cell++)
        block[cell] = 2 * block[cell] >= BLOCK * BLOCK;
    double growth = ratio(count_coast_sides(cube, land), count_coast_sides(&coarse, block));
    figure[COAST_DIMENSION] = growth > 0 ? wg_log(growth) / wg_log(BLOCK) : NAN;
    for (uint32_t index = 0; index < regions.count; index++)
        figure[ISLANDS] +=
            regions.region[index].class && regions.region[index].area < GREATEST_ISLAND;
    return true;
}

static bool measure_steps(wg_context *context, const wg_cube *cube, const float *height,
                          double *figure)
{
    uint64_t *micrometres = WG_NEW(context, uint64_t, 2 * (size_t)cube->cells);
    if (!micrometres)
        return false;
    size_t count = 0;
    for (uint32_t cell = 0; cell < cube->cells; cell++) {
        uint32_t side[4];
        wg_cube_sides(cube, cell, side);
        for (int way = 0; way < 4; way++)
            if (cell < side[way] && height[cell] > 0 && height[side[way]] > 0)
                micrometres[count++] = (uint64_t)(1e6 * fabsf(height[cell] - height[side[way]]));
    }
    if (!wg_sort(context, micrometres, NULL, count))
        return false;
    figure[MEDIAN_STEP] = count > 0 ? (double)micrometres[count / 2] / 1e6 : NAN;
    figure[STEP_CONTRAST] = ratio((double)micrometres[count * 95 / 100] / 1e6, figure[MEDIAN_STEP]);
    return true;
}

/* The percentage of the land, or of the sea, that lies further than that from the other. */
static double far_share(wg_context *context, const wg_cube *cube, const uint8_t *land, bool of_land,
                        double kilometres)
{
    uint8_t *other = WG_NEW(context, uint8_t, cube->cells);
    float *distance = WG_NEW(context, float, cube->cells);
    double far = 0, all = 0;
    for (uint32_t cell = 0; other && cell < cube->cells; cell++)
        other[cell] = land[cell] != of_land;
    if (!other || !distance ||
        !wg_cube_distance(context, cube, other, WG_EARTH_RADIUS_KM, distance, NULL))
        return NAN;
    for (uint32_t cell = 0; cell < cube->cells; cell++) {
        all += other[cell] ? 0 : wg_cube_area(cube, cell);
        far += distance[cell] > kilometres ? wg_cube_area(cube, cell) : 0;
    }
    return 100 * ratio(far, all);
}

/* Planets are meant to differ in these, so they have no range. */
static bool describe_layout(wg_context *context, const wg_cube *cube, const uint8_t *land,
                            wg_facts *facts)
{
    wg_cube_regions regions;
    double all = 0, largest = 0;
    if (!wg_cube_find_regions(context, cube, land, &regions))
        return false;
    for (uint32_t index = 0; index < regions.count; index++) {
        double area = regions.region[index].class ? regions.region[index].area : 0;
        all += area;
        largest = fmax(largest, area);
    }
    wg_fact_number(facts, "largest_landmass", 100 * ratio(largest, all), 1);
    wg_fact_remark(facts, "Earth 54");
    wg_fact_number(facts, "deep_interior", far_share(context, cube, land, true, INTERIOR_KM), 1);
    wg_fact_remark(facts, "Earth 18");
    wg_fact_number(facts, "open_ocean", far_share(context, cube, land, false, OPEN_OCEAN_KM), 1);
    wg_fact_remark(facts, "Earth 33");
    return !wg_failed(context);
}

static bool report(wg_context *context, const double *figure, wg_facts *facts)
{
    wg_source source = wg_shared("yardsticks", "earth");
    wg_csv csv;
    if (!wg_csv_read(context, &source, "measure earth low high", &csv))
        return false;
    int within = 0, low_column = wg_csv_column(&csv, "low");
    int high_column = wg_csv_column(&csv, "high");
    for (size_t row = 0; row < csv.rows; row++) {
        const char *name = wg_csv_cell(&csv, row, wg_csv_column(&csv, "measure"));
        int measure = wg_find_word(measure_names, name);
        wg_fix low, high;
        if (measure < 0)
            return wg_fail_at(context, &source, csv.line[row], "no measure is called '%s'", name);
        if (!wg_csv_fix(context, &csv, row, low_column, &low) ||
            !wg_csv_fix(context, &csv, row, high_column, &high))
            return false;
        bool passes =
            figure[measure] >= wg_fix_to_double(low) && figure[measure] <= wg_fix_to_double(high);
        within += passes;
        wg_fact_number(facts, measure_names[measure], figure[measure], measure_places[measure]);
        wg_fact_remark(facts, "Earth %s, range %s to %s%s",
                       wg_csv_cell(&csv, row, wg_csv_column(&csv, "earth")),
                       wg_csv_cell(&csv, row, low_column), wg_csv_cell(&csv, row, high_column),
                       passes ? "" : ": outside");
    }
    wg_fact_integer(facts, "earth_ranges_met", within);
    wg_fact_remark(facts, "of %zu", csv.rows);
    return true;
}

bool wg_describe_earth_figures(wg_context *context, const wg_cube *cube, const float *height,
                               wg_facts *facts)
{
    wg_cube earth;
    double figure[MEASURES] = {0};
    if (!wg_cube_open(context, EARTH_SIZE, &earth))
        return false;
    float *resampled = WG_NEW(context, float, earth.cells);
    if (!resampled || !wg_cube_resample(context, cube, height, &earth, resampled))
        return false;
    const uint8_t *land = wg_cube_land(context, &earth, resampled);
    measure_shares(&earth, resampled, figure);
    return land && measure_coasts(context, &earth, land, figure) &&
           measure_steps(context, &earth, resampled, figure) && report(context, figure, facts) &&
           describe_layout(context, &earth, land, facts);
}
