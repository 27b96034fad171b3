/* A planet resampled onto faces that are spaced evenly, and turned, as a GPU looks them up. */
#include "draw/png/png.h"
#include "exchange/colouring.h"
#include "exchange/cubemap/faces.h"
#include "exchange/raster/raster.h"
#include "exchange/sampling.h"
#include "exchange/terrain/terrain.h"
#include "world/definition.h"
#include "world/planet.h"

#include <string.h>

#define FACE_MARK "{face}"
enum { GREATEST_FACE = 4096 };

typedef struct cubemap_params {
    wg_maybe_int size;
    const char *layer;
    wg_colouring colouring;
} cubemap_params;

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
        if (!wg_progress(context, NULL, 0, 0))
            return false;
        for (int face = first; face < first + faces; face++) {
            for (int column = 0; column < size; column++, pixel++) {
                wg_vec3 way = wg_cubemap_direction(face, (2.0 * column + 1) / size - 1,
                                                   (2.0 * row + 1) / size - 1);
                pixels->x[pixel] = (float)way.x;
                pixels->y[pixel] = (float)way.y;
                pixels->z[pixel] = (float)way.z;
            }
        }
    }
    return true;
}

static bool put_colours(wg_sink *sink, const wg_world *world, const wg_colouring *colouring,
                        const strip *pixels)
{
    wg_scene scene;
    wg_image image;
    return wg_open_colouring(sink->context, world, colouring, &scene) &&
           wg_image_new(sink->context, pixels->width, pixels->size, &image) &&
           wg_surface_colours(sink->context, &scene, pixels->x, pixels->y, pixels->z, pixels->count,
                              image.pixels) &&
           wg_write_image(sink, &image);
}

/* One face alone is no planet, and says only what its greys mean. */
static const char *describe(wg_context *context, const wg_world *world, const strip *pixels,
                            wg_pair range)
{
    wg_raster_header header = wg_raster_header_of(pixels->width, pixels->size,
                                                  (wg_sample_type){WG_UNSIGNED, sizeof(uint16_t)});
    header.gain = (range.y - range.x) / UINT16_MAX;
    header.offset = range.x;
    header.layout = WG_AS_CUBEMAP;
    return pixels->width == pixels->size || wg_place_raster(context, world, &header)
               ? wg_raster_header_text(context, &header)
               : NULL;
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
        if (!wg_keep_going(context, first + WG_BATCH - 1))
            return false;
        wg_cube_stencils(context, &cube, pixels->x + first, pixels->y + first, pixels->z + first,
                         WG_MIN(pixels->count - first, (size_t)WG_BATCH), &stencils);
        wg_stencils_apply(context, &stencils, cells, values);
        for (size_t i = 0; i < stencils.count; i++)
            samples[first + i] = wg_sample_of(classes ? cells[stencils.nearest[i]] : values[i],
                                              range->x, UINT16_MAX / (range->y - range->x));
    }
    const char *header = describe(context, world, pixels, *range);
    return header && wg_write_png_and_text(sink, WG_PNG_GREY16, pixels->width, pixels->size,
                                           samples, WG_PNG_HEADER_KEYWORD, header);
}

/* Writes `count` faces from `first` on, side by side. With a layer, sets *range to the values of
 * black and white. */
static bool put_faces(wg_sink *sink, const wg_world *world, const cubemap_params *params, int first,
                      int count, wg_pair *range)
{
    strip pixels;
    if (!aim(sink->context, WG_OR(params->size, world->space.columns), first, count, &pixels))
        return false;
    return params->layer ? put_layer(sink, world, params->layer, &pixels, range)
                         : put_colours(sink, world, &params->colouring, &pixels);
}

static bool put_face_file(wg_context *context, const wg_world *world, const cubemap_params *params,
                          const wg_output *output, int face, wg_pair *range)
{
    static const char *const names[WG_FACES] = {"px", "nx", "py", "ny", "pz", "nz"};
    const char *mark = strstr(output->name, FACE_MARK);
    const char *name = wg_format_text(context, "%.*s%s%s", (int)(mark - output->name), output->name,
                                      names[face], mark + strlen(FACE_MARK));
    wg_sink png = wg_sink_to_memory(context);
    return name && put_faces(&png, world, params, face, 1, range) &&
           output->beside.put(context, output->beside.user, name, png.bytes, png.size);
}

static bool write_world(wg_sink *sink, const wg_world *world, const void *chosen,
                        const wg_output *output)
{
    const cubemap_params *params = chosen;
    wg_context *context = sink->context;
    wg_pair range = {0};
    bool apart = output->name && strstr(output->name, FACE_MARK);
    if (!apart)
        put_faces(sink, world, params, 0, WG_FACES, &range);
    for (int face = 0; apart && face < WG_FACES && !wg_failed(context); face++) {
        wg_scope scope = wg_scope_open(context);
        put_face_file(context, world, params, output, face, &range);
        wg_scope_close(context, scope);
    }
    if (params->layer && !wg_failed(context))
        wg_note(context, "black and white are %.0f,%.0f", range.x, range.y);
    return !wg_failed(context);
}

static const wg_option options[] = {
    {WG_OPTIONAL("width", INT, cubemap_params, size), "PIXELS",
     "the side of a face; by default the planet's size", 1, GREATEST_FACE, .basic = true},
    {WG_OPTION("layer", TEXT, cubemap_params, layer), "NAME",
     "write this layer as 16-bit grey, in place of colours"},
    {WG_STYLE_OPTION(cubemap_params)},
    {WG_PALETTE_OPTION(cubemap_params)},
    {0},
};

const wg_export wg_cubemap_export = {{"export cubemap",
                                      "a planet's six faces, as a GPU samples them",
                                      "wgen-sphere -s 7 | wgen-export cubemap -o planet-{face}.png",
                                      options, sizeof(cubemap_params)},
                                     .binary = true,
                                     .mark = FACE_MARK,
                                     .suits = wg_is_planet,
                                     .needs = "a planet",
                                     .write = write_world};
