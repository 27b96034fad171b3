/* What joining and wgen-coast read from a level, and what they promise.
 *
 * `set tile.ROLE NAME` picks, by legend name, the tile that they lay for each role. A role with
 * no setting takes a fitting tile of the legend, or adds one under a free glyph. */
#ifndef WG_WORLD_COAST_H
#define WG_WORLD_COAST_H

#include "world/tilemap.h"

typedef enum wg_tile_role {
    WG_TILE_PASSAGE, /* floor: a carve through blocked tiles */
    WG_TILE_BRIDGE,  /* floor: a carve over water, under `walk` */
    WG_TILE_SANDBAR, /* shallow: a carve over deep water, under `wade` */
    WG_TILE_GROUND,  /* floor: new land */
    WG_TILE_BEACH,   /* floor: new land beside water */
    WG_TILE_THICKET, /* blocked: the clumps on new land */
    WG_TILE_BOULDER, /* blocked: the rarer clumps */
    WG_TILE_SHALLOW, /* shallow: water near land */
    WG_TILE_DEEP,    /* deep: the rest */
    WG_TILE_DOCK,    /* floor: never laid, but the water round it stays water */
    WG_TILE_STREAM,  /* shallow: likewise, so that padding dams no river */
    WG_TILE_ROLES
} wg_tile_role;

/* How carves through blocked tiles look: `set passage worn|built`, `set passage-width N`. */
#define WG_PASSAGE_STYLE "passage"
#define WG_PASSAGE_WIDTH "passage-width"

/* All passable tiles form one region. */
#define WG_PROMISE_REACHABLE "promise.reachable"
/* Outside zones, no deep water lies within this many tiles of land other than a bridge. */
#define WG_PROMISE_SHALLOWS "promise.shallows"

/* Outside zones, every bridge has water on two sides, or leads to a dock. */
#define WG_PROMISE_BRIDGES "promise.bridges"
/* The rows of table `waterway` that share a `body` are joined by water. */
#define WG_PROMISE_WATERWAYS "promise.waterways"

/* Water that was joined before land rose. `what` is harbour, river, or a side of the level. */
#define WG_WATERWAY_SCHEMA "x:i32 y:i32 body:u32 what:str"

/* Table `island`: the points from which islands grew. */
#define WG_ISLAND_SCHEMA "x:i32 y:i32"
/* In tiles; written only when wgen-coast stops after its first or second step. */
#define WG_COAST_DISTANCE_LAYER "coast-distance"

#define WG_COAST_PRODUCTS                                                                          \
    "table:island table:waterway layer:coast-distance set:promise.reachable "                      \
    "set:promise.shallows set:promise.waterways"

#endif
