/* Rows are filtered and deflated in strips whose size depends only on the picture, and no library
 * takes part. So a PNG's bytes are the same everywhere, with any number of threads. */
#include "draw/png/png.h"

#include "base/checksum.h"
#include "base/parallel.h"
#include "draw/png/deflate.h"

#include <string.h>

enum {
    STRIP_BYTES = 1 << 18,
    STRIPS_PER_JOB = 8, /* held in memory at once */
    PADDING = 4,        /* zeros before a row, for the filter */
    ZLIB_HEADER = 2,
    ZLIB_TRAILER = 4
};

/* As the standard numbers them. */
enum { GREY = 0, RGB = 2, RGB_ALPHA = 6, PAETH_FILTER = 4 };

static const struct layout {
    size_t sample_bytes, pixel_bytes;
    uint8_t depth, colour_type;
} layouts[] = {[WG_PNG_RGB] = {4, 3, 8, RGB},
               [WG_PNG_RGBA] = {4, 4, 8, RGB_ALPHA},
               [WG_PNG_GREY8] = {1, 1, 8, GREY},
               [WG_PNG_GREY16] = {2, 2, 16, GREY}};

typedef struct strip {
    size_t raw_size, packed_size;
    uint32_t checksum;
} strip;

typedef struct encoder {
    wg_png_kind kind;
    size_t width, height;
    const uint8_t *samples;
    const char *keyword, *text;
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
        to[0] = PAETH_FILTER;
        WG_DISPATCH(worker, wg_png_paeth)
        (line, above, size, layouts[png->kind].pixel_bytes, to + 1);
    }
    size_t packed_size = wg_deflate_strip(worker, raw, raw_size, top + rows == png->height,
                                          png->packed + slot * png->room + ZLIB_HEADER);
    png->strips[slot] =
        (strip){raw_size, packed_size, WG_DISPATCH(worker, wg_adler32)(raw, raw_size)};
    return packed_size > 0;
}

static void store_big(uint8_t *bytes, uint32_t value)
{
    for (int at = 0; at < 4; at++)
        bytes[at] = (uint8_t)(value >> (24 - 8 * at));
}

static void put_chunk(wg_sink *sink, const char type[4], const uint8_t *bytes, size_t size)
{
    uint8_t head[8], tail[4];
    store_big(head, (uint32_t)size);
    memcpy(head + 4, type, 4);
    store_big(tail, wg_crc32(sink->context, wg_crc32(sink->context, 0, type, 4), bytes, size));
    wg_put(sink, head, sizeof head);
    wg_put(sink, bytes, size);
    wg_put(sink, tail, sizeof tail);
}

/* The Adler-32 of two runs of bytes together, from that of each. */
static uint32_t join_checksums(uint32_t before, const strip *next)
{
    uint64_t first_sum = (before & 0xffff) + WG_ADLER_BASE - 1; /* without its starting 1 */
    uint64_t sum = first_sum + (next->checksum & 0xffff);
    uint64_t weighted = (before >> 16) + (next->checksum >> 16) + first_sum * next->raw_size;
    return (uint32_t)(weighted % WG_ADLER_BASE << 16 | sum % WG_ADLER_BASE);
}

/* Each strip is a chunk. The first also opens the zlib stream, and the last closes it. */
static void put_strip(wg_sink *sink, const encoder *png, size_t slot, uint32_t checksum)
{
    uint8_t *begin = png->packed + slot * png->room + ZLIB_HEADER;
    uint8_t *end = begin + png->strips[slot].packed_size;
    if (png->first + slot == 0) {
        *--begin = 0x01;
        *--begin = 0x78;
    }
    if (png->first + slot + 1 == png->strip_count) {
        store_big(end, checksum);
        end += ZLIB_TRAILER;
    }
    put_chunk(sink, "IDAT", begin, (size_t)(end - begin));
}

static void put_text_chunk(wg_sink *sink, const encoder *png)
{
    wg_sink chunk = wg_sink_to_memory(sink->context);
    wg_put(&chunk, png->keyword, strlen(png->keyword) + 1);
    wg_put_text(&chunk, png->text);
    if (!wg_failed(sink->context))
        put_chunk(sink, "tEXt", (const uint8_t *)chunk.bytes, chunk.size);
}

static void put_file(wg_sink *sink, encoder *png)
{
    uint8_t header[13] = {[8] = layouts[png->kind].depth, layouts[png->kind].colour_type};
    store_big(header, (uint32_t)png->width);
    store_big(header + 4, (uint32_t)png->height);
    wg_put_text(sink, "\x89PNG\r\n\x1a\n");
    put_chunk(sink, "IHDR", header, sizeof header);
    if (png->text)
        put_text_chunk(sink, png);
    uint32_t checksum = 1;
    for (; png->first < png->strip_count; png->first += png->held) {
        size_t count = WG_MIN(png->held, png->strip_count - png->first);
        if (wg_failed(sink->context) || !wg_parallel(sink->context, count, 1, pack_strip, png))
            return;
        for (size_t slot = 0; slot < count; slot++) {
            checksum = join_checksums(checksum, &png->strips[slot]);
            put_strip(sink, png, slot, checksum);
        }
    }
    put_chunk(sink, "IEND", header, 0);
}

bool wg_write_png(wg_sink *sink, wg_png_kind kind, int width, int height, const void *samples)
{
    return wg_write_png_and_text(sink, kind, width, height, samples, NULL, NULL);
}

bool wg_write_png_and_text(wg_sink *sink, wg_png_kind kind, int width, int height,
                           const void *samples, const char *keyword, const char *text)
{
    wg_context *context = sink->context;
    encoder png = {kind, (size_t)width, (size_t)height, samples, keyword, text};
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
