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
    const uint32_t sides[] = {(uint32_t)image->width, (uint32_t)image->height};
    wg_put_text(sink, "wgenrgba");
    for (int at = 0; at < 8; at++)
        wg_put(sink, &(uint8_t){(uint8_t)(sides[at / 4] >> at % 4 * 8)}, 1);
    wg_put(sink, image->pixels, (size_t)image->width * (size_t)image->height * sizeof(wg_colour));
    return wg_sink_flush(sink);
}
