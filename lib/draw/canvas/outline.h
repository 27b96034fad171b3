/* Smooth outlines of the regions of a grid. */
#ifndef WG_DRAW_CANVAS_OUTLINE_H
#define WG_DRAW_CANVAS_OUTLINE_H

#include "draw/canvas/canvas.h"

/* Cells of `cell` pixels a side, from the picture's top left corner. Label 0 has no outline. */
typedef struct wg_patchwork {
    int columns, rows;
    float cell;
    uint32_t *label;
} wg_patchwork;

/* Rings in order of label, as wg_fill_rings() takes them. In scratch memory. */
typedef struct wg_outlines {
    WG_ARRAY(wg_point) points;
    WG_ARRAY(uint32_t) across; /* the label on the other side of each point */
    WG_ARRAY(size_t) ends;
    WG_ARRAY(uint32_t) labels; /* of each ring */
} wg_outlines;

/* 0 off the grid. */
static inline uint32_t wg_patch_label(const wg_patchwork *patches, int column, int row)
{
    if (column < 0 || row < 0 || column >= patches->columns || row >= patches->rows)
        return 0;
    return patches->label[(size_t)row * (size_t)patches->columns + (size_t)column];
}

bool wg_outlines_trace(wg_context *context, const wg_patchwork *patches, wg_outlines *outlines);
/* Fills each label's region with colours[label]. */
void wg_outlines_fill(wg_canvas *canvas, const wg_outlines *outlines, const wg_colour *colours);
void wg_outlines_stroke(wg_canvas *canvas, const wg_outlines *outlines, wg_pen pen);
/* Strokes, once each, only the borders between two labels that are not 0. */
void wg_outlines_stroke_borders(wg_canvas *canvas, const wg_outlines *outlines, wg_pen pen);

#endif
