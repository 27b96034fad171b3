/* Any valid PNG, as 16-bit grey. */
#ifndef WG_EXCHANGE_PNG_READ_H
#define WG_EXCHANGE_PNG_READ_H

#include "base/memory.h"
#include "base/source.h"

enum { WG_MAX_PNG_SIDE = 65536, WG_MAX_PNG_PIXELS = 1 << 28, WG_WHITE = UINT16_MAX };

/* What to make of a pixel that is not opaque. */
typedef enum wg_backdrop { WG_IGNORE_ALPHA, WG_ON_BLACK, WG_ON_WHITE } wg_backdrop;

typedef struct wg_greymap {
    int width, height;
    uint16_t *grey; /* row by row, in scratch memory */
} wg_greymap;

/* Values are taken as stored, with no gamma; colours give their luma. */
bool wg_png_read_grey(wg_context *context, const wg_source *source, wg_backdrop backdrop,
                      wg_greymap *picture);

#endif
