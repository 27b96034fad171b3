/* What each room holds. A piece's own slots say where things stand; the room's role and pace say
 * which of them are used, how many stand there, and what must be added. */
#include "level/layout/planned.h"

#include "base/source.h"
#include "space/pace.h"
#include "world/level.h"

#include <stdlib.h>

#define SLOT_GUARD "guard"
#define SLOT_LOOT "loot"
#define SLOT_TRAP "trap"

enum {
    ADDED_SLOTS = 8,
    PACE_PER_FOE = 30,
    TILES_PER_FOE = 24, /* of a piece, walls included */
    GUARDED_PACE = 65,  /* from which a fight has a guard among its monsters */
    USUAL_PACE = 50     /* at which a slot for foes keeps its own chance */
};

typedef struct furnisher {
    const wg_storey *storey;
    wg_build *build;
    const wg_plan *plan;
    wg_plan_tour tour;
    bool is_paced; /* or else each room is as hard as it is far */
    bool has_monster, has_guard, has_trap, has_treasure, has_loot;
    wg_slot *slots; /* of the piece in hand, each with its count settled */
    size_t count;
} furnisher;

static int progress_of(const furnisher *job, uint32_t room)
{
    uint64_t goal = job->tour.depth[job->plan->goal];
    return goal ? (int)(100 * WG_MIN(job->tour.depth[room], goal) / goal) : 100;
}

static void add_slot(furnisher *job, const char *name, wg_slot_rule rule, int count)
{
    if (count > 0)
        job->slots[job->count++] = (wg_slot){name, rule, .count = {count, count}, .chance = 100};
}

static int count_named(const furnisher *job, const char *name)
{
    int count = 0;
    for (size_t i = 0; i < job->count; i++)
        count += strcmp(job->slots[i].name, name) ? 0 : job->slots[i].count.low;
    return count;
}

static bool has_reward(const furnisher *job)
{
    for (size_t i = 0; i < job->count; i++)
        if (!wg_is_foe(job->slots[i].name))
            return true;
    return false;
}

static bool has_role(const wg_plan_room *room, const char *role)
{
    return wg_same_word(room->role, role);
}

static void take_own_slots(furnisher *job, const wg_part *part, int pace)
{
    const wg_plan_room *room = &job->plan->rooms[part->room];
    const wg_piece *piece = part->form.piece;
    wg_random random = wg_random_from(wg_seed_name(part->seed, "slots"));
    bool is_goal = part->room == job->plan->goal, is_start = part->room == job->plan->start;
    bool is_safe = !is_goal && (is_start || has_role(room, "rest"));
    for (size_t i = 0; i < piece->slots.count; i++) {
        wg_slot slot = piece->slots.items[i];
        bool is_foe = wg_is_foe(slot.name);
        double luck = wg_random_unit(&random), chance = slot.chance;
        double share = is_foe ? (luck + 2 * pace / 100.0) / 3 : luck;
        if (chance < 100)
            chance = is_foe ? chance * pace / USUAL_PACE : is_start ? 0 : chance;
        int more = slot.count.high - slot.count.low;
        int count = slot.count.low + WG_MIN((int)(share * (more + 1)), more);
        if (!wg_random_chance(&random, chance) || (is_foe && is_safe) || !count)
            continue;
        slot.count = (wg_range){count, count}, slot.chance = 100;
        /* The far end of a cave that leads on is its next doorway. */
        if (slot.rule == WG_SLOT_FAR && is_foe && part->degree > 1 && !piece->shape.cells)
            slot.rule = WG_SLOT_CENTRE;
        job->slots[job->count++] = slot;
    }
}

static void add_foes(furnisher *job, int wanted, bool guarded)
{
    if (guarded && job->has_guard && !count_named(job, SLOT_GUARD))
        add_slot(job, SLOT_GUARD, WG_SLOT_CENTRE, 1);
    if (job->has_monster)
        add_slot(job, WG_SLOT_MONSTER, WG_SLOT_ANYWHERE,
                 wanted - count_named(job, WG_SLOT_MONSTER) - count_named(job, SLOT_GUARD));
}

/* A room behind a node's goal that has no exit is a vault. */
static bool is_vault(const furnisher *job, uint32_t room)
{
    const wg_brief *brief = job->build->params->brief;
    for (size_t i = 0; brief && i < brief->way_count; i++)
        if (brief->ways[i].room == room)
            return false;
    return brief && (room == brief->way_rooms[0] || room == brief->way_rooms[1]);
}

/* What a room's role calls for, and its main piece lacks. */
static void add_for_role(furnisher *job, uint32_t index, int pace, uint32_t area)
{
    const wg_plan *plan = job->plan;
    const wg_plan_room *room = &plan->rooms[index];
    int foes = WG_CLAMP((int)area / TILES_PER_FOE, 1, 1 + pace / PACE_PER_FOE);
    bool is_dead_end = plan->adjacent.first[index + 1] - plan->adjacent.first[index] == 1 &&
                       !job->storey->layout->parts.part[index].has_landing;
    if (index == plan->goal && !count_named(job, WG_SLOT_BOSS)) {
        if (job->has_loot && !count_named(job, SLOT_LOOT))
            add_slot(job, SLOT_LOOT, WG_SLOT_FAR, 1);
        add_foes(job, index == plan->start ? 0 : foes, index != plan->start);
    } else if (has_role(room, "fight")) {
        add_foes(job, foes, pace >= GUARDED_PACE);
    } else if (has_role(room, "puzzle") && job->has_trap) {
        add_slot(job, SLOT_TRAP, WG_SLOT_ANYWHERE, foes - count_named(job, SLOT_TRAP));
    }
    if (job->has_treasure && (is_dead_end || is_vault(job, index) || has_role(room, "treasure")) &&
        !has_reward(job))
        add_slot(job, WG_SLOT_TREASURE, WG_SLOT_FAR, 1);
}

/* A key must lie somewhere, even in a room that is all doorsteps. */
static bool force_mark(const furnisher *job, uint32_t part, const char *slot)
{
    wg_build *build = job->build;
    uint32_t piece = job->storey->piece_of[part];
    WG_EACH_TILE (build->placed.items[piece].bounds, x, y) {
        size_t cell = wg_cell(build, x, y);
        if (build->zone[cell] != piece + 1 || !build->passable[build->tile[cell]] ||
            job->storey->door[cell] || build->flags[cell] & WG_MARKED)
            continue;
        if (wg_class_at(build, cell) != WG_FLOOR)
            build->tile[cell] = build->kit->first_floor;
        return wg_add_mark(build, (wg_spot){x, y}, slot, NULL, 0);
    }
    return wg_fail_unmet(build->context, "piece %s has no floor for a key; give it more",
                         build->placed.items[piece].piece->name);
}

/* Makes the mark of that slot, among those from `first` on, the key to a lock. */
static bool cut_key(const furnisher *job, uint32_t part, size_t first, const char *slot,
                    uint32_t lock)
{
    wg_build *build = job->build;
    if (!lock)
        return true;
    while (first < build->marks.count && strcmp(build->marks.items[first].slot, slot) != 0)
        first++;
    if (first == build->marks.count && !force_mark(job, part, slot))
        return false;
    wg_mark *key = &build->marks.items[first];
    key->team = 0, key->what = wg_format_text(build->context, "%u", lock);
    return key->what != NULL;
}

static bool furnish_part(furnisher *job, uint32_t index)
{
    wg_build *build = job->build;
    const wg_part *part = &job->storey->layout->parts.part[index];
    const wg_brief *brief = build->params->brief;
    const wg_plan_room *room = &job->plan->rooms[part->room];
    uint32_t piece = job->storey->piece_of[index];
    bool is_main = index == part->room;
    uint32_t door_key = is_main ? room->key : 0;
    uint32_t node_key = brief && index == job->plan->goal ? brief->key : 0;
    int progress = progress_of(job, part->room), pace = job->is_paced ? (int)room->pace : progress;
    size_t first = build->marks.count;
    job->count = 0;
    add_slot(job, WG_KEY_SLOT, WG_SLOT_FAR, door_key != 0);
    take_own_slots(job, part, pace);
    add_slot(job, "key", WG_SLOT_BEHIND, node_key != 0);
    if (is_main)
        add_for_role(job, index, pace, build->placed.items[piece].area);
    if (!wg_fill_slots(build, piece, job->slots, job->count) ||
        !cut_key(job, index, first, WG_KEY_SLOT, door_key) ||
        !cut_key(job, index, first, "key", node_key))
        return false;
    for (size_t i = first; i < build->marks.count; i++)
        build->marks.items[i].progress = progress;
    return true;
}

/* Stairs always have floor beside them. Two steps off, the start's sign hides less of theirs. */
static wg_spot beside_stairs(const wg_storey *storey, wg_spot at)
{
    const wg_build *build = storey->build;
    for (int side = 0; side < WG_SIDES; side++) {
        wg_spot to = wg_beside(at, side), beyond = wg_beside(to, side);
        if (wg_class_at(build, wg_cell(build, to.x, to.y)) != WG_FLOOR)
            continue;
        size_t cell = wg_cell(build, beyond.x, beyond.y);
        return wg_class_at(build, cell) == WG_FLOOR && !storey->door[cell] && build->zone[cell]
                   ? beyond
                   : to;
    }
    return at;
}

/* A room's further stairs stand on open floor, well apart from the others and from its doors, and
 * never where a gate on them would bar the way. */
static wg_spot site_further_stairs(const wg_storey *storey, uint32_t room, size_t placed)
{
    enum { APART = 4 /* tiles */, CLEAR = 3 * APART, ASIDE = 4 * WG_KIT_MAX_SIDE };
    const wg_build *build = storey->build;
    uint32_t piece = storey->piece_of[room];
    wg_spot first = wg_stairs_spot(storey, room), best = first;
    int most = INT32_MIN;
    WG_EACH_TILE (build->placed.items[piece].bounds, x, y) {
        size_t cell = wg_cell(build, x, y);
        int nearest = APART;
        for (const wg_landing *other = build->landings.items;
             other < build->landings.items + placed; other++)
            nearest = WG_MIN(nearest, WG_MAX(abs(other->at.x - x), abs(other->at.y - y)));
        if (build->zone[cell] != piece + 1 || wg_class_at(build, cell) != WG_FLOOR ||
            storey->door[cell] || !nearest)
            continue;
        int score = ASIDE * wg_keeps_ways(build, x, y, WG_SWIM, false) + nearest * APART +
                    CLEAR * !(build->flags[cell] & WG_KEPT) +
                    APART * wg_has_floor_round(build, (wg_spot){x, y}, 1) - abs(first.x - x) -
                    abs(first.y - y);
        if (score > most)
            most = score, best = (wg_spot){x, y};
    }
    return best;
}

/* The entrance, or else a room's first way, takes the stairs that the room was drawn with. */
static bool has_first_stairs(const wg_storey *storey, const wg_brief *brief, size_t way)
{
    uint32_t room = brief->ways[way].room;
    if (room == storey->layout->parts.plan->start)
        return (int)way == brief->entrance;
    for (size_t i = 0; i < way; i++)
        if (brief->ways[i].room == room)
            return false;
    return true;
}

/* Locked stairs lie under a gate. */
static bool place_exits(const wg_storey *storey, const wg_brief *brief)
{
    wg_build *build = storey->build;
    wg_landing *exits = build->landings.items + 1;
    for (size_t i = 0; i < brief->way_count; i++)
        exits[i] = (wg_landing){wg_stairs_spot(storey, brief->ways[i].room)};
    for (size_t i = 0; i < brief->way_count; i++) {
        if (!has_first_stairs(storey, brief, i))
            exits[i].at = site_further_stairs(storey, brief->ways[i].room, build->landings.count);
        size_t cell = wg_cell(build, exits[i].at.x, exits[i].at.y);
        build->tile[cell] = brief->ways[i].lock ? build->kit->gate : build->kit->start;
        build->flags[cell] |= WG_KEPT | WG_MARKED;
        if (brief->ways[i].lock &&
            !wg_record_gate(build, (wg_rect){exits[i].at.x, exits[i].at.y, 1, 1}, &brief->ways[i]))
            return false;
    }
    return true;
}

/* On any floor but the start's, the player begins by the stairs that first lead there. */
static bool place_landings(const furnisher *job)
{
    const wg_storey *storey = job->storey;
    const wg_plan_parts *parts = &storey->layout->parts;
    wg_build *build = job->build;
    const wg_brief *brief = build->params->brief;
    uint32_t first = WG_NONE;
    for (uint32_t i = 0; i < parts->count; i++)
        if (parts->part[i].floor == storey->floor &&
            (first == WG_NONE || parts->part[i].depth < parts->part[first].depth))
            first = i;
    wg_spot start = wg_stairs_spot(storey, first);
    if (first != job->plan->start || (brief && brief->entrance != WG_NO_ENTRANCE))
        start = beside_stairs(storey, start);
    build->landings.items[0] = (wg_landing){start};
    if (brief && !place_exits(storey, brief))
        return false;
    wg_calm_landings(build, wg_calm_radius(build));
    if (!wg_add_mark(build, start, "start", "player", 0))
        return false;
    build->marks.items[0].progress =
        first == job->plan->start ? 0 : progress_of(job, parts->part[first].room);
    return true;
}

bool wg_furnish_storey(const wg_storey *storey)
{
    wg_build *build = storey->build;
    const wg_plan_parts *parts = &storey->layout->parts;
    furnisher job = {storey,
                     build,
                     parts->plan,
                     .has_monster = wg_kit_has_slot(build->kit, WG_SLOT_MONSTER),
                     .has_guard = wg_kit_has_slot(build->kit, SLOT_GUARD),
                     .has_trap = wg_kit_has_slot(build->kit, SLOT_TRAP),
                     .has_treasure = wg_kit_has_slot(build->kit, WG_SLOT_TREASURE),
                     .has_loot = wg_kit_has_slot(build->kit, SLOT_LOOT)};
    job.slots = WG_NEW(build->context, wg_slot, WG_KIT_MAX_SOCKETS + ADDED_SLOTS);
    for (uint32_t room = 0; room < job.plan->room_count; room++)
        job.is_paced |= job.plan->rooms[room].pace != 0;
    if (!job.slots ||
        !wg_plan_tour_from(build->context, job.plan, job.plan->start, true, &job.tour) ||
        !place_landings(&job))
        return false;
    for (uint32_t part = 0; part < parts->count; part++)
        if (parts->part[part].floor == storey->floor && !furnish_part(&job, part))
            return false;
    return wg_promise_distances(build);
}
