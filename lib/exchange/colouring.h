/* The options by which a mesh or a texture takes its colours from the picture of its world. */
#ifndef WG_EXCHANGE_COLOURING_H
#define WG_EXCHANGE_COLOURING_H

#include "base/option.h"
#include "draw/picture.h"

typedef struct wg_colouring {
    wg_maybe_int style;
    wg_source palette;
} wg_colouring;

/* For parameters with a wg_colouring called `colouring`. */
#define WG_STYLE_OPTION(type)                                                                      \
    WG_OPTIONAL("style", CHOICE, type, colouring.style), NULL,                                     \
        "how to colour the ground; by default the best that the layers allow",                     \
        .choices = wg_ground_style_names, .basic = true
#define WG_PALETTE_OPTION(type)                                                                    \
    WG_OPTION("palette", FILE, type, colouring.palette), "FILE",                                   \
        "colours to lay over the style's own", .folder = "palettes"

static inline bool wg_open_colouring(wg_context *context, const wg_world *world,
                                     const wg_colouring *colouring, wg_scene *scene)
{
    wg_picture_params picture = wg_picture_defaults();
    if (colouring->style.given)
        picture.style = (wg_style)colouring->style.value;
    picture.palette = colouring->palette;
    return wg_scene_open(context, world, &picture, scene);
}

#endif
