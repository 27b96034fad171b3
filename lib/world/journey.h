/* What the journey adds to a network, and what a planet adds to its places. */
#ifndef WG_WORLD_JOURNEY_H
#define WG_WORLD_JOURNEY_H

/* Columns of `node`, from wgen-connect:
 *   role:str        one of the four below; a lair's boss is `boss`, its other nodes are `lair`
 *   depth:u32       hops from the start, locks aside
 *   difficulty:u32  rises with the keys needed, then with depth, and is higher in a lair
 *   lair:u32        which lair, from 1; 0 for none
 *   seed:u32        for the level behind the node; stays, unless it is 0
 *   key:u32         the lock that the key found here opens; 0 for none
 *   name:str        stays, unless `set coined-names` shows that all are still wgen-connect's own
 *   site:str        who lives in a lair, for wgen-tiles; stays as long as the name does
 * Column of `link`:
 *   lock:u32        locks are numbered from 1, in the order that they open; 0 for none */
#define WG_ROLE_START "start"
#define WG_ROLE_FIELD "field"
#define WG_ROLE_LAIR "lair"
#define WG_ROLE_BOSS "boss"

/* Columns of `node` on a planet, from wgen-nodes:
 *   env:str    the landmass
 *   biome:str  a name from the table `biome`, or without one a guess from latitude and height
 *   port:u8    1 on the ocean's shore
 * The ocean is the body of water with the most area, joined through the cells' sides. */

/* A link's way over a planet: steps count from 0 at node a to the last at node b, in longitude
 * and latitude, joined by short arcs. A link's rows are together and in order. */
#define WG_ROUTE_SCHEMA "a:u32 b:u32 step:u32 x:fix y:fix"

/* Promises:
 *   journey A..B  one start; depths are hops; difficulty rises over that range
 *   lairs N       at most N an environment, each with a boss at its far end; none bars the way
 *   locks N       N locks that open in order, and that no path goes round
 *   lock-order    difficulty starts again at each lock, from the hardest before it
 *   bosses        no boss has a link out of its lair
 *   names         `unique`, or `given` where the user's own names repeat
 *   places        `land`, or `given` for imported points: one environment a landmass, with a port
 *   routes        every link has one; roads keep to land, and lanes to water between ports
 *   round-trip    some loop of routes goes round the poles' axis */

/* For wg_drop(): stale once the links change. */
#define WG_JOURNEY_PRODUCTS                                                                        \
    "column:node.role column:node.depth column:node.difficulty column:node.lair "                  \
    "column:node.key column:link.lock table:route set:promise.journey "                            \
    "set:promise.lairs set:promise.locks set:promise.names set:promise.routes "                    \
    "set:promise.round-trip set:promise.lock-order set:promise.bosses set:promise.roads"

/* The start, and whatever else wgen-connect was asked for. Stale once the nodes are new. */
#define WG_JOURNEY_SETTINGS                                                                        \
    "set:journey.seed set:journey.start set:journey.locks set:journey.lairs "                      \
    "set:journey.difficulty set:journey.lair-size"

/* Stale once a planet's coasts move. */
#define WG_PLACES_PRODUCTS                                                                         \
    "column:node.biome column:node.port table:route set:promise.places set:promise.routes "        \
    "set:promise.round-trip"

#endif
