/* The plan of the level behind a node: one stage of a lair's descent. */
#ifndef WG_LEVEL_NODE_DESCENT_H
#define WG_LEVEL_NODE_DESCENT_H

#include "level/tiles.h"

/* Reads a cell of the column `plan`: the rooms at the least and the most difficulty, or 0..0 for
 * none. False if it is neither. */
bool wg_parse_plan_rooms(const char *cell, wg_range *rooms);

/* Gives `params` its opened kit and, if that is an indoor kit and the node no port, a plan and its
 * layout, and gives each way of the brief a room. All are in scratch memory. */
bool wg_plan_descent(wg_context *context, const wg_world *seeded, wg_range rooms, wg_brief *brief,
                     wg_tiles_params *params);

/* For wgen-edit. If the overworld has a plan attached under that name, gives its tables to the
 * world that is about to be made, unless that has some already. */
bool wg_take_attached_plan(wg_context *context, const wg_world *overworld, const char *name,
                           wg_world *seeded);
/* As wg_plan_descent(), with the plan in those tables. */
bool wg_follow_given_plan(wg_context *context, const wg_world *seeded, wg_brief *brief,
                          wg_tiles_params *params);

#endif
