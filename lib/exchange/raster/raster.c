#include "exchange/raster/raster.h"

#include <math.h>
#include <string.h>

#define LARGEST_SAMPLE 1e30 /* programs mark voids with the largest float, variously rounded */
enum { RED_SHARE = 13933, GREEN_SHARE = 46871, BLUE_SHARE = 4732 }; /* Rec. 709, in 65536ths */

const char *const wg_encoding_names[] = {"luma", "terrarium", "mapbox", NULL};

/* Of the 24 bits of a colour. */
static const struct {
    double gain, offset;
} encodings[] = {[WG_TERRARIUM] = {1.0 / 256, -32768}, [WG_MAPBOX] = {0.1, -10000}};

const char *wg_skip_order_mark(const char *text)
{
    static const char mark[] = "\xef\xbb\xbf";
    return strncmp(text, mark, strlen(mark)) == 0 ? text + strlen(mark) : text;
}

wg_band_format wg_band_format_of(const wg_source *source)
{
    static const char *const first_keys[] = {"ncols", "nrows", NULL};
    static const struct {
        char start[4];
        wg_band_format format;
    } signatures[] = {{{'\x89', 'P', 'N', 'G'}, WG_BAND_PNG},
                      {{'I', 'I', '*', 0}, WG_BAND_TIFF},
                      {{'M', 'M', 0, '*'}, WG_BAND_TIFF},
                      {{'I', 'I', '+', 0}, WG_BAND_TIFF},
                      {{'M', 'M', 0, '+'}, WG_BAND_TIFF}};
    for (size_t i = 0; i < WG_COUNT(signatures); i++)
        if (source->size >= sizeof signatures[i].start &&
            memcmp(source->bytes, signatures[i].start, sizeof signatures[i].start) == 0)
            return signatures[i].format;
    const char *text = wg_skip_order_mark(source->bytes);
    char word[sizeof "ncols"] = "";
    text += strspn(text, " \t\r\n");
    for (size_t i = 0; i + 1 < sizeof word && text[i]; i++)
        word[i] = text[i];
    return wg_find_word(first_keys, word) >= 0 ? WG_BAND_ASCII : WG_BAND_RAW;
}

#ifndef WG_WITH_PNG
bool wg_read_png_band(wg_context *context, const wg_source *source, wg_encoding encoding,
                      wg_backdrop backdrop, wg_band *band)
{
    (void)encoding;
    (void)backdrop;
    (void)band;
    return wg_fail(context, "%s: this wgen was built without libpng, so it reads no PNG",
                   source->name);
}
#endif

#ifndef WG_WITH_TIFF
bool wg_read_tiff_band(wg_context *context, const wg_source *source, wg_encoding encoding,
                       wg_band *band)
{
    (void)encoding;
    (void)band;
    return wg_fail(context,
                   "%s: this wgen was built without libtiff; convert the file with "
                   "gdal_translate -of ENVI",
                   source->name);
}
#endif

static wg_encoding encoding_of(const wg_band_params *params)
{
    return (wg_encoding)WG_OR(params->encoding, WG_GREY);
}

static bool read_format(wg_context *context, const wg_source *source, const wg_band_params *params,
                        wg_band *band)
{
    bool said_raw = params->header.bytes || params->raw.given;
    wg_band_format format = said_raw ? WG_BAND_RAW : wg_band_format_of(source);
    if (format != WG_BAND_RAW && params->width.given)
        return wg_fail_usage(context, "--width is for RAW; --size gives the size of the result");
    if (format == WG_BAND_PNG)
        return wg_read_png_band(context, source, encoding_of(params), WG_NO_BACKDROP, band);
    if (format == WG_BAND_TIFF)
        return wg_read_tiff_band(context, source, encoding_of(params), band);
    if (params->encoding.given)
        return wg_fail_usage(context, "--encoding is for the colours of a PNG or a TIFF");
    return format == WG_BAND_ASCII ? wg_read_ascii_band(context, source, band)
                                   : wg_read_raw_band(context, source, params, band);
}

bool wg_read_band(wg_context *context, const wg_source *source, const wg_band_params *params,
                  wg_band *band)
{
    if (source->size == 0)
        return wg_fail(context, "%s: the file is empty", source->name);
    if (!read_format(context, source, params, band))
        return false;
    wg_raster_header *header = &band->header;
    if (wg_packs_heights(encoding_of(params))) {
        header->gain = encodings[encoding_of(params)].gain;
        header->offset = encodings[encoding_of(params)].offset;
    }
    /* A file that names its own projection needs no other. */
    if (params->system.bytes && header->unit != WG_UNPLACED && isnan(header->latitude))
        wg_unproject_by_text(params->system.bytes, header);
    return true;
}

bool wg_check_band_size(wg_context *context, const wg_source *source, uint64_t width,
                        uint64_t height)
{
    if (width == 0 || height == 0)
        return wg_fail(context, "%s: the picture has no pixels", source->name);
    return (width <= WG_MAX_BAND_SIDE && height <= WG_MAX_BAND_SIDE &&
            width * height <= WG_MAX_BAND_SAMPLES) ||
           wg_fail_limit(context,
                         "%s: a picture of %llux%llu is past the limit of %d a side and %d pixels; "
                         "scale it down",
                         source->name, (unsigned long long)width, (unsigned long long)height,
                         WG_MAX_BAND_SIDE, WG_MAX_BAND_SAMPLES);
}

bool wg_refuse_turned(wg_context *context, const wg_source *source)
{
    return wg_fail(context, "%s: the picture is turned; put north at its top, with gdalwarp",
                   source->name);
}

float wg_band_sample(const wg_raster_header *header, double sample)
{
    if (!(fabs(sample) < LARGEST_SAMPLE))
        return NAN;
    bool is_void =
        fabs(header->no_data) < LARGEST_SAMPLE && (float)sample == (float)header->no_data;
    return is_void ? NAN : (float)sample;
}

static double decode(wg_sample_type type, const uint8_t *bytes)
{
    union {
        uint64_t whole;
        double wide;
    } bits = {0};
    for (int i = 0; i < type.bytes; i++)
        bits.whole = bits.whole << 8 | bytes[type.big_endian ? i : type.bytes - 1 - i];
    if (type.kind == WG_FLOATING) {
        union {
            uint32_t whole;
            float single;
        } half = {(uint32_t)bits.whole};
        return type.bytes == sizeof(float) ? half.single : bits.wide;
    }
    uint64_t sign = type.kind == WG_SIGNED ? UINT64_C(1) << (8 * type.bytes - 1) : 0;
    return (double)(int64_t)((bits.whole ^ sign) - sign);
}

void wg_decode_samples(const wg_raster_header *header, const uint8_t *bytes, size_t stride,
                       size_t count, float *samples)
{
    for (size_t i = 0; i < count; i++)
        samples[i] = wg_band_sample(header, decode(header->type, bytes + i * stride));
}

bool wg_parse_sample(char *text, double *value)
{
    static const char *const voids[] = {"nan", "-nan", "inf", "-inf", NULL};
    char *comma = strchr(text, ',');
    if (comma)
        *comma = '.';
    *value = NAN;
    return wg_parse_double(text, value) || wg_find_word(voids, text) >= 0;
}

static uint32_t luma_of_painted_map(const uint32_t rgb[3], uint32_t luma)
{
    enum { STRONG = WG_WHITE / 6, CYAN_SLACK = WG_WHITE / 16 };
    uint32_t red = rgb[0], green = rgb[1], blue = rgb[2];
    if (blue > red + STRONG && blue + CYAN_SLACK >= green)
        return 0;
    uint32_t most = WG_MAX(red, green), least = WG_MIN(red, green);
    return WG_MAX(most, blue) > WG_MIN(least, blue) + STRONG ? WG_WHITE : luma;
}

bool wg_decode_colour(wg_context *context, const wg_source *source, wg_encoding encoding,
                      const uint32_t rgb[3], float *sample)
{
    uint32_t luma =
        (RED_SHARE * rgb[0] + GREEN_SHARE * rgb[1] + BLUE_SHARE * rgb[2] + (1 << 15)) >> 16;
    if (encoding == WG_PAINTED_MAP)
        luma = luma_of_painted_map(rgb, luma);
    uint32_t bits = (rgb[0] >> 8) << 16 | (rgb[1] >> 8) << 8 | rgb[2] >> 8;
    *sample = (float)(wg_packs_heights(encoding) ? bits : luma);
    return encoding != WG_GREY || (rgb[0] == rgb[1] && rgb[1] == rgb[2]) ||
           wg_fail(context,
                   "%s is not grey, so say what its colours mean: --encoding terrarium, mapbox, or "
                   "luma for their brightness",
                   source->name);
}
