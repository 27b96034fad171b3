/* Plays a plan on its graph. A player takes the key of each room entered, and keeps it. */
#ifndef WG_SPACE_PLAY_H
#define WG_SPACE_PLAY_H

#include "world/plan.h"

enum { WG_MAX_LOCKS = 64 };

/* A plan's locks as bits, so that a player's keys are one number. */
typedef struct wg_keyring {
    uint32_t count, lock[WG_MAX_LOCKS]; /* rising; bit n stands for lock[n] */
    uint64_t *room_key, *door_lock;     /* 0 for none, and for a key that opens nothing */
} wg_keyring;

bool wg_keyring_open(wg_context *context, const wg_plan *plan, wg_keyring *ring);

/* Whether the door, if unlocked, can be passed from that room. */
static inline bool wg_door_leads_from(const wg_plan_door *door, uint32_t room, bool secrets)
{
    return door->kind == WG_DOOR_SECRET ? secrets : door->kind != WG_DOOR_ONEWAY || door->a == room;
}

/* Refuses, naming the lock or door at fault, unless there is one start and one goal, every room
 * can be reached, and the goal can be reached from wherever a player can get to, whether or not
 * the secret doors are found. `start` and `goal` may be one room. */
bool wg_plan_need_winnable(wg_context *context, const wg_plan *plan);

/* Refuses unless each locked door leads to a room that cannot be reached without its key. With
 * `goal_too`, the goal must be such a room if there is any lock. */
bool wg_plan_need_guarded(wg_context *context, const wg_plan *plan, bool goal_too);

#endif
