#include "draw/svg/svg.h"

#include "base/base64.h"
#include "draw/png/png.h"

#define FARTHEST 1e6f /* pixels */

/* To a hundredth of a pixel. */
static void put_number(wg_sink *sink, float value)
{
    float held = value > -FARTHEST ? WG_MIN(value, FARTHEST) : -FARTHEST;
    wg_put_fix(sink, (wg_fix)round(held * 100.0) * (WG_FIX_ONE / 100));
}

static void put_attribute(wg_sink *sink, const char *name, float value)
{
    wg_put_format(sink, " %s=\"", name);
    put_number(sink, value);
    wg_put_char(sink, '"');
}

static void put_paint(wg_sink *sink, const char *name, wg_colour colour)
{
    wg_put_format(sink, " %s=\"#%02x%02x%02x\"", name, colour.red, colour.green, colour.blue);
    if (colour.alpha == 255)
        return;
    wg_put_format(sink, " %s-opacity=\"", name);
    put_number(sink, (float)colour.alpha / 255);
    wg_put_char(sink, '"');
}

void wg_svg_open(wg_sink *sink, int width, int height)
{
    wg_put_format(
        sink,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<svg xmlns=\"http://www.w3.org/2000/svg\""
        " xmlns:xlink=\"http://www.w3.org/1999/xlink\""
        " width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\""
        " stroke-linecap=\"round\" stroke-linejoin=\"round\""
        " font-family=\"Palatino, Georgia, 'Times New Roman', 'Liberation Serif', serif\">\n",
        width, height, width, height);
}

void wg_svg_path(wg_sink *sink, const wg_point *points, const size_t *ends, size_t rings,
                 bool closed)
{
    wg_put_text(sink, "<path d=\"");
    for (size_t ring = 0, first = 0; ring < rings; first = ends[ring++]) {
        for (size_t at = first; at < ends[ring]; at++) {
            wg_put_char(sink, at == first ? 'M' : ' ');
            put_number(sink, points[at].x);
            wg_put_char(sink, ',');
            put_number(sink, points[at].y);
        }
        if (ends[ring] > first && (closed || ends[ring] == first + 1))
            wg_put_char(sink, 'Z');
    }
    wg_put_char(sink, '"');
}

void wg_svg_circle(wg_sink *sink, wg_point centre, float radius)
{
    wg_put_text(sink, "<circle");
    put_attribute(sink, "cx", centre.x);
    put_attribute(sink, "cy", centre.y);
    put_attribute(sink, "r", radius);
}

void wg_svg_fill(wg_sink *sink, wg_colour colour)
{
    put_paint(sink, "fill", colour);
    wg_put_text(sink, "/>\n");
}

void wg_svg_stroke(wg_sink *sink, wg_pen pen)
{
    wg_put_text(sink, " fill=\"none\"");
    put_paint(sink, "stroke", pen.colour);
    put_attribute(sink, "stroke-width", pen.width);
    if (pen.gap > 0) {
        wg_put_text(sink, " stroke-dasharray=\"");
        put_number(sink, pen.dash);
        wg_put_char(sink, ' ');
        put_number(sink, pen.gap);
        wg_put_char(sink, '"');
    }
    wg_put_text(sink, "/>\n");
}

void wg_svg_image(wg_sink *sink, const wg_image *image, int x, int y)
{
    wg_sink file = wg_sink_to_memory(sink->context);
    if (!wg_write_png(&file, WG_PNG_RGBA, image->width, image->height, image->pixels))
        return;
    wg_put_format(sink,
                  "<image x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\""
                  " xlink:href=\"data:image/png;base64,",
                  x, y, image->width, image->height);
    wg_put_base64(sink, (const uint8_t *)file.bytes, file.size);
    wg_put_text(sink, "\"/>\n");
    wg_release(sink->context, file.bytes);
}

/* Viewers differ in their fonts, so the text is anchored as it was aligned and told its length. */
/* Ends the opening tag. */
static void put_lettering(wg_sink *sink, const wg_lettering *lettering)
{
    static const char *const anchors[] = {"start", "middle", "end"};
    wg_put_format(sink, " text-anchor=\"%s\"%s%s%s", anchors[lettering->align],
                  lettering->bold ? " font-weight=\"bold\"" : "",
                  lettering->italic ? " font-style=\"italic\"" : "",
                  lettering->capitals ? " style=\"text-transform:uppercase\"" : "");
    if (lettering->spacing > 0)
        put_attribute(sink, "letter-spacing", lettering->spacing * lettering->size);
    put_paint(sink, "fill", lettering->colour);
    if (lettering->halo.alpha) {
        put_paint(sink, "stroke", lettering->halo);
        put_attribute(sink, "stroke-width", 2 * lettering->halo_width);
        wg_put_text(sink, " paint-order=\"stroke\"");
    }
    wg_put_char(sink, '>');
}

void wg_svg_text(wg_sink *sink, wg_point at, float width, const char *text,
                 const wg_lettering *lettering)
{
    wg_put_text(sink, "<text");
    put_attribute(sink, "x", at.x + width * (float)lettering->align / 2);
    put_attribute(sink, "y", at.y);
    put_attribute(sink, "font-size", lettering->size);
    put_attribute(sink, "textLength", width);
    wg_put_format(sink, " lengthAdjust=\"%s\"",
                  lettering->spacing > 0 ? "spacing" : "spacingAndGlyphs");
    put_lettering(sink, lettering);
    wg_put_markup(sink, text);
    wg_put_text(sink, "</text>\n");
}

void wg_svg_text_along(wg_sink *sink, size_t id, const wg_point baseline[3], const char *text,
                       const wg_lettering *lettering)
{
    wg_point chord = wg_point_between(baseline[0], baseline[2], 0.5f);
    const wg_point curve[3] = {baseline[0], wg_point_between(chord, baseline[1], 2), baseline[2]};
    wg_put_format(sink, "<path id=\"line%zu\" fill=\"none\" d=\"", id);
    for (int at = 0; at < 3; at++) {
        wg_put_char(sink, "MQ "[at]);
        put_number(sink, curve[at].x);
        wg_put_char(sink, ',');
        put_number(sink, curve[at].y);
    }
    wg_put_text(sink, "\"/>\n<text");
    put_attribute(sink, "font-size", lettering->size);
    put_lettering(sink, lettering);
    wg_put_format(sink, "<textPath xlink:href=\"#line%zu\" startOffset=\"50%%\">", id);
    wg_put_markup(sink, text);
    wg_put_text(sink, "</textPath></text>\n");
}
