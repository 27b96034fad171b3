/* Pictures made of characters, for a terminal or a text file. */
#ifndef WG_DRAW_CHARACTERS_H
#define WG_DRAW_CHARACTERS_H

#include "draw/picture.h"

/* Plain ASCII, `columns` wide. With 0, a tile map has a character for each tile. */
bool wg_write_ascii(wg_sink *sink, const wg_world *world, const wg_picture_params *params,
                    int columns);

typedef struct wg_screen {
    int columns, rows; /* the most that the picture may take; 0 rows for any number */
    bool true_colour;  /* else xterm's 256 colours */
} wg_screen;

/* Half blocks and ANSI colours, two pixels to a character. */
bool wg_write_ansi(wg_sink *sink, const wg_image *image, wg_screen terminal);

#endif
