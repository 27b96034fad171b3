/* libpng's classic interface is used, since the simplified one applies gamma. An interlaced file's
 * passes are put in place here, so that only one row is ever held in colour. */
#include "exchange/raster/raster.h"

#include <math.h>
#include <png.h>
#include <string.h>

enum {
    SIGNATURE_BYTES = 8,
    PIXEL_BYTES = 8,           /* red, green, blue and alpha, high byte first */
    GREATEST_INFLATION = 1032, /* deflate cannot pack more bytes than this into one */
};

typedef struct png_reader {
    wg_context *context;
    const wg_source *source;
    size_t offset;
    wg_encoding encoding;
    wg_backdrop backdrop;
    bool clear_is_void;
    png_structp png;
    png_infop info;
} png_reader;

static void on_error(png_structp png, png_const_charp message)
{
    png_reader *reader = png_get_error_ptr(png);
    wg_set_error(reader->context, WG_BAD_INPUT, "%s: cannot read this PNG (%s); save it again",
                 reader->source->name, message);
    png_longjmp(png, 1);
}

/* Warnings concern chunks that have no bearing on the pixels. */
static void on_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static png_voidp on_allocate(png_structp png, png_alloc_size_t size)
{
    png_reader *reader = png_get_mem_ptr(png);
    return WG_NEW(reader->context, char, size);
}

static void on_free(png_structp png, png_voidp memory)
{
    png_reader *reader = png_get_mem_ptr(png);
    wg_release(reader->context, memory);
}

static void on_read(png_structp png, png_bytep bytes, size_t size)
{
    png_reader *reader = png_get_io_ptr(png);
    if (size > reader->source->size - reader->offset)
        png_error(png, "it is cut off");
    memcpy(bytes, reader->source->bytes + reader->offset, size);
    reader->offset += size;
}

static bool check_size(const png_reader *reader)
{
    uint64_t width = png_get_image_width(reader->png, reader->info);
    uint64_t height = png_get_image_height(reader->png, reader->info);
    if (!wg_check_band_size(reader->context, reader->source, width, height))
        return false;
    uint64_t bits = width * height * png_get_channels(reader->png, reader->info) *
                    png_get_bit_depth(reader->png, reader->info);
    if (bits / 8 / GREATEST_INFLATION > reader->source->size)
        return wg_fail(reader->context,
                       "%s: too short for a picture of %ux%u, so it is cut off; save it again",
                       reader->source->name, (unsigned)width, (unsigned)height);
    return true;
}

static uint32_t channel(const uint8_t *pixel, int number)
{
    return (uint32_t)pixel[2 * number] << 8 | pixel[2 * number + 1];
}

static bool read_pixel(const png_reader *reader, const uint8_t *pixel, float *sample)
{
    uint32_t rgb[] = {channel(pixel, 0), channel(pixel, 1), channel(pixel, 2)};
    uint32_t alpha = channel(pixel, 3);
    if (alpha == 0 && reader->clear_is_void) {
        *sample = NAN;
        return true;
    }
    if (!wg_decode_colour(reader->context, reader->source, reader->encoding, rgb, sample))
        return false;
    if (reader->backdrop != WG_NO_BACKDROP) {
        uint32_t behind = reader->backdrop == WG_ON_WHITE ? WG_WHITE : 0;
        uint32_t grey = ((uint32_t)*sample * alpha + behind * (WG_WHITE - alpha)) / WG_WHITE;
        *sample = (float)grey;
    }
    return true;
}

/* The pixels from (left, top) on, at steps of (across, down). */
static void read_pass(png_reader *reader, uint8_t *row, wg_band *band, int left, int top,
                      int across, int down)
{
    int width = band->header.width, height = band->header.height;
    for (int y = top; y < height && left < width; y += down) {
        png_read_row(reader->png, row, NULL);
        float *samples = band->samples + (size_t)y * (size_t)width;
        const uint8_t *pixel = row;
        for (int x = left; x < width; x += across, pixel += PIXEL_BYTES)
            if (!read_pixel(reader, pixel, &samples[x]))
                png_longjmp(reader->png, 1);
        if (!wg_progress(reader->context, "reading", (uint64_t)y, (uint64_t)height))
            png_longjmp(reader->png, 1);
    }
}

/* A paint program may keep our text through a change of size, after which only the range holds. */
static bool read_our_header(const png_reader *reader, wg_raster_header *header)
{
    png_textp texts = NULL;
    for (int i = png_get_text(reader->png, reader->info, &texts, NULL); i-- > 0;) {
        if (strcmp(texts[i].key, WG_PNG_HEADER_KEYWORD) != 0)
            continue;
        wg_source source = {reader->source->name, texts[i].text, strlen(texts[i].text)};
        wg_raster_header ours;
        if (!wg_read_raster_header(reader->context, &source, &ours, NULL))
            return false;
        if (ours.width == header->width && ours.height == header->height)
            *header = ours;
        header->gain = ours.gain;
        header->offset = ours.offset;
        header->radius_km = ours.radius_km;
    }
    return true;
}

static bool read_picture(png_reader *reader, wg_band *band)
{
    static const png_byte wanted[] = "tEXt\0zTXt";
    png_set_read_fn(reader->png, reader, on_read);
    png_set_user_limits(reader->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(reader->png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(reader->png, PNG_HANDLE_CHUNK_AS_DEFAULT, wanted, 2);
    png_read_info(reader->png, reader->info);
    if (!check_size(reader))
        return false;
    /* GDAL writes no-data as a grey that is clear. A painter's clear pixels still have a grey. */
    reader->clear_is_void = reader->backdrop == WG_NO_BACKDROP &&
                            (wg_packs_heights(reader->encoding) ||
                             png_get_color_type(reader->png, reader->info) == PNG_COLOR_TYPE_GRAY);
    png_set_expand_16(reader->png);
    png_set_gray_to_rgb(reader->png);
    png_set_add_alpha(reader->png, WG_WHITE, PNG_FILLER_AFTER);
    png_read_update_info(reader->png, reader->info);

    int width = (int)png_get_image_width(reader->png, reader->info);
    int height = (int)png_get_image_height(reader->png, reader->info);
    band->header = wg_raster_header_of(width, height, (wg_sample_type){WG_UNSIGNED, 2});
    band->samples = WG_NEW(reader->context, float, (size_t)width *height);
    uint8_t *row = WG_NEW(reader->context, uint8_t, (size_t)width * PIXEL_BYTES);
    if (!band->samples || !row)
        return false;
    if (png_get_interlace_type(reader->png, reader->info) == PNG_INTERLACE_NONE)
        read_pass(reader, row, band, 0, 0, 1, 1);
    else
        for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; pass++)
            read_pass(reader, row, band, PNG_PASS_START_COL(pass), PNG_PASS_START_ROW(pass),
                      PNG_PASS_COL_OFFSET(pass), PNG_PASS_ROW_OFFSET(pass));
    png_read_end(reader->png, reader->info);
    return read_our_header(reader, &band->header);
}

/* libpng reports an error by jumping back here. */
static bool read_guarded(png_reader *reader, wg_band *band)
{
    if (setjmp(png_jmpbuf(reader->png)))
        return false;
    return read_picture(reader, band);
}

bool wg_read_png_band(wg_context *context, const wg_source *source, wg_encoding encoding,
                      wg_backdrop backdrop, wg_band *band)
{
    if (source->size < SIGNATURE_BYTES ||
        png_sig_cmp((png_const_bytep)source->bytes, 0, SIGNATURE_BYTES))
        return wg_fail(context, "%s: %s; save the picture as a PNG", source->name,
                       source->size ? "not a PNG file" : "the file is empty");
    png_reader reader = {
        .context = context, .source = source, .encoding = encoding, .backdrop = backdrop};
    reader.png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &reader, on_error, on_warning,
                                          &reader, on_allocate, on_free);
    reader.info = png_create_info_struct(reader.png);
    bool done = reader.info ? read_guarded(&reader, band) : wg_fail_memory(context);
    png_destroy_read_struct(&reader.png, &reader.info, NULL);
    return done && !wg_failed(context);
}
