/* Lettering, in the stroke font of share/fonts; SVG gets real text of the same extent. */
#ifndef WG_DRAW_CANVAS_TEXT_H
#define WG_DRAW_CANVAS_TEXT_H

#include "draw/canvas/canvas.h"

/* `at` is on the baseline. `text` is UTF-8; what the font lacks is drawn as a box, and closing the
 * canvas then warns of it. */
void wg_draw_text(wg_canvas *canvas, wg_point at, const char *text, const wg_lettering *lettering);
/* A line for lettering, which passes its middle along the unit vector `way` and bends clockwise by
 * `bend` radians for each pixel. */
typedef struct wg_arc {
    wg_point middle, way;
    float bend;
} wg_arc;

/* The point that far along it, and that far to its right. */
static inline wg_point wg_arc_point(const wg_arc *arc, float along, float aside)
{
    float turn = arc->bend * along, ahead = along * (1 - turn * turn / 6) - aside * turn;
    aside = aside * (1 - turn * turn / 2) + along * turn / 2;
    return (wg_point){arc->middle.x + ahead * arc->way.x - aside * arc->way.y,
                      arc->middle.y + ahead * arc->way.y + aside * arc->way.x};
}

/* Centres the text on an arc, which runs through the middle of its capitals. */
void wg_draw_text_along(wg_canvas *canvas, const wg_arc *arc, const char *text,
                        const wg_lettering *lettering);
/* In pixels, without the halo. */
float wg_text_width(wg_canvas *canvas, const char *text, const wg_lettering *lettering);
/* The text, or in scratch memory as much of it as fits the width with an ellipsis. */
const char *wg_shorten_text(wg_canvas *canvas, const char *text, const wg_lettering *lettering,
                            float width);

#endif
