/* The PNG writer. libpng frames the chunks. The rows are filtered and deflated here, in strips
 * whose size depends only on the picture, so that any number of threads gives the same bytes. */
#include "draw/png/png.h"
#include "base/parallel.h"
#include "draw/png/deflate.h"

#include <png.h>
#include <zlib.h>

enum {
    STRIP_BYTES = 1 << 18,
    STRIPS_PER_JOB = 8, /* held in memory at once */
    PADDING = 4,        /* zeros before a row, for the filter */
    ZLIB_HEADER = 2,
    ZLIB_TRAILER = 4
};

static const struct layout {
    size_t sample_bytes, pixel_bytes;
    int depth, colour_type;
} layouts[] = {[WG_PNG_RGB] = {4, 3, 8, PNG_COLOR_TYPE_RGB},
               [WG_PNG_RGBA] = {4, 4, 8, PNG_COLOR_TYPE_RGBA},
               [WG_PNG_GREY8] = {1, 1, 8, PNG_COLOR_TYPE_GRAY},
               [WG_PNG_GREY16] = {2, 2, 16, PNG_COLOR_TYPE_GRAY}};

typedef struct strip {
    size_t raw_size, packed_size;
    uLong checksum;
} strip;

typedef struct encoder {
    wg_png_kind kind;
    size_t width, height;
    const uint8_t *samples;
    size_t row_bytes, strip_rows, strip_count;
    size_t first, held; /* the strips in memory */
    strip *strips;
    uint8_t *packed;
    size_t room; /* in `packed`, for each strip */
} encoder;

static void pack_row(const wg_context *context, const encoder *png, size_t y, uint8_t *bytes)
{
    const uint8_t *samples = png->samples + y * png->width * layouts[png->kind].sample_bytes;
    WG_DISPATCH(context, wg_png_pack)(png->kind, samples, png->width, bytes);
}

static bool pack_strip(wg_context *worker, void *argument, size_t slot, size_t end)
{
    (void)end;
    const encoder *png = argument;
    size_t top = (png->first + slot) * png->strip_rows, size = png->row_bytes;
    size_t rows = WG_MIN(png->strip_rows, png->height - top), raw_size = rows * (size + 1);
    uint8_t *raw = WG_NEW(worker, uint8_t, raw_size + 2 * (PADDING + size));
    if (!raw)
        return false;
    uint8_t *lines[2] = {raw + raw_size + PADDING, raw + raw_size + PADDING + size + PADDING};
    if (top > 0)
        pack_row(worker, png, top - 1, lines[1]);
    for (size_t row = 0; row < rows; row++) {
        uint8_t *line = lines[row % 2], *above = lines[1 - row % 2], *to = raw + row * (size + 1);
        pack_row(worker, png, top + row, line);
        to[0] = PNG_FILTER_VALUE_PAETH;
        WG_DISPATCH(worker, wg_png_paeth)
        (line, above, size, layouts[png->kind].pixel_bytes, to + 1);
    }
    size_t packed_size = wg_deflate_strip(worker, raw, raw_size, top + rows == png->height,
                                          png->packed + slot * png->room + ZLIB_HEADER);
    png->strips[slot] = (strip){raw_size, packed_size, adler32(1, raw, (uInt)raw_size)};
    return packed_size > 0;
}

/* Each strip is a chunk. The first also opens the zlib stream, and the last closes it. */
static void put_strip(png_structp file, const encoder *png, size_t slot, uLong checksum)
{
    uint8_t *begin = png->packed + slot * png->room + ZLIB_HEADER;
    uint8_t *end = begin + png->strips[slot].packed_size;
    if (png->first + slot == 0) {
        *--begin = 0x01;
        *--begin = 0x78;
    }
    if (png->first + slot + 1 == png->strip_count) {
        png_save_uint_32(end, (png_uint_32)checksum);
        end += ZLIB_TRAILER;
    }
    png_write_chunk(file, (png_const_bytep) "IDAT", begin, (size_t)(end - begin));
}

static void put_chunks(wg_context *context, png_structp file, png_infop info, encoder *png)
{
    png_set_IHDR(file, info, (png_uint_32)png->width, (png_uint_32)png->height,
                 layouts[png->kind].depth, layouts[png->kind].colour_type, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(file, info);
    uLong checksum = 1;
    for (; png->first < png->strip_count; png->first += png->held) {
        size_t count = WG_MIN(png->held, png->strip_count - png->first);
        if (wg_failed(context) || !wg_parallel(context, count, 1, pack_strip, png))
            return;
        for (size_t slot = 0; slot < count; slot++) {
            checksum = adler32_combine(checksum, png->strips[slot].checksum,
                                       (z_off_t)png->strips[slot].raw_size);
            put_strip(file, png, slot, checksum);
        }
    }
    png_write_chunk(file, (png_const_bytep) "IEND", NULL, 0);
}

static void on_error(png_structp file, png_const_charp message)
{
    wg_set_error(png_get_error_ptr(file), WG_FAILED, "cannot write the PNG: %s", message);
    png_longjmp(file, 1);
}

static void on_warning(png_structp file, png_const_charp message)
{
    (void)file;
    (void)message;
}

static void on_write(png_structp file, png_bytep bytes, size_t size)
{
    wg_put(png_get_io_ptr(file), bytes, size);
}

static void put_file(wg_sink *sink, encoder *png)
{
    png_structp file =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, sink->context, on_error, on_warning);
    png_infop info = png_create_info_struct(file);
    if (!info) {
        wg_set_error(sink->context, WG_FAILED, "out of memory");
    } else if (setjmp(png_jmpbuf(file)) == 0) {
        png_set_write_fn(file, sink, on_write, NULL);
        put_chunks(sink->context, file, info, png);
    }
    png_destroy_write_struct(&file, &info);
}

bool wg_write_png(wg_sink *sink, wg_png_kind kind, int width, int height, const void *samples)
{
    wg_context *context = sink->context;
    encoder png = {kind, (size_t)width, (size_t)height, samples};
    png.row_bytes = png.width * layouts[kind].pixel_bytes;
    png.strip_rows = WG_CLAMP(STRIP_BYTES / (png.row_bytes + 1), 1, WG_MAX(png.height, 1));
    png.strip_count = (png.height + png.strip_rows - 1) / png.strip_rows;
    png.held = WG_MIN(png.strip_count, (size_t)WG_MAX(context->jobs, 1) * STRIPS_PER_JOB);
    png.room = ZLIB_HEADER + wg_deflate_room(png.strip_rows * (png.row_bytes + 1)) + ZLIB_TRAILER;
    png.strips = WG_NEW(context, strip, png.held);
    png.packed = WG_NEW(context, uint8_t, png.held * png.room);
    if (!png.strips || !png.packed)
        return false;
    put_file(sink, &png);
    wg_release(context, png.packed);
    wg_release(context, png.strips);
    return wg_sink_flush(sink) && !wg_failed(context);
}
