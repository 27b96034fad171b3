/* All of a TIFF that comes before its pixels: the header, the directory of tags, and the values
 * that do not fit in their tags. A tag with no values is left out. */
#ifndef WG_EXCHANGE_GEOTIFF_TIFF_HEAD_H
#define WG_EXCHANGE_GEOTIFF_TIFF_HEAD_H

#include "base/sink.h"

enum { WG_TIFF_TEXT = 2, WG_TIFF_SHORT = 3, WG_TIFF_LONG = 4, WG_TIFF_DOUBLE = 12 };

typedef struct wg_tiff_tag {
    int number, type;
    size_t count;
    const void *values;
} wg_tiff_tag;

size_t wg_tiff_head_size(const wg_tiff_tag *tags, size_t count);
void wg_put_tiff_head(wg_sink *sink, const wg_tiff_tag *tags, size_t count);

#endif
