/* Fits a world round its pins, changing as little as will keep its promises. `before` is the world
 * as it was before the edits. */
#ifndef WG_EDIT_FIT_FIT_H
#define WG_EDIT_FIT_FIT_H

#include "edit/script/editor.h"
#include "world/network.h"

/* Whether the node was there before, but elsewhere. */
static inline bool wg_has_moved(const wg_network *now, const wg_network *was, uint32_t node)
{
    uint32_t row = wg_id_row(&was->index, now->id[node]);
    return row != WG_NONE && (was->x[row] != now->x[node] || was->y[row] != now->y[node]);
}

bool wg_fit_network(const wg_editor *editor, const wg_world *before);
bool wg_fit_journey(const wg_editor *editor, const wg_world *before);
bool wg_fit_realms(const wg_editor *editor, const wg_world *before);
bool wg_fit_sentences(wg_context *context, wg_world *world, const wg_world *before);
bool wg_fit_origins(wg_context *context, wg_world *world, const wg_world *before);
/* Leaves in `earlier` only the routes that go by sea, past no shore that differs in `world`. */
bool wg_keep_far_lanes(wg_context *context, const wg_world *world, wg_world *earlier);
bool wg_fit_tiles(wg_context *context, wg_world *world);
/* Waives the promise `clearance` for every link that an edit has brought into a disc. */
bool wg_fit_clearance(wg_context *context, wg_world *world);
/* Makes the promise `land` say what there now is. */
bool wg_fit_land(wg_context *context, wg_world *world);

/* Records how to know each pinned row of a history again, once it has been numbered afresh. */
bool wg_anchor_pins(wg_context *context, wg_world *world);
/* Gives those pins their rows' present keys, and then does as wg_restore_pins(). Fails for a row
 * that is gone. */
bool wg_follow_anchors(wg_context *context, wg_world *world, bool history_is_new, uint32_t *last);

/* Writes each pinned cell again, and fails for a pin whose row is gone. *last, unless NULL, gets
 * the row of the last pin that changed anything. */
bool wg_restore_pins(wg_context *context, wg_world *world, uint32_t *last);

/* Whether a promise holds, or is not made. Only a failure that must stop everything is an error. */
bool wg_promise_holds(wg_context *context, const wg_world *world, const char *name);
/* Fails for a promise that does not hold, unless it did not in `before` either, which may be NULL.
 * Those about the ground alone are slow, and are tried only if asked for. */
bool wg_need_promises(wg_context *context, const wg_world *world, const wg_world *before,
                      bool of_ground);

#endif
