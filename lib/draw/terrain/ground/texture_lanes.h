/* Reading textures on whole vectors, for *.simd.c files. */
#ifndef WG_DRAW_TERRAIN_GROUND_TEXTURE_LANES_H
#define WG_DRAW_TERRAIN_GROUND_TEXTURE_LANES_H

#include "base/lanes.h"
#include "draw/terrain/ground/ground.h"

typedef struct wg_taps {
    wg_ints texel;
    wg_floats across, down;
} wg_taps;

WG_INLINE wg_taps wg_strip_taps(const wg_strip *strip, size_t at)
{
    wg_taps taps = {.across = wg_load(strip->across + at), .down = wg_load(strip->down + at)};
    memcpy(&taps.texel, strip->texel + at, sizeof taps.texel);
    return taps;
}

WG_INLINE wg_floats wg_read_linear(const float *texels, int stride, wg_taps taps)
{
    wg_floats upper =
        wg_between(wg_gather(texels, taps.texel), wg_gather(texels + 1, taps.texel), taps.across);
    wg_floats lower = wg_between(wg_gather(texels + stride, taps.texel),
                                 wg_gather(texels + stride + 1, taps.texel), taps.across);
    return wg_between(upper, lower, taps.down);
}

#endif
