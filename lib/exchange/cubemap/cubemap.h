/* A planet's six faces, as a GPU samples them. */
#ifndef WG_EXCHANGE_CUBEMAP_H
#define WG_EXCHANGE_CUBEMAP_H

#include "base/sink.h"
#include "draw/picture.h"

enum { WG_MAX_FACE = 4096 };

typedef struct wg_cubemap_params {
    int size;          /* pixels along a face; 0 for the planet's own */
    const char *layer; /* as grey of 16 bits, in place of colours; or NULL */
    wg_picture_params picture;
} wg_cubemap_params;

wg_cubemap_params wg_cubemap_defaults(void);

/* The GPU's faces are +X, -X, +Y, -Y, +Z and -Z. */
extern const char *const wg_face_names[];
/* Writes `count` of them from `first` on, side by side, as a PNG. With a layer, sets *range to
 * the values of black and white. */
bool wg_write_cubemap(wg_sink *sink, const wg_world *world, const wg_cubemap_params *params,
                      int first, int count, wg_pair *range);

#endif
