#include "planet/climate/chart.h"

#include "base/parallel.h"

enum { COLUMNS = WG_RELIEF_COLUMNS, ROWS = WG_RELIEF_ROWS, SCALE = WG_RELIEF_SCALE };
enum { UPWIND_STEPS = 3 };  /* rows of relief that a range shelters on Earth */
#define LONGEST_STRIDE 3.0f /* rows; a longer step would pass over ranges */
#define BRISK_WIND 3.0f     /* metres a second; lighter winds are too fickle to cast a shadow */

typedef struct sampling {
    wg_height_sampler *sample;
    const void *map;
    float *relief;
    wg_weather *weather;
    float cosine[COLUMNS], sine[COLUMNS];
} sampling;

static void sample_row(const wg_context *context, const sampling *job, int y)
{
    double up, out;
    wg_sin_cos_degrees((y + 0.5) * 180 / ROWS - 90, &up, &out);
    float along_x[COLUMNS], along_y[COLUMNS], along_z[COLUMNS], *relief = job->relief + y * COLUMNS;
    for (int x = 0; x < COLUMNS; x++) {
        along_x[x] = (float)out * job->cosine[x];
        along_y[x] = (float)out * job->sine[x];
        along_z[x] = (float)up;
    }
    job->sample(context, job->map, along_x, along_y, along_z, COLUMNS, relief);
    for (int x = 0; x < COLUMNS; x++) {
        int cell = y / SCALE * WG_FIELD_COLUMNS + x / SCALE;
        relief[x] = WG_CLAMP(relief[x] / 1000, 0.0f, WG_HIGHEST_RELIEF);
        job->weather->land[cell] += relief[x] > 0 ? 1.0f / (SCALE * SCALE) : 0;
        job->weather->height[cell] += relief[x] / (SCALE * SCALE);
    }
}

static bool sample_rows(wg_context *worker, void *argument, size_t begin, size_t end)
{
    for (size_t y = begin; y < end; y++)
        sample_row(worker, argument, (int)y);
    return true;
}

bool wg_chart_relief(wg_context *context, wg_height_sampler *sample, const void *map, float *relief,
                     wg_weather *weather)
{
    sampling job = {.sample = sample, .map = map, .relief = relief, .weather = weather};
    for (int x = 0; x < COLUMNS; x++) {
        double sine, cosine;
        wg_sin_cos_degrees((x + 0.5) * 360 / COLUMNS - 180, &sine, &cosine);
        job.sine[x] = (float)sine;
        job.cosine[x] = (float)cosine;
    }
    /* A task holds whole rows of the weather, so no two add to one cell. */
    return wg_parallel(context, ROWS, 4 * SCALE, sample_rows, &job);
}

static float as_stored(float velocity, float step)
{
    return WG_CLAMP(velocity / step + WG_STILL, 1.0f, (float)UINT8_MAX) + 0.5f;
}

static void fill_entry(const wg_weather *weather, int cell, wg_chart_entry entry)
{
    for (int season = 0; season < WG_RAIN_SEASONS; season++)
        entry[WG_CHART_RAIN + season] =
            sqrtf(WG_CLAMP(weather->rain[season][cell], 0.0f, 4 * WG_WETTEST_MONTH));
    entry[WG_CHART_HEIGHT] = weather->height[cell];
    for (int season = 0; season < WG_SEASONS; season++) {
        const wg_flow *wind = &weather->wind[season], *current = &weather->current[season];
        entry[WG_CHART_HEAT + season] = weather->air[season][cell];
        entry[WG_CHART_SEA + season] = weather->sea[season][cell];
        entry[WG_CHART_WIND + 2 * season] = as_stored(wind->east[cell], WG_WIND_STEP);
        entry[WG_CHART_WIND + 2 * season + 1] = as_stored(wind->north[cell], WG_WIND_STEP);
        entry[WG_CHART_CURRENT + 2 * season] = as_stored(current->east[cell], WG_CURRENT_STEP);
        entry[WG_CHART_CURRENT + 2 * season + 1] = as_stored(current->north[cell], WG_CURRENT_STEP);
    }
}

/* The mean of the seasons' winds, each counted by the rain that it brings. */
static bool find_rainy_wind(wg_context *context, const wg_weather *weather, wg_flow *rainy)
{
    wg_flow *steering = WG_NEW(context, wg_flow, 1);
    for (int season = 0; steering && season < WG_RAIN_SEASONS; season++) {
        wg_weather_steering(weather, season, 1, steering);
        for (int cell = 0; cell < WG_FIELD_CELLS; cell++) {
            float total = weather->rain[0][cell] + weather->rain[1][cell] + weather->rain[2][cell];
            float share = (weather->rain[season][cell] + 1) / (total + WG_RAIN_SEASONS);
            rainy->east[cell] += share * steering->east[cell];
            rainy->north[cell] += share * steering->north[cell];
        }
    }
    return steering != NULL;
}

/* How far each point of one weather cell stands above the relief upwind of it. */
static void measure_ridges(const float *relief, const wg_flow *wind, float stride, int cell,
                           float *ridge)
{
    int left = cell % WG_FIELD_COLUMNS * SCALE, bottom = cell / WG_FIELD_COLUMNS * SCALE;
    float east = wind->east[cell], north = wind->north[cell];
    float speed = sqrtf(east * east + north * north + BRISK_WIND * BRISK_WIND);
    float across = east / speed * WG_FIELD_STEP / wg_field_column_step(bottom / SCALE);
    for (int step = 1; step <= UPWIND_STEPS; step++) {
        float back_x = -across * stride * (float)step,
              back_y = -north / speed * stride * (float)step;
        float whole_x = floorf(back_x), whole_y = floorf(back_y);
        for (int y = bottom; y < bottom + SCALE; y++) {
            const float *lower = relief + WG_CLAMP(y + (int)whole_y, 0, ROWS - 1) * COLUMNS;
            const float *upper = relief + WG_CLAMP(y + (int)whole_y + 1, 0, ROWS - 1) * COLUMNS;
            for (int x = left; x < left + SCALE; x++) {
                int west = (x + (int)whole_x + COLUMNS) % COLUMNS, next = (west + 1) % COLUMNS;
                float upwind =
                    wg_lerp(wg_lerp(lower[west], lower[next], back_x - whole_x),
                            wg_lerp(upper[west], upper[next], back_x - whole_x), back_y - whole_y);
                ridge[y * COLUMNS + x] += (relief[y * COLUMNS + x] - upwind) / UPWIND_STEPS;
            }
        }
    }
}

typedef struct charting {
    const wg_weather *weather;
    const float *relief;
    const wg_flow *wind;
    wg_chart *chart;
} charting;

static bool chart_cells(wg_context *worker, void *argument, size_t begin, size_t end)
{
    (void)worker;
    const charting *job = argument;
    for (int cell = (int)begin; cell < (int)end; cell++) {
        fill_entry(job->weather, cell, job->chart->entry[cell]);
        if (job->weather->land[cell] > 0)
            measure_ridges(job->relief, job->wind, WG_MIN(job->weather->stretch, LONGEST_STRIDE),
                           cell, job->chart->ridge);
    }
    return true;
}

bool wg_chart_draw(wg_context *context, const wg_weather *weather, const float *relief,
                   wg_chart *chart)
{
    wg_flow *wind = WG_NEW(context, wg_flow, 1);
    return wind && find_rainy_wind(context, weather, wind) &&
           wg_parallel(context, WG_FIELD_CELLS, 4 * WG_FIELD_COLUMNS, chart_cells,
                       &(charting){weather, relief, wind, chart});
}
