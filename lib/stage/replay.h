/* A world's history as steps that can be run again. */
#ifndef WG_STAGE_REPLAY_H
#define WG_STAGE_REPLAY_H

#include "stage/stage.h"

typedef struct wg_replay_step {
    const wg_stage *stage;
    WG_ARRAY(const char *) options; /* name, value, ..., NULL; the first step's name the seed */
} wg_replay_step;

typedef struct wg_replay {
    wg_replay_step *steps; /* in scratch memory */
    size_t count;
} wg_replay;

/* Finds the steps that make this very world with no file to read, and proves them by running them.
 * There are none if the world was imported, changed by hand or made by another release, or if one
 * on the way holds more than `most_bytes`. */
bool wg_replay_find(wg_context *context, const wg_world *world, size_t most_bytes,
                    wg_replay *replay);

#endif
