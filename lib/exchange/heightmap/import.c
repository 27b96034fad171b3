/* A planet or a flat map from a file of heights. */
#include "exchange/heightmap/steps.h"
#include "exchange/path.h"

#include <math.h>
#include <string.h>

#define GREATEST_HEIGHT 1e6 /* metres */
#define USUAL_BLACK_METRES (-8000.0)
#define USUAL_WHITE_METRES 8000.0
#define PICTURE_VOID_METRES (-32768.0F) /* SRTM's mark, which lasts through a change to PNG */

typedef struct heightmap_params {
    wg_source file;
    wg_picture_space space;
    wg_band_params band;
    wg_maybe_pair range; /* the metres of black and of white */
    wg_maybe_int voids;  /* a wg_voids */
    bool south_first;
} heightmap_params;

static size_t count_of(const wg_band *band)
{
    return (size_t)band->header.width * (size_t)band->header.height;
}

static wg_pair extremes_of(const wg_band *band)
{
    float least = INFINITY, most = -INFINITY;
    for (size_t i = 0; i < count_of(band); i++) {
        least = band->samples[i] < least ? band->samples[i] : least;
        most = band->samples[i] > most ? band->samples[i] : most;
    }
    return (wg_pair){least, most};
}

static void make_void(wg_band *band, float mark)
{
    for (size_t i = 0; i < count_of(band); i++)
        band->samples[i] = band->samples[i] == mark ? NAN : band->samples[i];
}

/* Converters lose a file's no-data value, but the usual ones give themselves away. */
static void find_unmarked_voids(wg_band *band)
{
    static const float marks[] = {-99999, -32768, -32767, -9999};
    if (band->header.gain != 0 || band->header.type.kind == WG_UNSIGNED)
        return;
    double least = extremes_of(band).x;
    for (size_t i = 0; i < WG_COUNT(marks); i++)
        if (least == marks[i])
            make_void(band, marks[i]);
}

/* Sets the samples of black and white, and gives whether the band is a picture: one of greys, or
 * of floats from 0 to 1. Any other holds metres, and has its extremes for black and white. */
static bool find_black_and_white(const wg_band *band, wg_pair *ends)
{
    const wg_raster_header *header = &band->header;
    bool greys = header->type.kind == WG_UNSIGNED && header->type.bytes <= 2;
    *ends =
        greys ? (wg_pair){0, header->type.bytes == 1 ? UINT8_MAX : WG_WHITE} : extremes_of(band);
    bool shares = header->type.kind == WG_FLOATING && ends->x >= 0 && ends->y <= 1;
    if (shares || !(ends->x < ends->y))
        *ends = shares ? (wg_pair){0, 1} : (wg_pair){ends->x, ends->x + 1};
    return greys || shares;
}

/* A survey, which has a place on the ground, holds metres whatever its type. */
static void convert_to_metres(const wg_context *context, wg_maybe_pair given, bool is_survey,
                              wg_band *band)
{
    wg_raster_header *header = &band->header;
    wg_pair ends, range = given.value;
    bool is_picture = find_black_and_white(band, &ends) && !is_survey, has_range = given.given;
    if (!has_range && header->gain == 0 && is_picture) {
        range = (wg_pair){USUAL_BLACK_METRES, USUAL_WHITE_METRES};
        has_range = true;
        wg_warn(context, "took black as %d m and white as %d m; --range gives the true heights",
                (int)range.x, (int)range.y);
    }
    if (has_range) {
        header->gain = (range.y - range.x) / (ends.y - ends.x);
        header->offset = range.x - header->gain * ends.x;
    } else if (header->gain == 0) {
        header->gain = 1;
    }
    for (size_t i = 0; i < count_of(band); i++)
        band->samples[i] = wg_sample_value(header, band->samples[i]);
    if (header->offset == PICTURE_VOID_METRES && !header->face)
        make_void(band, PICTURE_VOID_METRES);
}

static void put_north_first(wg_band *band)
{
    wg_raster_header *header = &band->header;
    size_t width = (size_t)header->width;
    for (size_t top = 0, bottom = (size_t)header->height - 1; top < bottom; top++, bottom--)
        for (size_t x = 0; x < width; x++) {
            float upper = band->samples[top * width + x];
            band->samples[top * width + x] = band->samples[bottom * width + x];
            band->samples[bottom * width + x] = upper;
        }
    if (header->step.y < 0) {
        header->corner.y -= header->step.y * header->height;
        header->step.y = -header->step.y;
    }
}

/* Loads NAME.EXT.SUFFIX, or else NAME.SUFFIX, if there is such a file. */
static bool load_beside(wg_context *context, const char *path, const char *suffix,
                        wg_source *source)
{
    const char *stem = wg_path_stem(context, path);
    const char *names[] = {wg_format_text(context, "%s.%s", path, suffix),
                           wg_format_text(context, "%.*s%s.%s", (int)(wg_base_name(path) - path),
                                          path, stem ? stem : "", suffix)};
    for (size_t i = 0; i < WG_COUNT(names) && !wg_failed(context) && !source->bytes; i++)
        if (wg_locate_file(context, names[i]))
            wg_load_file(context, names[i], source);
    return !wg_failed(context);
}

/* Files found beside the input become options, so that history names them. */
static bool prepare(wg_context *context, void *chosen, bool has_input)
{
    heightmap_params *params = chosen;
    wg_band_params *band = &params->band;
    (void)has_input;
    if (params->range.given && params->range.value.x >= params->range.value.y)
        return wg_fail_usage(context, "--range is MIN,MAX: give the lower height first");
    if (params->range.given && WG_OR(band->encoding, WG_LUMA) != WG_LUMA)
        return wg_fail_usage(context, "that --encoding gives the heights; leave out --range");
    if (!params->file.bytes || strcmp(params->file.name, "stdin") == 0 || band->raw.given ||
        band->width.given)
        return true;
    wg_band_format format = wg_band_format_of(&params->file);
    return format == WG_BAND_PNG || format == WG_BAND_TIFF ||
           (load_beside(context, params->file.name, "prj", &band->system) &&
            (format == WG_BAND_ASCII ||
             load_beside(context, params->file.name, "hdr", &band->header)));
}

static bool check_heights(wg_context *context, const wg_source *source, const wg_band *band)
{
    wg_pair extremes = extremes_of(band);
    return (extremes.x >= -GREATEST_HEIGHT && extremes.y <= GREATEST_HEIGHT) ||
           wg_fail(context,
                   "%s has heights beyond %d km; is its type, encoding or no-data value wrong?",
                   source->name, (int)(GREATEST_HEIGHT / WG_METRES_IN_KM));
}

/* Whether wgen-export made the band, from a planet of this size and with a pixel for each cell. */
static bool is_picture_of(const wg_raster_header *header, wg_space space)
{
    return space.kind == WG_CUBE && header->face == space.columns && header->layout == WG_AS_MAP &&
           header->width >= 4 * space.columns && header->corner.x == -180 && header->corner.y == 90;
}

static bool run(wg_context *context, wg_world *world, const void *chosen)
{
    const heightmap_params *params = chosen;
    const wg_source *source = &params->file;
    wg_band band;
    if (!wg_read_band(context, source, &params->band, &band))
        return false;
    if (band.header.step.y < 0 || params->south_first)
        put_north_first(&band);
    bool is_survey = band.header.unit != WG_UNPLACED;
    if (!wg_place_picture(context, source, params->space, &band.header, world))
        return false;
    find_unmarked_voids(&band);
    convert_to_metres(context, params->range, is_survey, &band);
    if (!check_heights(context, source, &band) ||
        !wg_fill_voids(context, source, (wg_voids)WG_OR(params->voids, WG_JUDGE_VOIDS), &band))
        return false;
    float *height = wg_layer_new(context, world, "height", WG_F32);
    return height && wg_resample_heights(context, &band, world->space, height) &&
           (!is_picture_of(&band.header, world->space) ||
            wg_refit_heights(context, &band, world, height));
}

#define OPTION(name, kind, field) WG_OPTION(name, kind, heightmap_params, field)
#define OPTIONAL(name, kind, field) WG_OPTIONAL(name, kind, heightmap_params, field)

static const wg_option options[] = {
    {OPTIONAL("range", PAIR, range), "MIN,MAX",
     "the heights of black and of white, in metres; by default the file's own", -GREATEST_HEIGHT,
     GREATEST_HEIGHT, .basic = true},
    {OPTIONAL("encoding", CHOICE, band.encoding), NULL, "what a picture's colours mean",
     .choices = wg_encoding_names},
    {OPTIONAL("size", SIZE, space.size), "N|WxH",
     "cells along a face, by default 512; or of a flat map, by default the picture's", 1,
     WG_MAX_GRID, .basic = true},
    {OPTION("flat", FLAG, space.flat), NULL, "make a flat map, not a planet", .basic = true},
    {WG_GLOBE_OPTION(heightmap_params)},
    {OPTIONAL("voids", CHOICE, voids), NULL,
     "what pixels with no height are; by default sea off a coast and filled elsewhere",
     .choices = WG_WORDS("fill", "sea")},
    {OPTION("header", FILE, band.header), "FILE",
     "the ENVI or ESRI header of RAW; by default the .hdr beside the file",
     .excludes = "raw width"},
    {OPTION("crs", FILE, band.system), "FILE",
     "the coordinate system of RAW or ESRI ASCII; by default the .prj beside the file"},
    {OPTIONAL("raw", CHOICE, band.raw), NULL,
     "the samples of RAW that has no header; by default as the extension says",
     .choices = wg_raw_type_names},
    {OPTIONAL("width", INT, band.width), "PIXELS",
     "the width of RAW that has no header; by default it is square", 1, WG_MAX_BAND_SIDE},
    {OPTION("south-first", FLAG, south_first), NULL,
     "the first row is the southernmost, as Unity writes it"},
    {WG_OPERAND(FILE, heightmap_params, file),
     .help = "a PNG, GeoTIFF, RAW or ESRI ASCII file of heights"},
    {0}};

static const wg_product products[] = {
    {"layer:height set:radius-km set:span-km set:latitude set:geo-keys set:geo-edges"}, {0}};

const wg_stage wg_heightmap_import = {
    {"import heightmap", "a planet or a flat map from PNG, GeoTIFF, RAW or ESRI ASCII heights",
     "wgen-import heightmap earth.png --range -11000,8850 | wgen-climate | "
     "wgen-render > earth-map.png",
     options, sizeof(heightmap_params), prepare},
    .starts = true,
    .products = products,
    .extensions = WG_WORDS("png", "tif", "tiff", "asc", "r16", "r32", "raw", "hgt"),
    .run = run};
