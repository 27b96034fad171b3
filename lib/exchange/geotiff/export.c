/* A layer as an uncompressed GeoTIFF, with a strip for each row: a planet's in longitude and
 * latitude, and a flat map's where it was imported from, or else in metres from its corner. */
#include "draw/image/colour.h"
#include "exchange/cells.h"
#include "exchange/geotiff/tiff_head.h"
#include "exchange/raster/georeference.h"
#include "exchange/raster/geotiff_tags.h"
#include "exchange/sampling.h"
#include "world/definition.h"
#include "world/planet.h"

#include <math.h>
#include <string.h>

typedef struct geotiff_params {
    const char *layer;
    wg_maybe_int width;
} geotiff_params;

enum { ROWS_IN_BAND = 256, CLASSES = 256 };
enum { UNSIGNED = 1, SIGNED = 2, FLOATING = 3, GREY = 1, PALETTE = 3 };
#define MOST_BYTES 4.29e9 /* of pixels, since offsets have 32 bits */

enum tag_number {
    IMAGE_WIDTH = 256,
    IMAGE_LENGTH = 257,
    BITS_PER_SAMPLE = 258,
    COMPRESSION = 259,
    PHOTOMETRIC = 262,
    STRIP_OFFSETS = 273,
    SAMPLES_PER_PIXEL = 277,
    ROWS_PER_STRIP = 278,
    STRIP_BYTE_COUNTS = 279,
    COLOUR_MAP = 320,
    SAMPLE_FORMAT = 339
};

/* From the `colour` column of the table that names the layer's values, if there is one. */
static bool find_colours(const wg_world *world, const wg_column *layer,
                         uint16_t colours[3][CLASSES])
{
    enum { WIDEN = 257 };
    const wg_table *table = wg_table_find(world, layer->name);
    const uint8_t *ids = wg_cells(table, "id", WG_U8);
    const wg_str *texts = wg_cells(table, "colour", WG_STR);
    if (layer->type != WG_U8 || !ids || !texts)
        return false;
    for (size_t row = 0; row < table->rows; row++) {
        wg_colour colour;
        if (!wg_parse_colour(wg_text(world, texts[row]), &colour))
            return false;
        colours[0][ids[row]] = (uint16_t)(colour.red * WIDEN);
        colours[1][ids[row]] = (uint16_t)(colour.green * WIDEN);
        colours[2][ids[row]] = (uint16_t)(colour.blue * WIDEN);
    }
    return true;
}

/* With its zero the text has an even length, which keeps the pixels after it on a word. */
static const char *describe(wg_context *context, const wg_raster_header *place)
{
    wg_sink text = wg_sink_to_memory(context);
    wg_put_text(&text, "<GDALMetadata>");
    if (place->face)
        wg_put_format(&text, "<Item name=\"" WG_ITEM_FACE "\">%d</Item>", place->face);
    if (place->face || !isnan(place->latitude)) {
        wg_put_format(&text, "<Item name=\"%s\">", place->face ? WG_ITEM_RADIUS : WG_ITEM_LATITUDE);
        wg_put_fix(&text, wg_fix_from_double(place->face ? place->radius_km : place->latitude));
        wg_put_text(&text, "</Item>");
    }
    wg_put_text(&text, "</GDALMetadata>");
    wg_put_text(&text, text.size % 2 ? "" : "\n");
    return wg_sink_text(&text);
}

static bool find_place(wg_context *context, const wg_sampler *sampler, wg_raster_header *place,
                       wg_geo_keys *keys)
{
    const wg_world *world = sampler->world;
    bool is_planet = world->space.kind == WG_CUBE;
    *place = wg_raster_header_of(sampler->width, sampler->height, (wg_sample_type){0});
    place->system = is_planet ? WG_KEYS_OF_DEGREES : WG_KEYS_OF_METRES;
    return wg_place_raster(context, world, place) &&
           (is_planet || wg_recall_georeference(context, world, place)) &&
           wg_parse_geo_keys(context, place->system, keys);
}

static bool put_header(wg_sink *sink, const wg_sampler *sampler, const wg_column *layer)
{
    uint32_t width = (uint32_t)sampler->width, height = (uint32_t)sampler->height;
    uint32_t *offsets = WG_NEW(sink->context, uint32_t, height);
    uint32_t *sizes = WG_NEW(sink->context, uint32_t, height);
    wg_raster_header place;
    wg_geo_keys keys;
    if (!find_place(sink->context, sampler, &place, &keys))
        return false;
    const char *metadata = describe(sink->context, &place);
    if (!offsets || !sizes || !metadata)
        return false;
    uint16_t colours[3][CLASSES] = {{0}};
    bool coloured = find_colours(sampler->world, layer, colours);
    const uint16_t one = 1, bits = (uint16_t)(8 * wg_type_size(layer->type));
    const uint16_t photometric = coloured ? PALETTE : GREY;
    const uint16_t format = layer->type == WG_F32   ? FLOATING
                            : layer->type == WG_I32 ? SIGNED
                                                    : UNSIGNED;
    const double scale[] = {place.step.x, place.step.y, 0};
    const double tie[] = {0, 0, 0, place.corner.x, place.corner.y, 0};
    const wg_tiff_tag tags[] = {
        {IMAGE_WIDTH, WG_TIFF_LONG, 1, &width},
        {IMAGE_LENGTH, WG_TIFF_LONG, 1, &height},
        {BITS_PER_SAMPLE, WG_TIFF_SHORT, 1, &bits},
        {COMPRESSION, WG_TIFF_SHORT, 1, &one},
        {PHOTOMETRIC, WG_TIFF_SHORT, 1, &photometric},
        {STRIP_OFFSETS, WG_TIFF_LONG, height, offsets},
        {SAMPLES_PER_PIXEL, WG_TIFF_SHORT, 1, &one},
        {ROWS_PER_STRIP, WG_TIFF_SHORT, 1, &one},
        {STRIP_BYTE_COUNTS, WG_TIFF_LONG, height, sizes},
        {COLOUR_MAP, WG_TIFF_SHORT, coloured ? 3 * CLASSES : 0, colours},
        {SAMPLE_FORMAT, WG_TIFF_SHORT, 1, &format},
        {WG_TAG_PIXEL_SCALE, WG_TIFF_DOUBLE, WG_COUNT(scale), scale},
        {WG_TAG_TIE_POINT, WG_TIFF_DOUBLE, WG_COUNT(tie), tie},
        {WG_TAG_GEO_KEYS, WG_TIFF_SHORT, keys.rows * WG_COUNT(*keys.directory), keys.directory},
        {WG_TAG_GEO_DOUBLES, WG_TIFF_DOUBLE, keys.double_count, keys.doubles},
        {WG_TAG_GDAL_METADATA, WG_TIFF_TEXT, strlen(metadata) + 1, metadata},
    };
    uint32_t start = (uint32_t)wg_tiff_head_size(tags, WG_COUNT(tags));
    for (uint32_t row = 0; row < height; row++) {
        sizes[row] = width * (uint32_t)wg_type_size(layer->type);
        offsets[row] = start + row * sizes[row];
    }
    wg_put_tiff_head(sink, tags, WG_COUNT(tags));
    return true;
}

static wg_size size_of(const wg_space *space, wg_maybe_int given)
{
    int width = WG_OR(given, space->kind == WG_CUBE ? 4 * space->columns : space->columns);
    if (space->kind == WG_CUBE)
        return (wg_size){width, (width + 1) / 2};
    return (wg_size){width, (int)WG_MAX(round((double)width * space->rows / space->columns), 1)};
}

static bool write_world(wg_sink *sink, const wg_world *world, const void *chosen,
                        const wg_output *output)
{
    const geotiff_params *params = chosen;
    (void)output;
    wg_context *context = sink->context;
    const char *usual = wg_has_heights(world) ? "height" : world->layers[0].name;
    const wg_column *named =
        wg_layer_of_numbers(context, world, params->layer ? params->layer : usual);
    if (!named)
        return false;
    wg_column layer = *named;
    if (layer.type == WG_FIX) {
        layer.cells = (void *)wg_layer_floats(context, world, named);
        layer.type = WG_F32;
    }
    wg_size pixels = size_of(&world->space, params->width);
    int width = pixels.width;
    size_t size = wg_type_size(layer.type);
    if (pixels.height > WG_MAX_RASTER || (double)width * pixels.height * (double)size > MOST_BYTES)
        return wg_fail_limit(context, "a TIFF has at most %d rows and 4 GB; lower --width",
                             WG_MAX_RASTER);
    void *band = wg_pool_alloc(context, &context->scratch, (size_t)width * ROWS_IN_BAND, size);
    wg_sampler sampler;
    if (!band || !layer.cells || !wg_sampler_open(context, world, pixels, false, &sampler) ||
        !put_header(sink, &sampler, &layer))
        return false;
    for (int top = 0; top < sampler.height && !wg_failed(context); top += ROWS_IN_BAND) {
        int rows = WG_MIN(sampler.height - top, ROWS_IN_BAND);
        if (wg_sample_rows(context, &sampler, &layer, top, rows, band))
            wg_put_little_array(sink, band, (size_t)width * rows, size);
    }
    return !wg_failed(context);
}

static const wg_option options[] = {
    {WG_OPTION("layer", TEXT, geotiff_params, layer), "NAME",
     "the layer to write; by default height", .basic = true},
    {WG_OPTIONAL("width", INT, geotiff_params, width), "PIXELS",
     "the width; by default four times a planet's size, or a flat map's own", 2, WG_MAX_RASTER,
     .basic = true},
    {0},
};

static bool suits(const wg_world *world)
{
    bool has_scale =
        wg_get(world, "span-km") || (wg_get(world, WG_GEO_KEYS) && wg_get(world, WG_GEO_EDGES));
    return (world->space.kind == WG_CUBE || (world->space.kind == WG_GRID && has_scale)) &&
           world->layer_count > 0;
}

const wg_export wg_geotiff_export = {
    {"export geotiff", "a planet's or a flat map's layer, georeferenced",
     "wgen-sphere -s 7 | wgen-export geotiff -o height.tif", options, sizeof(geotiff_params)},
    .extensions = WG_WORDS("tif", "tiff"),
    .binary = true,
    .suits = suits,
    .needs = "a planet, or a flat map whose span is known",
    .write = write_world};
