/* wgen-nodes' promises about where nodes are hold only until another program moves, adds or removes
 * one. The setting `checksum.nodes` lets the later stages tell without measuring. */
#ifndef WG_GRAPH_PLACEMENT_H
#define WG_GRAPH_PLACEMENT_H

#include "world/world.h"

bool wg_record_placement(wg_context *context, wg_world *world);
/* Drops those promises, with a warning, if the nodes are no longer as recorded. */
void wg_review_placement(wg_context *context, wg_world *world);

#endif
