#include "draw/image/image.h"

#include "base/parallel.h"

#include <string.h>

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

typedef struct part {
    const wg_image *from;
    wg_image *to;
    double left, top, step;
} part;

/* The old pixels under a new one, which is taken to be at least one of them wide. */
typedef struct footprint {
    int first, last;
    float low, high;
} footprint;

static footprint footprint_of(double corner, double step, int pixel, int size)
{
    double half = WG_MIN(WG_MAX(step, 1), size) / 2;
    double middle = WG_CLAMP(corner + (pixel + 0.5) * step, half, size - half);
    return (footprint){(int)(middle - half), WG_MIN((int)ceil(middle + half), size) - 1,
                       (float)(middle - half), (float)(middle + half)};
}

static float share_of(const footprint *under, int pixel)
{
    return WG_MIN((float)pixel + 1, under->high) - WG_MAX((float)pixel, under->low);
}

static bool resample_part_rows(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const part *job = argument;
    size_t width = (size_t)job->to->width, channels = 4 * (size_t)job->from->width;
    footprint *columns = WG_NEW(worker, footprint, width);
    float *line = WG_NEW(worker, float, channels);
    if (!columns || !line)
        return false;
    for (size_t x = 0; x < width; x++)
        columns[x] = footprint_of(job->left, job->step, (int)x, job->from->width);
    for (int y = (int)begin; y < (int)end; y++) {
        footprint rows = footprint_of(job->top, job->step, y, job->from->height);
        memset(line, 0, channels * sizeof *line);
        for (int row = rows.first; row <= rows.last; row++) {
            const uint8_t *bytes = (const uint8_t *)wg_pixel(job->from, 0, row);
            float share = share_of(&rows, row) / (rows.high - rows.low);
            for (size_t at = 0; at < channels; at++)
                line[at] += share * (float)bytes[at];
        }
        for (size_t x = 0; x < width; x++) {
            float sum[4] = {0}, whole = 1 / (columns[x].high - columns[x].low);
            for (int column = columns[x].first; column <= columns[x].last; column++)
                for (int channel = 0; channel < 4; channel++)
                    sum[channel] +=
                        whole * share_of(&columns[x], column) * line[4 * column + channel];
            *wg_pixel(job->to, (int)x, y) = (wg_colour){wg_channel(sum[0]), wg_channel(sum[1]),
                                                        wg_channel(sum[2]), wg_channel(sum[3])};
        }
    }
    return true;
}

bool wg_image_resample_part(wg_context *context, const wg_image *from, double left, double top,
                            double step, wg_image *to)
{
    part job = {from, to, left, top, step};
    return wg_parallel(context, (size_t)to->height, RESAMPLED_ROWS, resample_part_rows, &job);
}
