/* Turns a level's empty water into places to go. */
#ifndef WG_LEVEL_COAST_H
#define WG_LEVEL_COAST_H

#include "base/maybe.h"
#include "world/coast.h"

/* Numbered from 1, as --stop-after takes them. */
typedef enum wg_coast_step {
    WG_COAST_POINTS = 1,
    WG_COAST_DISTANCE,
    WG_COAST_LAND,
    WG_COAST_FILL,
    WG_COAST_DEPTH,
    WG_COAST_JOIN
} wg_coast_step;

enum { WG_MOST_ISLANDS = 10000, WG_WIDEST_PAD = 100 };

/* Lengths are in tiles. */
typedef struct wg_coast_params {
    int islands;
    double offshore, pad, shallows;
    double warp;         /* percent */
    double blocked;      /* percent */
    wg_maybe_int travel; /* a wg_travel, if not the world's own */
    int stop_after;      /* a wg_coast_step */
} wg_coast_params;

bool wg_coast_run(wg_context *context, wg_world *world, const wg_coast_params *params);
/* The last step alone. What the level promises of its bridges and shallows still holds. */
bool wg_coast_join(wg_context *context, wg_world *world);

#endif
