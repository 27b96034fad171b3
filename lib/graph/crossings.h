/* Settles each crossing in favour of the shorter link. */
#ifndef WG_GRAPH_CROSSINGS_H
#define WG_GRAPH_CROSSINGS_H

#include "graph/board.h"

/* Takes the web's links in the order of wg_board_rank(), and sets `dropped` for each that meets a
 * kept one anywhere but at a shared end, or runs through a third site. */
bool wg_settle_crossings(wg_context *context, const wg_board *board, const wg_web *web,
                         bool *dropped);
/* The same, link by link. The other takes this way only when it cannot list the conflicts fast. */
bool wg_settle_in_turn(wg_context *context, const wg_board *board, const wg_web *web,
                       bool *dropped);

/* wgen-prune records a digest of what it has settled, as `set settled`, so that wgen-connect need
 * search for crossings only if the nodes or links have been edited since. */
bool wg_mark_settled(wg_context *context, const wg_board *board, const wg_web *web,
                     const bool *dropped);
bool wg_is_settled(const wg_board *board, const wg_web *web);

#endif
