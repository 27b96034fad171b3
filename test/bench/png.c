/* usage: png ours|peer PPM. Prints the seconds and the bytes of a 4096 by 2048 picture as PNG. */
#include "draw/png/png.h"
#include "../unit/test.h"
#include "clock.h"

#include <png.h>
#include <string.h>

enum { WIDTH = 4096, HEIGHT = 2048, ROW_BYTES = 3 * WIDTH };

static void collect(png_structp png, png_bytep bytes, size_t size)
{
    wg_put(png_get_io_ptr(png), bytes, size);
}

static void write_with_defaults(wg_sink *sink, const uint8_t *rgb)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, sink, collect, NULL);
    png_set_IHDR(png, info, WIDTH, HEIGHT, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    for (size_t row = 0; row < HEIGHT; row++)
        png_write_row(png, rgb + row * ROW_BYTES);
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
}

int main(int argc, char **argv)
{
    wg_context context = wg_context_open();
    wg_image image;
    EXPECT(argc == 3 && wg_image_new(&context, WIDTH, HEIGHT, &image));
    uint8_t *rgb = WG_NEW(&context, uint8_t, ROW_BYTES * HEIGHT);
    FILE *file = fopen(argv[2], "rb");
    EXPECT(rgb && file && fseek(file, -(long)ROW_BYTES * HEIGHT, SEEK_END) == 0);
    EXPECT(fread(rgb, ROW_BYTES, HEIGHT, file) == HEIGHT && fclose(file) == 0);
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++)
        memcpy(&image.pixels[i], rgb + 3 * i, 3);

    wg_sink sink = wg_sink_to_memory(&context);
    double start = seconds_now();
    if (strcmp(argv[1], "ours") == 0)
        EXPECT(wg_write_image(&sink, &image));
    else
        write_with_defaults(&sink, rgb);
    printf("%f %zu\n", seconds_now() - start, sink.size);
    return 0;
}
