/* The compressor behind the PNG writer. */
#ifndef WG_DRAW_PNG_DEFLATE_H
#define WG_DRAW_PNG_DEFLATE_H

#include "base/context.h"

/* The room that wg_deflate_strip() needs for `size` bytes. */
static inline size_t wg_deflate_room(size_t size)
{
    return 2 * size + 512;
}

/* Writes deflate blocks (RFC 1951) that end on a whole byte, so that strips can be joined.
 * Gives their length, or 0 when memory runs out. */
size_t wg_deflate_strip(wg_context *context, const uint8_t *bytes, size_t size, bool last,
                        uint8_t *packed);

#endif
