/* Lettering, in the stroke font of share/fonts; SVG gets real text of the same extent. */
#ifndef WG_DRAW_CANVAS_TEXT_H
#define WG_DRAW_CANVAS_TEXT_H

#include "draw/canvas/canvas.h"

/* `at` is on the baseline. `text` is UTF-8; what the font lacks is drawn as a box, and closing the
 * canvas then warns of it. */
void wg_draw_text(wg_canvas *canvas, wg_point at, const char *text, const wg_lettering *lettering);
/* In pixels, without the halo. */
float wg_text_width(wg_canvas *canvas, const char *text, const wg_lettering *lettering);
/* The text, or in scratch memory as much of it as fits the width with an ellipsis. */
const char *wg_shorten_text(wg_canvas *canvas, const char *text, const wg_lettering *lettering,
                            float width);

#endif
