/* A level's plan: its rooms, and the doors, locks and keys between them.
 *
 * A plan is a world in `space plan`. A level built from one carries both tables whole, the
 * setting `floor`, and the layers `room` and `door`, which hold ids or 0. */
#ifndef WG_WORLD_PLAN_H
#define WG_WORLD_PLAN_H

#include "world/network.h"

/* Ids and floors count from 1. `group` names the kit's group or piece that the room is drawn from,
 * or is empty. `key` is the lock that the key in this room opens, or 0; keys are not used up.
 * `pace` is how hard the room should be, from 0 to WG_MAX_PACE. */
#define WG_ROOM_SCHEMA "id:u32 name:str role:str group:str floor:u32 key:u32 pace:u32"

/* `kind` is one of wg_door_kind_names, and is stairs just where a and b are on different floors.
 * A one-way door leads from a to b. `lock` is 0 for none. */
#define WG_DOOR_SCHEMA "id:u32 a:u32 b:u32 kind:str lock:u32"

/* The slot of a key's mark, whose `what` is the lock's number. */
#define WG_KEY_SLOT "door-key"

enum { WG_MAX_PACE = 100, WG_MAX_ROOMS = 100000, WG_MAX_DOORS = 400000, WG_MAX_FLOORS = 1000 };

typedef enum wg_door_kind {
    WG_DOOR_OPEN,
    WG_DOOR_ONEWAY,
    WG_DOOR_SECRET,
    WG_DOOR_STAIRS
} wg_door_kind;
extern const char *const wg_door_kind_names[]; /* ends with NULL */

typedef struct wg_plan_room {
    uint32_t id, floor, key, pace;
    const char *name, *role, *group; /* never NULL */
} wg_plan_room;

typedef struct wg_plan_door {
    uint32_t id, a, b, lock; /* a and b are places in `rooms`, not ids */
    wg_door_kind kind;
} wg_plan_door;

/* In scratch memory, in the tables' order. Its texts are the world's. Two rooms may share more
 * than one door. */
typedef struct wg_plan {
    wg_plan_room *rooms;
    wg_plan_door *doors;
    uint32_t room_count, door_count;
    uint32_t floors;        /* the highest floor */
    uint32_t start, goal;   /* places in `rooms`; WG_NONE unless just one room has the role */
    wg_adjacency adjacent;  /* each room's doors, whichever way they lead */
    const wg_world *source; /* that it was read from, if any */
} wg_plan;

/* Whether the world is a plan, or a level built from one. */
bool wg_has_plan(const wg_world *world);
/* Only the ids and the doors' ends must be there: a missing floor is 1, kind open, the rest 0. */
bool wg_plan_open(wg_context *context, const wg_world *world, wg_plan *plan);
/* Works out `floors`, `start`, `goal` and `adjacent` from the rooms and doors. */
bool wg_plan_index(wg_context *context, wg_plan *plan);
/* Gives one world the other's rooms and doors, and its promise `guarded`. */
bool wg_plan_copy(wg_context *context, const wg_world *from, wg_world *to);
/* Writes both tables, replacing any of those names, with any more columns that the source's have.
 */
bool wg_plan_store(wg_context *context, const wg_plan *plan, wg_world *world);
/* For messages, in scratch memory: the name in quotes, or else the id. Never NULL. */
const char *wg_plan_room_label(wg_context *context, const wg_plan_room *room);

#endif
