/* Anti-aliased shapes, painted on an image or written as SVG.
 *
 * Positions are in pixels from the top left corner, so the first pixel's centre is 0.5,0.5.
 * A shape costs what it touches, may lie off the canvas, and is painted once where it overlaps
 * itself. After a failure, which sets the context's error, drawing does nothing: draw
 * everything, then check wg_canvas_close(). A canvas belongs to its context's thread. */
#ifndef WG_DRAW_CANVAS_CANVAS_H
#define WG_DRAW_CANVAS_CANVAS_H

#include "base/sink.h"
#include "draw/image/image.h"
#include "draw/image/shapes.h"

enum { WG_ILLEGIBLE_BYTES = 300 };

typedef struct wg_canvas {
    wg_context *context;
    int width, height;
    wg_image *image; /* NULL when writing SVG; otherwise free to be painted directly */
    wg_sink *svg;    /* NULL when painting */
    struct wg_raster *raster;
    size_t shapes;                      /* begun so far */
    char illegible[WG_ILLEGIBLE_BYTES]; /* the texts that have boxes for letters, as a list */
    size_t unlisted;                    /* and how many more did not fit in it */
} wg_canvas;

/* Its working memory is its own, so scopes may open and close around any drawing. */
wg_canvas wg_canvas_on(wg_context *context, wg_image *image);
wg_canvas wg_canvas_svg(wg_sink *sink, int width, int height);
/* Whether drawing should go on; passes a failure of the working memory to the canvas. */
bool wg_canvas_ready(wg_canvas *canvas);
/* For a text that the font cannot draw. */
void wg_canvas_note_illegible(wg_canvas *canvas, const char *text);
/* Ends the SVG and frees the working memory. False if anything failed. */
bool wg_canvas_close(wg_canvas *canvas);

void wg_fill_rectangle(wg_canvas *canvas, float x, float y, float width, float height,
                       wg_colour colour);
void wg_fill_polygon(wg_canvas *canvas, const wg_point *points, size_t count, wg_colour colour);
/* Several rings as one shape; ring r ends before points[ends[r]]. A hole runs the other way
 * round, and rings that share an edge leave no seam. */
void wg_fill_rings(wg_canvas *canvas, const wg_point *points, const size_t *ends, size_t rings,
                   wg_colour colour);
void wg_fill_disc(wg_canvas *canvas, wg_point centre, float radius, wg_colour colour);

void wg_stroke(wg_canvas *canvas, const wg_point *points, size_t count, wg_pen pen);
void wg_stroke_line(wg_canvas *canvas, wg_point from, wg_point to, wg_pen pen);
void wg_stroke_rectangle(wg_canvas *canvas, float x, float y, float width, float height,
                         wg_pen pen);
void wg_stroke_circle(wg_canvas *canvas, wg_point centre, float radius, wg_pen pen);
/* A line with a width at each point. */
void wg_stroke_tapered(wg_canvas *canvas, const wg_point *points, const float *widths, size_t count,
                       wg_colour colour);

/* Lays an image on the canvas, pixel for pixel; SVG holds it as a PNG. */
void wg_draw_image(wg_canvas *canvas, const wg_image *image, int x, int y);

/* Names the shapes in between, as an SVG group's class, for whoever edits the file. */
void wg_group_open(wg_canvas *canvas, const char *name);
void wg_group_close(wg_canvas *canvas);

#endif
