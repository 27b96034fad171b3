/* Letters are traced with a pen whose width follows its direction, as a broad nib's does. Small
 * text gets a more even pen, and its baseline, small letters and capitals fall on whole pixels. */
#include "draw/canvas/text.h"

#include "base/source.h"
#include "draw/canvas/font.h"
#include "draw/canvas/raster.h"
#include "draw/svg/svg.h"

#include <string.h>

#define SLANT 0.2f         /* of italics */
#define BOLD_SPACING 0.03f /* of the size */
#define DOT_GAP 1.2f       /* pixels, at least, under a dot over a letter */
#define LARGEST_SIZE 4096.0f

/* How the font's units become pixels. */
typedef struct typeface {
    float unit, slant;
    float thick, thin, serif;     /* the pen's radii */
    float bottom, small, capital; /* the middles of level strokes, above the baseline */
} typeface;

static typeface make_face(const wg_lettering *lettering)
{
    float size = lettering->size, large = wg_smoothstep(10, 26, size);
    typeface face = {size / WG_FONT_UNITS, lettering->italic ? SLANT : 0};
    face.thick = size * (lettering->bold ? 0.062f : 0.042f) + 0.08f * (1 - large);
    face.thin = WG_MAX(size * (lettering->bold ? 0.027f : 0.02f), WG_MIN(0.46f, face.thick));
    face.serif = face.thin * wg_lerp(0.55f, 0.9f, large);
    face.bottom = face.thin;
    face.small = ceilf(size * 0.49f) - face.thin;
    face.capital = WG_MAX(roundf(size * WG_CAP_HEIGHT + 0.2f), face.small + 1) - face.thin;
    return face;
}

static wg_point place(const typeface *face, wg_point origin, wg_point point)
{
    float rise;
    if (point.y <= WG_FONT_SMALL)
        rise = wg_lerp(face->bottom, face->small, point.y / WG_FONT_SMALL);
    else if (point.y <= WG_FONT_CAPITAL)
        rise = wg_lerp(face->small, face->capital,
                       (point.y - WG_FONT_SMALL) / (WG_FONT_CAPITAL - WG_FONT_SMALL));
    else
        rise = face->capital + (point.y - WG_FONT_CAPITAL) * face->unit;
    return (wg_point){origin.x + point.x * face->unit + (rise - face->small / 2) * face->slant,
                      origin.y - rise};
}

/* The nib is held 18 degrees from level. */
static float pen_radius(const typeface *face, wg_point from, wg_point to)
{
    float across = to.x - from.x, up = to.y - from.y, broadside = up * 0.951f - across * 0.309f;
    float share = broadside * broadside / (across * across + up * up + 1e-6f);
    return wg_lerp(face->thin, face->thick, wg_smoothstep(0.1f, 1, share));
}

/* Within a curve the pen's width is shared between steps; a long line keeps its own. */
static float joint_radius(const typeface *face, const wg_pen_step *before, float own)
{
    const float longest_step = 11;
    for (int step = 1; step <= 2; step++)
        if (before[step].move != WG_LINE_TO ||
            fabsf(before[step].to.x - before[step - 1].to.x) +
                    fabsf(before[step].to.y - before[step - 1].to.y) >
                1.5f * longest_step)
            return own;
    return pen_radius(face, before[0].to, before[2].to);
}

typedef struct setting {
    wg_point origin;
    wg_point shift; /* in the font's units */
    float spread;   /* added to the pen, for a halo */
    const wg_arc
        *arc; /* if set, the letter stands upright on it, and its own middle is at `along` */
    float along;
} setting;

static wg_point onto_arc(const setting *set, wg_point point)
{
    if (!set->arc)
        return point;
    wg_point foot = wg_arc_point(set->arc, set->along, 0),
             down = wg_arc_point(set->arc, set->along, 1);
    float ahead = point.x - set->along, right = down.x - foot.x, below = down.y - foot.y;
    return (wg_point){foot.x + ahead * below + point.y * right,
                      foot.y - ahead * right + point.y * below};
}

static void trace_glyph(wg_canvas *canvas, const typeface *face, const wg_glyph *glyph, setting set)
{
    const wg_pen_step *steps = canvas->raster->font->steps.items + glyph->first;
    wg_point from = set.origin;
    for (size_t at = 0; at < glyph->count; at++) {
        wg_point to = place(face, set.origin,
                            (wg_point){steps[at].to.x + set.shift.x, steps[at].to.y + set.shift.y});
        float start = face->serif, end = face->serif;
        if (steps[at].move == WG_DOT_AT) {
            start = end = face->thick * 1.3f;
            /* In small type the dot of an i would run into its stem, and make an l of it. */
            if (steps[at].to.y + set.shift.y > WG_FONT_SMALL)
                to.y = WG_MIN(to.y, set.origin.y - face->small - face->thin - DOT_GAP - start);
            from = to;
        } else if (steps[at].move == WG_LINE_TO) {
            float own = pen_radius(face, steps[at - 1].to, steps[at].to);
            start = at >= 2 ? joint_radius(face, &steps[at - 2], own) : own;
            end = at + 1 < glyph->count ? joint_radius(face, &steps[at - 1], own) : own;
        }
        /* A stem's round end must not bulge past the thin serif that it stands on. */
        wg_point first = from, last = to;
        if (steps[at].move == WG_LINE_TO && fabsf(to.y - from.y) > 4 * face->thick) {
            float inset = (start - face->thin) / fabsf(to.y - from.y) * 0.7f;
            first = wg_point_between(from, to, inset);
            last = wg_point_between(to, from, inset);
        }
        if (steps[at].move != WG_MOVE_TO)
            wg_raster_trace(canvas->raster, onto_arc(&set, first), start + set.spread,
                            onto_arc(&set, last), end + set.spread);
        from = to;
    }
}

/* For Latin, Greek and Cyrillic. Greek in capitals has no stress marks. */
static uint32_t capital_of(uint32_t character)
{
    static const struct {
        uint32_t first, last, less, stride;
    } runs[] = {
        {'a', 'z', 32, 1},     {0xe0, 0xf6, 32, 1},   {0xf8, 0xfe, 32, 1},   {0x101, 0x12f, 1, 2},
        {0x133, 0x137, 1, 2},  {0x13a, 0x148, 1, 2},  {0x14b, 0x177, 1, 2},  {0x17a, 0x17e, 1, 2},
        {0x219, 0x21b, 1, 2},  {0x3ac, 0x3ac, 27, 1}, {0x3ad, 0x3ad, 24, 1}, {0x3ae, 0x3ae, 23, 1},
        {0x3af, 0x3af, 22, 1}, {0x3c2, 0x3c2, 31, 1}, {0x3b1, 0x3cb, 32, 1}, {0x3cc, 0x3cc, 45, 1},
        {0x3cd, 0x3cd, 40, 1}, {0x3ce, 0x3ce, 37, 1}, {0x430, 0x44f, 32, 1}, {0x450, 0x45f, 80, 1},
        {0x491, 0x4bf, 1, 2},  {0x4d1, 0x4ff, 1, 2},  {0x259, 0x259, 202, 1}};
    for (size_t run = 0; run < WG_COUNT(runs) && character >= runs[0].first; run++)
        if (character >= runs[run].first && character <= runs[run].last &&
            (character - runs[run].first) % runs[run].stride == 0)
            return character - runs[run].less;
    return character;
}

/* Any kind of blank is a space; 0 for what has no shape, such as a soft hyphen or a joiner. */
static uint32_t next_shape(const char **text)
{
    uint32_t character = wg_next_character(text);
    if (character == 0xad || (character >= 0x200b && character <= 0x200f) ||
        (character >= 0xfe00 && character <= 0xfe0f) || character == 0xfeff)
        return 0;
    bool blank = character <= ' ' || (character >= 0x7f && character <= 0xa0) ||
                 (character >= 0x2000 && character <= 0x200a) || character == 0x202f;
    return blank ? ' ' : character;
}

static bool is_legible(const wg_font *font, const char *text)
{
    while (*text) {
        uint32_t character = next_shape(&text);
        if (character && !wg_font_has(font, character))
            return false;
    }
    return true;
}

/* Gives the text's width, and traces it too if `face` is not NULL. */
static float set_text(wg_canvas *canvas, const typeface *face, setting set, const char *text,
                      const wg_lettering *lettering)
{
    const wg_font *font = canvas->raster->font;
    float gap = (lettering->spacing + (lettering->bold ? BOLD_SPACING : 0)) * lettering->size;
    float left = set.origin.x, width = 0;
    const wg_glyph *base = NULL;
    while (*text) {
        uint32_t character = next_shape(&text);
        if (!character)
            continue;
        wg_letter letter = wg_font_letter(
            font, lettering->capitals ? capital_of(character) : character, lettering->italic);
        if (letter.base) {
            width += base ? gap : 0;
            base = letter.base;
            set.origin.x = left + width;
            width += base->advance * lettering->size / WG_FONT_UNITS;
            set.along = (set.origin.x + left + width) / 2;
        }
        if (face && letter.base)
            trace_glyph(canvas, face, base, set);
        if (face && letter.accent && base) {
            setting above = set;
            bool raised = letter.accent->top > WG_FONT_SMALL && base->top > WG_FONT_SMALL + 1;
            above.shift = (wg_point){base->advance / 2, raised ? base->top - WG_FONT_SMALL - 2 : 0};
            trace_glyph(canvas, face, letter.accent, above);
        }
    }
    return width;
}

float wg_text_width(wg_canvas *canvas, const char *text, const wg_lettering *lettering)
{
    if (wg_canvas_ready(canvas) && !canvas->raster->font)
        canvas->raster->font = wg_font_load(&canvas->raster->memory);
    return wg_canvas_ready(canvas) ? set_text(canvas, NULL, (setting){0}, text, lettering) : 0;
}

static wg_lettering with_halo_width(const wg_lettering *lettering)
{
    wg_lettering settled = *lettering;
    if (settled.halo_width <= 0)
        settled.halo_width = 0.7f + settled.size / 14;
    return settled;
}

static void paint_text(wg_canvas *canvas, setting set, const char *text,
                       const wg_lettering *lettering)
{
    if (!is_legible(canvas->raster->font, text))
        wg_canvas_note_illegible(canvas, text);
    typeface face = make_face(lettering);
    if (lettering->halo.alpha) {
        setting halo = set;
        halo.spread = lettering->halo_width;
        set_text(canvas, &face, halo, text, lettering);
        wg_raster_paint(canvas->raster, lettering->halo);
    }
    set_text(canvas, &face, set, text, lettering);
    wg_raster_paint(canvas->raster, lettering->colour);
}

void wg_draw_text(wg_canvas *canvas, wg_point at, const char *text, const wg_lettering *lettering)
{
    float width = wg_text_width(canvas, text, lettering);
    if (!(width > 0) || !(lettering->size < LARGEST_SIZE))
        return;
    wg_lettering settled = with_halo_width(lettering);
    wg_point origin = {at.x - width * (float)settled.align / 2, roundf(at.y)};
    if (canvas->svg)
        wg_svg_text(canvas->svg, origin, width, text, &settled);
    else
        paint_text(canvas, (setting){origin}, text, &settled);
}

void wg_draw_text_along(wg_canvas *canvas, const wg_arc *arc, const char *text,
                        const wg_lettering *lettering)
{
    float width = wg_text_width(canvas, text, lettering),
          drop = WG_CAP_HEIGHT * lettering->size / 2;
    if (!(width > 0) || !(lettering->size < LARGEST_SIZE))
        return;
    wg_lettering settled = with_halo_width(lettering);
    settled.align = WG_CENTRE;
    if (arc->bend == 0 && arc->way.y == 0) {
        wg_draw_text(canvas, (wg_point){arc->middle.x, arc->middle.y + drop}, text, &settled);
    } else if (canvas->svg) {
        const wg_point baseline[3] = {wg_arc_point(arc, -0.6f * width, drop),
                                      wg_arc_point(arc, 0, drop),
                                      wg_arc_point(arc, 0.6f * width, drop)};
        wg_svg_text_along(canvas->svg, canvas->shapes++, baseline, text, &settled);
    } else {
        paint_text(canvas, (setting){{-width / 2, drop}, .arc = arc}, text, &settled);
    }
}

const char *wg_shorten_text(wg_canvas *canvas, const char *text, const wg_lettering *lettering,
                            float width)
{
    float whole = wg_text_width(canvas, text, lettering);
    if (whole <= width)
        return text;
    size_t length = strlen(text), keep = (size_t)((float)length * wg_saturate(width / whole));
    for (;; keep--) {
        if (((uint8_t)text[keep] & 0xc0) == 0x80 && keep > 0)
            continue;
        const char *shorter = wg_format_text(canvas->context, "%.*s…", (int)keep, text);
        if (!shorter || keep == 0 || wg_text_width(canvas, shorter, lettering) <= width)
            return shorter ? shorter : "";
    }
}
