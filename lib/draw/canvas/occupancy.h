/* Which parts of a picture are taken, so that lettering and ornament overlap nothing. */
#ifndef WG_DRAW_CANVAS_OCCUPANCY_H
#define WG_DRAW_CANVAS_OCCUPANCY_H

#include "draw/image/shapes.h"

/* What may take room, as bits. */
enum { WG_BY_ROAD = 1, WG_BY_SIGN = 2, WG_BY_ORNAMENT = 4, WG_BY_ANYTHING = 7 };

typedef struct wg_occupancy {
    int columns, rows;
    float cell; /* pixels */
    uint8_t *taken;
} wg_occupancy;

/* In scratch memory. */
bool wg_occupancy_open(wg_context *context, int width, int height, float cell,
                       wg_occupancy *occupancy);
/* Whether the box lies wholly on the picture, and clear of all that `by` names. */
bool wg_occupancy_is_free(const wg_occupancy *occupancy, wg_rectangle box, unsigned by);
/* Moves a box that lies in a corner, if need be, to another corner or along the picture's sides:
 * clear of everything if it can be, or else of signs. False if there is no such spot. */
bool wg_occupancy_find_margin(const wg_occupancy *occupancy, wg_rectangle *box);
void wg_occupancy_take(wg_occupancy *occupancy, wg_rectangle box, unsigned by);
/* Takes what lies within `reach` of the line. */
void wg_occupancy_take_line(wg_occupancy *occupancy, wg_point from, wg_point to, float reach,
                            unsigned by);

#endif
