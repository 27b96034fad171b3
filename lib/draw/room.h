/* Which parts of a picture are taken, so that lettering and ornament overlap nothing. */
#ifndef WG_DRAW_ROOM_H
#define WG_DRAW_ROOM_H

#include "draw/emblem.h"

/* What may take room, as bits. */
enum { WG_BY_ROAD = 1, WG_BY_SIGN = 2, WG_BY_ORNAMENT = 4, WG_BY_ANYTHING = 7 };

typedef struct wg_room {
    int columns, rows;
    float cell; /* pixels */
    uint8_t *taken;
} wg_room;

/* In scratch memory. */
bool wg_room_open(wg_context *context, int width, int height, float cell, wg_room *room);
/* Whether the box lies wholly on the picture, and clear of all that `by` names. */
bool wg_room_is_free(const wg_room *room, wg_rectangle box, unsigned by);
void wg_room_take(wg_room *room, wg_rectangle box, unsigned by);
/* Takes what lies within `reach` of the line. */
void wg_room_take_line(wg_room *room, wg_point from, wg_point to, float reach, unsigned by);

#endif
