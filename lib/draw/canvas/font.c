#include "draw/canvas/font.h"

#include "base/source.h"

#include <string.h>

enum { CURVE_STEPS = 6, WIDE_BOX = 0x3013 };
#define OVAL_PULL 0.57f /* a little squarer than an ellipse, which is 0.552 */
#define SERIF_REACH 7.0f

/* Reads a number, with any sign, and moves past it and a comma after it. Digits above 9 are
 * capitals. */
static int next_number(const char **text, int base)
{
    static const char digits[] = "0123456789ABCDEF";
    int sign = **text == '-' ? -1 : 1, value = 0;
    *text += **text == '-' || **text == '+';
    for (const char *digit; (digit = memchr(digits, **text, (size_t)base)); ++*text)
        value = value * base + (int)(digit - digits);
    *text += **text == ',';
    return sign * value;
}

/* The key in `drawn` of a word such as "a", "a/" or "U+0301". */
static uint32_t named_key(const char *word)
{
    if (strncmp(word, "U+", 2) == 0) {
        word++;
        return 2 * (uint32_t)next_number(&word, 16);
    }
    uint32_t character = wg_next_character(&word);
    return 2 * character + (*word == '/');
}

static const wg_glyph *find_glyph(const wg_font *font, uint32_t character, bool italic)
{
    uint32_t index = wg_map_get(&font->drawn, 2 * (uint64_t)character + italic);
    if (index == WG_NONE)
        index = wg_map_get(&font->drawn, 2 * (uint64_t)character);
    return index == WG_NONE ? NULL : &font->glyphs.items[index];
}

static wg_point next_point(const char **text)
{
    int x = next_number(text, 10), y = next_number(text, 10);
    return (wg_point){(float)x, (float)y};
}

static void add_step(wg_context *context, wg_font *font, wg_move move, wg_point to)
{
    (void)WG_PUSH(context, font->steps, (wg_pen_step){to, move});
}

/* A cubic whose handles reach `pull` of the way to the corner. */
static void add_curve(wg_context *context, wg_font *font, wg_point from, wg_point corner,
                      wg_point to, float pull)
{
    wg_point first = wg_point_between(from, corner, pull),
             second = wg_point_between(to, corner, pull);
    for (int step = 1; step <= CURVE_STEPS; step++) {
        float share = (float)step / CURVE_STEPS;
        wg_point middle = wg_point_between(first, second, share);
        add_step(context, font, WG_LINE_TO,
                 wg_point_between(
                     wg_point_between(wg_point_between(from, first, share), middle, share),
                     wg_point_between(middle, wg_point_between(second, to, share), share), share));
    }
}

static void add_stroke(wg_context *context, wg_font *font, const char *word)
{
    wg_point from = font->steps.count ? font->steps.items[font->steps.count - 1].to : (wg_point){0};
    char kind = *word;
    word += strchr("mhvq._<", kind) != NULL;
    wg_point to = next_point(&word);
    if (kind == 'h' || kind == 'v') {
        wg_point corner = kind == 'h' ? (wg_point){to.x, from.y} : (wg_point){from.x, to.y};
        add_curve(context, font, from, corner, to, OVAL_PULL);
    } else if (kind == 'q') {
        add_curve(context, font, from, to, next_point(&word), 2.0f / 3);
    } else if (kind == '_' || kind == '<') {
        add_step(context, font, WG_MOVE_TO,
                 (wg_point){to.x - SERIF_REACH, kind == '<' ? to.y - 2 : to.y});
        add_step(context, font, WG_SERIF_TO, (wg_point){to.x + SERIF_REACH * (kind == '_'), to.y});
    } else {
        add_step(context, font,
                 kind == 'm'   ? WG_MOVE_TO
                 : kind == '.' ? WG_DOT_AT
                               : WG_LINE_TO,
                 to);
    }
}

/* Reads strokes to the end of the line, or to the word "on". */
static void add_glyph(wg_context *context, wg_font *font, uint32_t key, float advance, char **rest)
{
    wg_glyph glyph = {advance, 0, font->steps.count, 0};
    for (const char *word; (word = wg_next_word(rest)) && strcmp(word, "on") != 0;) {
        const wg_glyph *copied =
            *word == '=' ? find_glyph(font, named_key(word + 1) / 2, key % 2) : NULL;
        const char *plus = strrchr(word, '+');
        float shift = copied && plus && plus[-1] != 'U' ? (float)next_number(&plus, 10) : 0;
        if (!copied)
            add_stroke(context, font, word);
        for (size_t at = 0; copied && at < copied->count; at++) {
            wg_pen_step step = font->steps.items[copied->first + at];
            add_step(context, font, step.move, (wg_point){step.to.x + shift, step.to.y});
        }
    }
    glyph.count = font->steps.count - glyph.first;
    for (size_t at = glyph.first; at < font->steps.count; at++)
        glyph.top = WG_MAX(glyph.top, font->steps.items[at].to.y);
    if (WG_PUSH(context, font->glyphs, glyph))
        wg_map_put(context, &font->drawn, key, (uint32_t)font->glyphs.count - 1);
}

static void add_pairs(wg_context *context, wg_font *font, const char *pairs, uint32_t accent)
{
    while (pairs && *pairs) {
        uint32_t character = wg_next_character(&pairs);
        if (*pairs && wg_map_put(context, &font->bases, character, wg_next_character(&pairs)) &&
            accent)
            wg_map_put(context, &font->accents, character, accent);
    }
}

static void read_line(wg_context *context, wg_font *font, char *rest)
{
    const char *first = wg_next_word(&rest), *second = first ? wg_next_word(&rest) : NULL;
    if (!second || *first == '#')
        return;
    if (strcmp(first, "same") == 0) {
        add_pairs(context, font, second, 0);
    } else if (strcmp(first, "accent") == 0) {
        add_glyph(context, font, named_key(second), 0, &rest);
        add_pairs(context, font, wg_next_word(&rest), named_key(second) / 2);
    } else {
        add_glyph(context, font, named_key(first), (float)next_number(&second, 10), &rest);
    }
}

wg_font *wg_font_load(wg_context *context)
{
    wg_source source = wg_shared("fonts", "atlas");
    wg_font *font = WG_NEW(context, wg_font, 1);
    wg_lines lines;
    if (!font || !wg_lines_read(context, &source, &lines))
        return NULL;
    for (size_t line = 0; line < lines.count; line++)
        read_line(context, font, lines.line[line]);
    return wg_failed(context) ? NULL : font;
}

bool wg_font_has(const wg_font *font, uint32_t character)
{
    return find_glyph(font, character, false) || wg_map_get(&font->bases, character) != WG_NONE;
}

/* Chinese, Japanese, Korean and emoji, for which SVG must leave a whole square. */
static bool is_wide(uint32_t character)
{
    return (character >= 0x2e80 && character <= 0xd7a3) ||
           (character >= 0xf900 && character <= 0xfaff) ||
           (character >= 0xff01 && character <= 0xff60) || character >= 0x1f300;
}

wg_letter wg_font_letter(const wg_font *font, uint32_t character, bool italic)
{
    uint32_t base = wg_map_get(&font->bases, character);
    const wg_glyph *glyph = find_glyph(font, base == WG_NONE ? character : base, italic);
    if (glyph && glyph->advance == 0)
        return (wg_letter){NULL, glyph};
    uint32_t box = is_wide(character) ? WIDE_BOX : WG_UNKNOWN_CHARACTER;
    return (wg_letter){glyph ? glyph : find_glyph(font, box, false),
                       find_glyph(font, wg_map_get(&font->accents, character), false)};
}
