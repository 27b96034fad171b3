/* On a vast level, finds roughly where the long carves will run, so that joining need not search
 * all the sea or rock for them. */
#ifndef WG_LEVEL_FAR_WAYS_H
#define WG_LEVEL_FAR_WAYS_H

#include "level/carve.h"

/* Makes all terrain unfit to carve, but what lies near open ground or along those ways. */
bool wg_keep_to_far_ways(wg_context *context, wg_carver *carver);

#endif
