/* What the journey adds to a network, and what a planet adds to its places. */
#ifndef WG_WORLD_JOURNEY_H
#define WG_WORLD_JOURNEY_H

#include "world/world.h"

/* Columns of `node`, from wgen-connect:
 *   role:str        one of the four below; a lair's boss is `boss`, its other nodes are `lair`
 *   depth:u32       hops from the start, locks aside
 *   difficulty:u32  rises with the keys needed, then with depth, and is higher in a lair
 *   lair:u32        which lair, from 1; 0 for none
 *   seed:u32        for the level behind the node; stays, unless it is 0
 *   key:u32         the lock that the key found here opens; 0 for none
 *   name:str        stays, unless it is wgen-connect's own and the role changes
 *   site:str        who lives in a lair, for wgen-tiles; stays as long as the role does
 *   coined:u32      see world/names.h
 * From wgen-edit, once it has changed any depth:
 *   graded:u32      the depth for which the difficulty, the boss and the level's way in were chosen
 * Column of `link`:
 *   lock:u32        locks are numbered from 1, in the order that they open; 0 for none */
#define WG_ROLE_START "start"
#define WG_ROLE_FIELD "field"
#define WG_ROLE_LAIR "lair"
#define WG_ROLE_BOSS "boss"

bool wg_is_lair_role(const char *role);

/* The column that tells which of two nodes the journey meets first: `graded`, or else `depth`. */
const char *wg_depth_column(const wg_table *nodes);

/* Columns of `node` on a planet or a flat map, from wgen-nodes:
 *   env:str    the landmass
 *   biome:str  a name from the table `biome`, or without one a guess from latitude and height
 *   port:u8    1 on the ocean's shore
 * The ocean is the body of water with the most area, joined through the cells' sides. */

/* The value of the layer `koppen` on an ice cap, where no month thaws; WG_NONE without a climate.
 */
uint32_t wg_ice_class(const wg_world *world);

/* A link's way over the ground: steps count from 0 at node a to the last at node b, placed as nodes
 * are, and joined by short arcs. A link's rows are together and in order. */
#define WG_ROUTE_SCHEMA "a:u32 b:u32 step:u32 x:fix y:fix"

/* Promises:
 *   journey A..B  one start; depths are hops; difficulty rises over that range
 *   lairs N       at most N an environment, each with a boss at its far end; none bars the way
 *   locks N       N locks that open in order, and that no path goes round
 *   lock-order    difficulty starts again at each lock, from the hardest before it
 *   bosses        no boss has a link out of its lair
 *   names         `unique`, or `given` where the user's own names repeat
 *   places        `land`, or `given` for imported points: one environment a landmass, with a port
 *   routes        every link has one; roads keep to land, and ships to water between ports
 *   roads         only ferries cross lakes, and ice is crossed only where there is no way round
 *   round-trip    some loop of routes goes round the poles' axis */

/* Parts of the stages' products. */
#define WG_JOURNEY_PRODUCTS                                                                        \
    "column:node.role column:node.depth column:node.difficulty column:node.lair column:node.key "  \
    "column:node.graded column:link.lock set:promise.journey set:promise.lairs set:promise.locks " \
    "set:promise.names "                                                                           \
    "set:promise.lock-order set:promise.bosses"
#define WG_ROUTE_PRODUCTS "table:route set:promise.routes set:promise.round-trip set:promise.roads"
#define WG_PLACES_PRODUCTS "column:node.biome column:node.port set:promise.places"

/* The start, and whatever else wgen-connect was asked for. Stale once the nodes are new. */
#define WG_JOURNEY_SETTINGS                                                                        \
    "set:journey.seed set:journey.start set:journey.locks set:journey.lairs "                      \
    "set:journey.difficulty set:journey.lair-size"

#endif
