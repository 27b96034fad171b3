#include "exchange/heightmap/picture_import.h"

#include "base/parallel.h"
#include "exchange/heightmap/png_read.h"
#include "space/cube.h"
#include "world/planet.h"
#include "world/tilemap.h"

enum { DEFAULT_FACE = 512, MOST_SAMPLES = 16 /* along a cell's side */, ROWS_A_TASK = 8 };
enum { LAND_GLYPH = '.', WATER_GLYPH = 'W' };

/* Fills whichever of `height` and `mask` is set. */
typedef struct projection {
    wg_greymap picture;
    wg_space space;
    int samples;          /* along a cell's side */
    const double *across; /* of each column's samples: on a cube the tangent, else the share */
    const double *down;
    wg_pair range;
    float *height;
    uint8_t *mask;
} projection;

wg_heightmap_params wg_heightmap_defaults(void)
{
    return (wg_heightmap_params){.range = {-8000, 8000}};
}

wg_mask_params wg_mask_defaults(void)
{
    return (wg_mask_params){.threshold = 50};
}

/* Bilinear, at shares of the picture's width and height. A globe's picture wraps round. */
static double grey_at(const wg_greymap *picture, double across, double down, bool wraps)
{
    double x = across * picture->width - 0.5, y = down * picture->height - 0.5;
    int left = (int)floor(x), top = (int)floor(y), last = picture->width - 1;
    int west = left >= 0 ? left
               : wraps   ? last
                         : 0,
        east = left < last ? left + 1
               : wraps     ? 0
                           : last;
    const uint16_t *upper = picture->grey + (size_t)WG_MAX(top, 0) * picture->width;
    const uint16_t *lower =
        picture->grey + (size_t)WG_MIN(top + 1, picture->height - 1) * picture->width;
    double above = upper[west] + (upper[east] - upper[west]) * (x - left);
    double below = lower[west] + (lower[east] - lower[west]) * (x - left);
    return above + (below - above) * (y - top);
}

static double sample(const projection *job, int face, double across, double down)
{
    if (job->space.kind == WG_GRID)
        return grey_at(&job->picture, across, down, false);
    double longitude, latitude;
    wg_vec3_to_lon_lat(wg_cube_point(face, across, down), &longitude, &latitude);
    return grey_at(&job->picture, (longitude + 180) / 360, (90 - latitude) / 180, true);
}

static double cell_grey(const projection *job, int column, int row)
{
    int face = job->space.kind == WG_CUBE ? row / job->space.columns : 0;
    const double *across = job->across + column * job->samples;
    const double *down = job->down + (row - face * job->space.columns) * job->samples;
    double sum = 0;
    for (int j = 0; j < job->samples; j++)
        for (int i = 0; i < job->samples; i++)
            sum += sample(job, face, across[i], down[j]);
    return sum / (job->samples * job->samples);
}

static bool project_rows(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const projection *job = argument;
    double metres_a_step = (job->range.y - job->range.x) / WG_WHITE;
    for (size_t row = begin; row < end; row++)
        for (int column = 0; column < job->space.columns; column++) {
            size_t cell = row * (size_t)job->space.columns + (size_t)column;
            double grey = cell_grey(job, column, (int)row);
            if (job->height)
                job->height[cell] = (float)(job->range.x + grey * metres_a_step);
            else
                job->mask[cell] = (uint8_t)(grey * UINT8_MAX / WG_WHITE + 0.5);
        }
    wg_progress(worker, "projecting", end, (uint64_t)job->space.rows);
    return true;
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
static bool project(wg_context *context, projection *job)
{
    bool cube = job->space.kind == WG_CUBE;
    int columns = job->space.columns, rows = cube ? columns : job->space.rows;
    job->samples =
        WG_CLAMP(job->picture.width / (cube ? 4 * columns : columns) / 2, 1, MOST_SAMPLES);
    job->across = sample_places(context, columns * job->samples, cube);
    job->down = sample_places(context, rows * job->samples, cube);
    return job->across && job->down &&
           wg_parallel(context, (size_t)job->space.rows, ROWS_A_TASK, project_rows, job);
}

/* Reads the picture, and gives the world its space. */
static bool open_projection(wg_context *context, const wg_source *source, wg_picture_space wanted,
                            wg_backdrop backdrop, wg_world *world, projection *job)
{
    wg_size size = wanted.size;
    if (!wanted.flat && (size.width != size.height || size.width > WG_MAX_CUBE))
        return wg_fail_usage(context,
                             "a planet's --size is one number, at most %d; for a grid, "
                             "add --flat",
                             WG_MAX_CUBE);
    if (!wg_png_read_grey(context, source, backdrop, &job->picture))
        return false;
    if (!size.width)
        size = wanted.flat ? (wg_size){job->picture.width, job->picture.height}
                           : (wg_size){DEFAULT_FACE, DEFAULT_FACE};
    if (size.width > WG_MAX_GRID || size.height > WG_MAX_GRID)
        return wg_fail(context, "%s: %dx%d is past a grid's limit of %d a side; give a --size",
                       source->name, size.width, size.height, WG_MAX_GRID);
    job->space = wanted.flat ? wg_grid_space(size.width, size.height) : wg_cube_space(size.width);
    world->space = job->space;
    return true;
}

bool wg_import_heightmap(wg_context *context, const wg_source *source,
                         const wg_heightmap_params *params, wg_world *world)
{
    if (params->range.x >= params->range.y)
        return wg_fail_usage(context, "--range is MIN,MAX: give the lower height first");
    projection job = {.range = params->range};
    if (!open_projection(context, source, params->space, WG_IGNORE_ALPHA, world, &job))
        return false;
    job.height = wg_layer_new(context, world, "height", WG_F32);
    return job.height && project(context, &job);
}

/* Makes land white and water black, before any blending of pixels. */
static void split_picture(const wg_context *context, const wg_source *source,
                          const wg_mask_params *params, wg_greymap *picture)
{
    size_t pixels = (size_t)picture->width * (size_t)picture->height, land = 0;
    double threshold = params->threshold / 100 * WG_WHITE;
    for (size_t i = 0; i < pixels; i++) {
        bool is_land = (picture->grey[i] >= threshold) != params->invert;
        picture->grey[i] = is_land ? WG_WHITE : 0;
        land += is_land;
    }
    if (land == 0 || land == pixels)
        wg_warn(context, "%s is all %s; paint land white on black, or try --threshold or --invert",
                source->name, land ? "land" : "water");
}

static bool make_tiles(wg_context *context, wg_world *world, uint8_t *mask)
{
    for (size_t cell = 0; cell < wg_cell_count(world); cell++)
        mask[cell] = mask[cell] >= WG_MASK_LAND ? LAND_GLYPH : WATER_GLYPH;
    wg_table *legend = wg_table_new(context, world, "legend", WG_LEGEND_SCHEMA, 0);
    return legend &&
           wg_table_append(context, legend, 3, (char[]){LAND_GLYPH, 0}, "grass", "floor") &&
           wg_table_append(context, legend, 3, (char[]){WATER_GLYPH, 0}, "sea", "deep");
}

bool wg_import_mask(wg_context *context, const wg_source *source, const wg_mask_params *params,
                    wg_world *world)
{
    projection job = {0};
    bool flat = params->space.flat;
    if (!open_projection(context, source, params->space, params->invert ? WG_ON_WHITE : WG_ON_BLACK,
                         world, &job))
        return false;
    split_picture(context, source, params, &job.picture);
    job.mask = wg_layer_new(context, world, flat ? "tile" : "mask", flat ? WG_GLYPH : WG_U8);
    return job.mask && project(context, &job) && (!flat || make_tiles(context, world, job.mask));
}
