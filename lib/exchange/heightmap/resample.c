/* A band on the cells of a cube or a grid.
 *
 * Land and sea are blended apart. Blended together, the steeper would push the coast into the
 * other: high land would spread over a sea that is painted at 0, and close its straits. */
#include "base/parallel.h"
#include "exchange/cubemap/faces.h"
#include "exchange/heightmap/steps.h"
#include "space/cube.h"

#include <string.h>

enum { MOST_SAMPLES = 16 /* along a cell's side */, ROWS_A_TASK = 8 };
enum { SEA, LAND };
#define LEAST_LEAD 0.02 /* by which one side counts as ahead, so that no land is at 0 */

/* Fills whichever of `height` and `land` is set. */
typedef struct resampler {
    const wg_band *band;
    wg_space space;
    int period;                       /* the pixels right round a globe, or 0 on a grid */
    int samples_across, samples_down; /* in a cell */
    const double *across, *down; /* each sample's place: on a cube the tangent, else the share */
    float *height;
    uint8_t *land;
} resampler;

typedef struct mixture {
    double weight[2], sum[2];
    int first; /* the side of the first pixel, which breaks a tie */
} mixture;

static void add_pixel(mixture *mix, float value, double weight)
{
    int side = value > 0 ? LAND : SEA;
    mix->first = mix->weight[SEA] + mix->weight[LAND] > 0 ? mix->first : side;
    mix->weight[side] += weight;
    mix->sum[side] += weight * value;
}

/* Bilinear, at a place counted in pixels from the picture's corner. */
static void add_place(const resampler *job, double x, double y, mixture *mix)
{
    const wg_raster_header *header = &job->band->header;
    x -= 0.5;
    y = WG_CLAMP(y - 0.5, 0, header->height - 1);
    int left = (int)floor(x), top = (int)y, last = (job->period ? job->period : header->width) - 1;
    int west = left >= 0 ? WG_MIN(left, last) : job->period ? last : 0;
    int east = left < last ? left + 1 : job->period ? 0 : last;
    const float *upper = job->band->samples + (size_t)top * header->width;
    const float *lower = top + 1 < header->height ? upper + header->width : upper;
    double right = x - left, below = y - top;
    add_pixel(mix, upper[west], (1 - right) * (1 - below));
    add_pixel(mix, upper[east], right * (1 - below));
    add_pixel(mix, lower[west], (1 - right) * below);
    add_pixel(mix, lower[east], right * below);
}

static void add_sample(const resampler *job, int face, double across, double down, mixture *mix)
{
    const wg_raster_header *header = &job->band->header;
    if (job->space.kind == WG_GRID) {
        add_place(job, across * header->width, down * header->height, mix);
        return;
    }
    if (header->layout == WG_AS_CUBEMAP) {
        wg_pair place = wg_cubemap_place(wg_cube_point(face, across, down), header->height);
        add_place(job, place.x, place.y, mix);
        return;
    }
    double longitude, latitude;
    wg_vec3_to_lon_lat(wg_cube_point(face, across, down), &longitude, &latitude);
    double east = longitude - header->corner.x;
    add_place(job, WG_CLAMP(east - 360 * floor(east / 360), 0, 360) / header->step.x,
              (header->corner.y - latitude) / header->step.y, mix);
}

static mixture mix_cell(const resampler *job, int column, int row)
{
    int face = job->space.kind == WG_CUBE ? row / job->space.columns : 0;
    const double *across = job->across + column * job->samples_across;
    const double *down = job->down + (row - face * job->space.columns) * job->samples_down;
    mixture mix = {0};
    for (int j = 0; j < job->samples_down; j++)
        for (int i = 0; i < job->samples_across; i++)
            add_sample(job, face, across[i], down[j], &mix);
    return mix;
}

/* The mean of the side that has more of the cell, brought towards 0 as the other draws level. */
static float height_of(mixture mix)
{
    double lead = (mix.weight[LAND] - mix.weight[SEA]) / (mix.weight[LAND] + mix.weight[SEA]);
    int side = lead > 0 ? LAND : lead < 0 ? SEA : mix.first;
    return (float)(mix.sum[side] / mix.weight[side] * fmax(fabs(lead), LEAST_LEAD));
}

static bool resample_rows(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const resampler *job = argument;
    for (size_t row = begin; row < end; row++)
        for (int column = 0; column < job->space.columns; column++) {
            size_t cell = row * (size_t)job->space.columns + (size_t)column;
            mixture mix = mix_cell(job, column, (int)row);
            if (job->height)
                job->height[cell] = height_of(mix);
            else
                job->land[cell] =
                    (uint8_t)(UINT8_MAX * mix.weight[LAND] / (mix.weight[LAND] + mix.weight[SEA]) +
                              0.5);
        }
    return wg_progress(worker, "projecting", end, (uint64_t)job->space.rows);
}

static double *sample_places(wg_context *context, int count, bool tangents)
{
    double *place = WG_NEW(context, double, (size_t)count);
    for (int i = 0; place && i < count; i++) {
        double share = (i + 0.5) / count;
        place[i] = tangents ? wg_tan(WG_PI / 2 * (share - 0.5)) : share;
    }
    return place;
}

/* A bilinear sample spans two pixels, so a cell of four or more takes the mean of several. */
static bool resample(wg_context *context, resampler *job)
{
    const wg_raster_header *header = &job->band->header;
    bool cube = job->space.kind == WG_CUBE;
    int columns = job->space.columns, rows = cube ? columns : job->space.rows;
    job->period = cube ? (int)WG_CLAMP(round(360 / header->step.x), 1, header->width) : 0;
    job->samples_across =
        WG_CLAMP((cube ? job->period / 4 : header->width) / columns / 2, 1, MOST_SAMPLES);
    job->samples_down =
        cube ? job->samples_across : WG_CLAMP(header->height / rows / 2, 1, MOST_SAMPLES);
    job->across = sample_places(context, columns * job->samples_across, cube);
    job->down = sample_places(context, rows * job->samples_down, cube);
    return job->across && job->down &&
           wg_parallel(context, (size_t)job->space.rows, ROWS_A_TASK, resample_rows, job);
}

bool wg_resample_heights(wg_context *context, const wg_band *heights, wg_space space, float *cells)
{
    const wg_raster_header *header = &heights->header;
    bool same = header->width == space.columns && header->height == space.rows;
    if (same && (space.kind == WG_GRID || header->layout == WG_AS_CELLS)) {
        memcpy(cells, heights->samples, (size_t)space.columns * space.rows * sizeof *cells);
        return true;
    }
    if (header->layout == WG_AS_CELLS)
        return wg_fail_usage(context,
                             "the file holds a planet's own cells, so it keeps its size of %d",
                             header->width);
    return resample(context, &(resampler){heights, space, .height = cells});
}

bool wg_resample_land(wg_context *context, const wg_band *land, wg_space space, uint8_t *cells)
{
    return resample(context, &(resampler){land, space, .land = cells});
}
