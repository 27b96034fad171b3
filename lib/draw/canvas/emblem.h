/* The small drawings of share/emblems: places, trees, hills and the like. */
#ifndef WG_DRAW_CANVAS_EMBLEM_H
#define WG_DRAW_CANVAS_EMBLEM_H

#include "draw/canvas/canvas.h"
#include "draw/image/palette.h"

typedef struct wg_emblem {
    const char *name;
    wg_rectangle extent; /* in radii, from its centre */
    WG_ARRAY(struct wg_emblem_part) parts;
} wg_emblem;

typedef WG_ARRAY(wg_emblem) wg_emblems;

/* Adds those of share/emblems/FILE.csv, in scratch memory. */
bool wg_emblems_add(wg_context *context, const wg_palette *palette, const char *file,
                    wg_emblems *emblems);
/* NULL if there is none of that name. A search is linear. */
const wg_emblem *wg_emblem_find(const wg_emblems *emblems, const char *name);

/* `tint` colours the parts that have no colour of their own. `emblem` may be NULL. */
void wg_emblem_draw(wg_canvas *canvas, const wg_emblem *emblem, wg_point centre, float radius,
                    wg_colour tint);
wg_rectangle wg_emblem_box(const wg_emblem *emblem, wg_point centre, float radius);

#endif
