/* Takes back what wgen-connect did, so that a second run starts from where the first did. */
#ifndef WG_GRAPH_UNDO_H
#define WG_GRAPH_UNDO_H

#include "world/world.h"

/* Drops the journey, the waivers and the added links that are not pinned, and gives the others
 * their kinds back. */
bool wg_undo_connect(wg_context *context, wg_world *world);

/* Notes the user's own links that have one of wgen-connect's kinds. */
bool wg_note_given_links(wg_context *context, wg_world *world);
/* Notes the link in that row, before its kind is changed. */
bool wg_note_given_link(wg_context *context, wg_world *world, size_t row);

#endif
