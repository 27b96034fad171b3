/* Runs the ground's kernels over a picture, or over a list of places. */
#include "base/parallel.h"
#include "draw/terrain/ground/ground.h"

enum { ROWS_PER_TASK = 64, PLACES_PER_TASK = 4096 };

bool wg_strip_new(wg_context *context, size_t count, wg_strip *strip)
{
    enum { ARRAYS = 10 };
    size_t room = (count / WG_MAX_LANES + 3) * WG_MAX_LANES;
    float *floats = WG_NEW(context, float, ARRAYS *room);
    int32_t *texel = WG_NEW(context, int32_t, room);
    if (!floats || !texel)
        return false;
    *strip = (wg_strip){count,
                        floats,
                        floats + room,
                        floats + 2 * room,
                        texel,
                        floats + 3 * room,
                        floats + 4 * room,
                        floats + 5 * room,
                        floats + 6 * room,
                        floats + 7 * room,
                        floats + 8 * room,
                        floats + 9 * room};
    return true;
}

typedef struct painting {
    const wg_view *view;
    const wg_ground *ground;
    wg_image *image;
    float *levels;
} painting;

static void keep_levels(const painting *job, const wg_strip *strip, int y)
{
    float *levels = job->levels + (size_t)y * (size_t)job->image->width;
    for (int x = 0; x < job->image->width; x++)
        levels[x] = strip->lake[x + 1] > 0 ? -1 : strip->level[x + 1];
}

static bool paint_rows(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const painting *job = argument;
    wg_strip strips[3];
    for (int strip = 0; strip < 3; strip++)
        if (!wg_strip_new(worker, (size_t)job->image->width + 2, &strips[strip]))
            return false;
    for (int y = (int)begin - 2; y < (int)end; y++) {
        wg_strip *above = &strips[(y + 2) % 3], *row = &strips[(y + 3) % 3];
        wg_strip *below = &strips[(y + 4) % 3];
        WG_DISPATCH(worker, wg_strip_place)(job->view, y + 1, below);
        WG_DISPATCH(worker, wg_strip_sample)(job->ground, below);
        if (y < (int)begin)
            continue;
        wg_colour *pixels = wg_pixel(job->image, 0, y);
        WG_DISPATCH(worker, wg_strip_colour)(job->ground, above, row, below, pixels);
        if (job->levels)
            keep_levels(job, row, y);
    }
    return true;
}

bool wg_ground_paint(wg_context *context, const wg_scene *scene, const wg_ground *ground,
                     wg_image *image, float *levels)
{
    painting job = {&scene->view, ground, image, levels};
    return wg_parallel(context, (size_t)(image->height - scene->view.footer), ROWS_PER_TASK,
                       paint_rows, &job);
}

typedef struct listing {
    const wg_ground *ground;
    const float *x, *y, *z;
    wg_colour *colours;
} listing;

static bool colour_places(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const listing *job = argument;
    wg_strip strip;
    if (!wg_strip_new(worker, end - begin, &strip))
        return false;
    for (size_t at = begin; at < end; at++) {
        wg_vec3 place = {job->x[at], job->y[at], 0};
        if (job->z)
            place = wg_vec3_unit((wg_vec3){job->x[at], job->y[at], job->z[at]});
        strip.x[at - begin] = (float)place.x;
        strip.y[at - begin] = (float)place.y;
        strip.z[at - begin] = (float)place.z;
    }
    WG_DISPATCH(worker, wg_strip_sample)(job->ground, &strip);
    WG_DISPATCH(worker, wg_strip_colour)(job->ground, NULL, &strip, NULL, job->colours + begin);
    return true;
}

bool wg_ground_colours(wg_context *context, const wg_ground *ground, const float *x, const float *y,
                       const float *z, size_t count, wg_colour *colours)
{
    listing job = {ground, x, y, z, colours};
    return wg_parallel(context, count, PLACES_PER_TASK, colour_places, &job);
}
