/* The stroke font in share/fonts, whose file explains its own notation. */
#ifndef WG_DRAW_CANVAS_FONT_H
#define WG_DRAW_CANVAS_FONT_H

#include "base/sets.h"
#include "base/words.h"
#include "draw/image/shapes.h"

/* Heights in the font's own units, which are hundredths of the size. */
enum { WG_FONT_UNITS = 100, WG_FONT_SMALL = 48, WG_FONT_CAPITAL = 70 };

typedef enum wg_move { WG_MOVE_TO, WG_LINE_TO, WG_SERIF_TO, WG_DOT_AT } wg_move;

typedef struct wg_pen_step {
    wg_point to;
    wg_move move;
} wg_pen_step;

typedef struct wg_glyph {
    float advance, top;
    size_t first, count; /* of the font's steps */
} wg_glyph;

typedef struct wg_font {
    WG_ARRAY(wg_pen_step) steps;
    WG_ARRAY(wg_glyph) glyphs;
    wg_map drawn;          /* from twice a character, plus 1 for its italic, to its glyph */
    wg_map bases, accents; /* from a character to the ones that make it up */
} wg_font;

/* A character as it is drawn. Either part may be NULL. */
typedef struct wg_letter {
    const wg_glyph *base, *accent;
} wg_letter;

/* In scratch memory. */
wg_font *wg_font_load(wg_context *context);
bool wg_font_has(const wg_font *font, uint32_t character);
/* What the font lacks is a box. */
wg_letter wg_font_letter(const wg_font *font, uint32_t character, bool italic);

#endif
