/* The explorer's chart: what is added, in ink, to the ground's washes and coasts. */
#ifndef WG_DRAW_TERRAIN_CHART_CHART_H
#define WG_DRAW_TERRAIN_CHART_CHART_H

#include "draw/terrain/ground/ground.h"

typedef struct wg_chart_sheet {
    const wg_scene *scene;
    const wg_ground *ground;
    int width, height;
    float unit;         /* pixels to the width of a fine line */
    float *levels;      /* of each pixel; below 0 on water */
    uint32_t *offshore; /* the square of each pixel's distance from land */
    wg_image rivers;    /* clear elsewhere */
    wg_colour ink, paper;
} wg_chart_sheet;

/* Paints the ground, the lines that follow its coasts, its rivers and its symbols. The chart is
 * in scratch memory. */
bool wg_chart_paint(wg_context *context, const wg_scene *scene, const wg_ground *ground,
                    wg_canvas *canvas, wg_chart_sheet *chart);
/* Mountains, hills, woods and dunes. */
bool wg_chart_symbols(wg_context *context, const wg_chart_sheet *chart, wg_canvas *canvas);
/* Stains the whole picture like old paper. */
bool wg_chart_age(wg_context *context, const wg_chart_sheet *chart, wg_image *image);
/* The compass and its lines, the names of the seas, the places, the border and the title. */
bool wg_chart_decorate(wg_context *context, const wg_chart_sheet *chart, wg_canvas *canvas);

/* Off the picture, the nearest pixel on it. */
static inline size_t wg_chart_pixel(const wg_chart_sheet *chart, float x, float y)
{
    return (size_t)WG_CLAMP(y, 0, (float)chart->height - 1) * (size_t)chart->width +
           (size_t)WG_CLAMP(x, 0, (float)chart->width - 1);
}

#endif
