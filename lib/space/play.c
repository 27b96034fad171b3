/* Keys are never lost, so more keys never do harm. Two things follow, which keep the work far
 * below the number of sets of keys.
 *
 * A state need not be explored if its room has been visited with all of its keys.
 *
 * A player who is stuck for good got there by a last one-way door, and a flood from that door,
 * even one that takes every key it touches, misses the goal. So it is enough to ask, of each
 * one-way door, which locks hold that flood in, and whether the door can be passed without
 * their keys. */
#include "space/play.h"

#include <string.h>

/* Doors tried and states compared before a plan counts as too tangled: about a second's work. */
#define WORK_LIMIT INT64_C(400000000)
#define WORK_BETWEEN_POLLS 200000

typedef struct state {
    uint64_t keys;
    uint32_t room, next; /* `next` is the room's visit before this one, counted from 1 */
} state;

typedef struct game {
    wg_context *context;
    const wg_plan *plan;
    wg_keyring ring;
    bool secrets;
    int64_t work, next_poll;
    WG_ARRAY(state) pending, visits;
    uint32_t *last_visit; /* by room, counted from 1; 0 if it was not reached */
    uint8_t *passed;      /* by door */
    uint32_t *queue, *flooded, flood_count;
    uint32_t *next_waiting; /* by entry of the adjacency */
} game;

static uint64_t lock_bit(const wg_keyring *ring, uint32_t lock)
{
    for (uint32_t bit = 0; lock && bit < ring->count; bit++)
        if (ring->lock[bit] == lock)
            return UINT64_C(1) << bit;
    return 0;
}

bool wg_keyring_open(wg_context *context, const wg_plan *plan, wg_keyring *ring)
{
    *ring = (wg_keyring){.room_key = WG_NEW(context, uint64_t, plan->room_count)};
    ring->door_lock = WG_NEW(context, uint64_t, plan->door_count);
    if (!ring->room_key || !ring->door_lock)
        return false;
    for (uint32_t door = 0; door < plan->door_count; door++) {
        uint32_t lock = plan->doors[door].lock;
        if (!lock || lock_bit(ring, lock))
            continue;
        if (ring->count == WG_MAX_LOCKS)
            return wg_fail_limit(context, "more than the limit of %d different locks",
                                 WG_MAX_LOCKS);
        uint32_t place = ring->count++;
        for (; place > 0 && ring->lock[place - 1] > lock; place--)
            ring->lock[place] = ring->lock[place - 1];
        ring->lock[place] = lock;
    }
    for (uint32_t door = 0; door < plan->door_count; door++)
        ring->door_lock[door] = lock_bit(ring, plan->doors[door].lock);
    for (uint32_t room = 0; room < plan->room_count; room++)
        ring->room_key[room] = lock_bit(ring, plan->rooms[room].key);
    return true;
}

static bool open_game(wg_context *context, const wg_plan *plan, game *play)
{
    *play = (game){.context = context, .plan = plan, .secrets = true};
    if (plan->start == WG_NONE || plan->goal == WG_NONE)
        return wg_fail(context, "just one room must have the role %s",
                       plan->start == WG_NONE ? "start" : "goal");
    play->last_visit = WG_NEW(context, uint32_t, plan->room_count);
    play->passed = WG_NEW(context, uint8_t, plan->door_count);
    play->queue = WG_NEW(context, uint32_t, plan->room_count);
    play->flooded = WG_NEW(context, uint32_t, plan->room_count);
    play->next_waiting = WG_NEW(context, uint32_t, 2 * (size_t)plan->door_count);
    return play->last_visit && play->passed && play->queue && play->flooded && play->next_waiting &&
           wg_keyring_open(context, plan, &play->ring);
}

static bool within_limit(game *play)
{
    if (play->work >= play->next_poll) {
        play->next_poll = play->work + WORK_BETWEEN_POLLS;
        if (!wg_progress(play->context, NULL, 0, 0))
            return false;
    }
    return play->work < WORK_LIMIT ||
           wg_fail_limit(play->context,
                         "the keys behind one-way doors can be taken in too many orders "
                         "to prove the plan; give it fewer of either");
}

static bool is_known(game *play, state at)
{
    for (uint32_t visit = play->last_visit[at.room]; visit; play->work++) {
        const state *earlier = &play->visits.items[visit - 1];
        if (!(at.keys & ~earlier->keys))
            return true;
        visit = earlier->next;
    }
    return false;
}

static bool visit(game *play, state at)
{
    const wg_plan *plan = play->plan;
    const wg_adjacency *adjacent = &plan->adjacent;
    uint32_t last = play->last_visit[at.room];
    if (last && !(play->visits.items[last - 1].keys & ~at.keys)) {
        play->visits.items[last - 1].keys = at.keys;
    } else {
        if (!WG_PUSH(play->context, play->visits, (state){at.keys, at.room, last}))
            return false;
        play->last_visit[at.room] = (uint32_t)play->visits.count;
    }
    for (uint32_t i = adjacent->first[at.room]; i < adjacent->first[at.room + 1]; i++) {
        uint32_t door = adjacent->link[i], room = adjacent->node[i];
        play->work++;
        if (!wg_door_leads_from(&plan->doors[door], at.room, play->secrets) ||
            (play->ring.door_lock[door] & ~at.keys))
            continue;
        play->passed[door] = true;
        if (!WG_PUSH(play->context, play->pending, (state){at.keys, room, 0}))
            return false;
    }
    return true;
}

/* Finds exactly the rooms and doors that a player can get to without ever holding these keys.
 * Depth first, so that the states with most keys are met before those that they make needless. */
static bool explore(game *play, uint64_t shunned)
{
    const wg_plan *plan = play->plan;
    memset(play->last_visit, 0, plan->room_count * sizeof *play->last_visit);
    memset(play->passed, 0, plan->door_count);
    play->work += plan->room_count / 8;
    play->visits.count = play->pending.count = 0;
    if (!WG_PUSH(play->context, play->pending, (state){0, plan->start, 0}))
        return false;
    while (play->pending.count) {
        state at = play->pending.items[--play->pending.count];
        at.keys |= play->ring.room_key[at.room];
        if (!(at.keys & shunned) && !is_known(play, at) && !(visit(play, at) && within_limit(play)))
            return false;
    }
    return true;
}

static void flood_room(game *play, uint32_t room, uint32_t *count)
{
    if (play->flooded[room] != play->flood_count) {
        play->flooded[room] = play->flood_count;
        play->queue[(*count)++] = room;
    }
}

/* Floods from beyond a one-way door. True if that reaches the goal, or the room before the door;
 * otherwise gives the locks that held it in. */
static bool escapes(game *play, const wg_plan_door *entered, uint64_t keys, uint64_t *holding)
{
    const wg_plan *plan = play->plan;
    const wg_adjacency *adjacent = &plan->adjacent;
    uint32_t count = 0, waiting[WG_MAX_LOCKS] = {0}; /* lists of entries, counted from 1 */
    *holding = 0;
    play->flood_count++;
    flood_room(play, entered->b, &count);
    for (uint32_t head = 0; head < count; head++) {
        uint32_t room = play->queue[head];
        uint64_t key = play->ring.room_key[room] & ~keys;
        if (room == plan->goal || room == entered->a)
            return true;
        keys |= key;
        *holding &= ~key;
        for (uint32_t i = key ? waiting[__builtin_ctzll(key)] : 0; i; i = play->next_waiting[i - 1])
            flood_room(play, adjacent->node[i - 1], &count);
        for (uint32_t i = adjacent->first[room]; i < adjacent->first[room + 1]; i++) {
            uint64_t lock = play->ring.door_lock[adjacent->link[i]] & ~keys;
            play->work++;
            if (!wg_door_leads_from(&plan->doors[adjacent->link[i]], room, play->secrets))
                continue;
            if (lock) {
                play->next_waiting[i] = waiting[__builtin_ctzll(lock)];
                waiting[__builtin_ctzll(lock)] = i + 1;
                *holding |= lock;
            } else {
                flood_room(play, adjacent->node[i], &count);
            }
        }
    }
    return false;
}

static const char *label(const game *play, uint32_t room)
{
    return wg_plan_room_label(play->context, &play->plan->rooms[room]);
}

static bool fail_stuck(const game *play, const wg_plan_door *door, uint64_t holding)
{
    const char *from = label(play, door->a), *to = label(play, door->b);
    const char *unless = play->secrets ? "" : ", but for a secret door";
    if (holding)
        return wg_fail(play->context,
                       "a player who takes the one-way door from room %s to %s without the key of "
                       "lock %u is stuck%s; move the key, or add a way back",
                       from, to, play->ring.lock[__builtin_ctzll(holding)], unless);
    return wg_fail(play->context,
                   "no way leads to the goal after the one-way door from room %s to %s%s; add a "
                   "way back",
                   from, to, unless);
}

/* The door can be passed without the keys `shunned`. Each call decides one more key, so the depth
 * is at most WG_MAX_LOCKS. */
// NOLINTNEXTLINE(misc-no-recursion)
static bool need_way_on(game *play, uint32_t door, uint64_t held, uint64_t shunned)
{
    const wg_plan_door *entered = &play->plan->doors[door];
    uint64_t holding;
    while (!escapes(play, entered, held, &holding)) {
        uint64_t undecided = holding & ~shunned, key = undecided & (0 - undecided);
        if (!key)
            return fail_stuck(play, entered, holding);
        if (!explore(play, shunned | key) ||
            (play->passed[door] && !need_way_on(play, door, held, shunned | key)))
            return false;
        held |= key;
    }
    return within_limit(play);
}

/* Follows explore(play, 0). */
static bool need_no_trap(game *play)
{
    const wg_plan *plan = play->plan;
    WG_ARRAY(uint32_t) one_way = {0};
    for (uint32_t door = 0; door < plan->door_count; door++)
        if (plan->doors[door].kind == WG_DOOR_ONEWAY && play->passed[door] &&
            !WG_PUSH(play->context, one_way, door))
            return false;
    /* The keys that every player who passes a door holds, found for all the doors at once. */
    uint64_t *held = WG_NEW(play->context, uint64_t, one_way.count);
    if (!held)
        return false;
    for (uint32_t bit = 0; one_way.count && bit < play->ring.count; bit++) {
        if (!explore(play, UINT64_C(1) << bit))
            return false;
        for (size_t i = 0; i < one_way.count; i++)
            held[i] |= (uint64_t)!play->passed[one_way.items[i]] << bit;
    }
    for (size_t i = 0; i < one_way.count; i++)
        if (!need_way_on(play, one_way.items[i], held[i], 0))
            return false;
    return true;
}

static bool fail_locked(const game *play, const wg_plan_door *door, uint32_t from)
{
    const wg_plan *plan = play->plan;
    const char *near = label(play, from), *far = label(play, door->a + door->b - from);
    for (uint32_t room = 0; room < plan->room_count; room++)
        if (plan->rooms[room].key == door->lock)
            return wg_fail(play->context,
                           "lock %u, between rooms %s and %s, cannot be opened: its key, in room "
                           "%s, cannot be brought there%s; move the key",
                           door->lock, near, far, label(play, room),
                           play->secrets ? "" : " but through a secret door");
    return wg_fail(play->context, "lock %u, between rooms %s and %s, has no key; give a room one",
                   door->lock, near, far);
}

/* Follows explore(play, 0), which missed the room. Blames the door by which it is nearest. */
static bool fail_unreached(game *play, uint32_t missed)
{
    const wg_plan *plan = play->plan;
    const wg_adjacency *adjacent = &plan->adjacent;
    uint32_t count = 0;
    play->flood_count++;
    flood_room(play, missed, &count);
    for (uint32_t head = 0; head < count; head++)
        for (uint32_t i = adjacent->first[play->queue[head]];
             i < adjacent->first[play->queue[head] + 1]; i++) {
            const wg_plan_door *door = &plan->doors[adjacent->link[i]];
            uint32_t from = adjacent->node[i];
            if (!wg_door_leads_from(door, from, play->secrets))
                continue;
            if (play->last_visit[from])
                return fail_locked(play, door, from);
            flood_room(play, from, &count);
        }
    if (!play->secrets)
        return wg_fail(play->context,
                       "the goal, room %s, lies behind a secret door; add a way that can be seen",
                       label(play, missed));
    return wg_fail(play->context, "no way leads from the start to room %s; add a door",
                   label(play, missed));
}

static bool need_winnable(game *play)
{
    const wg_plan *plan = play->plan;
    if (!explore(play, 0))
        return false;
    if (!play->last_visit[plan->goal])
        return fail_unreached(play, plan->goal);
    for (uint32_t room = 0; play->secrets && room < plan->room_count; room++)
        if (!play->last_visit[room])
            return fail_unreached(play, room);
    return need_no_trap(play);
}

bool wg_plan_need_winnable(wg_context *context, const wg_plan *plan)
{
    wg_scope scope = wg_scope_open(context);
    game play;
    bool has_secrets = false, won = open_game(context, plan, &play) && need_winnable(&play);
    for (uint32_t door = 0; door < plan->door_count; door++)
        has_secrets = has_secrets || plan->doors[door].kind == WG_DOOR_SECRET;
    play.secrets = false;
    won = won && (!has_secrets || need_winnable(&play));
    wg_scope_close(context, scope);
    return won;
}

static bool need_guarded(game *play, bool goal_too)
{
    const wg_plan *plan = play->plan;
    for (uint32_t bit = 0; bit < play->ring.count; bit++) {
        if (!explore(play, UINT64_C(1) << bit))
            return false;
        for (const wg_plan_door *door = plan->doors; door < plan->doors + plan->door_count; door++)
            if (door->lock == play->ring.lock[bit] && play->last_visit[door->a] &&
                play->last_visit[door->b])
                return wg_fail(play->context,
                               "lock %u, between rooms %s and %s, can be walked round", door->lock,
                               label(play, door->a), label(play, door->b));
    }
    if (!goal_too || !play->ring.count)
        return true;
    for (uint32_t room = 0; room < plan->room_count; room++)
        play->ring.room_key[room] = 0;
    return explore(play, 0) &&
           (!play->last_visit[plan->goal] || wg_fail(play->context, "the goal is behind no lock"));
}

bool wg_plan_need_guarded(wg_context *context, const wg_plan *plan, bool goal_too)
{
    wg_scope scope = wg_scope_open(context);
    game play;
    bool guarded = open_game(context, plan, &play) && need_guarded(&play, goal_too);
    wg_scope_close(context, scope);
    return guarded;
}
