#include "draw/image/image.h"

#include "base/parallel.h"

enum { RESAMPLED_ROWS = 16 }; /* to a task */

bool wg_picture_fits(wg_context *context, int width, int height, const char *option)
{
    if (width < 1 || height < 1 || width > WG_MAX_PICTURE || height > WG_MAX_PICTURE ||
        (uint64_t)width * (uint64_t)height > WG_MAX_PIXELS)
        return wg_fail_limit(
            context,
            "a picture of %dx%d is past the limits of %d pixels a side and %d million "
            "in all%s%s",
            width, height, WG_MAX_PICTURE, (int)(WG_MAX_PIXELS / 1000000),
            option ? "; give a smaller " : "", option ? option : "");
    return true;
}

bool wg_image_new(wg_context *context, int width, int height, wg_image *image)
{
    if (!wg_picture_fits(context, width, height, NULL))
        return false;
    *image = (wg_image){width, height, WG_NEW(context, wg_colour, (size_t)width * (size_t)height)};
    return image->pixels != NULL;
}

void wg_image_fill(wg_image *image, wg_colour colour)
{
    size_t count = (size_t)image->width * (size_t)image->height;
    for (size_t at = 0; at < count; at++)
        image->pixels[at] = colour;
}

typedef struct resampling {
    const wg_image *from;
    wg_image *to;
} resampling;

/* How much of old pixel `from` lies in new pixel `to`, on a line of from_size * to_size steps. */
static int64_t overlap(int64_t from, int64_t from_size, int64_t to, int64_t to_size)
{
    return WG_MIN((from + 1) * to_size, (to + 1) * from_size) -
           WG_MAX(from * to_size, to * from_size);
}

static wg_colour mean_colour(const wg_image *from, const wg_image *to, int x, int y)
{
    int64_t area = (int64_t)from->width * from->height;
    int64_t red = area / 2, green = area / 2, blue = area / 2, alpha = area / 2;
    for (int row = y * from->height / to->height; row * to->height < (y + 1) * from->height;
         row++) {
        int64_t tall = overlap(row, from->height, y, to->height);
        for (int column = x * from->width / to->width; column * to->width < (x + 1) * from->width;
             column++) {
            int64_t weight = tall * overlap(column, from->width, x, to->width);
            wg_colour pixel = *wg_pixel(from, column, row);
            red += pixel.red * weight;
            green += pixel.green * weight;
            blue += pixel.blue * weight;
            alpha += pixel.alpha * weight;
        }
    }
    return (wg_colour){(uint8_t)(red / area), (uint8_t)(green / area), (uint8_t)(blue / area),
                       (uint8_t)(alpha / area)};
}

static bool resample_rows(wg_context *worker, void *argument, size_t begin, size_t end)
{
    (void)worker;
    const resampling *job = argument;
    for (int y = (int)begin; y < (int)end; y++)
        for (int x = 0; x < job->to->width; x++)
            *wg_pixel(job->to, x, y) = mean_colour(job->from, job->to, x, y);
    return true;
}

bool wg_image_resample(wg_context *context, const wg_image *from, wg_image *to)
{
    resampling job = {from, to};
    return wg_parallel(context, (size_t)to->height, RESAMPLED_ROWS, resample_rows, &job);
}
