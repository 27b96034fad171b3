/* From samples to the filtered rows of a PNG. */
#ifndef WG_DRAW_PNG_FILTER_H
#define WG_DRAW_PNG_FILTER_H

#include "base/simd.h"
#include "draw/image/colour.h"

typedef enum wg_png_kind {
    WG_PNG_RGB,   /* wg_colour, without its opacity */
    WG_PNG_RGBA,  /* wg_colour */
    WG_PNG_GREY8, /* uint8_t */
    WG_PNG_GREY16 /* uint16_t, in this machine's byte order */
} wg_png_kind;

/* Puts a row of samples in PNG's byte order. */
WG_DECLARE_KERNEL(void, wg_png_pack,
                  (wg_png_kind kind, const void *samples, size_t width, uint8_t *restrict bytes));
/* PNG's filter 4. Both rows must have `step`, a pixel's bytes, zeros before them. */
WG_DECLARE_KERNEL(void, wg_png_paeth,
                  (const uint8_t *row, const uint8_t *above, size_t size, size_t step,
                   uint8_t *restrict filtered));

enum { WG_ADLER_BASE = 65521 };
/* The checksum that ends a zlib stream (RFC 1950). */
WG_DECLARE_KERNEL(uint32_t, wg_adler32, (const uint8_t *bytes, size_t size));

#endif
