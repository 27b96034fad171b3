/* The second, exact drawing of a plan: a rectangle for each part and each bend, and straight legs
 * of corridor between them. Lengths are in tiles. Axis 0 is x, and axis 1 is y. */
#ifndef WG_LEVEL_LAYOUT_IMPRINTS_H
#define WG_LEVEL_LAYOUT_IMPRINTS_H

#include "level/layout/lattice.h"

/* It holds the walls of every corridor that leaves it, so two that do not overlap cannot leak. */
typedef struct wg_imprint {
    uint32_t floor;
    int line[2]; /* its column and row of the lattice, from 0 */
    int at[2], size[2];
    int lane[WG_SIDES];  /* by side: from its top or left to the first lane of a corridor there */
    int depth[WG_SIDES]; /* by side: how far in that corridor reaches */

    /* Of a part. Both spots are from its top left corner. */
    int pose;
    wg_spot origin, stairs;
    int leeway[WG_SIDES]; /* of a berth, by side: the tiles beyond it that its piece may take */
} wg_imprint;

typedef struct wg_leg {
    uint32_t from, to; /* imprints; `from` is west or north of `to` */
    uint32_t link;
    int axis, least_gap;
} wg_leg;

typedef struct wg_imprints {
    wg_imprint *items; /* the parts' come first */
    wg_leg *legs;
    uint32_t count, leg_count;
    const uint8_t *side; /* by dart */
    int corridor_width;
    int size[2]; /* of all, whose top left corner is at 0, 0 */
} wg_imprints;

static inline int wg_leg_gap(const wg_imprints *prints, const wg_leg *leg)
{
    const wg_imprint *from = &prints->items[leg->from];
    return prints->items[leg->to].at[leg->axis] - from->at[leg->axis] - from->size[leg->axis];
}

static inline wg_pose wg_numbered_pose(int pose)
{
    return wg_pose_turned(pose % WG_SIDES * 90, pose >= WG_SIDES);
}

/* The socket of the dart's tail that the dart leaves by. */
static inline int wg_socket_of(const wg_plan_parts *parts, const wg_imprints *prints, uint32_t dart)
{
    uint32_t part = parts->tail[dart];
    return parts->part[part]
        .form.socket[wg_side_as_drawn(prints->items[part].pose, prints->side[dart])];
}

/* A bit for each side by which a link leaves the part. */
unsigned wg_sides_in_use(const wg_plan_parts *parts, const wg_imprints *prints, uint32_t part);

/* The floor of the leg, from socket or bend to socket or bend. */
wg_rect wg_leg_floor(const wg_imprints *prints, const wg_leg *leg);

/* Sizes a part's imprint for its pose, with corridors on the sides that are `used`. */
void wg_size_imprint(const wg_form *form, unsigned used, int corridor_width, wg_imprint *print);

/* imprints.c: poses the parts of a finished lattice, and sizes everything. */
bool wg_imprints_open(wg_part_lattice *lattice, const wg_kit *kit, wg_imprints *prints);

/* squeeze.c: positions them, first along that axis. */
bool wg_squeeze(const wg_plan_parts *parts, wg_imprints *prints, int axis);

/* leeway.c: shares out the rock beside the berths. */
bool wg_give_leeway(const wg_plan_parts *parts, wg_imprints *prints);

#endif
