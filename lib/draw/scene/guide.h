/* The guide to a picture: where each thing lies on it, and what its signs mean, as JSON. It is
 * gathered while the picture is drawn, so the two cannot differ. Without one, these do nothing. */
#ifndef WG_DRAW_SCENE_GUIDE_H
#define WG_DRAW_SCENE_GUIDE_H

#include "draw/scene/scene.h"

typedef struct wg_guide {
    wg_context memory; /* outlives the painters' scopes */
    wg_sink spots, legend, sample;
} wg_guide;

/* It must not move until it is closed. */
void wg_guide_open(const wg_context *context, wg_guide *guide);
void wg_guide_close(wg_guide *guide);
bool wg_guide_write(wg_sink *sink, const wg_scene *scene);

/* A row of a table is drawn in this box, as a "sign", a "badge", a "name" or an "area". */
void wg_guide_spot(const wg_scene *scene, const char *table, size_t row, const char *as,
                   wg_rectangle box);

enum { WG_SAMPLE_SIDE = 40 }; /* pixels */
#define WG_SAMPLE_CENTRE ((wg_point){WG_SAMPLE_SIDE / 2.0f, WG_SAMPLE_SIDE / 2.0f})

/* An entry of the legend: draw its sample on the canvas, then name it. There must be a guide. */
wg_canvas wg_guide_sample(const wg_scene *scene);
void wg_guide_caption(const wg_scene *scene, wg_canvas *sample, const char *caption);
/* An entry that is a plain colour. */
void wg_guide_colour(const wg_scene *scene, wg_colour colour, const char *caption);

#endif
