/* Colours: sRGB, with an opacity that is not multiplied in. */
#ifndef WG_DRAW_IMAGE_COLOUR_H
#define WG_DRAW_IMAGE_COLOUR_H

#include "base/context.h"
#include "base/maths.h"

typedef struct wg_colour {
    uint8_t red, green, blue, alpha;
} wg_colour;

#define WG_CLEAR ((wg_colour){0, 0, 0, 0})

/* An opaque colour from 0xRRGGBB. */
static inline wg_colour wg_rgb(uint32_t hex)
{
    return (wg_colour){(uint8_t)(hex >> 16), (uint8_t)(hex >> 8), (uint8_t)hex, 255};
}

/* Rounded, and held within 0..255. */
static inline uint8_t wg_channel(float value)
{
    return (uint8_t)(value > 0 ? (value < 255 ? value + 0.5f : 255) : 0);
}

/* `share` of the way from one colour to the other, opacity included. */
static inline wg_colour wg_colour_mix(wg_colour from, wg_colour to, float share)
{
    return (wg_colour){wg_channel(wg_lerp(from.red, to.red, share)),
                       wg_channel(wg_lerp(from.green, to.green, share)),
                       wg_channel(wg_lerp(from.blue, to.blue, share)),
                       wg_channel(wg_lerp(from.alpha, to.alpha, share))};
}

/* Darker below 1, lighter above. */
static inline wg_colour wg_colour_shade(wg_colour colour, float light)
{
    return (wg_colour){wg_channel(colour.red * light), wg_channel(colour.green * light),
                       wg_channel(colour.blue * light), colour.alpha};
}

/* With its opacity multiplied by 0..1. */
static inline wg_colour wg_colour_fade(wg_colour colour, float opacity)
{
    colour.alpha = wg_channel(colour.alpha * opacity);
    return colour;
}

/* Paints `colour` on a pixel of which it covers `cover` 255ths. The pixel's own colour counts
 * as opaque, so start a picture with a background. */
static inline void wg_blend(wg_colour *pixel, wg_colour colour, unsigned cover)
{
    unsigned share = (colour.alpha * cover + 127) / 255, rest = 255 - share;
    pixel->red = (uint8_t)((colour.red * share + pixel->red * rest + 127) / 255);
    pixel->green = (uint8_t)((colour.green * share + pixel->green * rest + 127) / 255);
    pixel->blue = (uint8_t)((colour.blue * share + pixel->blue * rest + 127) / 255);
    pixel->alpha = (uint8_t)(share + (pixel->alpha * rest + 127) / 255);
}

/* Reads #rgb, #rrggbb or #rrggbbaa. The # may be left out. */
bool wg_parse_colour(const char *text, wg_colour *colour);
/* One of an endless series in which neighbours differ clearly. */
wg_colour wg_distinct_colour(uint32_t number);

#endif
