/* What the files of lib/stage share. */
#ifndef WG_STAGE_INSIDE_H
#define WG_STAGE_INSIDE_H

#include "stage/stage.h"

/* Adds the command to the world's history, with the options in `params` that shape a world and are
 * not as usual. */
bool wg_record_request(wg_context *context, const wg_stage *stage, const wg_request *request,
                       const void *params, wg_world *world);

/* The products of later stages that a world holds, and the state of what they were made from. */
typedef struct wg_watch {
    wg_space space;
    WG_ARRAY(struct wg_watched) products;
} wg_watch;

bool wg_watch_products(wg_context *context, const wg_stage *running, const wg_world *world,
                       wg_watch *watch);
/* Drops those whose sources have changed since, and says so. */
bool wg_drop_stale(wg_context *context, const wg_watch *watch, wg_world *world);

/* Makes the parts that the stage may write in place the world's own. */
bool wg_own_what_it_writes(wg_context *context, const wg_stage *stage, wg_world *world);

#endif
