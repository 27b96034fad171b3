/* Pixels in memory. */
#ifndef WG_DRAW_IMAGE_IMAGE_H
#define WG_DRAW_IMAGE_IMAGE_H

#include "base/memory.h"
#include "draw/image/colour.h"

enum { WG_MAX_PICTURE = 32768 };          /* pixels a side */
#define WG_MAX_PIXELS (UINT64_C(1) << 29) /* in all */

typedef struct wg_image {
    int width, height;
    wg_colour *pixels; /* row by row from the top left */
} wg_image;

/* Fails if the size is past the limits, and advises a smaller `option` unless that is NULL. */
bool wg_picture_fits(wg_context *context, int width, int height, const char *option);
/* Zeroed pixels in scratch memory. */
bool wg_image_new(wg_context *context, int width, int height, wg_image *image);
void wg_image_fill(wg_image *image, wg_colour colour);
/* Fills `to` with `from`, averaging over areas. */
bool wg_image_resample(wg_context *context, const wg_image *from, wg_image *to);

/* The same for a part of `from`: the first pixel of `to` has its corner at left, top, and each is
 * `step` wide. Where that is less than 1, it blends between the pixels. */
bool wg_image_resample_part(wg_context *context, const wg_image *from, double left, double top,
                            double step, wg_image *to);

static inline wg_colour *wg_pixel(const wg_image *image, int x, int y)
{
    return &image->pixels[(size_t)y * (size_t)image->width + (size_t)x];
}

#endif
