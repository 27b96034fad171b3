/* The explorer's chart: what is added, in ink, to the ground's washes and coasts. */
#ifndef WG_DRAW_TERRAIN_CHART_CHART_H
#define WG_DRAW_TERRAIN_CHART_CHART_H

#include "draw/canvas/occupancy.h"
#include "draw/terrain/chart/symbols.h"
#include "draw/terrain/ground/ground.h"

typedef struct wg_chart_drawing {
    const wg_scene *scene;
    const wg_ground *ground; /* NULL on a plane */
    uint32_t seed;
    int width, height;
    float unit;         /* pixels to the width of a fine line */
    float *levels;      /* of each pixel; below 0 on water */
    uint32_t *offshore; /* the square of each pixel's distance from land */
    wg_image rivers;    /* clear elsewhere */
    wg_colour ink, paper;
} wg_chart_drawing;

/* A drawing in scratch memory, whose levels are still 0. */
bool wg_chart_drawing_open(wg_context *context, const wg_scene *scene, const wg_ground *ground,
                           wg_chart_drawing *chart);
/* Paints the lines that follow the coasts of its levels. */
bool wg_chart_line_coasts(wg_context *context, wg_chart_drawing *chart, wg_image *image);
/* Opens a drawing, and paints the ground, those lines and the rivers. */
bool wg_chart_paint(wg_context *context, const wg_scene *scene, const wg_ground *ground,
                    wg_canvas *canvas, wg_chart_drawing *chart);
/* Mountains, hills, woods and dunes, clear of the signs in `room` unless that is NULL. */
bool wg_chart_symbols(wg_context *context, const wg_chart_drawing *chart, const wg_occupancy *room,
                      wg_canvas *canvas);
wg_inks wg_chart_inks(const wg_chart_drawing *chart);
/* Stains the whole picture like old paper. */
bool wg_chart_age(wg_context *context, const wg_chart_drawing *chart, wg_image *image);
/* The compass and its lines, the names of the seas, the places, the border and the title. */
bool wg_chart_decorate(wg_context *context, const wg_chart_drawing *chart, wg_canvas *canvas);

/* The compass, border and title, for any kind of chart. Set the first three and `title`. */
typedef struct wg_fittings {
    const wg_chart_drawing *chart;
    wg_canvas *canvas;
    wg_occupancy *room; /* may be NULL */
    const char *title;  /* NULL for no title or compass */
    const char *note;   /* under it */
    bool title_low;     /* at the bottom, beside the compass */
    wg_colour accent;
    wg_rectangle title_box;
    wg_point compass;
    bool has_compass, afloat;
} wg_fittings;

#define WG_CHART_BORDER 13.0f        /* line widths */
enum { WG_SMALLEST_LETTERED = 700 }; /* pixels wide */

/* Takes their room. */
void wg_fittings_place(wg_fittings *fittings);
void wg_fittings_draw_compass(const wg_fittings *fittings);
void wg_fittings_draw_frame(const wg_fittings *fittings);

/* Off the picture, the nearest pixel on it. */
static inline size_t wg_chart_pixel(const wg_chart_drawing *chart, float x, float y)
{
    return (size_t)WG_CLAMP(y, 0, (float)chart->height - 1) * (size_t)chart->width +
           (size_t)WG_CLAMP(x, 0, (float)chart->width - 1);
}

#endif
