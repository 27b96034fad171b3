/* Nodes from a spreadsheet of points. */
#ifndef WG_EXCHANGE_POINTS_H
#define WG_EXCHANGE_POINTS_H

#include "base/source.h"
#include "world/world.h"

/* Gives a new world a plane or a sphere with the points as its nodes. Given a planet, puts them
 * on it in place of any network that it has. */
bool wg_import_points(wg_context *context, const wg_source *source, wg_world *world);

#endif
