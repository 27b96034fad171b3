#include "draw/ansi/ansi.h"

#include <stdlib.h>

enum { FOREGROUND = 38, BACKGROUND = 48, FIRST_CUBE = 16, FIRST_GREY = 232, GREYS = 24 };

/* The steps of xterm's colour cube are 0, 95, 135, 175, 215 and 255. */
static int cube_step(int channel)
{
    return channel < 48 ? 0 : WG_MAX((channel - 35) / 40, 1);
}

static int cube_error(int channel)
{
    int step = cube_step(channel);
    return abs(channel - (step ? 55 + 40 * step : 0));
}

static int nearest_of_256(wg_colour colour)
{
    int step = WG_MIN((colour.red + colour.green + colour.blue) / 30, GREYS - 1);
    int grey = 8 + 10 * step;
    if (abs(colour.red - grey) + abs(colour.green - grey) + abs(colour.blue - grey) <
        cube_error(colour.red) + cube_error(colour.green) + cube_error(colour.blue))
        return FIRST_GREY + step;
    return FIRST_CUBE + 36 * cube_step(colour.red) + 6 * cube_step(colour.green) +
           cube_step(colour.blue);
}

static void put_colour(wg_sink *sink, int ground, wg_colour colour, bool few_colours)
{
    if (!few_colours)
        wg_put_format(sink, "\033[%d;2;%d;%d;%dm", ground, colour.red, colour.green, colour.blue);
    else
        wg_put_format(sink, "\033[%d;5;%dm", ground, nearest_of_256(colour));
}

bool wg_write_ansi(wg_sink *sink, const wg_image *image, wg_screen terminal)
{
    int width = terminal.columns;
    if (terminal.rows > 0)
        width = (int)WG_CLAMP((int64_t)2 * terminal.rows * image->width / image->height, 1, width);
    int rows = (int)WG_MAX(((int64_t)width * image->height / image->width + 1) / 2, 1);
    wg_image small;
    if (!wg_image_new(sink->context, width, 2 * rows, &small) ||
        !wg_image_resample(sink->context, image, &small))
        return false;
    for (int row = 0; row < rows; row++) {
        for (int x = 0; x < width; x++) {
            put_colour(sink, FOREGROUND, *wg_pixel(&small, x, 2 * row), terminal.few_colours);
            put_colour(sink, BACKGROUND, *wg_pixel(&small, x, 2 * row + 1), terminal.few_colours);
            wg_put_text(sink, "▀");
        }
        wg_put_text(sink, "\033[0m\n");
    }
    return wg_sink_flush(sink);
}
