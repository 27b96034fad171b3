/* TIFF through libtiff, from memory, with the tags that GeoTIFF and GDAL add. */
#include "base/format.h"
#include "exchange/raster/geotiff_tags.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <tiffio.h>

enum { LARGEST_BLOCK = 1 << 30 /* bytes */, COLOURS = 3, WIDEN = 257 /* takes 8 bits to 16 */ };

typedef struct tiff_reader {
    wg_context *context;
    const wg_source *source;
    uint64_t offset;
    TIFF *file;
    char complaint[WG_MESSAGE_SIZE]; /* libtiff's first, which may yet prove harmless */
    uint16_t bands, photometric;
    bool in_planes, has_alpha;
    uint32_t block_width, block_height; /* of a tile or a strip */
} tiff_reader;

static tmsize_t on_read(thandle_t handle, void *bytes, tmsize_t wanted)
{
    tiff_reader *reader = handle;
    if (reader->offset >= reader->source->size || wanted < 0)
        return 0;
    size_t size = (size_t)WG_MIN((uint64_t)wanted, reader->source->size - reader->offset);
    memcpy(bytes, reader->source->bytes + reader->offset, size);
    reader->offset += size;
    return (tmsize_t)size;
}

static toff_t on_seek(thandle_t handle, toff_t offset, int whence)
{
    tiff_reader *reader = handle;
    offset += whence == SEEK_CUR ? reader->offset : whence == SEEK_END ? reader->source->size : 0;
    return reader->offset = offset;
}

static toff_t on_size(thandle_t handle)
{
    return ((tiff_reader *)handle)->source->size;
}

static int on_close(thandle_t handle)
{
    (void)handle;
    return 0;
}

/* Without a reader it is a warning, as of tags that libtiff does not know. */
WG_PRINTF(4, 0)
static int on_message(TIFF *file, void *user, const char *module, const char *format,
                      va_list values)
{
    tiff_reader *reader = user;
    (void)file;
    (void)module;
    if (reader && !*reader->complaint)
        wg_print_list(reader->complaint, sizeof reader->complaint, format, values);
    return 1;
}

static bool refuse(const tiff_reader *reader, const char *cause)
{
    return wg_fail(reader->context, "%s: cannot read this TIFF (%.200s); save it again",
                   reader->source->name, *cause ? cause : "it is cut off");
}

/* libtiff hands out a tag with a count or without, by whether it knows the tag. */
static wg_tag_values values_of(TIFF *file, uint32_t tag, TIFFDataType type)
{
    const TIFFField *field = TIFFFindField(file, tag, TIFF_ANY);
    void *values = NULL;
    uint32_t count = 0;
    uint16_t few = 0;
    if (!field || TIFFFieldDataType(field) != type)
        return (wg_tag_values){0};
    if (TIFFFieldPassCount(field) && TIFFFieldReadCount(field) == TIFF_VARIABLE2)
        TIFFGetField(file, tag, &count, &values);
    else if (TIFFFieldPassCount(field))
        count = TIFFGetField(file, tag, &few, &values) ? few : 0;
    else if (type == TIFF_ASCII && TIFFGetField(file, tag, &values) && values)
        count = (uint32_t)strlen(values);
    return (wg_tag_values){values, values ? count : 0};
}

static bool read_layout(tiff_reader *reader, wg_raster_header *header)
{
    TIFF *file = reader->file;
    uint32_t width = 0, height = 0;
    uint16_t bits = 0, format = 0, planes = 0, orientation = 0, extras = 0, *extra = NULL;
    TIFFGetField(file, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(file, TIFFTAG_IMAGELENGTH, &height);
    TIFFGetField(file, TIFFTAG_PHOTOMETRIC, &reader->photometric);
    TIFFGetFieldDefaulted(file, TIFFTAG_SAMPLESPERPIXEL, &reader->bands);
    TIFFGetFieldDefaulted(file, TIFFTAG_BITSPERSAMPLE, &bits);
    TIFFGetFieldDefaulted(file, TIFFTAG_SAMPLEFORMAT, &format);
    TIFFGetFieldDefaulted(file, TIFFTAG_PLANARCONFIG, &planes);
    TIFFGetFieldDefaulted(file, TIFFTAG_ORIENTATION, &orientation);
    TIFFGetFieldDefaulted(file, TIFFTAG_EXTRASAMPLES, &extras, &extra);
    reader->in_planes = planes == PLANARCONFIG_SEPARATE;
    reader->has_alpha = extras && extra[extras - 1] != EXTRASAMPLE_UNSPECIFIED;
    reader->block_width = width;
    TIFFGetFieldDefaulted(file, TIFFTAG_ROWSPERSTRIP, &reader->block_height);
    reader->block_height = WG_MIN(reader->block_height, height);
    if (TIFFIsTiled(file)) {
        TIFFGetField(file, TIFFTAG_TILEWIDTH, &reader->block_width);
        TIFFGetField(file, TIFFTAG_TILELENGTH, &reader->block_height);
    }
    wg_sample_type type = {format == SAMPLEFORMAT_IEEEFP ? WG_FLOATING
                           : format == SAMPLEFORMAT_INT  ? WG_SIGNED
                                                         : WG_UNSIGNED,
                           bits / 8, !TIFFIsBigEndian(file) != !TIFFIsByteSwapped(file)};
    *header = wg_raster_header_of((int)width, (int)height, type);
    if (orientation != ORIENTATION_TOPLEFT)
        return wg_refuse_turned(reader->context, reader->source);
    bool colours = reader->photometric == PHOTOMETRIC_RGB;
    if (bits % 8 || format > SAMPLEFORMAT_VOID || !wg_envi_type(type) ||
        reader->photometric > PHOTOMETRIC_PALETTE ||
        (colours && (reader->bands < COLOURS || type.kind != WG_UNSIGNED || type.bytes > 2)))
        return wg_fail(reader->context,
                       "%s: cannot read samples of this kind; convert the file with "
                       "gdal_translate -b 1 -ot Float32",
                       reader->source->name);
    return wg_check_band_size(reader->context, reader->source, width, height);
}

/* Decodes the tile or strip at (left, top). GDAL leaves out those that hold nothing. */
static bool read_block(tiff_reader *reader, uint16_t which, uint32_t left, uint32_t top,
                       uint8_t *block, size_t size, const wg_raster_header *header, float *samples)
{
    TIFF *file = reader->file;
    uint16_t plane = reader->in_planes ? which : 0;
    uint32_t index = TIFFIsTiled(file) ? TIFFComputeTile(file, left, top, 0, plane)
                                       : TIFFComputeStrip(file, top, plane);
    size_t bytes = (size_t)header->type.bytes,
           stride = reader->in_planes ? bytes : bytes * reader->bands;
    size_t columns = WG_MIN(reader->block_width, (uint32_t)header->width - left);
    size_t rows = WG_MIN(reader->block_height, (uint32_t)header->height - top);
    int unreadable = 0;
    bool left_out = !TIFFGetStrileByteCountWithErr(file, index, &unreadable) && !unreadable;
    if (!left_out) {
        tmsize_t got = (TIFFIsTiled(file) ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(
            file, index, block, (tmsize_t)size);
        if (got < (tmsize_t)(rows * reader->block_width * stride))
            return refuse(reader, reader->complaint);
    }
    for (size_t row = 0; row < rows; row++) {
        float *to = samples + (top + row) * (size_t)header->width + left;
        if (!left_out)
            wg_decode_samples(header,
                              block + row * reader->block_width * stride + (which - plane) * bytes,
                              stride, columns, to);
        for (size_t column = 0; left_out && column < columns; column++)
            to[column] = isnan(header->no_data) ? 0 : NAN;
    }
    return true;
}

static float *read_band(tiff_reader *reader, const wg_raster_header *header, uint16_t which)
{
    uint64_t size = (uint64_t)reader->block_width * reader->block_height;
    if (size <= LARGEST_BLOCK)
        size *= (uint64_t)header->type.bytes * (reader->in_planes ? 1 : reader->bands);
    if (size == 0 || size > LARGEST_BLOCK) {
        refuse(reader, "its tiles are empty or too large");
        return NULL;
    }
    float *samples = WG_NEW(reader->context, float, (size_t)header->width * header->height);
    uint8_t *block = WG_NEW(reader->context, uint8_t, (size_t)size);
    if (!samples || !block)
        return NULL;
    for (uint32_t top = 0; top < (uint32_t)header->height; top += reader->block_height) {
        for (uint32_t left = 0; left < (uint32_t)header->width; left += reader->block_width)
            if (!read_block(reader, which, left, top, block, (size_t)size, header, samples))
                return NULL;
        if (!wg_progress(reader->context, "reading", top, (uint64_t)header->height))
            return NULL;
    }
    wg_release(reader->context, block);
    return samples;
}

/* The band's samples are the reds. A colour is a void if all its channels are no-data. */
static bool mix_colours(tiff_reader *reader, wg_encoding encoding, wg_band *band)
{
    wg_raster_header *header = &band->header;
    float *channels[COLOURS] = {band->samples, read_band(reader, header, 1)};
    if (!channels[1] || !(channels[2] = read_band(reader, header, 2)))
        return false;
    for (size_t i = 0; i < (size_t)header->width * (size_t)header->height; i++) {
        uint32_t rgb[COLOURS], voids = 0;
        for (int channel = 0; channel < COLOURS; channel++) {
            float sample = channels[channel][i];
            voids += isnan(sample) != 0;
            rgb[channel] =
                (uint32_t)(isnan(sample) ? WG_CLAMP(header->no_data, 0, WG_WHITE) : sample) *
                (header->type.bytes == 1 ? WIDEN : 1);
        }
        if (!wg_keep_going(reader->context, i))
            return false;
        if (voids < COLOURS &&
            !wg_decode_colour(reader->context, reader->source, encoding, rgb, &band->samples[i]))
            return false;
    }
    wg_release(reader->context, channels[1]);
    wg_release(reader->context, channels[2]);
    header->type.bytes = 2;
    header->gain = 0;
    return true;
}

/* A paint program's picture holds what it shows. A survey's colours only dress up its numbers. */
static bool take_as_shown(tiff_reader *reader, wg_encoding encoding, wg_band *band)
{
    wg_raster_header *header = &band->header;
    uint16_t *red = NULL, *green = NULL, *blue = NULL;
    if (header->type.kind != WG_UNSIGNED || header->type.bytes > 2)
        return true;
    bool indexed = reader->photometric == PHOTOMETRIC_PALETTE &&
                   TIFFGetField(reader->file, TIFFTAG_COLORMAP, &red, &green, &blue);
    float white = header->type.bytes == 1 ? UINT8_MAX : WG_WHITE;
    for (size_t i = 0; i < (size_t)header->width * (size_t)header->height; i++) {
        float *sample = &band->samples[i];
        if (reader->photometric == PHOTOMETRIC_MINISWHITE)
            *sample = white - *sample;
        if (!indexed || isnan(*sample))
            continue;
        size_t entry = (size_t)*sample;
        const uint32_t rgb[COLOURS] = {red[entry], green[entry], blue[entry]};
        if (!wg_keep_going(reader->context, i) ||
            !wg_decode_colour(reader->context, reader->source, encoding, rgb, sample))
            return false;
    }
    header->type.bytes = indexed ? 2 : header->type.bytes;
    return true;
}

static bool void_transparent(tiff_reader *reader, wg_raster_header layout, wg_band *band)
{
    layout.no_data = NAN;
    float *alpha = read_band(reader, &layout, (uint16_t)(reader->bands - 1));
    for (size_t i = 0; alpha && i < (size_t)layout.width * (size_t)layout.height; i++)
        band->samples[i] = alpha[i] > 0 ? band->samples[i] : NAN;
    wg_release(reader->context, alpha);
    return !wg_failed(reader->context);
}

static bool read_picture(tiff_reader *reader, wg_encoding encoding, wg_band *band)
{
    TIFF *file = reader->file;
    wg_geotiff_tags tags = {values_of(file, WG_TAG_PIXEL_SCALE, TIFF_DOUBLE),
                            values_of(file, WG_TAG_TIE_POINT, TIFF_DOUBLE),
                            values_of(file, WG_TAG_TRANSFORMATION, TIFF_DOUBLE),
                            values_of(file, WG_TAG_GEO_KEYS, TIFF_SHORT),
                            values_of(file, WG_TAG_GEO_DOUBLES, TIFF_DOUBLE),
                            values_of(file, WG_TAG_GDAL_METADATA, TIFF_ASCII),
                            values_of(file, WG_TAG_GDAL_NO_DATA, TIFF_ASCII)};
    if (!read_layout(reader, &band->header) ||
        !wg_read_geotiff_tags(reader->context, reader->source, &tags, &band->header))
        return false;
    bool colours = reader->photometric == PHOTOMETRIC_RGB;
    if (!colours && wg_packs_heights(encoding))
        return wg_fail(reader->context, "%s has no colours; leave out --encoding",
                       reader->source->name);
    wg_raster_header layout = band->header;
    band->samples = read_band(reader, &layout, 0);
    return band->samples && (!colours || mix_colours(reader, encoding, band)) &&
           (colours || layout.unit != WG_UNPLACED || take_as_shown(reader, encoding, band)) &&
           (!reader->has_alpha || void_transparent(reader, layout, band));
}

bool wg_read_tiff_band(wg_context *context, const wg_source *source, wg_encoding encoding,
                       wg_band *band)
{
    tiff_reader reader = {context, source};
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options)
        return wg_fail_memory(context);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, LARGEST_BLOCK);
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_message, &reader);
    TIFFOpenOptionsSetWarningHandlerExtR(options, on_message, NULL);
    reader.file = TIFFClientOpenExt("file", "rm", &reader, on_read, on_read, on_seek, on_close,
                                    on_size, NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    if (!reader.file)
        return refuse(&reader, reader.complaint);
    bool done = read_picture(&reader, encoding, band);
    TIFFClose(reader.file);
    return done;
}
