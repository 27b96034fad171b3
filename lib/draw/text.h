/* Lettering, in the stroke font of share/fonts; SVG gets real text of the same extent. */
#ifndef WG_DRAW_TEXT_H
#define WG_DRAW_TEXT_H

#include "draw/canvas.h"

/* As shares of the size: capitals' height, and the reach above and below the baseline. */
#define WG_CAP_HEIGHT 0.70f
#define WG_ASCENT 0.80f
#define WG_DESCENT 0.22f

typedef enum wg_align { WG_LEFT, WG_CENTRE, WG_RIGHT } wg_align;

typedef struct wg_lettering {
    float size; /* the em, in pixels; legible from 10 */
    wg_colour colour;
    wg_colour halo;   /* none if clear */
    float halo_width; /* pixels beyond the strokes; 0 suits the size */
    float spacing;    /* more room between letters, as a share of the size */
    wg_align align;
    bool bold, italic, capitals;
} wg_lettering;

/* `at` is on the baseline. `text` is UTF-8; what the font lacks is drawn as a small box. */
void wg_draw_text(wg_canvas *canvas, wg_point at, const char *text, const wg_lettering *lettering);
/* In pixels, without the halo. */
float wg_text_width(wg_canvas *canvas, const char *text, const wg_lettering *lettering);
/* The text, or in scratch memory as much of it as fits the width with an ellipsis. */
const char *wg_shorten_text(wg_canvas *canvas, const char *text, const wg_lettering *lettering,
                            float width);

#endif
