/* A plan as the layout sees it: parts, each of which is one piece with at most one door a side,
 * and the links between them. A room is one part, or several if it has more doors than its piece
 * has sides for. Stairs are no link: they pair two parts, which lie one above the other.
 *
 * Link i has the darts 2i and 2i + 1, which leave its two ends. */
#ifndef WG_LEVEL_LAYOUT_PARTS_H
#define WG_LEVEL_LAYOUT_PARTS_H

#include "level/layout/form.h"
#include "world/plan.h"

typedef struct wg_part {
    uint32_t room, floor;     /* part n is the main part of room n */
    uint32_t stairs, partner; /* the door, and the part at its other end; or WG_NONE */
    uint32_t dart, degree;    /* one of the darts that leave it, and their number */
    bool has_landing;         /* the start or an exit stands where stairs would */
    uint64_t seed;            /* from the level's and its room's id */
    wg_form form;
    int least_berth; /* the side of the smallest that it might have had */
    bool is_berthed; /* its form is still a berth, and no piece's */

    /* From wg_find_faces(). */
    uint32_t parent; /* the dart that leads to it from its root's side, or WG_NONE at a root */
    uint32_t beyond; /* how many parts are reached that way, itself included */
    bool in_loop;

    /* From wg_find_entrances(). */
    uint32_t entrance; /* its dart that a player first comes in against; WG_NONE if by none */
    uint64_t depth;    /* orders the parts as a player meets them */
} wg_part;

/* A face of a block, which is a largest set of links of which any two share a loop. */
typedef struct wg_face {
    uint32_t dart, length;
    bool outer; /* it is left open, round the outside of its block */
} wg_face;

typedef struct wg_plan_parts {
    wg_context *context;
    const wg_plan *plan;
    uint32_t count, link_count;
    wg_part *part;
    uint32_t *door;        /* by link; WG_NONE within a room */
    uint32_t *tail, *next; /* by dart: the part that it leaves; the next dart clockwise there */

    /* From wg_find_faces(). */
    uint32_t *order; /* of the parts, floor by floor, each after its parent */
    uint32_t *block; /* by link: its first part, or WG_NONE for a link in no loop */
    uint32_t *face,
        *onward; /* by dart in a block: the face on its left, and that face's next dart */
    wg_face *faces;
    uint32_t face_count;
    bool *is_whole; /* by floor, from 1: all of it can be walked with no stairs */

    /* From cast.c. */
    bool keeps_limits; /* the plan demands no piece or group more often than its max */
} wg_plan_parts;

static inline uint32_t wg_head(const wg_plan_parts *parts, uint32_t dart)
{
    return parts->tail[dart ^ 1];
}

/* Whether stairs from a lower floor have fixed its place before its own floor is begun. */
static inline bool wg_is_pinned(const wg_plan_parts *parts, uint32_t part)
{
    uint32_t partner = parts->part[part].partner;
    return partner != WG_NONE && parts->part[partner].floor < parts->part[part].floor;
}

/* parts.c. Gives each room a part, and orders the darts so that no links need cross; or refuses. */
bool wg_plan_parts_open(wg_context *context, const wg_plan *plan, const bool *has_landing,
                        wg_random *random, wg_plan_parts *parts);
/* Hands some of a part's darts to new parts, until it has no more than its form has sides. */
void wg_split_part(wg_plan_parts *parts, uint32_t part);
bool wg_find_entrances(wg_plan_parts *parts);

/* faces.c. */
bool wg_find_faces(wg_plan_parts *parts);
/* Reorders the darts so that what hangs from a loop hangs where there is most room. */
bool wg_hang_outwards(wg_plan_parts *parts);

#endif
