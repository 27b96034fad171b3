/* A piece as one part of a plan has it: its shape, and the socket that it offers on each side. */
#ifndef WG_LEVEL_LAYOUT_FORM_H
#define WG_LEVEL_LAYOUT_FORM_H

#include "kit/shape.h"

enum { WG_SIDES = 4, WG_POSES = 2 * WG_SIDES, WG_NO_SOCKET = -1 };
enum { WG_FRONT = 1 }; /* the foot of a drawing, which is where designers put the way in */

typedef struct wg_form {
    const wg_piece *piece;
    wg_shape shape;
    int socket[WG_SIDES]; /* by side as drawn */
    bool walled;          /* shut its sockets, and no tile of its floor touches the outside */
    bool needs_sockets;   /* its floor is joined up only through them, so none may be capped */
    int floor_tiles;
    wg_spot stairs; /* where they would stand, as drawn */
} wg_form;

/* Picks the sockets alone, at random among equals. */
void wg_form_sockets(const wg_kit *kit, wg_random *random, wg_form *form);
/* Makes the whole form, with its own copy of a recipe's shape: to `measure`, if it is given. */
bool wg_form_make(wg_context *context, const wg_kit *kit, wg_travel travel, const wg_piece *piece,
                  bool small, const wg_measure *measure, wg_random *random, wg_form *form);
/* False if the form has no floor where stairs would leave a way round; `context` tells of errors.
 */
bool wg_form_site_stairs(wg_context *context, const wg_kit *kit, wg_travel travel, wg_form *form);
/* Likewise, for the place that its stairs have been given. */
bool wg_form_bears_stairs(wg_context *context, const wg_kit *kit, wg_travel travel,
                          const wg_form *form);

int wg_form_side_count(const wg_form *form);

/* Poses are numbered: quarter turns, and WG_SIDES more if mirrored. */
bool wg_form_takes_pose(const wg_form *form, int pose);
/* The side, as drawn, that the pose brings round to `side`. */
static inline int wg_side_as_drawn(int pose, int side)
{
    return (pose < WG_SIDES ? side - pose : 2 - (side - pose)) & (WG_SIDES - 1);
}
/* A bit for each side on which the posed form has a socket. */
unsigned wg_form_sides(const wg_form *form, int pose);

/* The first row or column of a corridor of that width which meets the socket. */
static inline int wg_first_lane(const wg_socket *socket, int width)
{
    return (int)floor(((int)socket->facing / 90 % 2 ? socket->at.x : socket->at.y) - width / 2.0);
}

#endif
