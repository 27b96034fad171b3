/* Colours of several pixels at once, for *.simd.c files alone. Channels run from 0 to 255. */
#ifndef WG_DRAW_IMAGE_COLOUR_LANES_H
#define WG_DRAW_IMAGE_COLOUR_LANES_H

#include "base/lanes.h"
#include "draw/image/colour.h"

typedef struct wg_tints {
    wg_floats red, green, blue;
} wg_tints;

WG_INLINE wg_tints wg_tints_of(wg_colour colour)
{
    return (wg_tints){wg_splat(colour.red), wg_splat(colour.green), wg_splat(colour.blue)};
}

WG_INLINE wg_tints wg_tints_mix(wg_tints from, wg_tints to, wg_floats share)
{
    return (wg_tints){from.red + (to.red - from.red) * share,
                      from.green + (to.green - from.green) * share,
                      from.blue + (to.blue - from.blue) * share};
}

#endif
