/* Any layer as colours. Quantities are read between the cells. Of classes, the one with most
 * weight among the four nearest cells wins, which cuts the stairs' corners; tiles stay square. */
#include "base/parallel.h"
#include "draw/scene/scale.h"
#include "draw/terrain/ground/ground.h"
#include "draw/terrain/layer/key.h"
#include "space/cube_sample.h"
#include "world/tilemap.h"

enum { ROWS_PER_TASK = 16, LARGEST_DOUBLED = 2048 /* pixels a side */ };

typedef struct painting {
    const wg_scene *scene;
    const wg_key *key;
    wg_cube cube;
    bool square;
    float sharpness; /* pixels to a cell */
    wg_image *image;
} painting;

static wg_stencil grid_stencil(const painting *job, float x, float y)
{
    const wg_space *space = &job->scene->world->space;
    float column = job->square ? floorf(x) : x - 0.5f, row = job->square ? floorf(y) : y - 0.5f;
    column = WG_CLAMP(column, 0, (float)space->columns - 1);
    row = WG_CLAMP(row, 0, (float)space->rows - 1);
    float across = column - floorf(column), down = row - floorf(row);
    uint32_t cell = (uint32_t)row * (uint32_t)space->columns + (uint32_t)column;
    uint32_t right = across > 0, below = down > 0 ? (uint32_t)space->columns : 0;
    return (wg_stencil){
        {cell, cell + right, cell + below, cell + below + right},
        {(1 - across) * (1 - down), across * (1 - down), (1 - across) * down, across * down}};
}

static wg_colour quantity_colour(const wg_key *key, const wg_stencil *stencil)
{
    double value = 0;
    for (int corner = 0; corner < 4; corner++)
        value += stencil->weight[corner] * wg_cell_number(key->layer, stencil->cell[corner]);
    return wg_ramp_at((wg_ramp){key->entries.items, key->entries.count},
                      (float)WG_CLAMP(value, -1e37, 1e37));
}

static wg_colour class_colour(const painting *job, const wg_stencil *stencil)
{
    uint32_t values[4];
    float weights[4] = {0};
    for (int corner = 0; corner < 4; corner++) {
        values[corner] = wg_cell_class(job->key->layer, stencil->cell[corner]);
        int first = 0;
        while (values[first] != values[corner])
            first++;
        weights[first] += stencil->weight[corner];
    }
    int best = 0, second = 1;
    for (int corner = 1; corner < 4; corner++) {
        if (weights[corner] > weights[best]) {
            second = best;
            best = corner;
        } else if (weights[corner] > weights[second]) {
            second = corner;
        }
    }
    wg_colour colour = wg_class_colour(job->key, values[best]);
    float share = 0.5f - (weights[best] - weights[second]) * job->sharpness / 2;
    if (share <= 0 || weights[second] == 0)
        return colour;
    return wg_colour_mix(colour, wg_class_colour(job->key, values[second]), share);
}

static void paint_batch(const wg_context *worker, const painting *job, const wg_strip *strip,
                        size_t first, size_t count, wg_colour *pixels)
{
    bool round = job->scene->view.projection != WG_FLAT;
    const float *x = strip->x + first, *y = strip->y + first;
    wg_stencils stencils;
    if (round)
        wg_cube_stencils(worker, &job->cube, x, y, strip->z + first, count, &stencils);
    for (size_t at = 0; at < count; at++) {
        wg_stencil stencil = round ? (wg_stencil){0} : grid_stencil(job, x[at], y[at]);
        for (int corner = 0; round && corner < 4; corner++) {
            stencil.cell[corner] = stencils.cell[corner][at];
            stencil.weight[corner] = stencils.weight[corner][at];
        }
        pixels[at] =
            job->key->classes ? class_colour(job, &stencil) : quantity_colour(job->key, &stencil);
    }
}

static bool paint_rows(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const painting *job = argument;
    size_t width = (size_t)job->image->width;
    wg_strip strip;
    if (!wg_strip_new(worker, width + 1, &strip))
        return false;
    for (int y = (int)begin; y < (int)end; y++) {
        WG_DISPATCH(worker, wg_strip_place)(&job->scene->view, y, &strip);
        for (size_t x = 0; x < width; x += WG_BATCH)
            paint_batch(worker, job, &strip, x + 1, WG_MIN(width - x, WG_BATCH),
                        wg_pixel(job->image, (int)x, y));
    }
    return true;
}

static bool paint_view(wg_context *context, const wg_scene *scene, const wg_key *key, wg_image *map)
{
    const wg_space *space = &scene->world->space;
    painting job = {scene, key, .square = wg_has_tiles(scene->world),
                    .sharpness = (float)WG_MAX(wg_cell_pixels(scene), 1), .image = map};
    return (space->kind != WG_CUBE || wg_cube_open(context, space->columns, &job.cube)) &&
           wg_parallel(context, (size_t)map->height, ROWS_PER_TASK, paint_rows, &job);
}

/* Where cells are smaller than pixels, the map is painted at twice the size and reduced. */
bool wg_paint_layer(wg_context *context, const wg_scene *scene, const wg_key *key, wg_image *image)
{
    wg_image map = {image->width, image->height - scene->view.footer, image->pixels}, large;
    if (wg_cell_pixels(scene) >= 1 || WG_MAX(map.width, map.height) > LARGEST_DOUBLED)
        return paint_view(context, scene, key, &map);
    wg_scene doubled = *scene;
    doubled.view.scale *= 2;
    doubled.view.origin_x *= 2;
    doubled.view.origin_y *= 2;
    return wg_image_new(context, 2 * map.width, 2 * map.height, &large) &&
           paint_view(context, &doubled, key, &large) && wg_image_resample(context, &large, &map);
}
