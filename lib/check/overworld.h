/* The checks and statistics of an overworld's shape, which overworld_family.c lists. */
#ifndef WG_CHECK_OVERWORLD_H
#define WG_CHECK_OVERWORLD_H

#include "check/check.h"
#include "space/link_index.h"

#define WG_MOST_PROMISED 1e9 /* no count, length or angle can be more */

bool wg_verify_count(wg_context *context, const wg_subject *subject);
bool wg_verify_spacing(wg_context *context, const wg_subject *subject);
bool wg_verify_floor(wg_context *context, const wg_subject *subject);
bool wg_verify_territories(wg_context *context, const wg_subject *subject);
bool wg_verify_clearance(wg_context *context, const wg_subject *subject);
bool wg_verify_uncrossed(wg_context *context, const wg_subject *subject);

bool wg_verify_connected(wg_context *context, const wg_subject *subject);
bool wg_verify_environments(wg_context *context, const wg_subject *subject);
bool wg_verify_gates(wg_context *context, const wg_subject *subject);

bool wg_verify_min_angle(wg_context *context, const wg_subject *subject);
bool wg_verify_max_degree(wg_context *context, const wg_subject *subject);
bool wg_verify_detour(wg_context *context, const wg_subject *subject);

bool wg_describe_overworld(wg_context *context, const wg_world *world, wg_facts *facts);

/* By row: whether the table `waiver` excuses the node from the promise. */
bool *wg_waived_nodes(wg_context *context, const wg_network *network, const char *promise);

#endif
