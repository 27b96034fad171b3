/* libpng reads back what the PNG writer wrote, for every kind of sample and awkward contents. */
#include "draw/png/png.h"
#include "base/random.h"
#include "test.h"

#include <png.h>
#include <string.h>

typedef enum content { NOISE, ZEROS, RUNS, SKEWED, CONTENTS } content;

static void fill(uint8_t *bytes, size_t size, content kind, wg_random *random)
{
    uint8_t value = 0;
    for (size_t at = 0; at < size; at++) {
        uint64_t bits = wg_random_bits(random);
        if (kind == NOISE || (kind == RUNS && bits % 300 == 0))
            value = (uint8_t)(bits >> 32);
        /* Counts that halve from one value to the next ask for the deepest Huffman tree. */
        if (kind == SKEWED)
            value = (uint8_t)(value + __builtin_ctzll(bits | UINT64_C(1) << 63));
        bytes[at] = value;
    }
}

static void take(png_structp png, png_bytep bytes, size_t size)
{
    const char **next = png_get_io_ptr(png);
    memcpy(bytes, *next, size);
    *next += size;
}

static void expect_same(const char *file, wg_png_kind kind, const uint8_t *samples, size_t stride)
{
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &file, take);
    png_set_benign_errors(png, 0);
    png_read_png(png, info, PNG_TRANSFORM_SWAP_ENDIAN, NULL);
    png_bytepp rows = png_get_rows(png, info);
    for (size_t y = 0; y < png_get_image_height(png, info); y++) {
        EXPECT(kind == WG_PNG_RGB || memcmp(rows[y], samples + y * stride, stride) == 0);
        for (size_t x = 0; kind == WG_PNG_RGB && x < stride / 4; x++)
            EXPECT(memcmp(rows[y] + 3 * x, samples + y * stride + 4 * x, 3) == 0);
    }
    png_destroy_read_struct(&png, &info, NULL);
}

static void round_trip(wg_png_kind kind, wg_size size, content contents)
{
    static const size_t sample_bytes[] = {4, 4, 1, 2};
    wg_context context = wg_context_open();
    wg_random random = wg_random_from(contents);
    size_t stride = (size_t)size.width * sample_bytes[kind];
    uint8_t *samples = WG_NEW(&context, uint8_t, stride * (size_t)size.height);
    EXPECT(samples);
    fill(samples, stride * (size_t)size.height, contents, &random);
    wg_sink alone = wg_sink_to_memory(&context), shared = wg_sink_to_memory(&context);
    context.jobs = 3;
    EXPECT(wg_write_png(&shared, kind, size.width, size.height, samples));
    context.jobs = 1;
    context.isa = WG_ISA_BASE;
    EXPECT(wg_write_png(&alone, kind, size.width, size.height, samples));
    EXPECT(alone.size == shared.size && memcmp(alone.bytes, shared.bytes, alone.size) == 0);
    expect_same(alone.bytes, kind, samples, stride);
    wg_context_close(&context);
}

int main(void)
{
    static const wg_size sizes[] = {{1, 1}, {1, 70}, {67, 3}, {259, 9}, {701, 400}};
    for (wg_png_kind kind = WG_PNG_RGB; kind <= WG_PNG_GREY16; kind++)
        for (size_t size = 0; size < WG_COUNT(sizes); size++)
            for (content contents = NOISE; contents < CONTENTS; contents++)
                round_trip(kind, sizes[size], contents);
    for (int width = 1; width < 600; width++)
        round_trip(WG_PNG_GREY8, (wg_size){width, 1}, ZEROS);
    round_trip(WG_PNG_RGB, (wg_size){1024, 800}, RUNS);
    return 0;
}
