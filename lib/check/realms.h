/* The checks of realms, cultures and history. */
#ifndef WG_CHECK_REALMS_H
#define WG_CHECK_REALMS_H

#include "check/check.h"
#include "world/network.h"
#include "world/realms.h"

/* Checks that each node lies in the region of the layer, or of the outlines, that its column of the
 * same name gives. `part` gets a number below *parts for the piece of the region that it lies in,
 * or WG_NONE where that is 0; `owner` gets each piece's region, in scratch memory. */
bool wg_find_realm_parts(wg_context *context, const wg_network *network, const char *layer,
                         uint32_t *part, uint32_t **owner, uint32_t *parts);

bool wg_verify_history(wg_context *context, const wg_subject *subject);
bool wg_describe_realms(wg_context *context, const wg_world *world, wg_facts *facts);

#endif
