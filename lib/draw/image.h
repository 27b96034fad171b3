/* Pixels in memory, and their files. */
#ifndef WG_DRAW_IMAGE_H
#define WG_DRAW_IMAGE_H

#include "base/memory.h"
#include "base/sink.h"
#include "draw/colour.h"

enum { WG_MAX_PICTURE = 32768 };          /* pixels a side */
#define WG_MAX_PIXELS (UINT64_C(1) << 29) /* in all */

typedef struct wg_image {
    int width, height;
    wg_colour *pixels; /* row by row from the top left */
} wg_image;

/* Fails if the size is past the limits. */
bool wg_picture_fits(wg_context *context, int width, int height);
/* Zeroed pixels in scratch memory. */
bool wg_image_new(wg_context *context, int width, int height, wg_image *image);
void wg_image_fill(wg_image *image, wg_colour colour);
/* Fills `to` with `from`, averaging over areas. */
bool wg_image_resample(wg_context *context, const wg_image *from, wg_image *to);

static inline wg_colour *wg_pixel(const wg_image *image, int x, int y)
{
    return &image->pixels[(size_t)y * (size_t)image->width + (size_t)x];
}

bool wg_write_ppm(wg_sink *sink, const wg_image *image);

typedef enum wg_png_kind {
    WG_PNG_RGB,   /* wg_colour, without its opacity */
    WG_PNG_RGBA,  /* wg_colour */
    WG_PNG_GREY8, /* uint8_t */
    WG_PNG_GREY16 /* uint16_t, in this machine's byte order */
} wg_png_kind;

/* Writes width * height samples, with no gamma. Uses the threads of the sink's context. */
bool wg_write_png(wg_sink *sink, wg_png_kind kind, int width, int height, const void *samples);

static inline bool wg_write_image(wg_sink *sink, const wg_image *image)
{
    return wg_write_png(sink, WG_PNG_RGB, image->width, image->height, image->pixels);
}

#endif
