/* The SVG behind a canvas. Each shape is opened, given its path, and closed by its paint. */
#ifndef WG_DRAW_SVG_SVG_H
#define WG_DRAW_SVG_SVG_H

#include "base/sink.h"
#include "draw/image/image.h"
#include "draw/image/shapes.h"

void wg_svg_open(wg_sink *sink, int width, int height);
void wg_svg_path(wg_sink *sink, const wg_point *points, const size_t *ends, size_t rings,
                 bool closed);
void wg_svg_circle(wg_sink *sink, wg_point centre, float radius);
void wg_svg_fill(wg_sink *sink, wg_colour colour);
void wg_svg_stroke(wg_sink *sink, wg_pen pen);

/* These are complete in themselves. */
void wg_svg_image(wg_sink *sink, const wg_image *image, int x, int y);
/* `at` is the left end of the baseline. */
void wg_svg_text(wg_sink *sink, wg_point at, float width, const char *text,
                 const wg_lettering *lettering);

/* Centred on the curve through three points. `id` must be the file's only one of that number. */
void wg_svg_text_along(wg_sink *sink, size_t id, const wg_point baseline[3], const char *text,
                       const wg_lettering *lettering);

#endif
