/* Where a grid's samples lie on the planet. They are part of one endless lattice, which all the
 * chunks of a window, or all the patches of a level, share. */
#ifndef WG_PLANET_CROP_FRAME_H
#define WG_PLANET_CROP_FRAME_H

#include "space/stereographic.h"

#define WG_STEP_PARTS 1024.0 /* that a point is placed to */

typedef struct wg_frame {
    int columns, rows;
    int64_t left, top; /* of the grid's first sample, in the lattice */
    double step;       /* radians between samples, where they are true to scale */
    bool patch;
    wg_stereographic view; /* of a window */
    int face;              /* of a patch */
    int64_t steps;         /* from one edge of that face to the other */
} wg_frame;

/* A column or a row. Past the edge of a patch's face it goes on over the next face. */
typedef struct wg_frame_line {
    double along, out;
    bool beyond;
} wg_frame_line;

/* These count from the grid's first sample. */
wg_frame_line wg_frame_column(const wg_frame *frame, double column);
wg_frame_line wg_frame_row(const wg_frame *frame, double row);

wg_vec3 wg_patch_crossing(const wg_frame *frame, wg_frame_line column, wg_frame_line row);

/* The unit vector where they cross: the same bits in every grid that has that sample. */
static inline wg_vec3 wg_frame_crossing(const wg_frame *frame, wg_frame_line column,
                                        wg_frame_line row)
{
    return frame->patch ? wg_patch_crossing(frame, column, row)
                        : wg_stereographic_direction(&frame->view, column.along, row.along);
}

static inline wg_vec3 wg_frame_direction(const wg_frame *frame, double column, double row)
{
    return wg_frame_crossing(frame, wg_frame_column(frame, column), wg_frame_row(frame, row));
}

/* The column and row of a direction. They are odd multiples of a small power of two, so that they
 * never lie half way between samples, and grids that meet round them alike. */
wg_pair wg_frame_point(const wg_frame *frame, wg_vec3 direction);
/* The least that samples near there are apart, as a share of `step`. */
double wg_frame_squeeze(const wg_frame *frame, wg_vec3 direction);

#endif
