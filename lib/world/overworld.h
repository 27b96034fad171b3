/* What wgen-nodes, wgen-prune and wgen-connect write about the shape of an overworld. */
#ifndef WG_WORLD_OVERWORLD_H
#define WG_WORLD_OVERWORLD_H

#include "world/journey.h"
#include "world/network.h"

/* One simple polygon for each environment: a run of rows with the same `env`, clockwise on the
 * page, the last corner joined to the first. `across` is the environment beyond the side that
 * starts at this corner, or empty at the edge of the world. Neighbours have the same corners
 * along their border. Square territories fill the plane's extent; organic ones make an island in
 * it. Only worlds that were scattered on a plane have this table. */
#define WG_TERRITORY_SCHEMA "env:str x:fix y:fix across:str"

/* Each pair of environments that share a border, and how many links join them. */
#define WG_BORDER_SCHEMA "a:str b:str gates:u32"

/* The nodes at which a promise gave way to a stronger one. For `environments`, a row stands for
 * the whole of that node's environment; for `clearance`, it names both ends of the link; for
 * `lairs`, the boss of a lair whose shape gave way to an edit. */
#define WG_WAIVER_SCHEMA "promise:str node:u32"

/* The links that wgen-connect was given, where it has changed their kind or might take them for its
 * own, so that another run can put them back. */
#define WG_GIVEN_LINK_SCHEMA "a:u32 b:u32 kind:str"

#define WG_KIND_LOCAL "local"
#define WG_KIND_REPAIR "repair"
#define WG_KIND_GATE "gate"
#define WG_KIND_FERRY "ferry" /* a road that has to cross a lake */
#define WG_KIND_SEA "sea"     /* exempt from every rule of geometry */

/* With `set radius auto`, a node's disc reaches this share of the way to its nearest neighbour.
 * It is below sin 60, so a node that hides a link is nearer to each end than the other end is. */
#define WG_AUTO_RADIUS 0.86

/* Settings: `radius` (auto, or a length), `min-angle`, `max-degree`, `gates` and two
 * checksums. Promises: count N, spacing D, territories, floor and clearance from wgen-nodes;
 * uncrossed, min-angle A, max-degree N and detour K from wgen-prune; connected, environments and
 * gates N from wgen-connect. */
#define WG_NETWORK_SHAPE "column:node.id column:node.x column:node.y column:link.a column:link.b"
#define WG_CONNECT_PRODUCTS                                                                        \
    "table:border set:promise.connected set:promise.environments set:promise.gates"
#define WG_PRUNE_PRODUCTS                                                                          \
    "table:waiver set:settled set:min-angle set:max-degree "                                       \
    "set:promise.uncrossed "                                                                       \
    "set:promise.min-angle "                                                                       \
    "set:promise.max-degree set:promise.detour"
#define WG_PLACEMENT_PROMISES                                                                      \
    "set:checksum.nodes set:placed set:promise.count set:promise.spacing set:promise.territories " \
    "set:promise.floor set:promise.clearance"
/* For whoever removes or moves nodes, or the ground under them. */
#define WG_NODES_PRODUCTS                                                                          \
    "table:territory table:given-link set:radius set:gates " WG_PLACEMENT_PROMISES                 \
    " " WG_JOURNEY_SETTINGS

#endif
