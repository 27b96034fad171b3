/* libpng's classic interface is used, since the simplified one applies gamma. An interlaced file's
 * passes are put in place here, so that only one row is ever held in colour. */
#include "exchange/heightmap/png_read.h"

#include <png.h>
#include <string.h>

enum {
    SIGNATURE_BYTES = 8,
    PIXEL_BYTES = 8,           /* red, green, blue and alpha, high byte first */
    GREATEST_INFLATION = 1032, /* deflate cannot pack more bytes than this into one */
    RED_SHARE = 13933,         /* Rec. 709 luma, in 65536ths */
    GREEN_SHARE = 46871,
    BLUE_SHARE = 4732
};

typedef struct png_reader {
    wg_context *context;
    const wg_source *source;
    size_t offset;
    wg_backdrop backdrop;
    png_structp png;
    png_infop info;
} png_reader;

static void on_error(png_structp png, png_const_charp message)
{
    png_reader *reader = png_get_error_ptr(png);
    wg_set_error(reader->context, WG_FAILED, "%s: cannot read this PNG (%s); save it again",
                 reader->source->name, message);
    png_longjmp(png, 1);
}

/* Warnings concern chunks that have no bearing on the pixels. */
static void on_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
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
    if (width > WG_MAX_PNG_SIDE || height > WG_MAX_PNG_SIDE || width * height > WG_MAX_PNG_PIXELS)
        return wg_fail(reader->context,
                       "%s: a picture of %ux%u is past the limit of %d a side and %d pixels; "
                       "scale it down",
                       reader->source->name, (unsigned)width, (unsigned)height, WG_MAX_PNG_SIDE,
                       WG_MAX_PNG_PIXELS);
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

static uint16_t grey_of(const uint8_t *pixel, wg_backdrop backdrop)
{
    uint32_t grey = (RED_SHARE * channel(pixel, 0) + GREEN_SHARE * channel(pixel, 1) +
                     BLUE_SHARE * channel(pixel, 2) + (1 << 15)) >>
                    16;
    uint32_t alpha = backdrop == WG_IGNORE_ALPHA ? WG_WHITE : channel(pixel, 3);
    uint32_t behind = backdrop == WG_ON_WHITE ? WG_WHITE : 0;
    return (uint16_t)((grey * alpha + behind * (WG_WHITE - alpha)) / WG_WHITE);
}

/* The pixels from (left, top) on, at steps of (across, down). */
static void read_pass(png_reader *reader, uint8_t *row, wg_greymap *picture, int left, int top,
                      int across, int down)
{
    for (int y = top; y < picture->height && left < picture->width; y += down) {
        png_read_row(reader->png, row, NULL);
        uint16_t *grey = picture->grey + (size_t)y * (size_t)picture->width;
        const uint8_t *pixel = row;
        for (int x = left; x < picture->width; x += across, pixel += PIXEL_BYTES)
            grey[x] = grey_of(pixel, reader->backdrop);
    }
}

static bool read_picture(png_reader *reader, wg_greymap *picture)
{
    png_set_read_fn(reader->png, reader, on_read);
    png_set_user_limits(reader->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(reader->png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(reader->png, reader->info);
    if (!check_size(reader))
        return false;
    png_set_expand_16(reader->png);
    png_set_gray_to_rgb(reader->png);
    png_set_add_alpha(reader->png, WG_WHITE, PNG_FILLER_AFTER);
    png_read_update_info(reader->png, reader->info);

    picture->width = (int)png_get_image_width(reader->png, reader->info);
    picture->height = (int)png_get_image_height(reader->png, reader->info);
    picture->grey = WG_NEW(reader->context, uint16_t, (size_t)picture->width * picture->height);
    uint8_t *row = WG_NEW(reader->context, uint8_t, (size_t)picture->width * PIXEL_BYTES);
    if (!picture->grey || !row)
        return false;
    if (png_get_interlace_type(reader->png, reader->info) == PNG_INTERLACE_NONE)
        read_pass(reader, row, picture, 0, 0, 1, 1);
    else
        for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; pass++)
            read_pass(reader, row, picture, PNG_PASS_START_COL(pass), PNG_PASS_START_ROW(pass),
                      PNG_PASS_COL_OFFSET(pass), PNG_PASS_ROW_OFFSET(pass));
    png_read_end(reader->png, NULL);
    return true;
}

/* libpng reports an error by jumping back here. */
static bool read_guarded(png_reader *reader, wg_greymap *picture)
{
    if (setjmp(png_jmpbuf(reader->png)))
        return false;
    return read_picture(reader, picture);
}

bool wg_png_read_grey(wg_context *context, const wg_source *source, wg_backdrop backdrop,
                      wg_greymap *picture)
{
    if (source->size < SIGNATURE_BYTES ||
        png_sig_cmp((png_const_bytep)source->bytes, 0, SIGNATURE_BYTES))
        return wg_fail(context, "%s: %s; save the picture as a PNG", source->name,
                       source->size ? "not a PNG file" : "the file is empty");
    png_reader reader = {.context = context, .source = source, .backdrop = backdrop};
    reader.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reader, on_error, on_warning);
    reader.info = png_create_info_struct(reader.png);
    bool done = reader.info ? read_guarded(&reader, picture)
                            : wg_fail(context, "out of memory reading %s", source->name);
    png_destroy_read_struct(&reader.png, &reader.info, NULL);
    return done;
}
