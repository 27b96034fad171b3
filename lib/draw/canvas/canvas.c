#include "draw/canvas/canvas.h"

#include "base/format.h"
#include "draw/canvas/raster.h"
#include "draw/svg/svg.h"

#include <string.h>

enum { CIRCLE_POINTS = 256, QUOTED_BYTES = 60, SHAPES_BETWEEN_POLLS = 64 };
#define SHORTEST_PATTERN 0.5f /* pixels; finer dashes are a solid line */

static wg_canvas open_canvas(wg_context *context, int width, int height)
{
    wg_context memory = wg_context_child(context);
    wg_raster *raster = WG_NEW(&memory, wg_raster, 1);
    if (raster)
        raster->memory = memory;
    else
        wg_pass_error(context, &memory);
    return (wg_canvas){context, width, height, .raster = raster};
}

wg_canvas wg_canvas_on(wg_context *context, wg_image *image)
{
    wg_canvas canvas = open_canvas(context, image->width, image->height);
    canvas.image = image;
    if (canvas.raster)
        canvas.raster->image = image;
    return canvas;
}

wg_canvas wg_canvas_svg(wg_sink *sink, int width, int height)
{
    wg_canvas canvas = open_canvas(sink->context, width, height);
    canvas.svg = sink;
    wg_svg_open(sink, width, height);
    return canvas;
}

bool wg_canvas_ready(wg_canvas *canvas)
{
    if (canvas->raster && wg_failed(&canvas->raster->memory))
        wg_pass_error(canvas->context, &canvas->raster->memory);
    if (++canvas->shapes % SHAPES_BETWEEN_POLLS == 0)
        wg_progress(canvas->context, NULL, 0, 0);
    return canvas->raster && !wg_failed(canvas->context);
}

void wg_canvas_note_illegible(wg_canvas *canvas, const char *text)
{
    char quoted[QUOTED_BYTES + sizeof "''"];
    size_t length = WG_MIN(strlen(text), QUOTED_BYTES), used = strlen(canvas->illegible);
    while (length > 0 && ((uint8_t)text[length] & 0xc0) == 0x80)
        length--;
    wg_print(quoted, sizeof quoted, "'%.*s'", (int)length, text);
    if (strstr(canvas->illegible, quoted))
        return;
    if (used + strlen(quoted) + sizeof ", " > sizeof canvas->illegible)
        canvas->unlisted++;
    else
        wg_print(canvas->illegible + used, sizeof canvas->illegible - used, "%s%s",
                 used ? ", " : "", quoted);
}

static void warn_of_illegible(const wg_canvas *canvas)
{
    char more[WG_NUMBER_SIZE + sizeof " and  more"] = "";
    if (canvas->unlisted)
        wg_print(more, sizeof more, " and %zu more", canvas->unlisted);
    wg_warn(canvas->context,
            "the font lacks letters of %s%s, which show as boxes; an SVG picture keeps them",
            canvas->illegible, more);
}

bool wg_canvas_close(wg_canvas *canvas)
{
    if (wg_canvas_ready(canvas) && *canvas->illegible)
        warn_of_illegible(canvas);
    if (wg_canvas_ready(canvas) && canvas->svg) {
        wg_put_text(canvas->svg, "</svg>\n");
        wg_sink_flush(canvas->svg);
    }
    if (canvas->raster) {
        wg_context memory = canvas->raster->memory; /* a copy, since it frees the raster itself */
        wg_context_close(&memory);
    }
    canvas->raster = NULL;
    return !wg_failed(canvas->context);
}

void wg_fill_rings(wg_canvas *canvas, const wg_point *points, const size_t *ends, size_t rings,
                   wg_colour colour)
{
    if (!wg_canvas_ready(canvas) || rings == 0 || colour.alpha == 0)
        return;
    if (canvas->svg) {
        wg_svg_path(canvas->svg, points, ends, rings, true);
        wg_svg_fill(canvas->svg, colour);
    } else {
        wg_raster_rings(canvas->raster, points, ends, rings, colour);
    }
}

void wg_fill_polygon(wg_canvas *canvas, const wg_point *points, size_t count, wg_colour colour)
{
    if (count >= 3)
        wg_fill_rings(canvas, points, &count, 1, colour);
}

void wg_fill_rectangle(wg_canvas *canvas, float x, float y, float width, float height,
                       wg_colour colour)
{
    wg_point corners[] = {{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}};
    wg_fill_polygon(canvas, corners, WG_COUNT(corners), colour);
}

void wg_fill_disc(wg_canvas *canvas, wg_point centre, float radius, wg_colour colour)
{
    if (!wg_canvas_ready(canvas) || !(radius > 0) || colour.alpha == 0)
        return;
    if (canvas->svg) {
        wg_svg_circle(canvas->svg, centre, radius);
        wg_svg_fill(canvas->svg, colour);
    } else {
        wg_raster_trace(canvas->raster, centre, radius, centre, radius);
        wg_raster_paint(canvas->raster, colour);
    }
}

/* The ends may lie far off the canvas, where a float share would be coarser than a dash. */
static wg_point precisely_between(wg_point from, wg_point to, double share)
{
    return (wg_point){(float)(from.x + ((double)to.x - from.x) * share),
                      (float)(from.y + ((double)to.y - from.y) * share)};
}

/* Narrows the shares low..high of a segment to where one coordinate is within -margin..limit. */
static void clip_shares(double from, double to, double margin, double limit, double *low,
                        double *high)
{
    if (from == to) {
        if (from < -margin || from > limit + margin)
            *high = -1;
        return;
    }
    double one = (-margin - from) / (to - from), other = (limit + margin - from) / (to - from);
    *low = WG_MAX(*low, WG_MIN(one, other));
    *high = WG_MIN(*high, WG_MAX(one, other));
}

/* `travelled` is the length of the line before this segment. Gives the segment's own length. */
static double trace_dashes(wg_canvas *canvas, wg_point from, wg_point to, wg_pen pen,
                           double travelled)
{
    double across = (double)to.x - from.x, down = (double)to.y - from.y;
    double length = sqrt(across * across + down * down), period = (double)pen.dash + pen.gap;
    if (!(length > 0) || !isfinite(length))
        return 0;
    double low = 0, high = 1;
    clip_shares(from.x, to.x, pen.width + 1, canvas->width, &low, &high);
    clip_shares(from.y, to.y, pen.width + 1, canvas->height, &low, &high);
    double first = low * length - fmod(travelled + low * length, period);
    for (int dash = 0; dash < 8 * WG_MAX_PICTURE; dash++) {
        double start = first + dash * period;
        if (low > high || start > high * length)
            break;
        if (start + pen.dash >= 0)
            wg_raster_trace(canvas->raster, precisely_between(from, to, WG_MAX(start / length, 0)),
                            pen.width / 2,
                            precisely_between(from, to, WG_MIN((start + pen.dash) / length, 1)),
                            pen.width / 2);
    }
    return length;
}

void wg_stroke(wg_canvas *canvas, const wg_point *points, size_t count, wg_pen pen)
{
    if (!wg_canvas_ready(canvas) || count == 0 || !(pen.width > 0) || pen.colour.alpha == 0)
        return;
    if (canvas->svg) {
        wg_svg_path(canvas->svg, points, &count, 1, pen.closed);
        wg_svg_stroke(canvas->svg, pen);
        return;
    }
    bool dashed = pen.gap > 0 && pen.dash + pen.gap >= SHORTEST_PATTERN;
    size_t segments = pen.closed || count == 1 ? count : count - 1;
    double travelled = 0;
    for (size_t at = 0; at < segments; at++) {
        wg_point from = points[at], to = points[at + 1 < count ? at + 1 : 0];
        if (dashed)
            travelled += trace_dashes(canvas, from, to, pen, travelled);
        else
            wg_raster_trace(canvas->raster, from, pen.width / 2, to, pen.width / 2);
    }
    wg_raster_paint(canvas->raster, pen.colour);
}

void wg_stroke_line(wg_canvas *canvas, wg_point from, wg_point to, wg_pen pen)
{
    wg_point ends[] = {from, to};
    wg_stroke(canvas, ends, 2, pen);
}

void wg_stroke_rectangle(wg_canvas *canvas, float x, float y, float width, float height, wg_pen pen)
{
    wg_point corners[] = {{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}};
    pen.closed = true;
    wg_stroke(canvas, corners, WG_COUNT(corners), pen);
}

void wg_stroke_circle(wg_canvas *canvas, wg_point centre, float radius, wg_pen pen)
{
    if (!wg_canvas_ready(canvas) || !(radius > 0))
        return;
    if (canvas->svg) {
        wg_svg_circle(canvas->svg, centre, radius);
        wg_svg_stroke(canvas->svg, pen);
        return;
    }
    /* With this many sides, none strays a twentieth of a pixel from the circle. */
    size_t count = (size_t)WG_CLAMP(10 * sqrtf(radius), 8, CIRCLE_POINTS);
    wg_point points[CIRCLE_POINTS];
    double sine, cosine, x = radius, y = 0;
    wg_sin_cos_degrees(360.0 / (double)count, &sine, &cosine);
    for (size_t at = 0; at < count; at++) {
        points[at] = (wg_point){centre.x + (float)x, centre.y + (float)y};
        double turned = x * cosine - y * sine;
        y = x * sine + y * cosine;
        x = turned;
    }
    pen.closed = true;
    wg_stroke(canvas, points, count, pen);
}

/* SVG has no such line, so it gets a stroke for each stretch of about one width. */
static void stroke_stretches(wg_canvas *canvas, const wg_point *points, const float *widths,
                             size_t count, wg_colour colour)
{
    size_t first = 0;
    for (size_t at = 1; at < count; at++) {
        if (at + 1 < count && fabsf(widths[at] - widths[first]) < widths[first] / 6)
            continue;
        wg_stroke(canvas, points + first, at - first + 1,
                  (wg_pen){colour, (widths[first] + widths[at]) / 2});
        first = at;
    }
}

void wg_stroke_tapered(wg_canvas *canvas, const wg_point *points, const float *widths, size_t count,
                       wg_colour colour)
{
    if (!wg_canvas_ready(canvas))
        return;
    if (canvas->svg) {
        stroke_stretches(canvas, points, widths, count, colour);
        return;
    }
    for (size_t at = 1; at < count; at++)
        wg_raster_trace(canvas->raster, points[at - 1], widths[at - 1] / 2, points[at],
                        widths[at] / 2);
    wg_raster_paint(canvas->raster, colour);
}

void wg_draw_image(wg_canvas *canvas, const wg_image *image, int x, int y)
{
    if (!wg_canvas_ready(canvas))
        return;
    if (canvas->svg) {
        wg_svg_image(canvas->svg, image, x, y);
        return;
    }
    int right = WG_MIN(image->width, canvas->width - x);
    for (int row = WG_MAX(0, -y); row < WG_MIN(image->height, canvas->height - y); row++) {
        for (int column = WG_MAX(0, -x); column < right; column++) {
            wg_colour colour = *wg_pixel(image, column, row);
            wg_colour *pixel = wg_pixel(canvas->image, x + column, y + row);
            if (colour.alpha == 255)
                *pixel = colour;
            else
                wg_blend(pixel, colour, 255);
        }
    }
}

void wg_group_open(wg_canvas *canvas, const char *name)
{
    if (!canvas->svg)
        return;
    wg_put_text(canvas->svg, "<g class=\"");
    wg_put_markup(canvas->svg, name);
    wg_put_text(canvas->svg, "\">\n");
}

void wg_group_close(wg_canvas *canvas)
{
    if (canvas->svg)
        wg_put_text(canvas->svg, "</g>\n");
}
