/* Sums that spare a stage measuring again what an earlier one knew, unless another program has
 * changed the world since. */
#ifndef WG_GRAPH_CHECKSUMS_H
#define WG_GRAPH_CHECKSUMS_H

#include "world/world.h"

/* wgen-nodes' promises about where nodes are hold only until one is moved, added or removed. The
 * setting is `checksum.nodes`. */
bool wg_record_placement(wg_context *context, wg_world *world);
/* Drops those promises, with a warning, if the nodes are no longer as recorded. */
void wg_review_placement(wg_context *context, wg_world *world);

/* Whoever knows that no links cross records a sum of the network, as `checksum.links`. */
bool wg_mark_settled(wg_context *context, wg_world *world);
/* False also after a failure. */
bool wg_is_settled(wg_context *context, const wg_world *world);

#endif
