/* What wgen-tiles writes beside layers `tile` and `zone` and table `legend`.
 *
 * Positions of type fix are in tiles from the level's top left corner, so that the tile in column
 * 3 and row 5 has its centre at 3.5, 5.5. Settings: kit, palette, site, travel, box, and for the
 * level behind a node, node, place (its name) and sea (north, east, south or west). */
#ifndef WG_WORLD_LEVEL_H
#define WG_WORLD_LEVEL_H

#include "base/number.h"

#include <string.h>

/* Ids count from 1, and are the values of layer `zone`. A point of the kit is mirrored (x to -x),
 * turned clockwise about the origin, and moved by x, y. `area` counts the piece's tiles, which lie
 * within `width` by `height` from `left`, `top`. */
#define WG_PIECE_SCHEMA                                                                            \
    "id:u32 name:str group:str structure:u32 x:fix y:fix turn:fix mirror:u8 "                      \
    "left:i32 top:i32 width:u32 height:u32 area:u32"

/* The corners of each polygon piece, in order, as placed. */
#define WG_OUTLINE_SCHEMA "piece:u32 x:fix y:fix"

/* Pieces a and b meet by their sockets, which lie at ax, ay and bx, by. `kind` is fit, gap or meet
 * within a structure, and passage or loop for a way that was laid, whose length is `gap`. */
#define WG_JOINT_SCHEMA                                                                            \
    "a:u32 b:u32 socket_a:u32 socket_b:u32 gap:fix kind:str ax:fix ay:fix bx:fix by:fix"

/* `max` is 0 for no limit. `kind` is plain, optional or boss. */
#define WG_GROUP_SCHEMA "name:str max:u32 kind:str min:u32"

/* The kit's pieces that have a least or a greatest count; `max` is 0 for no limit. */
#define WG_QUOTA_SCHEMA "name:str min:u32 max:u32"

/* Every box, by its top left tile. `state` is filled, empty (it defeated every attempt) or open
 * (it is not on buildable ground). */
#define WG_BOX_SCHEMA "x:i32 y:i32 state:str"

/* Team 0 is the player's, or nobody's. */
#define WG_MARK_SCHEMA "x:i32 y:i32 slot:str what:str team:u32 difficulty:u32"

/* More columns of `mark`: how many stand there, and how far into the level it is, from 0 to 100. */
#define WG_MARK_PACING "count:u32 progress:u8"

/* The slots that mean something to the tools. */
#define WG_SLOT_BOSS "boss"
#define WG_SLOT_MONSTER "monster"
#define WG_SLOT_TREASURE "treasure"

static inline bool wg_is_foe(const char *slot)
{
    return !strcmp(slot, WG_SLOT_MONSTER) || !strcmp(slot, "guard") || !strcmp(slot, "trap") ||
           !strcmp(slot, WG_SLOT_BOSS);
}

/* Table `stock`, in a level with a sea: what wgen-coast may put on its islands. */
#define WG_STOCK_SCHEMA "slot:str what:str count:u32"

/* `to` is a node's id, `kind` the link's, and `lock` the key that it takes, or 0. */
#define WG_EXIT_SCHEMA "x:i32 y:i32 to:u32 kind:str lock:u32"
/* One more column of `exit`: the tiles of the border that it takes, from x, y to the right or
 * down. Without it, 1. */
#define WG_EXIT_WIDTH "width:u32"
#define WG_EXIT_ONWARD "onward:u32" /* 1 if the player comes to that node later than to this */

/* The tiles that bar a locked exit until its key is found. They are passable, as doors are. */
#define WG_GATE_SCHEMA "x:i32 y:i32 width:u32 height:u32 to:u32 lock:u32"

/* Every tile of the border is blocked, deep water, water that the travel bars, or an exit's. */
#define WG_PROMISE_CLOSED "promise.closed"
/* With its gate shut, no way leads from a locked exit to the start, even for a swimmer. */
#define WG_PROMISE_GATES "promise.gates-shut"
/* The start is by the way in, and no foe is nearer than this many tiles to it or to any exit. */
#define WG_PROMISE_ENTRANCE "promise.entrance"
/* The way from the start to each boss is at least this many steps long. */
#define WG_PROMISE_BOSS_DISTANCE "promise.boss-distance"

/* The level's tile under a drawn piece's column and row. Its turn is a multiple of 90. */
static inline void wg_piece_tile(wg_fix x, wg_fix y, wg_fix turn, bool mirror, int column, int row,
                                 int64_t *tile_x, int64_t *tile_y)
{
    int64_t across = mirror ? -1 - column : column, down = row;
    for (int64_t quarters = (turn / (90 * WG_FIX_ONE) % 4 + 4) % 4; quarters > 0; quarters--) {
        int64_t was = across;
        across = -1 - down;
        down = was;
    }
    *tile_x = x / WG_FIX_ONE + across;
    *tile_y = y / WG_FIX_ONE + down;
}

#endif
