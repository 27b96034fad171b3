/* Lets each berth spread into rock that nothing else needs, and along its own corridors. Its piece
 * then has to match it only where a mismatch would cost corridor. */
#include "level/layout/imprints.h"

enum { MOST_LEEWAY = 4 /* tiles */ };

typedef struct extent {
    int edge[WG_SIDES]; /* by side; those of the east and south are just outside it */
    uint32_t floor;
    uint32_t yields_to[2]; /* of a leg that may be shortened: the imprints at its ends */
} extent;

static extent extent_of_print(const wg_imprint *print)
{
    const int *at = print->at;
    return (extent){{at[0] + print->size[0], at[1] + print->size[1], at[0], at[1]},
                    print->floor,
                    {WG_NONE, WG_NONE}};
}

/* With its walls. */
static extent extent_of_leg(const wg_imprints *prints, const wg_leg *leg)
{
    const wg_imprint *from = &prints->items[leg->from];
    int axis = leg->axis, wall = from->at[1 - axis] + from->lane[axis] - 1;
    extent own = {.floor = from->floor, .yields_to = {leg->from, leg->to}};
    if (leg->least_gap)
        own.yields_to[0] = own.yields_to[1] = WG_NONE;
    own.edge[axis] = prints->items[leg->to].at[axis];
    own.edge[wg_opposite(axis)] = from->at[axis] + from->size[axis];
    own.edge[1 - axis] = wall + prints->corridor_width + 2;
    own.edge[wg_opposite(1 - axis)] = wall;
    return own;
}

/* The free tiles straight out from that side, up to the edge of the level. */
static int clearance(const wg_imprints *prints, const extent *all, uint32_t part, int side)
{
    const extent *own = &all[part];
    int axis = side % 2, back = wg_opposite(side), across = 1 - axis, sign = side < 2 ? 1 : -1;
    int least = side < 2 ? prints->size[axis] - own->edge[side] : own->edge[side];
    for (const extent *other = all; other < all + prints->count + prints->leg_count; other++) {
        int gap = sign * (other->edge[back] - own->edge[side]);
        if (gap >= 0 && gap < least && other->floor == own->floor && other->yields_to[0] != part &&
            other->yields_to[1] != part && other->edge[across] > own->edge[wg_opposite(across)] &&
            other->edge[wg_opposite(across)] < own->edge[across])
            least = gap;
    }
    return least;
}

bool wg_give_leeway(const wg_plan_parts *parts, wg_imprints *prints)
{
    enum { ROUNDS = 2 }; /* so that two berths share what lies between them */
    extent *all = WG_NEW(parts->context, extent, (size_t)prints->count + prints->leg_count);
    if (!all)
        return false;
    for (uint32_t i = 0; i < prints->count; i++)
        all[i] = extent_of_print(&prints->items[i]);
    for (uint32_t i = 0; i < prints->leg_count; i++)
        all[prints->count + i] = extent_of_leg(prints, &prints->legs[i]);
    for (uint32_t turn = 0; turn < ROUNDS * parts->count; turn++) {
        uint32_t part = turn % parts->count;
        if (!wg_progress(parts->context, NULL, 0, 0))
            return false;
        for (int side = 0; side < WG_SIDES && parts->part[part].is_berthed; side++) {
            int more = clearance(prints, all, part, side);
            more = WG_MIN(more, MOST_LEEWAY / ROUNDS);
            all[part].edge[side] += side < 2 ? more : -more;
            prints->items[part].leeway[side] += more;
        }
    }
    wg_release(parts->context, all);
    return true;
}
