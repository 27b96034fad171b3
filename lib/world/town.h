/* What wgen-tiles adds to a level whose kit says `layout streets`.
 *
 *   layer building u32   the building that stands on the tile; 0 in its open courts
 *   layer street u32     the street, square, quay or pier
 *   set people           how many the town was made for
 *   set streets          grown, planted or strung
 *   set upstream         the side that its river comes from; and downstream */
#ifndef WG_WORLD_TOWN_H
#define WG_WORLD_TOWN_H

#include "world/world.h"

/* `door` is the front door's tile, counted row by row, and x, y the same tile. `piece` is the
 * building's row of that table, and `street` the one that its door opens on, or 0. `main` is 1 for
 * a place that a map would name. Its plot is `front` tiles along the street and `depth` back;
 * a tower of the wall has none. */
#define WG_BUILDING_SCHEMA                                                                         \
    "id:u32 kind:str name:str door:u32 x:i32 y:i32 piece:u32 street:u32 main:u8 front:u32 "        \
    "depth:u32"

/* `rank` is one of wg_street_ranks. A street runs from ax, ay to bx, by; a square has its middle
 * in both. */
#define WG_STREET_SCHEMA "id:u32 name:str rank:str ax:i32 ay:i32 bx:i32 by:i32"

/* A building has one roof or several; `building` is 0 for a solid tower. `form` is one of
 * wg_roof_forms, and `ridge` is 1 if it runs from north to south. */
#define WG_ROOF_SCHEMA                                                                             \
    "building:u32 left:i32 top:i32 width:u32 height:u32 form:str material:str storeys:u8 "         \
    "ridge:u8 "                                                                                    \
    "chimney:u8"

/* The tiles that shut each way through the town's wall. They are passable, as doors are. */
#define WG_GATEWAY_SCHEMA "x:i32 y:i32 width:u32 height:u32 name:str"

/* The corners of the town's outline, in order, which its wall follows if it has one. */
#define WG_BOUNDARY_SCHEMA "x:fix y:fix"

typedef enum wg_street_rank {
    WG_RANK_SQUARE,
    WG_RANK_MAIN,
    WG_RANK_QUAY,
    WG_RANK_STREET,
    WG_RANK_LANE,
    WG_RANK_ROAD,
    WG_RANK_TRACK,
    WG_RANK_PIER,
    WG_RANKS
} wg_street_rank;
static const char *const wg_street_ranks[] = {"square", "main",  "quay", "street", "lane",
                                              "road",   "track", "pier", NULL};

typedef enum wg_roof_form {
    WG_ROOF_GABLE,
    WG_ROOF_HIP,
    WG_ROOF_FLAT,
    WG_ROOF_SPIRE,
    WG_ROOF_DOME,
    WG_ROOF_TURRET,
    WG_ROOF_BATTLEMENT,
    WG_ROOF_NONE
} wg_roof_form;
static const char *const wg_roof_forms[] = {"gable",  "hip",        "flat", "spire", "dome",
                                            "turret", "battlement", "none", NULL};

/* Every floor tile of every building can be reached from the start and from each exit. */
#define WG_PROMISE_BUILDINGS "promise.buildings"
/* With the gateways shut, no walker can get from one side of any of them to the other. */
#define WG_PROMISE_RAMPART "promise.rampart"
/* The streets are dry and form one network, and none but a quay or pier ends at the water. */
#define WG_PROMISE_STREETS "promise.streets"

/* The inner town is the outline, shrunk towards the market to this share of its width. */
#define WG_INNER_TOWN 0.6

enum { WG_DEPTH_TO_FRONT = 2 }; /* at least, in a plot that is narrow and deep */

enum { WG_END_REACH = 2 }; /* tiles: a street ends at the water if it is this near */

/* Whether a street of that rank belongs at the water's edge. */
static inline bool wg_is_waterfront(int rank)
{
    return rank == WG_RANK_QUAY || rank == WG_RANK_PIER || rank == WG_RANK_SQUARE;
}

static inline bool wg_is_town(const wg_world *world)
{
    return wg_table_find(world, "building") && wg_layer(world, "building", WG_U32);
}

#endif
