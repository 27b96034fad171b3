/* Gives every part of a plan its piece: most of them a berth first, and a piece to fit once the
 * berths are laid out. */
#ifndef WG_LEVEL_LAYOUT_CAST_H
#define WG_LEVEL_LAYOUT_CAST_H

#include "level/layout/imprints.h"

typedef struct wg_casting {
    wg_kit *kit; /* the level's own copy, which gains plain rooms */
    const char *palette;
    wg_travel travel;
    uint64_t seed;
    const bool *has_landing; /* by room */
    bool boss, needs_boss;   /* the goal is a boss zone if it can be; or else the plan is refused */
} wg_casting;

typedef struct wg_caster wg_caster;

typedef enum wg_cast_manner {
    WG_INTO_BERTHS,
    WG_AS_DRAWN,
    WG_SMALL /* as drawn, where space is short */
} wg_cast_manner;

/* It keeps what it learns of the kit in scratch memory, from one casting to the next. */
wg_caster *wg_caster_new(wg_context *context, const wg_casting *casting);
/* Gives every part a form, splitting those that need it. */
bool wg_cast_parts(wg_caster *job, wg_plan_parts *parts, wg_cast_manner manner);
/* Fails, with no error, if a piece that the plan demands does not fit after all. */
bool wg_fill_berths(wg_caster *job, wg_plan_parts *parts, wg_imprints *prints);

#endif
