/* The compressor and the row filter behind the PNG writer. */
#ifndef WG_DRAW_DEFLATE_H
#define WG_DRAW_DEFLATE_H

#include "base/simd.h"
#include "draw/image.h"

/* The room that wg_deflate_strip() needs for `size` bytes. */
static inline size_t wg_deflate_room(size_t size)
{
    return 2 * size + 512;
}

/* Writes deflate blocks (RFC 1951) that end on a whole byte, so that strips can be joined.
 * Gives their length, or 0 when memory runs out. */
size_t wg_deflate_strip(wg_context *context, const uint8_t *bytes, size_t size, bool last,
                        uint8_t *packed);

/* Puts a row of samples in PNG's byte order. */
WG_DECLARE_KERNEL(void, wg_png_pack,
                  (wg_png_kind kind, const void *samples, size_t width, uint8_t *restrict bytes));
/* PNG's filter 4. Both rows must have `step`, a pixel's bytes, zeros before them. */
WG_DECLARE_KERNEL(void, wg_png_paeth,
                  (const uint8_t *row, const uint8_t *above, size_t size, size_t step,
                   uint8_t *restrict filtered));

#endif
