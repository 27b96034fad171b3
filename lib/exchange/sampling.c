#include "exchange/sampling.h"

#include "base/parallel.h"
#include "draw/picture.h"
#include "world/planet.h"

#include <string.h>

enum { ROWS_IN_TASK = 8 };

bool wg_has_heights(const wg_world *world)
{
    return wg_layer(world, "height", WG_F32);
}

bool wg_terrain_extent(wg_context *context, const wg_world *world, wg_pair *metres)
{
    const wg_space *space = &world->space;
    double kilometres = space->columns * WG_USUAL_CELL_METRES / WG_METRES_IN_KM;
    if (space->kind == WG_CUBE) {
        bool known = wg_planet_radius(context, world, &kilometres);
        *metres = (wg_pair){2 * WG_PI * kilometres * WG_METRES_IN_KM,
                            WG_PI * kilometres * WG_METRES_IN_KM};
        return known;
    }
    bool known = wg_get_number(context, world, "span-km", 1e-6, 1e7, &kilometres);
    double cell = kilometres * WG_METRES_IN_KM / space->columns;
    *metres = (wg_pair){cell * WG_MAX(space->columns - 1, 1), cell * WG_MAX(space->rows - 1, 1)};
    return known;
}

bool wg_place_raster(wg_context *context, const wg_world *world, wg_raster_header *header)
{
    if (world->space.kind == WG_CUBE) {
        header->face = world->space.columns;
        header->unit = header->layout == WG_AS_MAP ? WG_IN_DEGREES : WG_UNPLACED;
        header->corner = (wg_pair){-180, 90};
        header->step = (wg_pair){360.0 / header->width, 180.0 / header->height};
        return wg_planet_radius(context, world, &header->radius_km);
    }
    wg_flat_map map;
    wg_pair metres;
    if (!wg_flat_map_open(context, world, &map) || !wg_terrain_extent(context, world, &metres))
        return false;
    if (wg_get(world, "latitude") || wg_get(world, "crop-lat"))
        header->latitude = map.latitude;
    if (wg_get(world, "span-km")) {
        header->unit = WG_IN_METRES;
        header->step = (wg_pair){metres.x / WG_MAX(header->width - 1, 1),
                                 metres.y / WG_MAX(header->height - 1, 1)};
        header->corner = (wg_pair){0, header->step.y * header->height};
    }
    return true;
}

bool wg_put_header_beside(wg_context *context, const wg_output *output, const char *header)
{
    if (!output->name)
        return true;
    const char *name = wg_format_text(context, "%s.hdr", output->name);
    return name && output->beside.put(context, output->beside.user, name, header, strlen(header));
}

/* From 0 to 1 along a side of `count` pixels. */
static double share_along(const wg_sampler *sampler, int pixel, int count)
{
    double length = count - 1 + 2 * sampler->inset;
    return length > 0 ? (pixel + sampler->inset) / length : 0;
}

bool wg_sampler_open(wg_context *context, const wg_world *world, wg_size size, bool to_edges,
                     wg_sampler *sampler)
{
    *sampler = (wg_sampler){world, size.width, size.height};
    if (world->space.kind != WG_CUBE)
        return true;
    sampler->inset = to_edges ? 0 : 0.5;
    sampler->cosine = WG_NEW(context, double, size.width);
    sampler->sine = WG_NEW(context, double, size.width);
    if (!sampler->cosine || !sampler->sine)
        return false;
    for (int x = 0; x < size.width; x++)
        wg_sin_cos_degrees(360 * share_along(sampler, x, size.width) - 180, &sampler->sine[x],
                           &sampler->cosine[x]);
    return wg_cube_open(context, world->space.columns, &sampler->cube);
}

static void row_latitude(const wg_sampler *sampler, int y, double *sine, double *cosine)
{
    wg_sin_cos_degrees(90 - 180 * share_along(sampler, y, sampler->height), sine, cosine);
}

wg_vec3 wg_sampler_direction(const wg_sampler *sampler, int x, int y)
{
    double sine, cosine;
    row_latitude(sampler, y, &sine, &cosine);
    return (wg_vec3){cosine * sampler->cosine[x], cosine * sampler->sine[x], sine};
}

static void planet_stencils(const wg_context *context, const wg_sampler *sampler, int left, int y,
                            int count, wg_stencils *stencils)
{
    float x_of[WG_BATCH], y_of[WG_BATCH], z_of[WG_BATCH];
    double sine, cosine;
    row_latitude(sampler, y, &sine, &cosine);
    for (int i = 0; i < count; i++) {
        x_of[i] = (float)(cosine * sampler->cosine[left + i]);
        y_of[i] = (float)(cosine * sampler->sine[left + i]);
        z_of[i] = (float)sine;
    }
    wg_cube_stencils(context, &sampler->cube, x_of, y_of, z_of, (size_t)count, stencils);
}

/* The two cells round a pixel along one axis, and the share of the second. */
static float between_cells(int pixel, int pixels, int cells, uint32_t pair[2])
{
    int64_t steps = WG_MAX(pixels - 1, 1), place = (int64_t)pixel * (cells - 1);
    pair[0] = (uint32_t)(place / steps);
    pair[1] = WG_MIN(pair[0] + 1, (uint32_t)cells - 1);
    return (float)(place % steps) / (float)steps;
}

static void grid_stencils(const wg_sampler *sampler, int left, int y, int count,
                          wg_stencils *stencils)
{
    const wg_space *space = &sampler->world->space;
    uint32_t row[2], column[2];
    float down = between_cells(y, sampler->height, space->rows, row);
    stencils->count = (size_t)count;
    for (int i = 0; i < count; i++) {
        float across = between_cells(left + i, sampler->width, space->columns, column);
        for (int corner = 0; corner < 4; corner++) {
            stencils->cell[corner][i] =
                row[corner / 2] * (uint32_t)space->columns + column[corner % 2];
            stencils->weight[corner][i] =
                (corner / 2 ? down : 1 - down) * (corner % 2 ? across : 1 - across);
        }
        stencils->nearest[i] = stencils->cell[2 * (down >= 0.5F) + (across >= 0.5F)][i];
    }
}

void wg_visit_row(const wg_context *context, const wg_sampler *sampler, int y, size_t pixel,
                  wg_stencil_visit *visit, void *argument)
{
    wg_stencils stencils = {0};
    for (int left = 0; left < sampler->width; left += WG_BATCH) {
        int count = WG_MIN(sampler->width - left, WG_BATCH);
        if (sampler->cosine)
            planet_stencils(context, sampler, left, y, count, &stencils);
        else
            grid_stencils(sampler, left, y, count, &stencils);
        visit(context, argument, pixel + left, &stencils);
    }
}

typedef struct stencil_job {
    const wg_sampler *sampler;
    int first_row;
    wg_stencil_visit *visit;
    void *argument;
} stencil_job;

static bool visit_rows(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const stencil_job *job = argument;
    for (size_t row = begin; row < end; row++)
        wg_visit_row(worker, job->sampler, job->first_row + (int)row,
                     row * (size_t)job->sampler->width, job->visit, job->argument);
    return true;
}

bool wg_each_stencil(wg_context *context, const wg_sampler *sampler, int first_row, int rows,
                     wg_stencil_visit *visit, void *argument)
{
    stencil_job job = {sampler, first_row, visit, argument};
    return wg_parallel(context, (size_t)rows, ROWS_IN_TASK, visit_rows, &job);
}

typedef struct layer_job {
    const wg_column *layer;
    char *values;
} layer_job;

static void sample_batch(const wg_context *worker, void *argument, size_t pixel,
                         const wg_stencils *stencils)
{
    const layer_job *job = argument;
    size_t size = wg_type_size(job->layer->type);
    char *values = job->values + pixel * size;
    if (job->layer->type == WG_F32) {
        wg_stencils_apply(worker, stencils, job->layer->cells, (void *)values);
        return;
    }
    for (size_t i = 0; i < stencils->count; i++)
        memcpy(values + i * size, (const char *)job->layer->cells + stencils->nearest[i] * size,
               size);
}

bool wg_sample_rows(wg_context *context, const wg_sampler *sampler, const wg_column *layer,
                    int first_row, int rows, void *values)
{
    return wg_each_stencil(context, sampler, first_row, rows, sample_batch,
                           &(layer_job){layer, values});
}

const wg_column *wg_layer_of_numbers(wg_context *context, const wg_world *world, const char *name)
{
    const wg_column *layer = wg_layer_to_show(context, world, name);
    if (!layer || layer->type != WG_STR)
        return layer;
    wg_set_error(context, WG_BAD_INPUT, "layer %s holds text; use json", name);
    return NULL;
}

const float *wg_layer_floats(wg_context *context, const wg_world *world, const wg_column *layer)
{
    if (layer->type == WG_F32)
        return layer->cells;
    size_t count = wg_cell_count(world);
    float *floats = WG_NEW(context, float, count);
    for (size_t cell = 0; floats && cell < count; cell++)
        floats[cell] = (float)wg_cell_number(layer, cell);
    return floats;
}
