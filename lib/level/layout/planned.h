/* Builds one floor of a plan as a level: the passes that stand in for socket growth. */
#ifndef WG_LEVEL_LAYOUT_PLANNED_H
#define WG_LEVEL_LAYOUT_PLANNED_H

#include "level/layout/layout.h"
#include "level/tiles/build.h"

extern const wg_method wg_planned_method;

/* Where everything lies, on all floors, in scratch memory. `blank` needs no size or tiles. */
const wg_layout *wg_lay_out_plan(const wg_build *blank);

typedef struct wg_storey {
    wg_build *build;
    const wg_layout *layout;
    uint32_t floor;
    wg_spot corner;        /* where the imprints' 0, 0 lies */
    uint32_t *room, *door; /* the layers */
    uint32_t *piece_of;    /* by part of this floor: its place in build->placed */
} wg_storey;

/* The tile of a part's stairs, or of the start or exit that it holds. */
static inline wg_spot wg_stairs_spot(const wg_storey *storey, uint32_t part)
{
    const wg_imprint *print = &storey->layout->prints.items[part];
    return (wg_spot){storey->corner.x + print->at[0] + print->stairs.x,
                     storey->corner.y + print->at[1] + print->stairs.y};
}

/* raise.c: lays the rooms, corridors, doors and stairs, so that no later rule can open or bar a
 * way. */
bool wg_raise_storey(wg_storey *storey);

/* wear.c: a leg that has been laid, and is part of that room. */
bool wg_wear_leg(const wg_storey *storey, const wg_leg *leg, uint32_t room, uint64_t seed);

/* furnish.c: the start, keys, foes and rewards. */
bool wg_furnish_storey(const wg_storey *storey);

#endif
