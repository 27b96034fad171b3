/* Pictures as uncompressed pixels. */
#ifndef WG_DRAW_RAW_RAW_H
#define WG_DRAW_RAW_RAW_H

#include "base/sink.h"
#include "draw/image/image.h"

bool wg_write_ppm(wg_sink *sink, const wg_image *image);
/* "wgenrgba", the width and height as little-endian u32, and the pixels as they are in memory. */
bool wg_write_rgba(wg_sink *sink, const wg_image *image);

#endif
