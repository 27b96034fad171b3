/* The checks of the journey family that have files of their own. */
#ifndef WG_CHECK_JOURNEY_H
#define WG_CHECK_JOURNEY_H

#include "check/check.h"

bool wg_verify_lairs(wg_context *context, const wg_subject *subject);
bool wg_verify_locks(wg_context *context, const wg_subject *subject);
bool wg_verify_lock_order(wg_context *context, const wg_subject *subject);
bool wg_verify_bosses(wg_context *context, const wg_subject *subject);
bool wg_verify_places(wg_context *context, const wg_subject *subject);
bool wg_verify_routes(wg_context *context, const wg_subject *subject);
bool wg_verify_roads(wg_context *context, const wg_subject *subject);
bool wg_verify_round_trip(wg_context *context, const wg_subject *subject);

/* By node: the keys in hand when it is first reached. NULL if the locks cannot be played through.
 */
const uint32_t *wg_keys_needed(wg_context *context, const wg_world *world);

#endif
