/* Small pictures of things, made from a look's steps. */
#ifndef WG_DRAW_LEVEL_SPRITE_H
#define WG_DRAW_LEVEL_SPRITE_H

#include "draw/image/image.h"
#include "draw/level/looks.h"

/* No sprite reaches further than this from its own tile. */
enum { WG_SPRITE_REACH = 2 };

/* Colours are multiplied by their opacity, so that a glow can add light and hide nothing. */
typedef struct wg_cutout {
    int left, top; /* from the tile's top left corner */
    wg_image image;
} wg_cutout;

typedef struct wg_sprite {
    wg_cutout under; /* shadows and glows, which go beneath every body */
    wg_cutout body;
} wg_sprite;

/* A rectangle of an image; right and bottom are just outside it. */
typedef struct wg_image_window {
    wg_image *image;
    int left, top, right, bottom;
} wg_image_window;

/* Whether the look depends on its neighbours, so that a variant is a set of WG_JOINS_ sides. */
bool wg_look_joins(const wg_look *look);
/* In scratch memory. Variant 0 of a look that does not join is as the file draws it. */
bool wg_sprite_make(wg_context *context, const wg_look *look,
                    const wg_colour colours[WG_LOOK_COLOURS], int tile_pixels, int variant,
                    wg_sprite *sprite);
/* Pastes a cutout whose tile has its corner at x,y. */
void wg_paste(const wg_image_window *window, const wg_cutout *cutout, int x, int y);

#endif
