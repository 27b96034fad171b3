/* A planet resampled onto faces that are spaced evenly, and turned, as a GPU looks them up. */
#include "exchange/cubemap/cubemap.h"
#include "draw/png/png.h"
#include "exchange/sampling.h"
#include "exchange/terrain/terrain.h"

const char *const wg_face_names[] = {"px", "nx", "py", "ny", "pz", "nz"};

wg_cubemap_params wg_cubemap_defaults(void)
{
    return (wg_cubemap_params){.picture = wg_picture_defaults()};
}

/* `right` and `down` run from -1 to 1 over the face. */
static wg_vec3 face_direction(int face, double right, double down)
{
    const wg_vec3 directions[WG_FACES] = {{1, -down, -right}, {-1, -down, right},
                                          {right, 1, down},   {right, -1, -down},
                                          {right, -down, 1},  {-right, -down, -1}};
    return wg_from_engine(directions[face]);
}

typedef struct strip {
    int size, first, width;
    size_t count;
    float *x, *y, *z;
} strip;

static bool aim(wg_context *context, int size, int first, int faces, strip *pixels)
{
    size_t count = (size_t)faces * size * size;
    float *floats = WG_NEW(context, float, 3 * count);
    if (!floats)
        return false;
    *pixels = (strip){size, first, faces * size, count, floats, floats + count, floats + 2 * count};
    size_t pixel = 0;
    for (int row = 0; row < size; row++) {
        for (int face = first; face < first + faces; face++) {
            for (int column = 0; column < size; column++, pixel++) {
                wg_vec3 way =
                    face_direction(face, (2.0 * column + 1) / size - 1, (2.0 * row + 1) / size - 1);
                pixels->x[pixel] = (float)way.x;
                pixels->y[pixel] = (float)way.y;
                pixels->z[pixel] = (float)way.z;
            }
        }
    }
    return true;
}

static bool put_colours(wg_sink *sink, const wg_world *world, const wg_picture_params *picture,
                        const strip *pixels)
{
    wg_scene scene;
    wg_image image;
    return wg_scene_open(sink->context, world, picture, &scene) &&
           wg_image_new(sink->context, pixels->width, pixels->size, &image) &&
           wg_surface_colours(sink->context, &scene, pixels->x, pixels->y, pixels->z, pixels->count,
                              image.pixels) &&
           wg_write_image(sink, &image);
}

/* Classes keep their numbers, and other values are spread from black to white. */
static bool put_layer(wg_sink *sink, const wg_world *world, const char *name, const strip *pixels,
                      wg_pair *range)
{
    wg_context *context = sink->context;
    const wg_column *layer = wg_layer_of_numbers(context, world, name);
    const float *cells = layer ? wg_layer_floats(context, world, layer) : NULL;
    uint16_t *samples = WG_NEW(context, uint16_t, pixels->count);
    wg_cube cube;
    if (!cells || !samples || !wg_cube_open(context, world->space.columns, &cube))
        return false;
    bool classes = wg_is_class_layer(world, name);
    *range = classes ? (wg_pair){0, UINT16_MAX} : wg_whole_range(cells, cube.cells);
    wg_stencils stencils = {0};
    for (size_t first = 0; first < pixels->count; first += WG_BATCH) {
        float values[WG_BATCH];
        wg_cube_stencils(context, &cube, pixels->x + first, pixels->y + first, pixels->z + first,
                         WG_MIN(pixels->count - first, (size_t)WG_BATCH), &stencils);
        wg_stencils_apply(context, &stencils, cells, values);
        for (size_t i = 0; i < stencils.count; i++)
            samples[first + i] = wg_sample_of(classes ? cells[stencils.nearest[i]] : values[i],
                                              range->x, UINT16_MAX / (range->y - range->x));
    }
    return wg_write_png(sink, WG_PNG_GREY16, pixels->width, pixels->size, samples);
}

bool wg_write_cubemap(wg_sink *sink, const wg_world *world, const wg_cubemap_params *params,
                      int first, int count, wg_pair *range)
{
    strip pixels;
    if (!aim(sink->context, params->size ? params->size : world->space.columns, first, count,
             &pixels))
        return false;
    return params->layer ? put_layer(sink, world, params->layer, &pixels, range)
                         : put_colours(sink, world, &params->picture, &pixels);
}
