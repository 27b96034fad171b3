/* Named colours, from share/palettes and from users' files. wgen-render(1) gives the format:
 *
 *     name    colour    at
 *     ink     #33291f
 *     sea     #0a2a5e   -6000
 *     sea     #9fd4f0   0
 *
 * A name with several rows is a list, or with `at` a ramp. Of several files, the last that has a
 * name gives all its rows, but a single colour passes on its `look` if the new one has none. */
#ifndef WG_DRAW_IMAGE_PALETTE_H
#define WG_DRAW_IMAGE_PALETTE_H

#include "base/memory.h"
#include "base/source.h"
#include "draw/image/colour.h"

typedef struct wg_swatch {
    const char *name;
    wg_colour colour;
    float at;         /* rising within a name; 0, 1, 2 and so on if the file gives none */
    const char *look; /* a tile's texture or sprite, or a stop's label in a key; empty for none */
} wg_swatch;

/* In scratch memory. Zeroed, it is empty. */
typedef WG_ARRAY(wg_swatch) wg_palette;

/* The rows of one name. */
typedef struct wg_ramp {
    const wg_swatch *stops;
    size_t count;
} wg_ramp;

bool wg_palette_add(wg_context *context, wg_palette *palette, const wg_source *source);
/* Adds share/palettes/NAME.palette, if there is one. */
bool wg_palette_add_shared(wg_context *context, wg_palette *palette, const char *name);

/* Names match in any case. `count` is 0 if the palette lacks the name. A search is linear, so
 * look colours up before a loop. */
wg_ramp wg_palette_ramp(const wg_palette *palette, const char *name);
/* The name's first colour, or else `otherwise`. */
wg_colour wg_palette_or(const wg_palette *palette, const char *name, wg_colour otherwise);
/* For a name that a built-in palette is known to have; grey if it has not. */
wg_colour wg_palette_colour(const wg_palette *palette, const char *name);
/* Blended between stops, and level beyond the ends; grey if there are none. */
wg_colour wg_ramp_at(wg_ramp ramp, float value);

#endif
