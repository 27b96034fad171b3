/* A picture for a terminal. */
#ifndef WG_DRAW_ANSI_ANSI_H
#define WG_DRAW_ANSI_ANSI_H

#include "base/sink.h"
#include "draw/image/image.h"

typedef struct wg_screen {
    int columns, rows; /* the most that the picture may take; 0 rows for any number */
    bool few_colours;  /* xterm's 256 */
} wg_screen;

/* Half blocks and ANSI colours, two pixels to a character. */
bool wg_write_ansi(wg_sink *sink, const wg_image *image, wg_screen terminal);

#endif
