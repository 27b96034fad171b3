/* Puts marks in the pieces' slots.
 *
 * A piece's floor is walked from its entrance. Each slot then takes the tile that its rule scores
 * best, among those that meet its demands for room or a wall, if any do. "Behind", "between" and
 * "near" are measured from the piece's first mark, and slots that are "far" go first. */
#include "level/tiles/build.h"
#include "world/level.h"

#include <stdlib.h>
#include <string.h>

#define UNMET 1e6 /* taken from the score for each demand that a tile does not meet */

typedef struct spot {
    wg_spot at;
    int steps; /* from the entrance */
} spot;

typedef struct room {
    wg_build *build;
    const wg_placed *placed;
    uint32_t zone;
    wg_random random;
    wg_rect area; /* that may be walked */
    WG_ARRAY(spot) floor;
    wg_pair entrance, centre, axis; /* the axis is a unit vector from the one to the other */
    spot anchor;
    size_t first_mark;
    const wg_slot *slots;
    size_t slot_count;
} room;

static double distance(wg_pair a, wg_spot b)
{
    double across = a.x - (b.x + 0.5), down = a.y - (b.y + 0.5);
    return sqrt(across * across + down * down);
}

static wg_pair middle(wg_spot tile)
{
    return (wg_pair){tile.x + 0.5, tile.y + 0.5};
}

static bool is_vacant(const wg_build *build, size_t cell)
{
    return wg_class_at(build, cell) == WG_FLOOR && !(build->flags[cell] & (WG_MARKED | WG_KEPT));
}

/* The passable tile of the piece that is nearest to the socket that it is entered by. */
static bool find_entrance(room *job, wg_spot *found)
{
    const wg_build *build = job->build;
    const wg_placed *placed = job->placed;
    uint32_t port = placed->entrance != WG_NONE ? placed->entrance : placed->first_port;
    job->entrance = placed->port_count ? build->ports.items[port].socket.at
                                       : middle(build->landings.items[0].at);
    if (placed->entrance != WG_NONE && !placed->corner_count) {
        *found =
            wg_socket_tile(&build->ports.items[port].socket, build->ports.items[port].first_open);
        return true;
    }
    double least = INFINITY;
    WG_EACH_TILE (placed->bounds, x, y) {
        size_t cell = wg_cell(build, x, y);
        if (build->zone[cell] == job->zone && build->passable[build->tile[cell]] &&
            distance(job->entrance, (wg_spot){x, y}) < least) {
            *found = (wg_spot){x, y};
            least = distance(job->entrance, *found);
        }
    }
    return least < INFINITY;
}

/* Marks a tile as walked, and lists it if it is the piece's vacant floor. */
static void tread(room *job, wg_flooded on)
{
    wg_build *build = job->build;
    wg_spot at = {job->area.left + on.x, job->area.top + on.y};
    size_t cell = wg_cell(build, at.x, at.y);
    build->window.items[wg_flood_cell(&build->flood, on)] = 1;
    if (build->zone[cell] == job->zone && is_vacant(build, cell))
        job->floor.items[job->floor.count++] = (spot){at, (int)on.steps};
}

static bool steps_on(void *argument, wg_flooded from, wg_flooded to)
{
    (void)from;
    room *job = argument;
    const wg_build *build = job->build;
    if (build->window.items[wg_flood_cell(&build->flood, to)] ||
        !build->passable[build->tile[wg_cell(build, job->area.left + to.x, job->area.top + to.y)]])
        return false;
    tread(job, to);
    return true;
}

/* Lists the piece's vacant floor. The walk may step outside the piece, but not far. */
static bool walk(room *job)
{
    wg_build *build = job->build;
    wg_rect area = job->area = wg_grown(build, job->placed->bounds, 1);
    size_t size = (size_t)area.width * (size_t)area.height;
    wg_spot entrance = {0};
    job->floor.count = 0;
    if (!WG_RESERVE(build->context, build->window, size) ||
        !WG_RESERVE(build->context, job->floor, size))
        return false;
    memset(build->window.items, 0, size);
    if (!find_entrance(job, &entrance))
        return true;
    wg_flooded start = {(uint16_t)(entrance.x - area.left), (uint16_t)(entrance.y - area.top), 0};
    build->flood.width = area.width;
    build->flood.height = area.height;
    tread(job, start);
    return wg_flood_source(build->context, &build->flood, start.x, start.y) &&
           wg_flood_spread(build->context, &build->flood, steps_on, job);
}

/* The same list, with no walk, for a piece whose slots may all be anywhere. */
static bool sweep(room *job)
{
    const wg_build *build = job->build;
    job->floor.count = 0;
    if (!WG_RESERVE(build->context, job->floor, (size_t)job->placed->area))
        return false;
    WG_EACH_TILE (job->placed->bounds, x, y) {
        size_t cell = wg_cell(build, x, y);
        if (build->zone[cell] == job->zone && is_vacant(build, cell))
            job->floor.items[job->floor.count++] = (spot){{x, y}};
    }
    return true;
}

static bool has_rules(const room *job)
{
    for (size_t i = 0; i < job->slot_count; i++)
        if (job->slots[i].rule != WG_SLOT_ANYWHERE)
            return true;
    return false;
}

static void take_bearings(room *job)
{
    wg_rect bounds = job->placed->bounds;
    job->centre = (wg_pair){bounds.left + bounds.width / 2.0, bounds.top + bounds.height / 2.0};
    double across = job->centre.x - job->entrance.x, down = job->centre.y - job->entrance.y;
    double length = fmax(sqrt(across * across + down * down), 1);
    job->axis = (wg_pair){across / length, down / length};
    job->anchor = job->floor.count ? job->floor.items[job->floor.count - 1] : (spot){0};
}

bool wg_has_floor_round(const wg_build *build, wg_spot at, int radius)
{
    for (int y = at.y - radius; y <= at.y + radius; y++)
        for (int x = at.x - radius; x <= at.x + radius; x++)
            if (!wg_on_level(build, x, y) || wg_class_at(build, wg_cell(build, x, y)) != WG_FLOOR)
                return false;
    return true;
}

static bool has_wall(const wg_build *build, wg_spot at)
{
    for (int side = 0; side < 4; side++)
        if (wg_class_at(build, wg_cell(build, at.x + wg_side_x[side], at.y + wg_side_y[side])) ==
            WG_BLOCKED)
            return true;
    return false;
}

/* How much the piece's last few marks press on a tile. */
static double crowding(const room *job, wg_spot at)
{
    enum { RECENT = 8, ELBOW_ROOM = 3 };
    size_t count = job->build->marks.count;
    int pressure = 0;
    for (size_t i = count - WG_MIN(count - job->first_mark, RECENT); i < count; i++) {
        wg_spot other = job->build->marks.items[i].at;
        pressure += WG_MAX(ELBOW_ROOM - WG_MAX(abs(other.x - at.x), abs(other.y - at.y)), 0);
    }
    return pressure;
}

static double rule_score(const room *job, const wg_slot *slot, spot place)
{
    wg_pair from = {place.at.x + 0.5 - job->entrance.x, place.at.y + 0.5 - job->entrance.y};
    double aside = fabs(from.x * job->axis.y - from.y * job->axis.x);
    int steps = place.steps, anchor = job->anchor.steps;
    switch (slot->rule) {
    case WG_SLOT_FAR:
        return steps - 1.5 * aside +
               (wg_has_floor_round(job->build, place.at, slot->room + 1) ? 3 : 0);
    case WG_SLOT_BEHIND:
        return (steps > anchor ? 100 : 0) + (steps - anchor) * 0.5 - aside -
               distance(middle(job->anchor.at), place.at);
    case WG_SLOT_BETWEEN:
        return (steps < anchor && steps > 1 ? 100 : 0) - fabs(steps - anchor * 0.6) * 0.3 -
               aside * 0.25 - crowding(job, place.at);
    case WG_SLOT_NEAR:
        return -distance(middle(job->anchor.at), place.at) - crowding(job, place.at);
    case WG_SLOT_CENTRE:
        return -2 * distance(job->centre, place.at);
    case WG_SLOT_AT: {
        double half = job->placed->corner_count ? 0 : 0.5;
        wg_pair at = {slot->at.x + half, slot->at.y + half};
        return -100 * distance(wg_pose_point(&job->placed->pose, at), place.at);
    }
    default:
        return WG_MIN(steps, 3) - crowding(job, place.at);
    }
}

bool wg_add_mark(wg_build *build, wg_spot at, const char *slot, const char *what, uint32_t team)
{
    build->flags[wg_cell(build, at.x, at.y)] |= WG_MARKED;
    return WG_PUSH(build->context, build->marks, (wg_mark){at, slot, what, team, .count = 1});
}

static bool is_calm(const wg_build *build, wg_spot at)
{
    return build->flags[wg_cell(build, at.x, at.y)] & WG_CALM;
}

/* Takes the best tile off the list of floor, which must not be empty. */
static spot take_best(room *job, const wg_slot *slot)
{
    enum { SAMPLE = 12 }; /* tiles that a slot which may be anywhere chooses among */
    size_t count = job->floor.count, best = 0;
    bool sampled = slot->rule == WG_SLOT_ANYWHERE && !slot->room && !slot->wall;
    bool is_foe = wg_is_foe(slot->name);
    double most = -INFINITY;
    for (size_t i = 0; i < (sampled ? SAMPLE : count); i++) {
        size_t index = sampled ? wg_random_below(&job->random, (uint32_t)count) : i;
        spot place = job->floor.items[index];
        double score = wg_random_unit(&job->random);
        if (slot->room && !wg_has_floor_round(job->build, place.at, slot->room))
            score -= UNMET;
        if (slot->wall && !has_wall(job->build, place.at))
            score -= UNMET;
        if (is_foe && is_calm(job->build, place.at) && slot->rule != WG_SLOT_AT)
            score -= 4 * UNMET;
        if (score < -1 && most > -UNMET / 2)
            continue;
        score += rule_score(job, slot, place);
        if (score > most)
            most = score, best = index;
    }
    spot taken = job->floor.items[best];
    job->floor.items[best] = job->floor.items[--job->floor.count];
    return taken;
}

static bool fill_slot(room *job, const wg_slot *slot, bool *walked)
{
    wg_build *build = job->build;
    bool used = wg_random_chance(&job->random, slot->chance);
    int count = used ? wg_random_between(&job->random, slot->count.low, slot->count.high) : 0;
    if (count && !*walked) {
        if (!(has_rules(job) ? walk(job) : sweep(job)))
            return false;
        take_bearings(job);
        *walked = true;
    }
    for (int i = 0; i < count; i++) {
        if (!job->floor.count)
            return i >= slot->count.low || slot->chance < 100 || build->params->plan ||
                   wg_fail_unlucky(build,
                                   "%s:%zu: piece %s has no floor left for slot %s; give it more, "
                                   "or lower the count",
                                   build->kit->source.name, slot->line, job->placed->piece->name,
                                   slot->name);
        spot taken = take_best(job, slot);
        if (is_calm(build, taken.at) && wg_is_foe(slot->name) &&
            strcmp(slot->name, WG_SLOT_BOSS) != 0)
            continue;
        if (build->marks.count == job->first_mark)
            job->anchor = taken;
        if (!wg_add_mark(build, taken.at, slot->name, NULL, job->placed->structure))
            return false;
    }
    return true;
}

static void enter(room *job, uint32_t piece)
{
    job->placed = &job->build->placed.items[piece];
    job->zone = piece + 1;
    job->first_mark = job->build->marks.count;
    job->random = wg_random_from(
        wg_seed_item(wg_seed_name(job->build->seed, "marks"), job->placed->identity));
}

static bool furnish(room *job, uint32_t piece, const wg_slot *slots, size_t count)
{
    bool walked = false;
    enter(job, piece);
    job->slots = slots, job->slot_count = count;
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < count; i++) {
            bool leads = slots[i].rule == WG_SLOT_FAR || slots[i].rule == WG_SLOT_AT;
            if (leads == !pass && !fill_slot(job, &slots[i], &walked))
                return false;
        }
    return true;
}

bool wg_fill_slots(wg_build *build, uint32_t piece, const wg_slot *slots, size_t count)
{
    room job = {.build = build};
    bool filled = furnish(&job, piece, slots, count);
    wg_release(build->context, job.floor.items);
    return filled;
}

bool wg_kit_has_slot(const wg_kit *kit, const char *name)
{
    for (size_t i = 0; i < kit->pieces.count; i++)
        for (size_t slot = 0; slot < kit->pieces.items[i].slots.count; slot++)
            if (!strcmp(kit->pieces.items[i].slots.items[slot].name, name))
                return true;
    return false;
}

static bool is_dead_end(const wg_build *build, const wg_placed *placed)
{
    uint32_t ways = 0;
    for (uint32_t i = 0; i < placed->port_count; i++)
        ways += build->ports.items[placed->first_port + i].joined;
    return ways == 1 && !placed->corner_count;
}

/* A piece that leads nowhere, and holds nothing but foes, gets a treasure at its far end. */
static bool reward_dead_end(room *job)
{
    static const wg_slot reward = {.name = WG_SLOT_TREASURE, .rule = WG_SLOT_FAR};
    wg_build *build = job->build;
    if (!is_dead_end(build, job->placed))
        return true;
    for (size_t i = job->first_mark; i < build->marks.count; i++)
        if (!wg_is_foe(build->marks.items[i].slot))
            return true;
    if (!walk(job))
        return false;
    take_bearings(job);
    return !job->floor.count || wg_add_mark(build, take_best(job, &reward).at, reward.name, NULL,
                                            job->placed->structure);
}

bool wg_furnish_pieces(wg_build *build, uint32_t first)
{
    room job = {.build = build};
    bool has_treasure = wg_kit_has_slot(build->kit, WG_SLOT_TREASURE);
    for (uint32_t i = first; i < build->placed.count; i++) {
        const wg_piece *kind = build->placed.items[i].piece;
        if (!furnish(&job, i, kind->slots.items, kind->slots.count) ||
            (has_treasure && !reward_dead_end(&job)))
            return false;
    }
    return true;
}

bool wg_place_marks(wg_build *build)
{
    wg_calm_landings(build, wg_calm_radius(build));
    return wg_add_mark(build, build->landings.items[0].at, "start", "player", 0) &&
           wg_furnish_pieces(build, 0);
}
