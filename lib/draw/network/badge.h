/* A lock and its key have one colour and one number, on a map, a plan or a level. */
#ifndef WG_DRAW_NETWORK_BADGE_H
#define WG_DRAW_NETWORK_BADGE_H

#include "base/format.h"
#include "draw/canvas/text.h"
#include "draw/image/palette.h"

/* `colours` is the palette's network.lock. Locks count from 1. */
static inline wg_colour wg_lock_colour(wg_ramp colours, uint32_t number)
{
    return colours.count ? colours.stops[(number - 1) % colours.count].colour : wg_rgb(0x808080);
}

/* On the emblem of a lock or a key: all of them keep the same spot clear for it. */
static inline void wg_draw_lock_number(wg_canvas *canvas, wg_point at, float radius,
                                       uint32_t number, wg_colour ink)
{
    char text[WG_NUMBER_SIZE];
    size_t digits = wg_format_integer(text, number);
    wg_lettering style = {.size = radius * (digits > 1 ? 1.4f / (float)digits : 0.95f),
                          .colour = ink,
                          .align = WG_CENTRE,
                          .bold = true};
    wg_draw_text(canvas, (wg_point){at.x, at.y + 0.3f * radius + WG_CAP_HEIGHT / 2 * style.size},
                 text, &style);
}

#endif
