/* The PNG writer. */
#ifndef WG_DRAW_PNG_PNG_H
#define WG_DRAW_PNG_PNG_H

#include "base/sink.h"
#include "draw/image/image.h"
#include "draw/png/filter.h"

/* Writes width * height samples, with no gamma. Uses the threads of the sink's context. */
bool wg_write_png(wg_sink *sink, wg_png_kind kind, int width, int height, const void *samples);
/* The same with a text chunk, which a reader finds by its keyword. */
bool wg_write_png_and_text(wg_sink *sink, wg_png_kind kind, int width, int height,
                           const void *samples, const char *keyword, const char *text);

static inline bool wg_write_image(wg_sink *sink, const wg_image *image)
{
    return wg_write_png(sink, WG_PNG_RGB, image->width, image->height, image->pixels);
}

#endif
