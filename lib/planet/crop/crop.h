/* wgen-crop: cuts a window out of a planet as a grid, with finer relief. */
#ifndef WG_PLANET_CROP_CROP_H
#define WG_PLANET_CROP_CROP_H

#include "base/maybe.h"
#include "world/world.h"

typedef struct wg_crop_params {
    wg_maybe_pair at; /* longitude and latitude; else a stretch of coast */
    const char *node; /* the id or name of a place to have in the middle instead, or NULL */
    double span;      /* kilometres from the left edge to the right */
    wg_size size;
    double detail; /* percent of the usual finer relief */
} wg_crop_params;

/* The planet becomes the grid. */
bool wg_crop_run(wg_context *context, wg_world *world, const wg_crop_params *params);

#endif
