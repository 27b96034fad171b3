#include "draw/raw/raw.h"

bool wg_write_ppm(wg_sink *sink, const wg_image *image)
{
    size_t width = (size_t)image->width;
    uint8_t *row = WG_NEW(sink->context, uint8_t, 3 * width);
    if (!row)
        return false;
    wg_put_format(sink, "P6\n%d %d\n255\n", image->width, image->height);
    for (int y = 0; y < image->height; y++) {
        const wg_colour *pixels = wg_pixel(image, 0, y);
        for (size_t x = 0; x < width; x++) {
            row[3 * x] = pixels[x].red;
            row[3 * x + 1] = pixels[x].green;
            row[3 * x + 2] = pixels[x].blue;
        }
        wg_put(sink, row, 3 * width);
    }
    return wg_sink_flush(sink);
}

bool wg_write_rgba(wg_sink *sink, const wg_image *image)
{
    wg_put_text(sink, "wgenrgba");
    wg_put_little(sink, (uint64_t)image->width, 4);
    wg_put_little(sink, (uint64_t)image->height, 4);
    wg_put(sink, image->pixels, (size_t)image->width * (size_t)image->height * sizeof(wg_colour));
    return wg_sink_flush(sink);
}
