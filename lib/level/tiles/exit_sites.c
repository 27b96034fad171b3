/* Finds each exit its place on the border: as near to its bearing as the level allows, away from
 * the boss, and with the exits of one side in the order of their bearings. */
#include "base/sort.h"
#include "level/tiles/build.h"

#include <stdlib.h>

enum {
    EXIT_INSET = WG_GATE_DEPTH + 1, /* tiles from a corner */
    EXIT_PITCH = 6,                 /* between exits, beyond their width, where there is room */
    FLANK_PLACE = 8 /* from the sea's corner, for a dock on a side next to the sea's */
};
/* Costs, against one for each tile that an exit lies from its bearing. */
enum {
    WRONG_GROUND_COST = 20, /* a row of water under a road, or of land under a dock */
    CROSSING_COST = 8,      /* a row of another passage */
    BARRED_LANE_COST = 30,  /* a pier or a causeway would run into a piece */
    GATED_WAY_COST = 200,   /* a gate's walls would cut a passage, which carving must then mend */
    NEAR_BOSS_COST = 3,     /* a tile by which it is too near */
    NO_ROOM = INT32_MAX / 2
};

static bool flanks_sea(const wg_build *build, int side)
{
    return build->sea_side != WG_NO_SIDE && (side - build->sea_side) % 2 != 0;
}

static int wished_place(const wg_build *build, const wg_way_out *way, wg_range span)
{
    if (way->by_sea && flanks_sea(build, way->side))
        return build->sea_side < 2 ? WG_MAX(span.high + EXIT_INSET - FLANK_PLACE, span.low)
                                   : WG_MIN(FLANK_PLACE, span.high);
    double sideways = way->side % 2 ? way->towards.x : way->towards.y;
    double longer = fmax(fabs(way->towards.x), fabs(way->towards.y));
    double share = longer > 0 ? 0.5 + 0.42 * sideways / longer : 0.5;
    if (way->by_sea && build->harbour.high)
        span = (wg_range){WG_MAX(build->harbour.low, span.low),
                          WG_MIN(build->harbour.high, span.high)};
    return span.low + (int)(share * (span.high - span.low));
}

/* A road on a side that the sea crosses keeps to the landward side of the docks. */
static uint64_t order_of(const wg_build *build, const wg_way_out *way, wg_range span)
{
    if (way->by_sea && flanks_sea(build, way->side))
        return build->sea_side < 2 ? UINT32_MAX : 0;
    return (uint64_t)wished_place(build, way, span);
}

static wg_landing exit_at(const wg_build *build, int side, int place)
{
    int border = side == 0 ? build->width - 1 : side == 1 ? build->height - 1 : 0;
    return (wg_landing){side % 2 ? (wg_spot){place, border} : (wg_spot){border, place},
                        .side = (side + 2) % 4};
}

static bool strip_has(const wg_build *build, const wg_landing *exit, wg_range depths, int arm,
                      unsigned flags)
{
    return wg_has_any(build, wg_grown(build, wg_exit_strip(build, exit, depths, arm), 0), flags);
}

/* A causeway is too large a thing to follow a bearing, and lies where it is shortest. */
static bool seeks_narrows(const wg_build *build, const wg_way_out *way)
{
    return way->side == build->sea_side && !way->by_sea && !way->by_ferry && !build->kit->town;
}

static int cost_of_straying(const wg_build *build, const wg_way_out *way, int place, int wished)
{
    return seeks_narrows(build, way) ? 0 : abs(place - wished);
}

/* Of the sea that lies straight in from an exit. */
static int cost_of_lane(const wg_build *build, const wg_way_out *way, const wg_landing *exit)
{
    enum { SEA_ROOM = 3 /* tiles */ };
    int depth = 0, barred = 0;
    for (; strip_has(build, exit, (wg_range){depth, depth}, 0, WG_WET); depth++)
        barred |= strip_has(build, exit, (wg_range){depth, depth}, SEA_ROOM, WG_IN_PIECE);
    return barred * BARRED_LANE_COST + (seeks_narrows(build, way) ? depth : 0);
}

/* A spot that is far off, if there is no boss zone. */
static wg_spot middle_of_boss(const wg_build *build)
{
    for (size_t i = 0; i < build->structures.count && !build->kit->town; i++) {
        const wg_placed *root = &build->placed.items[build->structures.items[i].root];
        if (wg_group_of(build, root->piece)->kind == WG_GROUP_BOSS)
            return (wg_spot){root->bounds.left + root->bounds.width / 2,
                             root->bounds.top + root->bounds.height / 2};
    }
    return (wg_spot){-WG_MAX_GRID, -WG_MAX_GRID};
}

static int nearness_to_boss(const wg_build *build, const wg_way_out *way, wg_spot at, wg_spot boss)
{
    enum { ENTRANCE_SHARE = 45, OTHER_SHARE = 20 }; /* percent of the level's width plus height */
    const wg_brief *brief = build->params->brief;
    int share = way - brief->ways == brief->entrance ? ENTRANCE_SHARE : OTHER_SHARE;
    return WG_MAX(
        (build->width + build->height) * share / 100 - abs(at.x - boss.x) - abs(at.y - boss.y), 0);
}

static int cost_at(const wg_build *build, const wg_way_out *way, int place, int wished,
                   wg_spot boss)
{
    wg_landing exit = exit_at(build, way->side, place);
    wg_range apron = {0, WG_APRON_DEPTH + build->kit->passage.width - 1};
    wg_range yard = {0, WG_GATE_DEPTH};
    bool afloat = way->by_sea || way->by_ferry;
    if (strip_has(build, &exit, apron, 1, WG_IN_PIECE) ||
        (way->lock && strip_has(build, &exit, yard, WG_GATE_WING, WG_IN_PIECE | WG_KEPT)))
        return NO_ROOM;
    int cost = cost_of_straying(build, way, place, wished) +
               NEAR_BOSS_COST * nearness_to_boss(build, way, exit.at, boss);
    if (way->lock && strip_has(build, &exit, yard, WG_GATE_WING, WG_WAY)) {
        if (build->kit->town) /* no street may be cut */
            return NO_ROOM;
        cost += GATED_WAY_COST;
    }
    for (int depth = 0; depth <= apron.high; depth++) {
        wg_range row = {depth, depth};
        if (!way->by_ferry && strip_has(build, &exit, row, 1, WG_WET) != afloat)
            cost += WRONG_GROUND_COST;
        if (depth < WG_APRON_DEPTH && strip_has(build, &exit, row, 1, WG_WAY))
            cost += CROSSING_COST;
    }
    return cost + (way->side == build->sea_side ? cost_of_lane(build, way, &exit) : 0);
}

/* The exits of one side, in order. */
typedef struct rank {
    uint32_t *ways;
    int count, pitch;
    wg_range span;
} rank;

/* Each exit has a row of `least`: the least cost of it and those before, if it lies no further
 * along than that many tiles past the first place that leaves them room. */
static bool site_rank(wg_build *build, const rank *exits, int *least)
{
    const wg_way_out *ways = build->params->brief->ways;
    wg_spot boss = middle_of_boss(build);
    int slack = exits->span.high - exits->span.low - (exits->count - 1) * exits->pitch + 1;
    for (int i = 0; i < exits->count; i++) {
        const wg_way_out *way = &ways[exits->ways[i]];
        int *row = least + (size_t)i * (size_t)slack, best = NO_ROOM;
        int first = exits->span.low + i * exits->pitch,
            wished = wished_place(build, way, exits->span);
        for (int shift = 0; shift < slack; shift++) {
            int before = i ? row[shift - slack] : 0;
            if (before + cost_of_straying(build, way, first + shift, wished) < best) {
                int cost = before + cost_at(build, way, first + shift, wished, boss);
                best = WG_MIN(best, cost);
            }
            row[shift] = best;
        }
        if (best >= NO_ROOM)
            return false;
    }
    for (int i = exits->count - 1, shift = slack - 1; i >= 0; i--) {
        const int *row = least + (size_t)i * (size_t)slack;
        while (shift > 0 && row[shift - 1] == row[shift])
            shift--;
        build->landings.items[exits->ways[i] + 1] =
            exit_at(build, ways[exits->ways[i]].side, exits->span.low + i * exits->pitch + shift);
    }
    return true;
}

static bool site_side(wg_build *build, int side, uint64_t *keys, uint32_t *ways)
{
    const wg_brief *brief = build->params->brief;
    int length = side % 2 ? build->width : build->height, width = build->kit->passage.width;
    rank exits = {ways, .span = {EXIT_INSET, length - EXIT_INSET - width}};
    int least_pitch = 1, spare = exits.span.high - exits.span.low;
    for (uint32_t i = 0; i < brief->way_count; i++) {
        if (brief->ways[i].side != side)
            continue;
        keys[exits.count] = order_of(build, &brief->ways[i], exits.span);
        ways[exits.count++] = i;
        if (brief->ways[i].lock) /* a gate has a wall on each side */
            least_pitch = width + 1;
    }
    int room = spare < 0 ? 0 : spare / least_pitch + 1;
    if (exits.count > room)
        return wg_fail_unmet(build->context,
                             "node %u has %d links on one side, and the level has room "
                             "for %d; raise --size",
                             brief->node, exits.count, room);
    if (!exits.count)
        return true;
    exits.pitch = WG_MIN(width + EXIT_PITCH, spare / WG_MAX(exits.count - 1, 1));
    int *least = WG_NEW(build->context, int, (size_t)exits.count *(size_t)(spare + 1));
    return least && wg_sort(build->context, keys, ways, (size_t)exits.count) &&
           (site_rank(build, &exits, least) ||
            wg_fail_unlucky(build, "pieces leave the exits no room on the %s side; raise --size",
                            wg_side_names[side]));
}

bool wg_site_exits(wg_build *build)
{
    size_t count = build->params->brief->way_count;
    uint64_t *keys = WG_NEW(build->context, uint64_t, count);
    uint32_t *ways = WG_NEW(build->context, uint32_t, count);
    for (int side = 0; keys && ways && side < 4; side++)
        if (!site_side(build, side, keys, ways))
            return false;
    return keys && ways;
}
