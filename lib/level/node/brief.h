/* Reads, from an overworld, what the level behind one of its nodes must be. */
#ifndef WG_LEVEL_NODE_BRIEF_H
#define WG_LEVEL_NODE_BRIEF_H

#include "level/tiles.h"
#include "space/overworld_index.h"

/* Fills all but what the table of levels gives. The ways are in scratch memory. */
bool wg_brief_read(wg_context *context, const wg_overworld *overworld, uint32_t row,
                   wg_brief *brief);

/* For a level with a plan: a way by which the player must come in does not count as onward. */
bool wg_brief_spare_back_way(wg_context *context, const wg_overworld *overworld, uint32_t row,
                             wg_brief *brief);

#endif
